assay_find_sources(sources)
assay_add_library(Execute MACHINERY
  SOURCES ${sources}
  HEADERS Environment.h Executor.h Job.h Run.h Target.h
  LINK AssayRegistry MLIRExecutionEngineShared)

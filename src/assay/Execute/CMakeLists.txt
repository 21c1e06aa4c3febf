assay_find_sources(sources)
assay_add_library(Execute MACHINERY
  SOURCES ${sources}
  HEADERS Environment.h Executor.h Job.h Run.h Target.h
  LINK AssayRegistry MLIRExecutionEngineShared)
# What a plugin with coverage counters calls as it is loaded.
target_link_options(AssayExecute INTERFACE
  LINKER:--export-dynamic-symbol=__sanitizer_cov_8bit_counters_init
  LINKER:--export-dynamic-symbol=__sanitizer_cov_pcs_init)

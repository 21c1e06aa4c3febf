assay_add_library(Execute MACHINERY
  SOURCES
    Child.cpp Executor.cpp Jit.cpp Job.cpp Rationing.cpp Run.cpp Shell.cpp
    Target.cpp Tool.cpp Worker.cpp
  HEADERS Executor.h Job.h Run.h Target.h
  LINK AssayRegistry MLIRExecutionEngineShared)

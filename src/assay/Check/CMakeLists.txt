assay_find_sources(sources)
assay_add_library(Check MACHINERY
  SOURCES ${sources}
  HEADERS Check.h Facts.h Outcome.h Pipeline.h Refinement.h
  LINK AssayInterpreter AssaySupport)

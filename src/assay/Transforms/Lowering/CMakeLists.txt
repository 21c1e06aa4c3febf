assay_add_library(Lowering PASSES
  SOURCES Passes.cpp
  HEADERS Passes.h)

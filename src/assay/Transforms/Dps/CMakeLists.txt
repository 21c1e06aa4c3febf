assay_add_library(Dps PASSES
  SOURCES Passes.cpp
  HEADERS Passes.h)

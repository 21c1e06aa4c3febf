assay_add_library(Tuples PASSES
  SOURCES Passes.cpp
  HEADERS Passes.h)

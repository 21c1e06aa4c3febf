assay_add_library(Signature PASSES
  SOURCES Passes.cpp
  HEADERS Passes.h)

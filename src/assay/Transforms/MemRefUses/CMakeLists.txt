assay_add_library(MemRefUses PASSES
  SOURCES Passes.cpp
  HEADERS Passes.h)

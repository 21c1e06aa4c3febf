assay_add_library(Targets
  SOURCES Dps.cpp Lowering.cpp MemRefUses.cpp Signature.cpp Targets.cpp Tuples.cpp
  HEADERS Targets.h
  LINK AssayExecute AssayTransforms)

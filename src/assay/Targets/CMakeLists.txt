assay_add_library(Targets MACHINERY
  SOURCES Bufferized.cpp Dps.cpp Invariants.cpp Lowering.cpp MemRefUses.cpp Signature.cpp
          SignatureInvariants.cpp SignatureMaps.cpp Targets.cpp Tuples.cpp
  HEADERS Invariants.h Targets.h
  LINK AssayExecute AssayTransforms)

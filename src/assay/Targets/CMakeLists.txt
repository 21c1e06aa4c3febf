assay_add_library(Targets MACHINERY
  SOURCES Abi.cpp Bufferized.cpp DecorateAbi.cpp DecorateAttributes.cpp DecorateBodies.cpp
          DecorateKernels.cpp DecorateScratch.cpp Decoration.cpp Dps.cpp
          FiringDps.cpp FiringLowering.cpp FiringMemRefs.cpp
          Invariants.cpp Lowering.cpp MemRefUses.cpp Signature.cpp SignatureInvariants.cpp
          SignatureMaps.cpp Survival.cpp Targets.cpp Tuples.cpp
  HEADERS Invariants.h Targets.h
  LINK AssayDialects AssayExecute AssayTransforms)

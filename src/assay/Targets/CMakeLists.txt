foreach(name dps functions indirect lowerable memref-uses scratch signature tuples unlowerable vectors)
  assay_embed(${name} oddities/${name}.mlir)
endforeach()

assay_add_library(Targets MACHINERY
  SOURCES Abi.cpp Bufferized.cpp Counts.cpp DecorateAbi.cpp DecorateAttributes.cpp
          DecorateBodies.cpp DecorateKernels.cpp DecorateOddities.cpp DecorateScratch.cpp
          Decoration.cpp Dps.cpp DpsHooks.cpp FiringDoubling.cpp FiringDps.cpp FiringLowering.cpp
          FiringMemRefs.cpp Invariants.cpp Lowering.cpp LoweringHints.cpp LoweringHooks.cpp
          LoweringOrigins.cpp LoweringRoutes.cpp MemRefUses.cpp Replacement.cpp Signature.cpp
          SignatureInvariants.cpp SignatureMaps.cpp SmallBuffers.cpp Survival.cpp
          Targets.cpp Tuples.cpp ${embedded}
  HEADERS Invariants.h Targets.h
  LINK AssayDialects AssayExecute AssayTransforms)

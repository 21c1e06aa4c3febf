assay_add_library(Lowering PASSES
  SOURCES AccessRules.cpp Addressing.cpp AffineMaps.cpp AllocationRules.cpp ArithmeticRules.cpp
          Attributes.cpp BodyLowering.cpp Build.cpp CInterface.cpp Children.cpp Complex.cpp
          ComplexRules.cpp
          ControlRules.cpp Declarations.cpp Descriptors.cpp Emitter.cpp Extension.cpp
          HintRules.cpp KeptOps.cpp LowerToLLVM.cpp MathRules.cpp Names.cpp Obstacles.cpp
          Passes.cpp Patterns.cpp PrintRules.cpp ReductionRules.cpp
          RegionRules.cpp Scaling.cpp Slices.cpp Survey.cpp
          Symbols.cpp TargetLayout.cpp Upstream.cpp ValueRules.cpp Values.cpp
          VectorAccessRules.cpp VectorObstacles.cpp VectorRules.cpp Vectors.cpp ViewRules.cpp
  HEADERS Emitter.h LowerToLLVM.h Passes.h
  LINK AssayCommon)

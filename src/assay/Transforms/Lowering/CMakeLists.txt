assay_add_library(Lowering PASSES
  SOURCES AccessRules.cpp Addressing.cpp AllocationRules.cpp BodyLowering.cpp
          ControlFlow.cpp ControlRules.cpp Descriptors.cpp Emitter.cpp
          LowerToLLVM.cpp Passes.cpp ScalarRules.cpp Survey.cpp Symbols.cpp
          Upstream.cpp ViewRules.cpp
  HEADERS Emitter.h LowerToLLVM.h Passes.h)

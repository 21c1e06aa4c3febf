assay_add_library(Lowering PASSES
  SOURCES AccessRules.cpp Addressing.cpp AffineMaps.cpp AllocationRules.cpp Attributes.cpp
          BodyLowering.cpp CInterface.cpp ControlRules.cpp Descriptors.cpp Divisions.cpp Emitter.cpp
          LowerToLLVM.cpp Names.cpp Passes.cpp RegionRules.cpp ScalarRules.cpp
          Survey.cpp Symbols.cpp TargetLayout.cpp Upstream.cpp ViewRules.cpp
  HEADERS Emitter.h LowerToLLVM.h Passes.h
  LINK AssayCommon)

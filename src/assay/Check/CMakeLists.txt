assay_add_library(Check MACHINERY
  SOURCES
    Bridge.cpp BridgeDerivation.cpp Check.cpp Compare.cpp ExternalCalls.cpp
    Facts.cpp Gaps.cpp Inputs.cpp Landmarks.cpp Leaks.cpp Leaves.cpp Observation.cpp
    Outcome.cpp Pipeline.cpp Refinement.cpp
  HEADERS Check.h Facts.h Outcome.h Pipeline.h Refinement.h
  LINK AssayInterpreter AssaySupport)

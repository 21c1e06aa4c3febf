assay_add_library(Dps PASSES
  SOURCES Aliasing.cpp Flow.cpp Passes.cpp Plan.cpp Rewrite.cpp Sizes.cpp
  HEADERS Dps.h Passes.h
  LINK AssayCommon)

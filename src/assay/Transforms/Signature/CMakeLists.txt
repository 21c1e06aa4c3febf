assay_add_library(Signature PASSES
  SOURCES Apply.cpp Dedup.cpp Equality.cpp Liveness.cpp Passes.cpp Remap.cpp
  HEADERS Passes.h Signature.h
  LINK AssayCommon)

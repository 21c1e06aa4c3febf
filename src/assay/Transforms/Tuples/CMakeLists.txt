assay_add_library(Tuples PASSES
  SOURCES Boundaries.cpp Flatten.cpp LeafAttrs.cpp Passes.cpp Regroup.cpp Retuple.cpp
          TupleOps.cpp TupleTypes.cpp
  HEADERS Passes.h Tuples.h
  LINK AssayCommon)

add_subdirectory(Common)
add_subdirectory(Dps)
add_subdirectory(Lowering)
add_subdirectory(MemRefUses)
add_subdirectory(Signature)
add_subdirectory(Tuples)

assay_add_library(Transforms
  SOURCES Passes.cpp
  HEADERS Passes.h
  LINK AssayDps AssayLowering AssayMemRefUses AssaySignature AssayTuples)

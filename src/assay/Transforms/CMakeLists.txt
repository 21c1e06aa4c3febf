add_subdirectory(Common)
add_subdirectory(Dps)
add_subdirectory(Lowering)
add_subdirectory(MemRefUses)
add_subdirectory(Signature)
add_subdirectory(Tuples)

assay_tablegen(TransformOps.td TransformOps.h.inc -gen-op-decls)
assay_tablegen(TransformOps.td TransformOps.cpp.inc -gen-op-defs)
assay_add_library(Transforms
  SOURCES Passes.cpp TransformOps.cpp TransformOps.h.inc TransformOps.cpp.inc
  HEADERS Passes.h TransformOps.h
  LINK AssayDps AssayLowering AssayMemRefUses AssaySignature AssayTuples)
# With assertions, registering an op calls a check that the packaged MLIR lacks.
set_source_files_properties(TransformOps.cpp PROPERTIES
  COMPILE_DEFINITIONS NDEBUG SKIP_PRECOMPILE_HEADERS ON)

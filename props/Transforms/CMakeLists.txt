# What the five transforms have in common.
assay_add_test(transforms
  SOURCES AbiTest.cpp AllocationsTest.cpp BranchesTest.cpp InvariantsTest.cpp OutputsTest.cpp
          TransformOpsTest.cpp UnknownOpsTest.cpp
  LINK AssayTargetProperty)

add_test(NAME reference COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/reference.sh --check
         ${LLVM_TOOLS_BINARY_DIR}/mlir-tblgen ${MLIR_INCLUDE_DIRS})

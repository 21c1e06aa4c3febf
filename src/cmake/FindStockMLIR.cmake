# Finds the packaged MLIR and wraps it as Assay::MLIR. The installed package
# includes this file too, so that its users link the same shared libraries.

if(NOT MLIR_FOUND)
  find_package(MLIR CONFIG QUIET HINTS /usr/lib/llvm-22)
endif()
if(NOT MLIR_FOUND)
  message(FATAL_ERROR
    "Assay needs MLIR 22, and none was found. Install libmlir-22-dev, or set "
    "MLIR_DIR to the folder that holds MLIRConfig.cmake.")
endif()
if(NOT LLVM_VERSION_MAJOR EQUAL 22)
  message(FATAL_ERROR
    "Assay needs MLIR 22, but ${MLIR_DIR} is MLIR ${LLVM_VERSION_MAJOR}. Set "
    "MLIR_DIR to an MLIR 22. To test a compiler built on another revision, "
    "give its tool to `assay --opt`.")
endif()

if(NOT TARGET Assay::MLIR)
  add_library(Assay::MLIR INTERFACE IMPORTED GLOBAL)
  target_include_directories(Assay::MLIR INTERFACE ${LLVM_INCLUDE_DIRS} ${MLIR_INCLUDE_DIRS})
  target_link_libraries(Assay::MLIR INTERFACE MLIR LLVM)
endif()

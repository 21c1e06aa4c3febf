cmake_minimum_required(VERSION 3.25)
# C is for LLVM's package, which probes its own dependencies with it.
project(Assay VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "Reference MLIR transforms, and a fuzzer for any pass")

option(ASSAY_BUILD_TOOLS "Build assay, assay-opt and the plugin" ${PROJECT_IS_TOP_LEVEL})
option(ASSAY_BUILD_TESTS "Build the tests, benchmarks and planted faults" OFF)
option(ASSAY_SANITIZE "Build with ASan, UBSan and the libFuzzer harnesses" OFF)
option(ASSAY_WERROR "Treat warnings as errors" ${PROJECT_IS_TOP_LEVEL})

# Unoptimised, the interpreter is over ten times as slow.
if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()

include(GNUInstallDirs)
include(src/cmake/FindStockMLIR.cmake)
include(src/cmake/FindStockZ3.cmake)
include(src/cmake/AddAssay.cmake)

if(PROJECT_IS_TOP_LEVEL)
  add_subdirectory(src)
  include(src/cmake/Install.cmake)
else()
  # A project that embeds Assay builds only what it links, and installs none of it.
  add_subdirectory(src EXCLUDE_FROM_ALL)
endif()
if(ASSAY_BUILD_TESTS)
  enable_testing()
  add_subdirectory(props)
  add_subdirectory(bench)
  add_subdirectory(fuzz)
endif()

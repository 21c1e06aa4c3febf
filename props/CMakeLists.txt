find_package(Catch2 REQUIRED)
find_package(rapidcheck REQUIRED)

# Tests report by throwing, so they have a precompiled header of their own.
add_library(AssayTestSupport STATIC Support/Testing.cpp)
assay_configure_target(AssayTestSupport)
target_include_directories(AssayTestSupport PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(AssayTestSupport PUBLIC AssayReleased Catch2::Catch2 rapidcheck)
target_precompile_headers(AssayTestSupport PRIVATE
  ${PROJECT_SOURCE_DIR}/src/cmake/Precompiled.h Support/Catch.h <rapidcheck.h>)
target_compile_definitions(AssayTestSupport PUBLIC
  ASSAY_SOURCE_DIR="${PROJECT_SOURCE_DIR}" ASSAY_BINARY_DIR="${PROJECT_BINARY_DIR}")

add_library(AssayTestMain STATIC Support/Main.cpp)
assay_configure_target(AssayTestMain)
target_link_libraries(AssayTestMain PUBLIC Catch2::Catch2)
# conda-forge's Catch2 3 is a shared library that brings a newer libstdc++ than the linker sees.
if(Catch2_VERSION VERSION_GREATER_EQUAL 3)
  target_link_options(AssayTestMain INTERFACE LINKER:--allow-shlib-undefined)
endif()

# The tests spend their time in the libraries; optimising them only slows CI.
target_compile_options(AssayTestSupport PUBLIC -O0)
target_compile_options(AssayTestMain PRIVATE -O0)

# Apart from the rest, so that only the tests that use it wait for the checker.
add_library(AssayTargetProperty STATIC Support/TargetProperty.cpp)
assay_configure_target(AssayTargetProperty)
target_link_libraries(AssayTargetProperty PUBLIC AssayTestSupport AssayReduce AssayTargets)
target_precompile_headers(AssayTargetProperty REUSE_FROM AssayTestSupport)

# assay_add_test(name SOURCES ... [LINK ...]) builds and registers test-NAME.
function(assay_add_test name)
  cmake_parse_arguments(ARG "" "" "SOURCES;LINK" ${ARGN})
  add_executable(test-${name} ${ARG_SOURCES})
  assay_configure_target(test-${name})
  target_link_libraries(test-${name} PRIVATE AssayTestMain AssayTestSupport ${ARG_LINK})
  target_precompile_headers(test-${name} REUSE_FROM AssayTestSupport)
  add_test(NAME ${name} COMMAND test-${name})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "RC_PARAMS=seed=1" TIMEOUT 1800)
endfunction()

add_subdirectory(Dps)
add_subdirectory(Generator)
add_subdirectory(Signature)
add_subdirectory(Tuples)
add_subdirectory(Transforms)
add_subdirectory(Harness)

add_subdirectory(Lowering)
add_subdirectory(MemRefUses)
add_subdirectory(Report)
add_subdirectory(Export)
add_subdirectory(Install)
add_subdirectory(Released)

add_subdirectory(Check)
add_subdirectory(Campaign)
add_subdirectory(Driver)
add_subdirectory(Interpreter)
add_subdirectory(Model)
add_subdirectory(Prove)

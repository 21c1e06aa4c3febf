find_package(benchmark REQUIRED)

add_executable(assay-benchmarks Main.cpp Harness.cpp)
assay_product_target(assay-benchmarks)
target_include_directories(assay-benchmarks PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(assay-benchmarks
  PRIVATE AssayReleased AssayReport benchmark::benchmark)

add_subdirectory(Dps)
add_subdirectory(Signature)
add_subdirectory(Tuples)

add_subdirectory(Lowering)
add_subdirectory(MemRefUses)
add_subdirectory(Widths)

add_subdirectory(Machinery)
add_dependencies(assay-benchmarks assay)

target_sources(assay-benchmarks
  PRIVATE HelperBenchmarks.cpp KernelBenchmarks.cpp PassBenchmarks.cpp)
target_link_libraries(assay-benchmarks PRIVATE MLIRExecutionEngineShared)

add_executable(assay-lowering-ratios Ratios.cpp)
assay_product_target(assay-lowering-ratios)
target_link_libraries(assay-lowering-ratios PRIVATE AssayLowering)

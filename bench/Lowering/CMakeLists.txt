target_sources(assay-benchmarks
  PRIVATE HelperBenchmarks.cpp KernelBenchmarks.cpp PassBenchmarks.cpp)
target_link_libraries(assay-benchmarks PRIVATE MLIRExecutionEngineShared)

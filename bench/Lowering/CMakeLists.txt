target_sources(assay-benchmarks PRIVATE HelperBenchmarks.cpp PassBenchmarks.cpp)

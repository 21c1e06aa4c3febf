target_sources(assay-benchmarks PRIVATE MemRefUsesBench.cpp)

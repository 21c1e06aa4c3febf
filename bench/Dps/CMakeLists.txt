target_sources(assay-benchmarks PRIVATE DpsBench.cpp)

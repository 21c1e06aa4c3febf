target_sources(assay-benchmarks PRIVATE WidthsBench.cpp)

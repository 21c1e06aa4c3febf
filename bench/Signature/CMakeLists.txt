target_sources(assay-benchmarks PRIVATE SignatureBench.cpp)

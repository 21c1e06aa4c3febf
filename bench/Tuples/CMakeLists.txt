target_sources(assay-benchmarks PRIVATE TuplesBench.cpp)

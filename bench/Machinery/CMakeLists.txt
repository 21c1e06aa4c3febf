target_sources(assay-benchmarks PRIVATE Machinery.cpp Models.cpp)
target_link_libraries(assay-benchmarks PRIVATE AssayCampaign)

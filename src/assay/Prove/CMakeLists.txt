assay_find_sources(sources)
assay_add_library(Prove MACHINERY SOURCES ${sources} LINK AssayCheck AssayTerms)
target_link_libraries(AssayProve PRIVATE Assay::Z3)

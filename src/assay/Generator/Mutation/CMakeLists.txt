assay_find_sources(sources)
target_sources(AssayGenerator PRIVATE ${sources})
target_link_libraries(AssayGenerator PUBLIC AssayCheck)

# A new dialect needs no line here.
assay_find_sources(sources)
assay_add_library(Dialects MACHINERY SOURCES ${sources} LINK AssayDialect AssayRegistry)

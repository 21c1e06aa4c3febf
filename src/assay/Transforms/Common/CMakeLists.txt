# Shared by the function-level transforms, and not part of the public API.
assay_add_library(Common SOURCES CallIndex.cpp Rewriting.cpp)

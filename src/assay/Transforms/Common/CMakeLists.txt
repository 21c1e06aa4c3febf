# Shared by the transforms, and not part of the public API.
assay_add_library(Common SOURCES Abi.cpp Branches.cpp CallIndex.cpp Mentions.cpp Rewriting.cpp ValueAttrs.cpp)

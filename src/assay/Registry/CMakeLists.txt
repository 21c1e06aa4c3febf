assay_add_library(Registry MACHINERY
  SOURCES Registry.cpp
  HEADERS Registry.h
  LINK AssayCheck AssayGenerator)

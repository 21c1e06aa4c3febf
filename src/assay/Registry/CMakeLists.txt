assay_add_library(Registry MACHINERY
  SOURCES Registry.cpp
  HEADERS Registry.h Target.h
  LINK AssayCheck AssayGenerator)

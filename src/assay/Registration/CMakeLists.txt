assay_add_library(Registration
  SOURCES Registration.cpp
  HEADERS Registration.h
  LINK AssayDialect AssayTransforms)

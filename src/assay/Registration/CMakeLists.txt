assay_add_library(Registration MACHINERY
  SOURCES BuiltIns.cpp Registration.cpp StockPasses.cpp
  HEADERS Registration.h
  LINK AssayDialects AssayTargets AssayTransforms)

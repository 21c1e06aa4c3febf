assay_add_library(Registry MACHINERY
  SOURCES Registry.cpp Schedules.cpp
  HEADERS Registry.h Target.h
  LINK AssayCheck AssayGenerator AssayProve)

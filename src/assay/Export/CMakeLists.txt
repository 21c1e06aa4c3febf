assay_add_library(Export
  SOURCES Close.cpp Export.cpp ExportFormats.cpp
  LINK AssayReduce)

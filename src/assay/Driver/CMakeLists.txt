assay_find_sources(sources)
assay_add_library(Driver MACHINERY
  SOURCES ${sources}
  HEADERS Driver.h
  LINK AssayCampaign AssayExport AssayRegistration AssayReport)

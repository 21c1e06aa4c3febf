assay_find_sources(sources)
assay_add_library(Campaign MACHINERY
  SOURCES ${sources}
  HEADERS Campaign.h Finding.h Replay.h Summary.h
  LINK AssayReduce)

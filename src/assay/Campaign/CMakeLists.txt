assay_add_library(Campaign MACHINERY
  SOURCES
    Campaign.cpp Causes.cpp Close.cpp Export.cpp ExportFormats.cpp Finding.cpp
    JUnit.cpp Learn.cpp Merge.cpp Replay.cpp Summary.cpp Triage.cpp
  HEADERS Campaign.h Finding.h Replay.h Summary.h
  LINK AssayReduce)

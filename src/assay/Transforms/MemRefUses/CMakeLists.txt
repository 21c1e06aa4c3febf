assay_add_library(MemRefUses PASSES
  SOURCES Access.cpp Carry.cpp DoubleBuffer.cpp Flow.cpp IndexMaps.cpp Normalize.cpp
          Passes.cpp Positions.cpp Relayout.cpp Remap.cpp ReplaceUses.cpp
  HEADERS MemRefUses.h Passes.h
  LINK AssayCommon)

assay_add_library(Interpreter MACHINERY
  SOURCES
    AffineCode.cpp Buffers.cpp Datum.cpp Elementwise.cpp Format.cpp Frame.cpp Hazard.cpp
    Lane.cpp Machine.cpp MachineConstants.cpp MachineMemory.cpp Memory.cpp
    PackedLanes.cpp Program.cpp Roundings.cpp Semantics.cpp Trace.cpp VectorScale.cpp
  HEADERS
    AffineCode.h Buffers.h Datum.h Format.h Frame.h Hazard.h Lane.h Machine.h Memory.h
    Program.h Roundings.h Semantics.h Trace.h)

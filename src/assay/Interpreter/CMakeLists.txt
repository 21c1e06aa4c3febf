assay_add_library(Interpreter MACHINERY
  SOURCES
    AffineCode.cpp Buffers.cpp Datum.cpp Elementwise.cpp Format.cpp Frame.cpp
    Lane.cpp Machine.cpp MachineConstants.cpp MachineMemory.cpp Memory.cpp
    Program.cpp Roundings.cpp Semantics.cpp Trace.cpp
    Runtime.cpp Ops/Affine.cpp Ops/Branches.cpp Ops/Bufferization.cpp Ops/Calls.cpp
    Ops/Complex.cpp Ops/Floats.cpp Ops/Globals.cpp Ops/Integers.cpp
    Ops/Linalg.cpp Ops/LlvmMemory.cpp Ops/LlvmValues.cpp Ops/Math.cpp
    Ops/MemRef.cpp Ops/Reductions.cpp Ops/Scf.cpp Ops/Slices.cpp Ops/Tensor.cpp
    Ops/Values.cpp Ops/Vector.cpp Ops/VectorMemory.cpp Ops/Views.cpp
  HEADERS
    AffineCode.h Buffers.h Datum.h Format.h Frame.h Lane.h Machine.h Memory.h
    Program.h Roundings.h Semantics.h Trace.h)

assay_add_library(Reduce MACHINERY
  SOURCES ControlEdits.cpp FunctionEdits.cpp Reduce.cpp Shrink.cpp ValueEdits.cpp
  HEADERS Reduce.h Shrink.h
  LINK AssayExecute)

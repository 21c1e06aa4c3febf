assay_add_library(Reduce MACHINERY
  SOURCES ControlEdits.cpp FailureReducer.cpp FunctionEdits.cpp Reduction.cpp
          Shrink.cpp ValueEdits.cpp
  HEADERS Reduce.h Shrink.h
  LINK AssayExecute)

assay_add_library(Reduce MACHINERY
  SOURCES AttributeEdits.cpp ControlEdits.cpp FailureReducer.cpp FunctionEdits.cpp
          ModelCutter.cpp ModelReducer.cpp Reduction.cpp
          ScriptSteps.cpp Shrink.cpp TypeEdits.cpp ValueEdits.cpp
  HEADERS Reduce.h Shrink.h
  LINK AssayExecute)

assay_add_test(lowering
  SOURCES EmitterTest.cpp ExtensionTest.cpp Jit.cpp PassTest.cpp ProgramTest.cpp
          TargetTest.cpp VectorTest.cpp
  LINK AssayTargetProperty MLIRExecutionEngineShared)

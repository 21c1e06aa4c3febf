assay_add_test(lowering
  SOURCES ComplexTest.cpp EmitterTest.cpp ExtensionTest.cpp Jit.cpp PassTest.cpp
          PatternsTest.cpp ProgramTest.cpp TargetTest.cpp ThreadsTest.cpp VectorTest.cpp
  LINK AssayTargetProperty MLIRExecutionEngineShared)

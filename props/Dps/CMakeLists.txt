assay_add_test(dps SOURCES DpsTest.cpp NativeTest.cpp TargetTest.cpp
  LINK AssayTargetProperty MLIRExecutionEngineShared)

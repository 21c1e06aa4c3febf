assay_add_test(dps SOURCES DpsTest.cpp NativeTest.cpp LINK MLIRExecutionEngineShared)

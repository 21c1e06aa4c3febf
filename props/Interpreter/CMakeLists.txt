assay_add_test(interpreter
  SOURCES
    CasesTest.cpp CoverageTest.cpp EnvironmentTest.cpp JitTest.cpp KernelJitTest.cpp LooseTypesTest.cpp
    PrinterTest.cpp PromiseTest.cpp RoundingTest.cpp Running.cpp
    SemanticsTest.cpp TableTest.cpp TensorOpsTest.cpp
  LINK AssayCampaign AssayExport)

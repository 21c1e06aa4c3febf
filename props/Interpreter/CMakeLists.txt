assay_add_test(interpreter
  SOURCES
    EnvironmentTest.cpp JitTest.cpp PromiseTest.cpp RoundingTest.cpp Running.cpp
    SemanticsTest.cpp TableTest.cpp TensorOpsTest.cpp
  LINK AssayCampaign)

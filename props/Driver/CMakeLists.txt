assay_add_test(driver
  SOURCES CausesTest.cpp CommandLineTest.cpp ReadersTest.cpp ReasonsTest.cpp
          SandboxTest.cpp ScheduleTest.cpp SearchTest.cpp WarmUpTest.cpp
  LINK AssayDriver)
add_dependencies(test-driver tools)

add_test(NAME corpus COMMAND assay replay ${PROJECT_SOURCE_DIR}/corpus)

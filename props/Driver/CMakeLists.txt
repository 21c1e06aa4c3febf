assay_add_test(driver
  SOURCES CommandLineTest.cpp EditsTest.cpp ReadersTest.cpp ReasonsTest.cpp
          SandboxTest.cpp ScheduleTest.cpp SearchTest.cpp
  LINK AssayDriver)
add_dependencies(test-driver tools)

add_test(NAME corpus COMMAND assay replay ${PROJECT_SOURCE_DIR}/corpus)

assay_add_test(report
  SOURCES BenchTest.cpp DashboardTest.cpp Fixtures.cpp GateTest.cpp HistoryTest.cpp
  LINK AssayDriver)

# The browser test is registered apart, so that CTest can show it as skipped.
add_test(NAME dashboard-in-browser COMMAND test-report [browser])
set_tests_properties(dashboard-in-browser PROPERTIES
  SKIP_REGULAR_EXPRESSION "chromium is not installed" TIMEOUT 300)

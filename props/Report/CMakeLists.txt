assay_add_test(report
  SOURCES BenchTest.cpp DashboardTest.cpp Fixtures.cpp GateTest.cpp HistoryTest.cpp
  LINK AssayDriver)

# These look at the page in a browser, and are skipped where there is none.
add_test(NAME dashboard-in-browser
         COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/browser.py)
add_test(NAME dashboard-over-nights
         COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/nights.py)
set_tests_properties(dashboard-in-browser dashboard-over-nights PROPERTIES
  ENVIRONMENT ASSAY_BUILD=${PROJECT_BINARY_DIR}
  SKIP_REGULAR_EXPRESSION "chromium is not installed" TIMEOUT 600)

# Instrumented libraries do not link into a plain project.
if(NOT ASSAY_SANITIZE)
  add_test(NAME example COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/example.sh
           ${PROJECT_BINARY_DIR} ${CMAKE_C_COMPILER} ${CMAKE_CXX_COMPILER})
  set_tests_properties(example PROPERTIES TIMEOUT 900)
endif()

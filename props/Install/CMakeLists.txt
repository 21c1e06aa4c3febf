# Instrumented libraries do not link into a plain project.
if(NOT ASSAY_SANITIZE)
  add_test(NAME example COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/example.sh
           ${PROJECT_BINARY_DIR} ${CMAKE_C_COMPILER} ${CMAKE_CXX_COMPILER})
  set_tests_properties(example PROPERTIES TIMEOUT 900)
endif()

add_library(MyCompiler MODULE MyCompiler.cpp)
assay_product_target(MyCompiler)
set_target_properties(MyCompiler PROPERTIES PREFIX "" DEFINE_SYMBOL "")

# The stock tool cannot load an instrumented plugin.
if(NOT ASSAY_SANITIZE)
  add_test(NAME own-pass COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/own-pass.sh
           $<TARGET_FILE:assay> ${LLVM_TOOLS_BINARY_DIR} $<TARGET_FILE:MyCompiler>)
  set_tests_properties(own-pass PROPERTIES TIMEOUT 900)
endif()

set(page ${PROJECT_SOURCE_DIR}/docs/own-pass.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page})
file(READ ${page} text)
if(NOT text MATCHES "```c\\+\\+\n(TEST_CASE[^`]*)```[^`]*```c\\+\\+\n(rc::check[^`]*)```")
  message(FATAL_ERROR "${page} no longer has the two snippets that test-snippets runs")
endif()
set(catch "${CMAKE_MATCH_1}")
set(rapidcheck "${CMAKE_MATCH_2}")
configure_file(Snippets.cpp.in Snippets.cpp @ONLY)
assay_add_test(snippets SOURCES ${CMAKE_CURRENT_BINARY_DIR}/Snippets.cpp LINK AssayExecute)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/Snippets.cpp PROPERTIES
  COMPILE_DEFINITIONS MY_COMPILER="$<TARGET_FILE:MyCompiler>")
add_dependencies(test-snippets MyCompiler)

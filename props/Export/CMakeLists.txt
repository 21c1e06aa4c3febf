add_test(NAME export COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/export.sh
         $<TARGET_FILE:assay> ${LLVM_TOOLS_BINARY_DIR})
set_tests_properties(export PROPERTIES TIMEOUT 900)

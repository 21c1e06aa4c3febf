# Instrumented libraries do not link into a plain project.
if(NOT ASSAY_SANITIZE)
  add_test(NAME released-api COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/api.sh
           ${PROJECT_BINARY_DIR} ${CMAKE_CURRENT_BINARY_DIR}/work
           -DCMAKE_C_COMPILER=${CMAKE_C_COMPILER} -DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER}
           "-DCMAKE_CXX_COMPILER_LAUNCHER=${CMAKE_CXX_COMPILER_LAUNCHER}"
           "-DCMAKE_EXE_LINKER_FLAGS=${CMAKE_EXE_LINKER_FLAGS}")
  set_tests_properties(released-api PROPERTIES TIMEOUT 1800)
endif()

add_test(NAME released-commands COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/commands.sh
         $<TARGET_FILE_DIR:assay> ${LLVM_TOOLS_BINARY_DIR} $<TARGET_FILE:MyCompiler>)
set_tests_properties(released-commands PROPERTIES TIMEOUT 900)

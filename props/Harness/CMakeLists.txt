assay_add_test(harness SOURCES ChoiceMutatorTest.cpp ../../fuzz/Harness/ChoiceMutator.cpp)

# The edits that take a fix out must still fit the source.
add_test(NAME mutant-regressions COMMAND ${PROJECT_SOURCE_DIR}/ci/mutants --list
         --edits ${PROJECT_SOURCE_DIR}/ci/mutation/regressions.json)

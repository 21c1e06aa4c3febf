assay_add_test(prove
  SOURCES EvidenceTest.cpp FaultsTest.cpp LoweringTest.cpp TermsTest.cpp
  LINK AssayProve)
add_dependencies(test-prove AssayPlanted)

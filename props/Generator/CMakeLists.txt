assay_add_test(generator
  SOURCES ChoicesTest.cpp GeneratorTest.cpp GrammarTest.cpp MutatorTest.cpp
          MutationTest.cpp
  LINK AssayCheck AssayGenerator)

assay_add_test(generator
  SOURCES ChoicesTest.cpp CoverageTest.cpp GeneratorTest.cpp GrammarTest.cpp KernelTest.cpp
          MutatorTest.cpp
          MutationTest.cpp
  LINK AssayCheck AssayGenerator)

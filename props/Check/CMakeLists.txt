assay_add_test(check
  SOURCES ReaderTest.cpp RefinementTest.cpp VerdictTest.cpp
  LINK AssayCheck)
assay_add_test(layers SOURCES LayersTest.cpp LINK AssayCheck)

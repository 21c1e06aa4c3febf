assay_add_test(check SOURCES ReaderTest.cpp RefinementTest.cpp LINK AssayCheck)

assay_add_test(tuples SOURCES TuplesTest.cpp TargetTest.cpp LINK AssayTargetProperty)

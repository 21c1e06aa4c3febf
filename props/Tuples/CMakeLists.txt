assay_add_test(tuples SOURCES TuplesTest.cpp)

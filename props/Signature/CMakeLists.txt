assay_add_test(signature SOURCES SignatureTest.cpp)

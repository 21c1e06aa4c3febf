assay_add_test(signature SOURCES SignatureTest.cpp TargetTest.cpp LINK AssayTargetProperty)

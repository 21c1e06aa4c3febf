assay_add_test(model SOURCES ModelTest.cpp LINK AssayDriver)
add_dependencies(test-model tools AssayPlanted)

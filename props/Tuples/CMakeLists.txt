assay_add_test(tuples SOURCES TuplesTest.cpp TargetTest.cpp UsersOpsTest.cpp
  LINK AssayTargetProperty)

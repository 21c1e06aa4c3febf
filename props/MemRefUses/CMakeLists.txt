assay_add_test(memref-uses
  SOURCES DoubleBufferTest.cpp IndexMapsTest.cpp NormalizeTest.cpp RemapTest.cpp
          PropertiesTest.cpp ReplaceUsesTest.cpp
  LINK AssayTargetProperty)

assay_add_test(memref-uses
  SOURCES CorpusTest.cpp DoubleBufferTest.cpp IndexMapsTest.cpp NormalizeTest.cpp
          PropertiesTest.cpp RemapTest.cpp ReplaceUsesTest.cpp
  LINK AssayTargetProperty)

assay_add_test(campaign
  SOURCES CausesTest.cpp FeedbackTest.cpp DiagnosisTest.cpp KnownTest.cpp SearchTest.cpp TrustTest.cpp
  LINK AssayDriver)
add_dependencies(test-campaign tools)

if(CMAKE_CXX_COMPILER_ID STREQUAL Clang AND NOT ASSAY_SANITIZE)
  add_library(CountedPlugin MODULE CountedPlugin.cpp)
  assay_product_target(CountedPlugin)
  set_target_properties(CountedPlugin PROPERTIES PREFIX "" DEFINE_SYMBOL "")
  target_compile_options(CountedPlugin PRIVATE -fsanitize-coverage=inline-8bit-counters)
  add_dependencies(test-campaign CountedPlugin)
  target_compile_definitions(test-campaign PRIVATE ASSAY_HAS_COUNTED_PLUGIN)
endif()

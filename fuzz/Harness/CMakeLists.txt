set(engine "$ENV{LIB_FUZZING_ENGINE}")
if(ASSAY_SANITIZE AND NOT engine)
  set(engine -fsanitize=fuzzer)
endif()
set(ASSAY_FUZZING_ENGINE "${engine}" CACHE STRING
    "What the harnesses link with; if empty, they only replay inputs")

add_library(AssayHarness STATIC Programs.cpp Session.cpp Texts.cpp)
assay_product_target(AssayHarness)
target_link_libraries(AssayHarness PUBLIC AssayDriver)

if(ASSAY_FUZZING_ENGINE)
  set(main ${ASSAY_FUZZING_ENGINE})
  set(replay_only -runs=0)
else()
  add_library(AssayHarnessReplay OBJECT Replay.cpp)
  assay_configure_target(AssayHarnessReplay)
  set(main AssayHarnessReplay)
  set(replay_only)
endif()

set(seeds ${PROJECT_SOURCE_DIR}/corpus/seeds)
add_custom_target(harnesses)
foreach(name dps signature tuples memref-uses lowering pipeline text syntax header)
  add_executable(fuzz-${name} Entry.cpp)
  assay_configure_target(fuzz-${name})
  target_compile_definitions(fuzz-${name} PRIVATE ASSAY_HARNESS="${name}")
  target_link_libraries(fuzz-${name} PRIVATE AssayHarness ${main})
  # A bundle for ClusterFuzzLite has the shared libraries in lib/.
  set_target_properties(fuzz-${name} PROPERTIES BUILD_RPATH "$ORIGIN/lib")
  target_link_options(fuzz-${name} PRIVATE LINKER:--disable-new-dtags)
  add_dependencies(harnesses fuzz-${name})
  add_test(NAME seeds-${name} COMMAND fuzz-${name} ${replay_only} ${seeds}/${name})
endforeach()

add_test(NAME harness-artifact
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/test-artifact $<TARGET_FILE:fuzz-pipeline>
          $<TARGET_FILE:AssayPlanted>)

set(engine "$ENV{LIB_FUZZING_ENGINE}")
if(ASSAY_SANITIZE AND NOT engine)
  set(engine -fsanitize=fuzzer)
endif()
set(ASSAY_FUZZING_ENGINE "${engine}" CACHE STRING
    "What the harnesses link with; if empty, they only replay inputs")

add_library(AssayHarness STATIC ChoiceMutator.cpp Programs.cpp Session.cpp Texts.cpp)
assay_product_target(AssayHarness)
target_link_libraries(AssayHarness PUBLIC AssayDriver)

# Each harness, and the libraries whose coverage guides it. A stock pass has none.
set(covered_by_dps Common Dps)
set(covered_by_signature Common Signature)
set(covered_by_tuples Common Tuples)
set(covered_by_memref-uses Common MemRefUses)
set(covered_by_lowering Common Lowering)
set(covered_by_pipeline)
set(covered_by_text Support Interpreter Dialects)
set(covered_by_syntax Check Common Dps Signature Tuples MemRefUses Lowering)
set(covered_by_header Support Driver)
set(program_harnesses dps signature tuples memref-uses lowering pipeline)
set(text_harnesses text syntax header)

# Declares CoveredNAME: the sources of AssayNAME again, with libFuzzer's counters.
# Its objects stand before that archive in a link, and so take its place.
function(add_covered_library name)
  if(TARGET Covered${name})
    return()
  endif()
  get_target_property(folder Assay${name} SOURCE_DIR)
  get_target_property(sources Assay${name} SOURCES)
  list(FILTER sources INCLUDE REGEX "\\.cpp$")
  list(TRANSFORM sources PREPEND ${folder}/ REGEX "^[^/]")
  add_library(Covered${name} OBJECT EXCLUDE_FROM_ALL ${sources})
  assay_product_target(Covered${name})
  target_link_libraries(Covered${name} PRIVATE Assay${name})
  set_target_properties(Covered${name} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
  target_compile_options(Covered${name} PRIVATE -fsanitize-coverage=inline-8bit-counters,pc-table
    -fsanitize-coverage-allowlist=${CMAKE_CURRENT_SOURCE_DIR}/covered-functions.txt)
  # The operands of comparisons help with text, and say nothing about choices.
  if(name MATCHES "^(Support|Driver)$")
    target_compile_options(Covered${name} PRIVATE -fsanitize-coverage=trace-cmp)
  endif()
endfunction()

# Declares `target`, the harness `name` with `main`, which is an engine or a library.
function(add_harness target name main)
  add_executable(${target} Entry.cpp)
  assay_configure_target(${target})
  target_compile_definitions(${target} PRIVATE ASSAY_HARNESS="${name}")
  if(name IN_LIST program_harnesses)
    target_compile_definitions(${target} PRIVATE ASSAY_READS_CHOICES)
  endif()
  target_link_libraries(${target} PRIVATE AssayHarness ${main})
  # A bundle for ClusterFuzzLite has the shared libraries in lib/.
  set_target_properties(${target} PROPERTIES BUILD_RPATH "$ORIGIN/lib")
  target_link_options(${target} PRIVATE LINKER:--disable-new-dtags)
endfunction()

function(add_guided_harness target name engine)
  add_harness(${target} ${name} ${engine})
  target_compile_definitions(${target} PRIVATE ASSAY_HAS_ENGINE)
  foreach(library IN LISTS covered_by_${name})
    add_covered_library(${library})
    target_link_libraries(${target} PRIVATE Covered${library})
  endforeach()
  # libFuzzer does not start without some counter of the compiler's.
  target_compile_options(${target} PRIVATE -fsanitize-coverage=inline-8bit-counters,pc-table)
endfunction()

set(seeds ${PROJECT_SOURCE_DIR}/corpus/seeds)
add_custom_target(harnesses)
add_custom_target(coverage-harnesses)
add_library(AssayHarnessReplay OBJECT EXCLUDE_FROM_ALL Replay.cpp)
assay_configure_target(AssayHarnessReplay)

foreach(name IN LISTS program_harnesses text_harnesses)
  if(ASSAY_FUZZING_ENGINE)
    add_guided_harness(fuzz-${name} ${name} ${ASSAY_FUZZING_ENGINE})
    add_test(NAME seeds-${name} COMMAND fuzz-${name} -runs=0 ${seeds}/${name})
  else()
    add_harness(fuzz-${name} ${name} AssayHarnessReplay)
    add_test(NAME seeds-${name} COMMAND fuzz-${name} ${seeds}/${name})
  endif()
  add_dependencies(harnesses fuzz-${name})

  # The coverage preset: bin/coverage, with no object of its own but the covered.
  if(NOT ASSAY_FUZZING_ENGINE AND CMAKE_CXX_COMPILER_ID STREQUAL Clang)
    add_guided_harness(coverage-${name} ${name} -fsanitize=fuzzer)
    set_target_properties(coverage-${name} PROPERTIES
      EXCLUDE_FROM_ALL ON EXPORT_COMPILE_COMMANDS OFF OUTPUT_NAME fuzz-${name}
      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin/coverage)
    add_dependencies(coverage-harnesses coverage-${name})
  endif()
endforeach()

add_test(NAME harness-artifact
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/test-artifact $<TARGET_FILE:fuzz-pipeline>
          $<TARGET_FILE:AssayPlanted>)

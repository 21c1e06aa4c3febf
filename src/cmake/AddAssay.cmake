# How every Assay target is declared.

set(ASSAY_SOURCE_INCLUDE_DIR ${PROJECT_SOURCE_DIR}/src)
set(ASSAY_BINARY_INCLUDE_DIR ${PROJECT_BINARY_DIR}/src)

# Gives `target` the project's language level, warnings and instrumentation.
function(assay_configure_target target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES
    CXX_EXTENSIONS OFF
    POSITION_INDEPENDENT_CODE ON
    VISIBILITY_INLINES_HIDDEN ON
    ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  target_include_directories(${target} PUBLIC
    $<BUILD_INTERFACE:${ASSAY_SOURCE_INCLUDE_DIR}>
    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  target_include_directories(${target} SYSTEM PUBLIC
    $<BUILD_INTERFACE:${ASSAY_BINARY_INCLUDE_DIR}>)
  target_link_libraries(${target} PUBLIC Assay::MLIR)
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wno-unused-parameter -Wno-missing-field-initializers
    # A precompiled header serves executables only if they too are -fPIC.
    -fPIC
    # The interpreter's floats must not depend on the host's fused multiply-add.
    -ffp-contract=off
    $<$<BOOL:${ASSAY_WERROR}>:-Werror>
    "$<$<CXX_COMPILER_ID:Clang>:SHELL:-Xclang -fno-pch-timestamp>")
  get_target_property(type ${target} TYPE)
  if(type STREQUAL EXECUTABLE)
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE OFF)
    target_link_libraries(${target} PRIVATE AssaySuppressions)
  endif()
  if(ASSAY_SANITIZE)
    # vptr needs type information that the packaged libraries do not export.
    set(flags -fsanitize=address,undefined -fno-sanitize=vptr -fno-sanitize-recover=all)
    target_compile_options(${target} PRIVATE ${flags})
    target_link_options(${target} PRIVATE ${flags})
  endif()
endfunction()

# Compiles `target` as the product is compiled: without exceptions, like MLIR,
# and on the shared precompiled header.
function(assay_product_target target)
  assay_configure_target(${target})
  target_compile_options(${target} PRIVATE -fno-exceptions)
  if(NOT target STREQUAL AssayPrecompiled)
    target_precompile_headers(${target} REUSE_FROM AssayPrecompiled)
  endif()
endfunction()

# assay_add_library(Name SOURCES ... [HEADERS ...] [LINK ...] [PASSES] [MACHINERY])
#
# Declares AssayName, also known as Assay::Name. HEADERS are the public ones:
# they are installed, and promised to users. PASSES generates Passes.h.inc from
# the folder's Passes.td. The headers of MACHINERY declare some names that
# src/released defines, so for users Assay::Name brings that library along.
function(assay_add_library name)
  cmake_parse_arguments(ARG "PASSES;MACHINERY" "" "SOURCES;HEADERS;LINK" ${ARGN})
  if(ARG_PASSES)
    assay_tablegen(Passes.td Passes.h.inc -gen-pass-decls -name ${name})
    list(APPEND ARG_HEADERS ${CMAKE_CURRENT_BINARY_DIR}/Passes.h.inc)
  endif()
  add_library(Assay${name} STATIC ${ARG_SOURCES} ${ARG_HEADERS})
  assay_product_target(Assay${name})
  target_link_libraries(Assay${name} PUBLIC ${ARG_LINK})

  set(offered Assay${name})
  if(ARG_MACHINERY)
    set(offered Assay${name}Offered)
    add_library(${offered} INTERFACE)
    target_link_libraries(${offered} INTERFACE AssayReleased Assay${name})
    set_target_properties(Assay${name} PROPERTIES EXPORT_NAME ${name}Archive)
    install(TARGETS ${offered} EXPORT AssayTargets)
  endif()
  add_library(Assay::${name} ALIAS ${offered})
  set_target_properties(${offered} PROPERTIES EXPORT_NAME ${name})

  file(RELATIVE_PATH folder ${ASSAY_SOURCE_INCLUDE_DIR} ${CMAKE_CURRENT_SOURCE_DIR})
  install(TARGETS Assay${name} EXPORT AssayTargets)
  install(FILES ${ARG_HEADERS} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/${folder})
endfunction()

# assay_embed(name files...) joins the files into NAME.inc, a string literal, and
# adds that to the caller's list `embedded`.
function(assay_embed name)
  set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/Embed.cmake)
  add_custom_command(OUTPUT ${name}.inc
    COMMAND ${CMAKE_COMMAND} "-DINPUTS=${ARGN}" -DOUTPUT=${CMAKE_CURRENT_BINARY_DIR}/${name}.inc
            -P ${script}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
    DEPENDS ${ARGN} ${script}
    VERBATIM)
  set(embedded ${embedded} ${CMAKE_CURRENT_BINARY_DIR}/${name}.inc PARENT_SCOPE)
endfunction()

# Generates `output` in the current binary folder; the rest are mlir-tblgen flags.
function(assay_tablegen input output)
  add_custom_command(OUTPUT ${output}
    COMMAND ${LLVM_TOOLS_BINARY_DIR}/mlir-tblgen ${ARGN} -I ${MLIR_INCLUDE_DIRS}
            ${CMAKE_CURRENT_SOURCE_DIR}/${input} --write-if-changed -o ${output}
    DEPENDS ${input}
    VERBATIM)
endfunction()

# Sets `variable` to the .cpp files below the current folder. Watching the
# folders, unlike CONFIGURE_DEPENDS, lets a build with nothing to do say so.
function(assay_find_sources variable)
  file(GLOB_RECURSE sources *.cpp)
  list(TRANSFORM sources REPLACE "/[^/]*$" "" OUTPUT_VARIABLE folders)
  list(REMOVE_DUPLICATES folders)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${folders})
  set(${variable} ${sources} PARENT_SCOPE)
endfunction()

# Finds Z3 and wraps it as Assay::Z3. Only the checker needs it, so a project that
# links nothing but transforms configures without it. The installed package
# includes this file too.

find_path(Z3_INCLUDE_DIR z3.h PATH_SUFFIXES z3)
find_library(Z3_LIBRARY z3)
if(ASSAY_BUILD_TOOLS AND NOT (Z3_INCLUDE_DIR AND Z3_LIBRARY))
  message(FATAL_ERROR
    "Assay's tools need Z3, and none was found. Install libz3-dev, or set "
    "Z3_INCLUDE_DIR and Z3_LIBRARY.")
endif()

if(NOT TARGET Assay::Z3)
  add_library(Assay::Z3 INTERFACE IMPORTED GLOBAL)
  if(Z3_INCLUDE_DIR AND Z3_LIBRARY)
    target_include_directories(Assay::Z3 INTERFACE ${Z3_INCLUDE_DIR})
    target_link_libraries(Assay::Z3 INTERFACE ${Z3_LIBRARY})
  else()
    # Whatever needs it then fails to link, with its name.
    target_link_libraries(Assay::Z3 INTERFACE z3)
  endif()
endif()

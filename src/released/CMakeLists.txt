# Adapters that keep superseded names working. Nothing else in src uses them.
assay_find_sources(sources)
set(libraries AssayCampaign AssayRegistration)
if(ASSAY_BUILD_TOOLS)
  list(APPEND libraries AssayDriver)
else()
  list(FILTER sources EXCLUDE REGEX "/Driver\\.cpp$")
endif()
assay_add_library(Released SOURCES ${sources} LINK ${libraries})

# Headers that are wholly superseded, at the paths that they were released with.
target_include_directories(AssayReleased PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>)
install(DIRECTORY assay DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})

# No tool links it, yet a build of the tools must be fit to install.
if(ASSAY_BUILD_TOOLS)
  add_dependencies(tools AssayReleased)
endif()

# Adapters that keep superseded names working. No library uses them.
assay_find_sources(sources)
assay_add_library(Released SOURCES ${sources} LINK AssayCampaign AssayRegistration)

# Headers that are wholly superseded, at the paths that they were released with.
target_include_directories(AssayReleased PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>)
install(DIRECTORY assay DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})

add_executable(assay assay/Main.cpp)
assay_product_target(assay)
target_link_libraries(assay PRIVATE AssayDriver)

add_executable(assay-opt AssayOpt.cpp)
assay_product_target(assay-opt)
target_link_libraries(assay-opt PRIVATE AssayRegistration)

add_library(AssayPlugin MODULE Plugin.cpp)
assay_product_target(AssayPlugin)
# The default NAME_EXPORTS macro would not match the precompiled header.
set_target_properties(AssayPlugin PROPERTIES PREFIX "" DEFINE_SYMBOL "")
target_link_libraries(AssayPlugin PRIVATE AssayDialect AssayTransforms)

add_custom_target(tools DEPENDS assay assay-opt AssayPlugin)

set_target_properties(assay assay-opt AssayPlugin PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS assay assay-opt AssayPlugin LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR})

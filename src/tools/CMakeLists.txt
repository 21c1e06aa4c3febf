add_executable(assay-opt AssayOpt.cpp)
assay_product_target(assay-opt)
target_link_libraries(assay-opt PRIVATE AssayRegistration)

add_library(AssayPlugin MODULE Plugin.cpp)
assay_product_target(AssayPlugin)
# The default NAME_EXPORTS macro would not match the precompiled header.
set_target_properties(AssayPlugin PROPERTIES PREFIX "" DEFINE_SYMBOL "")
target_link_libraries(AssayPlugin PRIVATE AssayDialect AssayTransforms)

# The CMake package and the Debian package. Each target installs its own files.

include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/Assay)
install(EXPORT AssayTargets NAMESPACE Assay:: DESTINATION ${package_dir})
configure_file(${CMAKE_CURRENT_LIST_DIR}/AssayConfig.cmake.in package/AssayConfig.cmake @ONLY)
write_basic_package_version_file(package/AssayConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/package/AssayConfig.cmake
              ${PROJECT_BINARY_DIR}/package/AssayConfigVersion.cmake
              ${CMAKE_CURRENT_LIST_DIR}/FindStockMLIR.cmake
              ${CMAKE_CURRENT_LIST_DIR}/FindStockZ3.cmake
        DESTINATION ${package_dir})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs/ DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/assay)

if(ASSAY_BUILD_TOOLS)
  install(CODE "set(TOOLS_DIR \"$<TARGET_FILE_DIR:assay>\")
                set(MAN_DIR \"${CMAKE_INSTALL_MANDIR}\")
                set(VERSION ${PROJECT_VERSION})
                include(\"${CMAKE_CURRENT_LIST_DIR}/ManPages.cmake\")")
  install(FILES ${CMAKE_CURRENT_LIST_DIR}/lintian-overrides RENAME assay
          DESTINATION ${CMAKE_INSTALL_DATADIR}/lintian/overrides)
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME assay)
set(CPACK_PACKAGE_CONTACT "The Assay developers" CACHE STRING "The maintainer of the .deb")
# Debian requires an address. This one is reserved, and reaches nobody.
if(NOT CPACK_PACKAGE_CONTACT MATCHES "@")
  set(CPACK_DEBIAN_PACKAGE_MAINTAINER "${CPACK_PACKAGE_CONTACT} <assay@example.org>")
endif()
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
"Assay generates programs, runs a pass on them, and reduces each that the pass
gets wrong to a few ops. It also times passes, and follows the results over
time. The package has its tools, its plugin for mlir-opt, and its libraries.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Beyond what dpkg-shlibdeps finds: LLVM, the stock tools for `assay export`, and the
# headers, CMake packages and links to the runner libraries.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libllvm22, mlir-22-tools, libmlir-22-dev, llvm-22-dev, libz3-dev")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "llvm-22-tools, libzstd-dev, zlib1g-dev")
include(CPack)

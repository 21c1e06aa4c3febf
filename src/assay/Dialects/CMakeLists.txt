# A new dialect needs no line here.
assay_find_sources(sources)
assay_add_library(Dialects MACHINERY SOURCES ${sources} LINK AssayDialect AssayRegistry)

# What the built-in emitters lend to those of users.
foreach(header Arith/EmitScalars.h Common/EmitElements.h MemRef/EmitBuffers.h Scf/EmitRegions.h)
  cmake_path(GET header PARENT_PATH folder)
  install(FILES ${header} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/assay/Dialects/${folder})
endforeach()

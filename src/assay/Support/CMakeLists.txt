configure_file(Config.h.in Config.h @ONLY)

assay_add_library(Support
  SOURCES Files.cpp
  HEADERS Files.h)

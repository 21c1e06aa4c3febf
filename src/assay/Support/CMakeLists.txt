configure_file(Config.h.in Config.h @ONLY)

assay_add_library(Support
  SOURCES
    Activity.cpp Crashes.cpp Diff.cpp Dumps.cpp Files.cpp Header.cpp Json.cpp Limits.cpp
    Modules.cpp Parse.cpp Source.cpp Validity.cpp
  HEADERS Files.h Header.h Limits.h Source.h)

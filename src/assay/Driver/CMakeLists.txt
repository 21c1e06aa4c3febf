assay_add_library(Driver MACHINERY
  SOURCES
    CheckCommand.cpp Driver.cpp ExportCommand.cpp FuzzCommand.cpp Invocation.cpp
    OwnPipeline.cpp ReduceCommand.cpp ReplayCommand.cpp ReportCommands.cpp RunCommand.cpp
  HEADERS Driver.h
  LINK AssayCampaign AssayRegistration AssayReport AssayReleased)

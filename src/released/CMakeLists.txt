# Adapters that keep superseded names working. No library uses them.
assay_find_sources(sources)
assay_add_library(Released SOURCES ${sources} LINK AssayCampaign AssayRegistration)

assay_add_test(interpreter SOURCES JitTest.cpp SemanticsTest.cpp LINK AssayCampaign)

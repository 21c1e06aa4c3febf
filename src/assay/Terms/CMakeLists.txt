assay_add_library(Terms MACHINERY
  SOURCES FloatTerm.cpp Term.cpp TermGraph.cpp TermTable.cpp
  HEADERS Term.h TermTable.h
  LINK AssayInterpreter)

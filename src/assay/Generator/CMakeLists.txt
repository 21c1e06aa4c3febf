assay_add_library(Generator MACHINERY
  SOURCES Choices.cpp Exit.cpp Features.cpp Generator.cpp Grammar.cpp Literals.cpp Mutator.cpp
          Ports.cpp Scopes.cpp TypeSource.cpp ValuePool.cpp Writer.cpp
  HEADERS Choices.h Generator.h Grammar.h Mutator.h Scopes.h Writer.h)
add_subdirectory(Mutation)

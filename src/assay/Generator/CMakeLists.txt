assay_add_library(Generator MACHINERY
  SOURCES Choices.cpp Exit.cpp Features.cpp Generator.cpp Grammar.cpp Literals.cpp Mutator.cpp
          Kernel.cpp KernelLiterals.cpp KernelOperands.cpp KernelRules.cpp KernelTypes.cpp
          KernelWriter.cpp OpDraft.cpp Selection.cpp
          Ports.cpp Scopes.cpp TypeSource.cpp ValuePool.cpp Writer.cpp
  HEADERS Choices.h Generator.h Grammar.h Kernel.h KernelRules.h KernelWriter.h Mutator.h
          Scopes.h Writer.h)
add_subdirectory(Mutation)

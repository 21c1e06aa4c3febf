assay_add_library(Generator MACHINERY
  SOURCES Choices.cpp Features.cpp Generator.cpp Mutator.cpp Scopes.cpp Types.cpp Values.cpp
          Emitters/Accesses.cpp Emitters/Affine.cpp Emitters/Arith.cpp
          Emitters/Branches.cpp Emitters/Calls.cpp
          Emitters/Elements.cpp Emitters/Expressions.cpp Emitters/Identities.cpp
          Emitters/Linalg.cpp Emitters/Math.cpp Emitters/MemRef.cpp Emitters/Nests.cpp
          Emitters/Parallel.cpp Emitters/Scf.cpp Emitters/Staging.cpp Emitters/Tensor.cpp
          Emitters/Tuples.cpp Emitters/Vector.cpp Emitters/Views.cpp
  HEADERS Choices.h Emitter.h Generator.h Grammar.h Mutator.h)

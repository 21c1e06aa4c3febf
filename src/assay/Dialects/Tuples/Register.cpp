#include "assay/Dialects/Dialects.h"

#include "assay/Dialects/Tuples/Emitters.h"

void assay::dialects::addTuples(Registry &registry) {
  gen::addTupleEmitters(registry.grammar());
}

#include "assay/Dialects/Dialects.h"

#include "assay/Dialects/Tuples/Emitters.h"
#include "assay/Dialects/Tuples/Semantics.h"

void assay::dialects::addTuples(Registry &registry) {
  addTuplesSemantics(registry.semantics());
  gen::addTupleEmitters(registry.grammar());
}

#include "assay/Dialects/Dialects.h"

#include "assay/Dialects/Common/Emitters.h"
#include "assay/Dialects/Common/Terms.h"

void assay::dialects::addAll(Registry &registry) {
  gen::addPrimitives(registry.grammar());
#define ASSAY_DIALECT(Name) add##Name(registry);
#include "assay/Dialects/Dialects.def"
  terms::addIntegerTerms(registry.terms(), registry.semantics());
  terms::addFloatTerms(registry.terms(), registry.semantics());
}

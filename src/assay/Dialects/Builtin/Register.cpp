#include "assay/Dialects/Dialects.h"

#include "assay/Dialects/Builtin/Semantics.h"

void assay::dialects::addBuiltin(Registry &registry) {
  addBuiltinSemantics(registry.semantics());
  registry.terms().addRole(TermRole::Moves, "builtin",
                           "unrealized_conversion_cast");
}

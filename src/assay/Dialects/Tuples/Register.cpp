#include "assay/Dialects/Dialects.h"

#include "assay/Dialects/Tuples/Emitters.h"
#include "assay/Dialects/Tuples/Semantics.h"

void assay::dialects::addTuples(Registry &registry) {
  addTuplesSemantics(registry.semantics());
  registry.terms().addRole(TermRole::Moves, "stablehlo",
                           "tuple get_tuple_element");
  registry.terms().addRole(TermRole::Moves, "mhlo", "tuple get_tuple_element");
  registry.facts().addLowering("assay-flatten-tuples", [](mlir::Operation *op) {
    return llvm::any_of(op->getResultTypes(), llvm::IsaPred<mlir::TupleType>);
  });
  gen::addTupleEmitters(registry.grammar());
}

#include "assay/Dialects/Dialects.h"

#include "assay/Dialects/Common/Kernels.h"
#include "assay/Dialects/Ub/Semantics.h"
#include "mlir/Dialect/UB/IR/UBOps.h"

using namespace mlir;

void assay::dialects::addUb(Registry &registry) {
  registry.addDialect<ub::UBDialect>();
  addUbSemantics(registry.semantics());
  registry.terms().addRole(TermRole::Moves, "ub", "unreachable");
  gen::addUbKernels(registry.grammar().kernels());
}

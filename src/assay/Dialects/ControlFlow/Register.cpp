#include "assay/Dialects/Dialects.h"

#include "assay/Dialects/ControlFlow/Emitters.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"

using namespace mlir;

void assay::dialects::addControlFlow(Registry &registry) {
  registry.addDialect<cf::ControlFlowDialect>();
  registry.facts().addRole<cf::BranchOp>(OpRole::Plumbing);
  gen::addBranchEmitters(registry.grammar());
}

#include "assay/Dialects/Dialects.h"

#include "assay/Dialects/Common/Kernels.h"
#include "assay/Dialects/ControlFlow/Emitters.h"
#include "assay/Dialects/ControlFlow/Semantics.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"

using namespace mlir;

void assay::dialects::addControlFlow(Registry &registry) {
  registry.addDialect<cf::ControlFlowDialect>();
  addControlFlowSemantics(registry.semantics());
  registry.terms().addRole(TermRole::Moves, "cf", "assert br cond_br switch");
  registry.facts().addRole<cf::BranchOp>(OpRole::Plumbing);
  gen::addBranchEmitters(registry.grammar());
  gen::addBranchKernels(registry.grammar().kernels());
}

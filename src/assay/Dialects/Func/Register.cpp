#include "assay/Dialects/Dialects.h"

#include "assay/Dialects/Common/Kernels.h"
#include "assay/Dialects/Func/Emitters.h"
#include "assay/Dialects/Func/Semantics.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"

using namespace mlir;

void assay::dialects::addFunc(Registry &registry) {
  registry.addDialect<func::FuncDialect>();
  addFuncSemantics(registry.semantics());
  registry.terms().addRole(TermRole::Moves, "func", "call call_indirect");
  registry.facts().addRole<func::FuncOp, func::CallOp>(OpRole::Plumbing);
  gen::addCallEmitters(registry.grammar());
  gen::addFuncKernels(registry.grammar().kernels());
}

#include "assay/Campaign/Finding.h"

#include "assay/Registry/Registry.h"

using namespace mlir;

namespace assay {

static bool isTelling(Operation *op, const Facts &facts) {
  bool onlyYields =
      op->hasTrait<OpTrait::IsTerminator>() && !op->hasSuccessors();
  return !onlyYields && !op->hasTrait<OpTrait::ConstantLike>() &&
         !isa<ModuleOp>(op) && !facts.hasRole(op, OpRole::Plumbing);
}

OpSet tellingOps(ModuleOp module, const Facts &facts) {
  OpSet ops;
  module.walk([&](Operation *op) {
    if (isTelling(op, facts))
      ops.insert(op->getName().getStringRef().str());
  });
  return ops;
}

void Finding::survey(const Environment &environment) {
  survey(environment, *environment.makeContext());
}

void Finding::survey(const Environment &environment, MLIRContext &context) {
  auto module = parseChunk({.text = text}, context, environment.limits);
  if (!module)
    return llvm::consumeError(module.takeError());
  ops = tellingOps(**module, environment.tables->facts());
  opCount = countOps(**module);
}

} // namespace assay

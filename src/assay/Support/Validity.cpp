#include "assay/Support/Validity.h"

#include "mlir/IR/Verifier.h"
#include "mlir/Interfaces/CastInterfaces.h"

using namespace mlir;

namespace assay {

static WalkResult checkScopes(Operation *op) {
  Region *region = op->getParentRegion();
  for (OpOperand &use : op->getOpOperands())
    if (!use.get().getParentRegion()->isAncestor(region))
      return op->emitOpError() << "uses operand #" << use.getOperandNumber()
                               << " outside the region that defines it";
  return WalkResult::advance();
}

/// `op` is not verified yet, so an operand may be null.
static WalkResult checkVerifiable(Operation *op) {
  auto isUnranked = [](Value value) {
    return value && isa<UnrankedTensorType>(value.getType());
  };
  if (op->getName().getDialectNamespace() == "arith" &&
      isa<CastOpInterface>(op) &&
      (llvm::any_of(op->getResults(), isUnranked) ||
       llvm::any_of(op->getOperands(), isUnranked)))
    return op->emitOpError(
        "casts an unranked tensor, which MLIR cannot verify");
  return WalkResult::advance();
}

LogicalResult verifyWithScopes(ModuleOp module) {
  if (module.walk(checkVerifiable).wasInterrupted() || failed(verify(module)))
    return failure();
  // An entry block is reachable, so only the others need a look.
  WalkResult walk = module.walk<WalkOrder::PreOrder>([](Block *block) {
    if (block->isEntryBlock())
      return WalkResult::advance();
    return block->walk(checkScopes).wasInterrupted() ? WalkResult::interrupt()
                                                     : WalkResult::skip();
  });
  return failure(walk.wasInterrupted());
}

} // namespace assay

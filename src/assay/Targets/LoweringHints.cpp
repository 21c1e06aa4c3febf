#include "assay/Targets/LoweringHints.h"

#include "assay/Support/Walk.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;

namespace assay {

namespace {
struct Hints {
  bool isDistinct = false, isAligned = false;
};
} // namespace

static Hints hintsOf(Value memref) {
  constexpr unsigned mostScopes = 64;
  auto result = dyn_cast<OpResult>(memref);
  auto type = dyn_cast<MemRefType>(memref.getType());
  if (!result || !type ||
      !isa<memref::SubViewOp, memref::CastOp, memref::AssumeAlignmentOp,
           memref::DistinctObjectsOp>(result.getOwner()))
    return {};
  Operation *op = result.getOwner();
  Hints hints = hintsOf(op->getOperand(result.getResultNumber()));
  hints.isAligned |=
      isa<memref::AssumeAlignmentOp>(op) && type.getLayout().isIdentity();
  hints.isDistinct |=
      op->getNumResults() > 1 && result.getResultNumber() < mostScopes;
  return hints;
}

static Value baseOf(Value address) {
  while (auto step = address.getDefiningOp<LLVM::GEPOp>())
    address = step.getBase();
  return address;
}

static bool hasAssumption(Operation *access) {
  Value base = baseOf(access->getOperand(isa<LLVM::StoreOp>(access)));
  return llvm::any_of(
      access->getBlock()->getOps<LLVM::AssumeOp>(), [&](Operation *assume) {
        return llvm::is_contained(
            llvm::map_range(assume->getOperands(), baseOf), base);
      });
}

static Problem findLostHint(Operation *access, Hints hints) {
  auto scoped = cast<LLVM::AliasAnalysisOpInterface>(access);
  if (hints.isDistinct &&
      (!scoped.getAliasScopesOrNull() || !scoped.getNoAliasScopesOrNull()))
    return "an access to a distinct object has no alias scopes";
  if (hints.isAligned && !hasAssumption(access))
    return "an access has lost the alignment that was assumed";
  return std::nullopt;
}

static Problem checkHints(const Transformation &done) {
  if (!findOp(
          done.before,
          llvm::IsaPred<memref::AssumeAlignmentOp, memref::DistinctObjectsOp>))
    return std::nullopt;
  OwningOpRef<ModuleOp> before = withDistinctLocations(done.before);
  OwningOpRef<ModuleOp> after = runOnCopy(*before, done.pipeline);
  if (!after)
    return std::nullopt;
  DenseMap<Location, Hints> hints;
  before->walk([&](Operation *op) {
    if (isa<memref::LoadOp, memref::StoreOp>(op))
      hints[op->getLoc()] = hintsOf(op->getOperand(isa<memref::StoreOp>(op)));
  });
  Problem problem;
  after->walk([&](Operation *op) {
    if (!problem && isa<LLVM::LoadOp, LLVM::StoreOp>(op))
      problem = findLostHint(op, hints.lookup(op->getLoc()));
  });
  return problem;
}

Invariant hintsArrive() { return {"hints-arrive", checkHints}; }

} // namespace assay

#include "assay/Targets/Replacement.h"

#include "assay/Support/Validity.h"
#include "assay/Targets/Decoration.h"
#include "assay/Transforms/MemRefUses/MemRefUses.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;

namespace assay {

/// Whether `use` is a load, a store or a dealloc that nothing excuses.
static bool isPlain(OpOperand &use) {
  Operation *op = use.getOwner();
  return isa<memref::DeallocOp, memref::LoadOp, memref::StoreOp,
             affine::AffineLoadOp, affine::AffineStoreOp>(op) &&
         use.getOperandNumber() ==
             isa<memref::StoreOp, affine::AffineStoreOp>(op) &&
         !op->getAttr("alignment");
}

/// The new buffer has the sizes `2`, and then the old ones in reverse.
static Value allocateBeside(memref::AllocOp old, IndexRemap &remap,
                            RewriterBase &rewriter) {
  SmallVector<int64_t> shape = {2};
  SmallVector<AffineExpr> indices;
  for (int64_t dim : llvm::reverse(llvm::seq(old.getType().getRank()))) {
    shape.push_back(old.getType().getDimSize(dim));
    indices.push_back(rewriter.getAffineDimExpr(dim) +
                      rewriter.getAffineSymbolExpr(0));
  }
  rewriter.setInsertionPoint(old);
  remap.map = AffineMap::get(indices.size(), 1, indices, old.getContext());
  remap.symbols = {arith::ConstantIndexOp::create(rewriter, old.getLoc(), 0)};
  remap.extraIndices = {
      arith::ConstantIndexOp::create(rewriter, old.getLoc(), 1)};
  return memref::AllocOp::create(rewriter, old.getLoc(),
                                 cast<MemRefType>(old.getType().clone(shape)));
}

static Problem replace(memref::AllocOp old, Deallocs deallocs) {
  IRRewriter rewriter(old.getContext());
  IndexRemap remap;
  Value now = allocateBeside(old, remap, rewriter);
  bool isPromised = llvm::all_of(old->getUses(), isPlain);
  DominanceInfo dominance;
  if (failed(replaceAllMemRefUses(rewriter, old, now, remap, dominance,
                                  deallocs))) {
    if (isPromised || !now.use_empty())
      return "it refuses a buffer with plain uses, or after it has begun";
    rewriter.eraseOp(now.getDefiningOp());
    return std::nullopt;
  }
  Value unfreed = deallocs == Deallocs::Keep ? now : old;
  if (llvm::any_of(unfreed.getUsers(), llvm::IsaPred<memref::DeallocOp>))
    return "a dealloc is not where it was asked to be";
  for (OpOperand &use : llvm::make_early_inc_range(old->getUses()))
    if (isa<memref::DeallocOp>(use.getOwner()))
      use.set(now);
  if (!old.use_empty())
    return "the old buffer is still used";
  rewriter.eraseOp(old);
  return std::nullopt;
}

static Problem checkReplacement(const Transformation &done) {
  if (done.changed)
    return std::nullopt;
  OwningOpRef<ModuleOp> copy = ModuleOp(done.before).clone();
  auto buffers = decoration::collect<memref::AllocOp>(*copy);
  llvm::erase_if(buffers, [](memref::AllocOp alloc) {
    constexpr int64_t mostElements = 1 << 10;
    MemRefType type = alloc.getType();
    return !type.hasStaticShape() || !type.getLayout().isIdentity() ||
           type.getNumElements() > mostElements;
  });
  if (buffers.empty())
    return std::nullopt;
  ScopedDiagnosticHandler quiet(copy->getContext(), [](Diagnostic &) {});
  for (auto [turn, alloc] : llvm::enumerate(buffers))
    if (Problem problem =
            replace(alloc, turn % 2 ? Deallocs::Keep : Deallocs::Replace))
      return problem;
  if (failed(verifyWithScopes(*copy)))
    return "it leaves invalid IR";
  if (Outcome run = done.compareWith(*copy, done.options); run.isFinding())
    return run.describe();
  return std::nullopt;
}

Invariant replacementIsRight() {
  return {"replacement-is-right", checkReplacement};
}

} // namespace assay

#include "assay/Transforms/MemRefUses/Carry.h"
#include "assay/Transforms/MemRefUses/IndexMaps.h"
#include "assay/Transforms/MemRefUses/MemRefUses.h"
#include "assay/Transforms/MemRefUses/Relayout.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

#include <variant>

using namespace mlir;
using namespace assay;
using namespace assay::memrefs;

/// The `for` loops around `op` that `buffer` outlives, innermost first.
static SmallVector<Operation *> getLoopsAround(Operation *op, Value buffer) {
  SmallVector<Operation *> loops;
  while (op->getParentRegion() != buffer.getParentRegion()) {
    op = op->getParentOp();
    if (isa<affine::AffineForOp, scf::ForOp>(op))
      loops.push_back(op);
  }
  return loops;
}

/// The uses that may depend on the contents.
static SmallVector<OpOperand *> getContentUses(Value buffer) {
  SmallVector<OpOperand *> uses;
  for (OpOperand &use : buffer.getUses())
    if (!isa<memref::DeallocOp, memref::DimOp, memref::RankOp>(use.getOwner()))
      uses.push_back(&use);
  return uses;
}

static bool isCandidate(Operation *op) {
  if (!isAllocation(op) || op->getDiscardableAttr(doubledAttrName))
    return false;
  return llvm::any_of(getContentUses(op->getResult(0)), [](OpOperand *use) {
    return !getLoopsAround(use->getOwner(), use->get()).empty();
  });
}

/// Leaves the leading index to be filled in.
static Relayout planDoubling(MemRefType type) {
  SmallVector<int64_t> shape{2};
  llvm::append_range(shape, type.getShape());
  Relayout relayout{MemRefType::get(shape, type.getElementType(),
                                    MemRefLayoutAttrInterface(),
                                    type.getMemorySpace())};
  for (unsigned i = 0; i < type.getRank(); ++i)
    if (type.isDynamicDim(i))
      relayout.dynamicSizes.push_back(getAffineDimExpr(i, type.getContext()));
  relayout.remap.map =
      AffineMap::getMultiDimIdentityMap(type.getRank(), type.getContext());
  relayout.remap.keepsMemoryOrder = true;
  return relayout;
}

/// Checks that `use` runs within an iteration of `loop`, and can tell which.
static std::optional<Refusal> checkPlace(OpOperand &use, Operation *loop) {
  Operation *user = use.getOwner();
  if (!loop->isProperAncestor(user))
    return refuse(user, "uses it outside the loop");
  for (Operation *op = user->getParentOp(); op != loop; op = op->getParentOp())
    if (!isa_and_present<affine::AffineDialect, scf::SCFDialect,
                         memref::MemRefDialect>(op->getDialect()))
      return refuse(op, "may run its region at another time");
  std::optional<Access> access = getAccess(use);
  if (access && access->isAffine() && isa<scf::ForOp>(loop))
    return refuse(user, "cannot be indexed by the iteration of an scf.for");
  return std::nullopt;
}

static std::optional<Refusal> checkPlaces(ArrayRef<OpOperand *> uses,
                                          Operation *loop) {
  for (OpOperand *use : uses)
    if (std::optional<Refusal> refusal = checkPlace(*use, loop))
      return refusal;
  return std::nullopt;
}

static bool isRead(OpOperand *use) {
  std::optional<Access> access = getAccess(*use);
  return access ? access->reads : use->getOperandNumber() == 0; // A copy.
}

/// The innermost loop whose iterations can take turns.
static std::variant<Operation *, Refusal> chooseLoop(Operation *allocation,
                                                     const PostOrder &order) {
  Value buffer = allocation->getResult(0);
  auto type = cast<MemRefType>(buffer.getType());
  if (!type.getLayout().isIdentity() ||
      allocation->getDiscardableAttr(remapAttrName))
    return refuse(allocation, "has a layout or a remap");
  Relayout relayout = planDoubling(type);
  if (!isAddressable(relayout.type.getShape()))
    return refuse(allocation, "would be too large");
  if (std::optional<Refusal> refusal = checkRelayout(buffer, relayout))
    return *refusal;
  SmallVector<OpOperand *> uses = getContentUses(buffer);
  if (llvm::none_of(uses, isRead))
    return refuse(allocation, "is never read");
  Operation *user = uses.front()->getOwner();
  std::optional<Refusal> refusal = refuse(user, "uses it outside the loop");
  for (Operation *loop : getLoopsAround(user, buffer)) {
    refusal = checkPlaces(uses, loop);
    if (refusal)
      continue;
    // A loop further out holds no more writes, so it would fare no better.
    if (Operation *read = findCarriedRead(buffer, loop, order))
      return refuse(read, "may read what an earlier iteration left");
    return loop;
  }
  return *refusal;
}

/// An index that is 0 and 1 in turn.
static Value buildParity(RewriterBase &rewriter, Operation *op) {
  OpBuilder::InsertionGuard guard(rewriter);
  rewriter.setInsertionPointToStart(&op->getRegion(0).front());
  Location loc = op->getLoc();
  if (auto loop = dyn_cast<affine::AffineForOp>(op)) {
    AffineExpr trip =
        rewriter.getAffineDimExpr(0).floorDiv(loop.getStepAsInt());
    return affine::AffineApplyOp::create(rewriter, loc,
                                         AffineMap::get(1, 0, trip % 2),
                                         ValueRange(loop.getInductionVar()));
  }
  auto loop = cast<scf::ForOp>(op);
  Value distance = arith::SubIOp::create(rewriter, loc, loop.getInductionVar(),
                                         loop.getLowerBound());
  Value trip = arith::DivUIOp::create(rewriter, loc, distance, loop.getStep());
  if (!trip.getType().isIndex())
    trip = arith::IndexCastUIOp::create(rewriter, loc, rewriter.getIndexType(),
                                        trip);
  return arith::AndIOp::create(
      rewriter, loc, trip, arith::ConstantIndexOp::create(rewriter, loc, 1));
}

/// Gives how many of `candidates` were doubled.
static unsigned doubleAll(RewriterBase &rewriter,
                          ArrayRef<Operation *> candidates,
                          const PostOrder &order) {
  SmallVector<std::pair<Operation *, Operation *>> plans;
  for (Operation *allocation : candidates) {
    auto choice = chooseLoop(allocation, order);
    if (auto *refusal = std::get_if<Refusal>(&choice))
      emitRemark(refusal->loc) << "buffer not doubled: " << refusal->reason;
    else
      plans.emplace_back(allocation, std::get<Operation *>(choice));
  }

  DenseMap<Operation *, Value> parities;
  for (auto [allocation, loop] : plans) {
    Value &parity = parities[loop];
    if (!parity)
      parity = buildParity(rewriter, loop);
    Value buffer = allocation->getResult(0);
    Relayout relayout = planDoubling(cast<MemRefType>(buffer.getType()));
    relayout.remap.extraIndices = {parity};
    applyRelayout(rewriter, buffer, relayout);
    rewriter.modifyOpInPlace(allocation, [&] {
      allocation->setDiscardableAttr(doubledAttrName, rewriter.getUnitAttr());
    });
  }
  return plans.size();
}

MemRefCounts assay::doubleBuffer(RewriterBase &rewriter, Operation *root) {
  MemRefCounts counts;
  PostOrder order;
  unsigned position = 0;
  SmallVector<Operation *> pending;
  root->walk([&](Operation *op) {
    order[op] = position++;
    if (op != root && isCandidate(op))
      pending.push_back(op);
    if (op != root && !op->hasTrait<OpTrait::IsIsolatedFromAbove>())
      return;
    // A function's buffers are its own, so they go while it is in the cache.
    size_t outside = pending.size();
    while (outside > 0 && op->isProperAncestor(pending[outside - 1]))
      --outside;
    unsigned doubled =
        doubleAll(rewriter, ArrayRef(pending).drop_front(outside), order);
    counts.changed += doubled;
    counts.declined += pending.size() - outside - doubled;
    pending.truncate(outside);
    if (pending.empty())
      order.clear();
  });
  return counts;
}

#include "assay/Transforms/MemRefUses/Relayout.h"

#include "assay/Transforms/MemRefUses/IndexMaps.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "llvm/ADT/SetVector.h"

using namespace mlir;

namespace assay::memrefs {

std::optional<Relayout> planRelayout(MemRefType type, AffineMap map) {
  std::optional<Box> box = getBoundingBox(map, type.getShape());
  if (!box)
    return std::nullopt;
  return Relayout{MemRefType::get(box->shape, type.getElementType(),
                                  MemRefLayoutAttrInterface(),
                                  type.getMemorySpace()),
                  box->dynamicSizes,
                  {.map = map,
                   .keepsMemoryOrder =
                       box->tight && map == type.getLayout().getAffineMap()}};
}

bool isAllocation(Operation *op) {
  return isa_and_present<memref::AllocOp, memref::AllocaOp>(op);
}

/// The new dimension whose size is that of the old dimension `dim`.
static std::optional<unsigned> findNewDim(const Relayout &relayout,
                                          unsigned dim) {
  AffineMap map = relayout.remap.map;
  auto result = map.getResultPosition(getAffineDimExpr(dim, map.getContext()));
  if (!result)
    return std::nullopt;
  return relayout.type.getRank() - map.getNumResults() + *result;
}

static bool canRecoverSize(Value memref, unsigned dim,
                           const Relayout &relayout) {
  return !cast<MemRefType>(memref.getType()).isDynamicDim(dim) ||
         isAllocation(memref.getDefiningOp()) || findNewDim(relayout, dim);
}

/// The dimensions that `dim` may ask for. Asking for one that does not exist is
/// undefined, so any answer will do.
static SmallVector<unsigned> getAskedDims(memref::DimOp dim) {
  int64_t rank = cast<MemRefType>(dim.getSource().getType()).getRank();
  if (auto index = getConstantIntValue(resolveSize(dim.getIndex())))
    return {unsigned(*index >= 0 && *index < rank ? *index : 0)};
  return llvm::to_vector(llvm::seq<unsigned>(rank));
}

static bool feedsAffineOp(Operation *op) {
  llvm::SetVector<Operation *> reached;
  reached.insert(op);
  for (size_t i = 0; i < reached.size(); ++i) {
    if (isa_and_present<affine::AffineDialect>(reached[i]->getDialect()))
      return true;
    reached.insert_range(reached[i]->getUsers());
  }
  return false;
}

static std::optional<Refusal> checkDim(memref::DimOp dim,
                                       const Relayout &relayout) {
  SmallVector<unsigned> asked = getAskedDims(dim);
  for (unsigned i : asked)
    if (!canRecoverSize(dim.getSource(), i, relayout))
      return refuse(dim, "asks for a size that could not be recovered");
  // A choice among sizes is an affine symbol only at the top of its scope.
  if (asked.size() > 1 && !affine::isTopLevelValue(dim) &&
      affine::isValidSymbol(dim) && feedsAffineOp(dim))
    return refuse(dim, "would no longer be a valid affine symbol");
  return std::nullopt;
}

static std::optional<Refusal> checkCopy(memref::CopyOp copy, Value memref,
                                        const Relayout &relayout) {
  auto source = dyn_cast<MemRefType>(copy.getSource().getType());
  auto target = dyn_cast<MemRefType>(copy.getTarget().getType());
  if (!source || !target)
    return refuse(copy, "has an unranked operand");
  if (memref == copy.getSource())
    for (unsigned i = 0; i < source.getRank(); ++i)
      if (target.isDynamicDim(i) && !canRecoverSize(memref, i, relayout))
        return refuse(copy, "needs a size that could not be recovered");
  return std::nullopt;
}

std::optional<Refusal> checkRelayout(OpOperand &use, const Relayout &relayout) {
  Operation *op = use.getOwner();
  if (std::optional<Access> access = getAccess(use))
    return checkFootprint(*access, relayout.type, relayout.remap);
  if (auto dim = dyn_cast<memref::DimOp>(op))
    return checkDim(dim, relayout);
  if (auto copy = dyn_cast<memref::CopyOp>(op))
    return checkCopy(copy, use.get(), relayout);
  if (isa<memref::DeallocOp, memref::RankOp>(op))
    return std::nullopt;
  return refuse(op, "lets the memref escape");
}

std::optional<Refusal> checkRelayout(Value memref, const Relayout &relayout) {
  for (OpOperand &use : memref.getUses())
    if (std::optional<Refusal> refusal = checkRelayout(use, relayout))
      return refusal;
  return std::nullopt;
}

static Value makeIndex(OpBuilder &builder, Location loc, int64_t value) {
  return arith::ConstantIndexOp::create(builder, loc, value);
}

/// Spells a copy out as loads and stores, which can be remapped one by one.
static void expandCopy(RewriterBase &rewriter, memref::CopyOp copy) {
  Location loc = copy.getLoc();
  rewriter.setInsertionPoint(copy);
  SmallVector<Value> sizes;
  auto source = cast<MemRefType>(copy.getSource().getType());
  auto target = cast<MemRefType>(copy.getTarget().getType());
  for (unsigned i = 0; i < source.getRank(); ++i) {
    int64_t size = (source.isDynamicDim(i) ? target : source).getDimSize(i);
    sizes.push_back(
        ShapedType::isDynamic(size)
            ? memref::DimOp::create(rewriter, loc, copy.getSource(), i)
            : makeIndex(rewriter, loc, size));
  }
  SmallVector<Value> zeros(sizes.size(), makeIndex(rewriter, loc, 0));
  SmallVector<Value> ones(sizes.size(), makeIndex(rewriter, loc, 1));
  scf::buildLoopNest(rewriter, loc, zeros, sizes, ones,
                     [&](OpBuilder &builder, Location, ValueRange indices) {
                       Value element = memref::LoadOp::create(
                           builder, loc, copy.getSource(), indices);
                       memref::StoreOp::create(builder, loc, element,
                                               copy.getTarget(), indices)
                           ->setDiscardableAttrs(copy->getRawDictionaryAttrs());
                     });
  rewriter.eraseOp(copy);
}

/// An old size, as it will be found once `memref` has its new type.
static Value recoverSize(OpBuilder &builder, Location loc, Value memref,
                         unsigned dim, const Relayout &relayout) {
  auto type = cast<MemRefType>(memref.getType());
  if (!type.isDynamicDim(dim))
    return makeIndex(builder, loc, type.getDimSize(dim));
  if (Operation *op = memref.getDefiningOp(); isAllocation(op))
    return op->getOperand(type.getDynamicDimIndex(dim));
  return memref::DimOp::create(builder, loc, memref,
                               *findNewDim(relayout, dim));
}

static void replaceDim(RewriterBase &rewriter, memref::DimOp dim,
                       ArrayRef<unsigned> asked, const Relayout &relayout) {
  Location loc = dim.getLoc();
  rewriter.setInsertionPoint(dim);
  Value result;
  for (unsigned i : asked) {
    Value size = recoverSize(rewriter, loc, dim.getSource(), i, relayout);
    if (result) {
      Value isAsked =
          arith::CmpIOp::create(rewriter, loc, arith::CmpIPredicate::eq,
                                dim.getIndex(), makeIndex(rewriter, loc, i));
      size = arith::SelectOp::create(rewriter, loc, isAsked, size, result);
    }
    result = size;
  }
  // In unreachable code, an allocation may be sized by its own size.
  rewriter.replaceOp(dim, result == dim ? makeIndex(rewriter, loc, 0) : result);
}

static void resizeAllocation(RewriterBase &rewriter, Operation *op,
                             const Relayout &relayout) {
  auto type = cast<MemRefType>(op->getResult(0).getType());
  // The new sizes, in terms of the op's operands.
  SmallVector<AffineExpr> operands(type.getRank(),
                                   rewriter.getAffineConstantExpr(0));
  for (unsigned i = 0; i < type.getRank(); ++i)
    if (type.isDynamicDim(i))
      operands[i] = rewriter.getAffineDimExpr(type.getDynamicDimIndex(i));
  rewriter.setInsertionPoint(op);
  SmallVector<Value> sizes;
  for (AffineExpr size : relayout.dynamicSizes) {
    size = size.replaceDims(operands);
    if (auto same = dyn_cast<AffineDimExpr>(size)) {
      sizes.push_back(op->getOperand(same.getPosition()));
      continue;
    }
    auto clamped = AffineMap::get(op->getNumOperands(), 0,
                                  {size, rewriter.getAffineConstantExpr(0)},
                                  op->getContext());
    sizes.push_back(affine::AffineMaxOp::create(rewriter, op->getLoc(), clamped,
                                                op->getOperands()));
  }
  rewriter.modifyOpInPlace(op, [&] {
    if (auto alloc = dyn_cast<memref::AllocOp>(op))
      alloc.getDynamicSizesMutable().assign(sizes);
    else
      cast<memref::AllocaOp>(op).getDynamicSizesMutable().assign(sizes);
  });
}

/// A snapshot, with each user once.
template <typename OpT>
static llvm::SetVector<OpT> getUsers(Value value) {
  llvm::SetVector<OpT> users;
  for (Operation *user : value.getUsers())
    if (auto op = dyn_cast<OpT>(user))
      users.insert(op);
  return users;
}

void applyRelayout(RewriterBase &rewriter, Value memref,
                   const Relayout &relayout) {
  OpBuilder::InsertionGuard guard(rewriter);
  for (memref::CopyOp copy : getUsers<memref::CopyOp>(memref))
    expandCopy(rewriter, copy);
  // One may be another's index, and a replacement already assumes the new type.
  auto dims = getUsers<memref::DimOp>(memref);
  auto asked = llvm::map_to_vector(dims, getAskedDims);
  for (auto [dim, indices] : llvm::zip_equal(dims, asked))
    replaceDim(rewriter, dim, indices, relayout);
  for (memref::RankOp rank : getUsers<memref::RankOp>(memref)) {
    rewriter.setInsertionPoint(rank);
    rewriter.replaceOp(rank, makeIndex(rewriter, rank.getLoc(),
                                       relayout.remap.map.getNumDims()));
  }
  Operation *owner = memref.getDefiningOp();
  if (isAllocation(owner))
    resizeAllocation(rewriter, owner, relayout);
  SmallVector<Access> accesses = getAccesses(memref);
  rewriter.modifyOpInPlace(owner ? owner
                                 : memref.getParentBlock()->getParentOp(),
                           [&] { memref.setType(relayout.type); });
  rewriteAccesses(rewriter, std::move(accesses), memref, relayout.remap);
}

} // namespace assay::memrefs

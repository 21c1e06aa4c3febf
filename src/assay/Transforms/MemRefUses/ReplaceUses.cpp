#include "assay/Transforms/MemRefUses/Access.h"
#include "assay/Transforms/MemRefUses/MemRefUses.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;
using namespace assay;
using namespace assay::memrefs;

/// What is wrong with the types, or nothing.
static StringRef checkTypes(MemRefType from, MemRefType to,
                            const IndexRemap &remap) {
  if (!from || !to)
    return "both values must be ranked memrefs";
  if (from.getElementType() != to.getElementType())
    return "the element types differ";
  if (remap.map.getNumDims() != from.getRank() ||
      int64_t(remap.extraIndices.size() + remap.map.getNumResults()) !=
          to.getRank())
    return "the remap does not fit the ranks";
  if (remap.map.getNumSymbols() != remap.symbols.size())
    return "the remap needs one value for each symbol";
  auto isIndex = [](Value value) { return value.getType().isIndex(); };
  if (!llvm::all_of(remap.extraIndices, isIndex) ||
      !llvm::all_of(remap.symbols, isIndex))
    return "extra indices and symbols must have type index";
  return {};
}

static bool isAvailable(Value value, Operation *op, DominanceInfo &dominance) {
  if (!dominance.properlyDominates(value, op))
    return false;
  for (Region *region = op->getParentRegion();
       region != value.getParentRegion(); region = region->getParentRegion())
    if (!region ||
        region->getParentOp()->hasTrait<OpTrait::IsIsolatedFromAbove>())
      return false;
  return true;
}

static std::optional<Refusal> checkOperands(const Access &access,
                                            const IndexRemap &remap,
                                            DominanceInfo &dominance) {
  Operation *op = access.op;
  Region *scope = affine::getAffineScope(op);
  for (Value index : remap.extraIndices) {
    if (!isAvailable(index, op, dominance))
      return refuse(op, "is not dominated by an extra index");
    if (access.isAffine() && !affine::isValidDim(index, scope))
      return refuse(op, "cannot take an extra index as an affine dimension");
  }
  for (Value symbol : remap.symbols) {
    if (!isAvailable(symbol, op, dominance))
      return refuse(op, "is not dominated by a symbol");
    // Plain ops go through affine.apply, which only rejects dimensions.
    if (!affine::isValidSymbol(symbol, scope) &&
        (access.isAffine() || affine::isValidDim(symbol, scope)))
      return refuse(op, "cannot take a value as an affine symbol");
  }
  return std::nullopt;
}

static std::optional<Refusal> checkUse(OpOperand &use, Value to,
                                       const IndexRemap &remap,
                                       DominanceInfo &dominance,
                                       Deallocs deallocs) {
  Operation *op = use.getOwner();
  bool isDealloc = isa<memref::DeallocOp>(op);
  if (isDealloc && deallocs == Deallocs::Keep)
    return std::nullopt;
  std::optional<Access> access = getAccess(use);
  if (!access && !isDealloc)
    return refuse(op, "lets the memref escape");
  if (!isAvailable(to, op, dominance))
    return refuse(op, "is not dominated by the new memref");
  if (isDealloc)
    return std::nullopt;
  if (auto refusal = checkOperands(*access, remap, dominance))
    return refusal;
  return checkFootprint(*access, cast<MemRefType>(to.getType()), remap);
}

LogicalResult assay::replaceAllMemRefUses(RewriterBase &rewriter, Value from,
                                          Value to, const IndexRemap &remap,
                                          DominanceInfo &dominance,
                                          Deallocs deallocs) {
  auto decline = [](Location loc, StringRef reason) {
    emitRemark(loc) << "memref not replaced: " << reason;
    return failure();
  };
  auto fromType = dyn_cast<MemRefType>(from.getType());
  IndexRemap complete = remap;
  if (!complete.map && fromType)
    complete.map = rewriter.getMultiDimIdentityMap(fromType.getRank());
  StringRef misfit =
      checkTypes(fromType, dyn_cast<MemRefType>(to.getType()), complete);
  if (!misfit.empty())
    return decline(from.getLoc(), misfit);
  for (OpOperand &use : from.getUses())
    if (auto refusal = checkUse(use, to, complete, dominance, deallocs))
      return decline(refusal->loc, refusal->reason);

  rewriteAccesses(rewriter, getAccesses(from), to, complete);
  if (deallocs == Deallocs::Replace && from != to)
    rewriter.replaceAllUsesWith(from, to);
  return success();
}

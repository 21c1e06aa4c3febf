#include "assay/Transforms/MemRefUses/Access.h"

#include "assay/Transforms/MemRefUses/IndexMaps.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"

using namespace mlir;
using namespace mlir::affine;

namespace assay::memrefs {

using Kind = Access::Kind;

Refusal refuse(Operation *op, const Twine &predicate) {
  return {op->getLoc(),
          ("'" + op->getName().getStringRef() + "' " + predicate).str()};
}

namespace {
enum Effect { None = 0, Read = 1, Write = 2, Update = Read | Write };

struct Role {
  Kind kind;
  Effect effect;
  StringRef mapName;
};
} // namespace

static std::optional<Role> getRole(Operation *op, unsigned position) {
  // A transfer sets its tag and a wait reads it.
  if (auto dma = dyn_cast<AffineDmaStartOp>(op)) {
    if (position == dma.getSrcMemRefOperandIndex())
      return Role{Kind::Transfer, Read, dma.getSrcMapAttrStrName()};
    if (position == dma.getDstMemRefOperandIndex())
      return Role{Kind::Transfer, Write, dma.getDstMapAttrStrName()};
    if (position == dma.getTagMemRefOperandIndex())
      return Role{Kind::Element, Write, dma.getTagMapAttrStrName()};
  } else if (auto dma = dyn_cast<memref::DmaStartOp>(op)) {
    if (position == 0)
      return Role{Kind::Transfer, Read};
    if (position == dma.getDstMemRefMutable().getOperandNumber())
      return Role{Kind::Transfer, Write};
    return Role{Kind::Element, Write};
  } else if (position == 0) {
    if (isa<memref::LoadOp, memref::DmaWaitOp>(op))
      return Role{Kind::Element, Read};
    if (isa<memref::GenericAtomicRMWOp>(op))
      return Role{Kind::Element, Update};
    if (isa<memref::PrefetchOp>(op))
      return Role{Kind::Element, None};
    if (isa<AffineLoadOp>(op))
      return Role{Kind::Element, Read, "map"};
    if (isa<AffineVectorLoadOp>(op))
      return Role{Kind::Vector, Read, "map"};
    if (isa<AffinePrefetchOp>(op))
      return Role{Kind::Element, None, "map"};
    if (isa<AffineDmaWaitOp>(op))
      return Role{Kind::Element, Read, AffineDmaWaitOp::getTagMapAttrStrName()};
  } else if (position == 1) {
    if (isa<memref::StoreOp>(op))
      return Role{Kind::Element, Write};
    if (isa<memref::AtomicRMWOp>(op))
      return Role{Kind::Element, Update};
    if (isa<AffineStoreOp>(op))
      return Role{Kind::Element, Write, "map"};
    if (isa<AffineVectorStoreOp>(op))
      return Role{Kind::Vector, Write, "map"};
  }
  return std::nullopt;
}

std::optional<Access> getAccess(OpOperand &use) {
  Operation *op = use.getOwner();
  std::optional<Role> role = getRole(op, use.getOperandNumber());
  if (!role)
    return std::nullopt;
  AffineMap map =
      role->mapName.empty()
          ? AffineMap::getMultiDimIdentityMap(
                cast<MemRefType>(use.get().getType()).getRank(),
                op->getContext())
          : op->getAttrOfType<AffineMapAttr>(role->mapName).getValue();
  return Access{op,
                use.getOperandNumber(),
                role->mapName,
                map,
                role->kind,
                (role->effect & Read) != 0,
                (role->effect & Write) != 0};
}

SmallVector<Access> getAccesses(Value memref) {
  SmallVector<Access> accesses;
  for (OpOperand &use : memref.getUses())
    if (std::optional<Access> access = getAccess(use))
      accesses.push_back(*access);
  return accesses;
}

OpFoldResult resolveSize(Value size) {
  // Bounded, because values in unreachable code may define one another.
  for (int depth = 0; depth < 64; ++depth) {
    auto dim = size.getDefiningOp<memref::DimOp>();
    auto type = dim ? dyn_cast<MemRefType>(dim.getSource().getType()) : nullptr;
    int64_t index = type ? dim.getConstantIndex().value_or(-1) : -1;
    if (index < 0 || index >= type.getRank())
      break;
    if (!type.isDynamicDim(index))
      return getAsIndexOpFoldResult(size.getContext(), type.getDimSize(index));
    Operation *source = dim.getSource().getDefiningOp();
    if (!isa_and_present<memref::AllocOp, memref::AllocaOp>(source))
      break;
    size = source->getOperand(type.getDynamicDimIndex(index));
  }
  return getAsOpFoldResult(size);
}

static VectorType getVectorType(Operation *op) {
  if (auto load = dyn_cast<AffineVectorLoadOp>(op))
    return load.getVectorType();
  return cast<AffineVectorStoreOp>(op).getVectorType();
}

/// A stride applies to the slower side, the one in the lower memory space.
template <typename DmaOp>
static OpFoldResult getRun(DmaOp dma, bool isSource) {
  OpFoldResult count = resolveSize(dma.getNumElements());
  if (!dma.isStrided() || getConstantIntValue(count).value_or(2) <= 1)
    return count;
  auto getSpace = [](Value memref) -> std::optional<int64_t> {
    Attribute space = cast<MemRefType>(memref.getType()).getMemorySpace();
    return space ? getConstantIntValue(space) : 0;
  };
  std::optional<int64_t> source = getSpace(dma.getSrcMemRef());
  std::optional<int64_t> target = getSpace(dma.getDstMemRef());
  if (source && target && (isSource ? source > target : target > source))
    return count;
  return {};
}

OpFoldResult Access::getTransferRun() const {
  if (auto dma = dyn_cast<AffineDmaStartOp>(op))
    return getRun(dma, reads);
  return getRun(cast<memref::DmaStartOp>(op), reads);
}

std::optional<int64_t> Access::getLength() const {
  if (kind == Kind::Element)
    return 1;
  if (kind == Kind::Transfer) {
    OpFoldResult run = getTransferRun();
    int64_t length = run ? getConstantIntValue(run).value_or(-1) : -1;
    return length < 0 ? std::nullopt : std::optional(length);
  }
  VectorType vector = getVectorType(op);
  if (vector.getRank() > 1 || vector.isScalable())
    return std::nullopt;
  return vector.getNumElements();
}

/// Whether a transfer provably ends in the row in which it starts.
static bool staysInRow(const Access &access, MemRefType type) {
  std::optional<int64_t> length = access.getLength();
  if (!length || type.getRank() == 0 || type.isDynamicDim(type.getRank() - 1))
    return false;
  SmallVector<MaybeRange> operands;
  for (Value operand : access.getIndexOperands())
    operands.push_back(pointRange(getConstantIntValue(resolveSize(operand))));
  MaybeRange column = getRange(access.map.getResults().back(), operands,
                               access.map.getNumDims());
  return column && column->max <= type.getShape().back() - *length;
}

static bool keepsTransfer(const Access &access, MemRefType from, MemRefType to,
                          const IndexRemap &remap) {
  if (remap.keepsMemoryOrder || access.getLength().value_or(2) <= 1)
    return true;
  if (!from.getLayout().isIdentity() || !to.getLayout().isIdentity())
    return false;
  return keepsRowMajorOrder(remap.map, from.getShape(), to.getShape()) ||
         (keepsTrailingDims(remap.map, 1) &&
          (from.getRank() == 1 || staysInRow(access, from)));
}

static bool keepsVector(const Access &access, MemRefType to, AffineMap map) {
  int64_t rank = getVectorType(access.op).getRank();
  if (access.getLength() == 1)
    return rank <= to.getRank();
  return to.isLastDimUnitStride() && keepsTrailingDims(map, rank);
}

/// Whether the op promises more of its address than every element offers.
static bool isOverAligned(Operation *op, Type element) {
  auto alignment = op->getAttrOfType<IntegerAttr>("alignment");
  if (!alignment)
    return false;
  unsigned bits = element.isIntOrFloat() ? element.getIntOrFloatBitWidth() : 8;
  return alignment.getValue().ugt(llvm::divideCeil(bits, 8));
}

std::optional<Refusal> checkFootprint(const Access &access, MemRefType to,
                                      const IndexRemap &remap) {
  Operation *op = access.op;
  auto from = cast<MemRefType>(op->getOperand(access.position).getType());
  if (access.kind == Kind::Transfer && !keepsTransfer(access, from, to, remap))
    return refuse(op, "moves elements that might no longer be consecutive");
  if (access.kind == Kind::Vector && !keepsVector(access, to, remap.map))
    return refuse(op, "has lanes that might no longer be adjacent");
  if (isOverAligned(op, from.getElementType()))
    return refuse(op, "promises an alignment that its element might lose");
  return std::nullopt;
}

/// Folds the remap into an affine op's own map, and appends its new operands.
static AffineMap composeAffine(const Access &access, const IndexRemap &remap,
                               SmallVectorImpl<Value> &operands) {
  MLIRContext *context = access.op->getContext();
  unsigned numExtra = remap.extraIndices.size();
  AffineMap old = access.map.shiftDims(numExtra);
  SmallVector<AffineExpr> results;
  SmallVector<AffineExpr> symbols;
  for (unsigned i = 0; i < numExtra; ++i)
    results.push_back(getAffineDimExpr(i, context));
  for (unsigned i = 0; i < remap.symbols.size(); ++i)
    symbols.push_back(getAffineSymbolExpr(old.getNumSymbols() + i, context));
  for (AffineExpr result : remap.map.getResults())
    results.push_back(result.replaceDimsAndSymbols(old.getResults(), symbols));
  llvm::append_range(operands, access.getIndexOperands());
  llvm::append_range(operands, remap.symbols);
  return AffineMap::get(old.getNumDims(), old.getNumSymbols() + symbols.size(),
                        results, context);
}

/// Computes a plain op's new indices in front of it, and appends them.
static void computeIndices(RewriterBase &rewriter, const Access &access,
                           const IndexRemap &remap,
                           SmallVectorImpl<Value> &operands) {
  SmallVector<Value> inputs = access.getIndexOperands();
  llvm::append_range(inputs, remap.symbols);
  rewriter.setInsertionPoint(access.op);
  for (auto [i, result] : llvm::enumerate(remap.map.getResults())) {
    if (auto dim = dyn_cast<AffineDimExpr>(result))
      operands.push_back(inputs[dim.getPosition()]);
    else
      operands.push_back(AffineApplyOp::create(rewriter, access.op->getLoc(),
                                               remap.map.getSliceMap(i, 1),
                                               ValueRange(inputs)));
  }
}

void rewriteAccesses(RewriterBase &rewriter, SmallVector<Access> accesses,
                     Value to, const IndexRemap &remap) {
  OpBuilder::InsertionGuard guard(rewriter);
  // Last operands first, so that an op's earlier accesses keep their positions.
  llvm::sort(accesses, [](const Access &lhs, const Access &rhs) {
    return lhs.position > rhs.position;
  });
  for (const Access &access : accesses) {
    SmallVector<Value, 8> operands{to};
    llvm::append_range(operands, remap.extraIndices);
    AffineMap map;
    if (access.isAffine())
      map = composeAffine(access, remap, operands);
    else
      computeIndices(rewriter, access, remap, operands);
    rewriter.modifyOpInPlace(access.op, [&] {
      access.op->setOperands(access.position, 1 + access.map.getNumInputs(),
                             operands);
      if (map)
        access.op->setAttr(access.mapName, AffineMapAttr::get(map));
    });
  }
}

} // namespace assay::memrefs

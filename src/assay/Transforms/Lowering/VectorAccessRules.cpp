// The ops that move vectors to and from memory.

#include "assay/Transforms/Lowering/AffineMaps.h"
#include "assay/Transforms/Lowering/BodyLowering.h"
#include "assay/Transforms/Lowering/Masks.h"
#include "assay/Transforms/Lowering/Rules.h"
#include "assay/Transforms/Lowering/Slices.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace assay::lowering {

/// The slice of a load or store, which spans the last dimensions.
template <typename AccessOp>
static Slice getSlice(BodyLowering &body, AccessOp op, Value memref) {
  VectorType type = op.getVectorType();
  Slice slice{memref, body.getIndices(op.getIndices()), type};
  if constexpr (requires { op.getMap(); })
    slice.origin = evaluate(body.emitter, op.getMap(), slice.origin);
  if constexpr (requires { op.getMask(); })
    slice.mask = body.getRows(op.getMask());
  if constexpr (requires { op.getAlignment(); })
    slice.alignment = op.getAlignment().value_or(0);
  if constexpr (requires { op.getNontemporal(); })
    slice.isNontemporal = op.getNontemporal();
  size_t rank = slice.origin.size();
  for (size_t dim = rank - std::min<size_t>(type.getRank(), rank); dim < rank;
       ++dim)
    slice.dims.push_back({dim});
  return slice;
}

static bool holdsVectors(Value memref) {
  return isa<VectorType>(getElementTypeOrSelf(memref));
}

template <typename LoadOp>
static void lowerLoad(BodyLowering &body, LoadOp op) {
  Value memref = op->getOperand(0);
  Slice slice = getSlice(body, op, memref);
  if (holdsVectors(memref))
    return body.define(op, readElement(body, slice));
  Rows passThru;
  if constexpr (requires { op.getPassThru(); })
    passThru = body.getRows(op.getPassThru());
  body.defineRows(op, readSlice(body, slice, passThru));
}

static void write(BodyLowering &body, const Slice &slice, Value vector) {
  if (holdsVectors(slice.memref))
    writeElement(body, slice, body.getValue(vector));
  else
    writeSlice(body, slice, body.getRows(vector));
}

template <typename StoreOp>
static void lowerStore(BodyLowering &body, StoreOp op) {
  write(body, getSlice(body, op, op.getBase()), op.getValueToStore());
}

static void lowerAffineStore(BodyLowering &body,
                             affine::AffineVectorStoreOp op) {
  write(body, getSlice(body, op, op.getMemref()), op.getValue());
}

/// The lanes that are on both in the op's `own` mask and in one around it.
/// Empty if it has neither.
static Rows getMaskRows(BodyLowering &body, Operation *op, Value own) {
  Value enclosing = getEnclosingMask(op);
  if (!enclosing)
    return own ? body.getRows(own) : Rows();
  Rows rows = body.getRows(enclosing);
  // Not `and`: a lane that is off may be poison in the op's own mask.
  if (own)
    for (auto [number, row] : llvm::enumerate(rows))
      row = body.build.select(row, body.getRow(own, number), row);
  return rows;
}

/// A transfer's slice has the dimensions that its map names, in the order of
/// the memref, but with scalable lanes last. So has its mask. `vectorDims` gets
/// the one of the vector for each.
template <typename TransferOp>
static Slice getTransferSlice(BodyLowering &body, TransferOp op,
                              Position &vectorDims) {
  VectorType type = op.getVectorType();
  Slice slice{op.getBase(), body.getIndices(op.getIndices()), type};
  AffineMap map = op.getPermutationMap();
  Position shape;
  SmallVector<bool, 4> isScalable;
  auto order = llvm::to_vector<4>(llvm::seq(slice.origin.size()));
  if (type.isScalable()) {
    auto *lanes = order.begin() + map.getDimPosition(type.getRank() - 1);
    std::rotate(lanes, lanes + 1, order.end());
  }
  for (size_t dim : order)
    for (auto [position, result] : llvm::enumerate(map.getResults()))
      if (auto named = dyn_cast<AffineDimExpr>(result);
          named && named.getPosition() == dim) {
        slice.dims.push_back({dim, !op.isDimInBounds(position)});
        vectorDims.push_back(position);
        shape.push_back(type.getDimSize(position));
        isScalable.push_back(type.getScalableDims()[position]);
      }
  if (ArrayRef(shape) != type.getShape() || type.isScalable())
    slice.type = VectorType::get(shape, type.getElementType(), isScalable);
  slice.mask = getMaskRows(body, op, op.getMask());
  return slice;
}

static bool isInMemoryOrder(ArrayRef<int64_t> vectorDims, VectorType type) {
  return std::ssize(vectorDims) == type.getRank() &&
         llvm::is_sorted(vectorDims);
}

static void lowerTransferRead(BodyLowering &body, vector::TransferReadOp op) {
  Position vectorDims;
  Slice slice = getTransferSlice(body, op, vectorDims);
  Rows padding;
  if (!slice.mask.empty() || op.hasOutOfBoundsDim())
    padding.assign(countRows(slice.type),
                   body.build.splat(body.getValue(op.getPadding()),
                                    getRowType(body.emitter, slice.type)));
  Lanes read{slice.type.getShape(), readSlice(body, slice, padding)};
  if (isInMemoryOrder(vectorDims, op.getVectorType()))
    return body.defineRows(op.getResult(), read.rows);
  Position from(vectorDims.size());
  auto sourceOf = [&](ArrayRef<int64_t> position) {
    for (auto [index, dim] : llvm::zip_equal(from, vectorDims))
      index = position[dim];
    return read.at(from);
  };
  body.defineRows(op.getResult(),
                  arrangeLanes(body.build, op.getVectorType(), sourceOf));
}

static void lowerTransferWrite(BodyLowering &body, vector::TransferWriteOp op) {
  Position vectorDims;
  Slice slice = getTransferSlice(body, op, vectorDims);
  Lanes given = body.getLanes(op.getVector());
  if (isInMemoryOrder(vectorDims, op.getVectorType()))
    return writeSlice(body, slice, given.rows);
  Position from(vectorDims.size());
  auto sourceOf = [&](ArrayRef<int64_t> position) {
    for (auto [index, dim] : llvm::zip_equal(position, vectorDims))
      from[dim] = index;
    return given.at(from);
  };
  writeSlice(body, slice, arrangeLanes(body.build, slice.type, sourceOf));
}

static void lowerMask(BodyLowering &body, vector::MaskOp op) {
  body.lowerRegion(op.getMaskRegion(), [&](Operation *yield) {
    if (!op.getPassthru())
      return body.receive(op.getResults(), body.getFields(yield->getOperands(),
                                                          Convention::Branch));
    Rows rows = body.getRows(yield->getOperand(0));
    for (auto [number, row] : llvm::enumerate(rows)) {
      Value isOn = body.getRow(op.getMask(), number);
      row = body.build.select(isOn, row, body.getRow(op.getPassthru(), number));
    }
    body.defineRows(op.getResult(0), rows);
  });
}

static void lowerYield(BodyLowering &body, vector::YieldOp op) {
  body.leaveRegion(op);
}

/// The addresses of one row of a gather or scatter.
template <typename ScatteredOp>
static Value getAddresses(BodyLowering &body, ScatteredOp op, int64_t row) {
  Slice slice{op.getBase(), body.getIndices(op.getOffsets())};
  return getFlattenedAddresses(body, slice, body.getRow(op.getIndices(), row));
}

static void lowerGather(BodyLowering &body, vector::GatherOp op) {
  Rows rows = body.getRows(op.getPassThru());
  Rows mask = getMaskRows(body, op, op.getMask());
  for (auto [number, row] : llvm::enumerate(rows)) {
    Value addresses = getAddresses(body, op, number);
    row = gather(body, addresses, mask[number], row,
                 op.getAlignment().value_or(0));
  }
  body.defineRows(op, rows);
}

static void lowerScatter(BodyLowering &body, vector::ScatterOp op) {
  for (auto [number, row] :
       llvm::enumerate(body.getRows(op.getValueToStore()))) {
    Value addresses = getAddresses(body, op, number);
    scatter(body, addresses, body.getRow(op.getMask(), number), row,
            op.getAlignment().value_or(0));
  }
}

/// For each lane, how many of those before it are on.
static Value countLanesBefore(Build &build, Value mask) {
  LLVMEmitter &emitter = build.emitter;
  auto type = cast<VectorType>(mask.getType()).clone(emitter.getIndexType());
  Value counts = emitter.getPoison(type);
  IndexValue count = 0;
  for (int64_t lane : llvm::seq(type.getDimSize(0))) {
    counts = build.insertLane(counts, emitter.materialize(count), lane);
    count = emitter.add(
        count, emitter.castInteger(build.extractLane(mask, lane),
                                   emitter.getIndexType(), /*isSigned=*/false));
  }
  return counts;
}

static void lowerExpandLoad(BodyLowering &body, vector::ExpandLoadOp op) {
  Slice slice = getSlice(body, op, op.getBase());
  Value mask = slice.mask[0], passThru = body.getValue(op.getPassThru());
  if (!isContiguous(body, slice)) {
    Value addresses =
        getLaneAddresses(body, slice, countLanesBefore(body.build, mask));
    return body.define(op, gather(body, addresses, mask, passThru,
                                  getAlignmentOfLanes(body, slice)));
  }
  body.define(op, body.emitter.create<LLVM::masked_expandload>(
                      TypeRange(passThru.getType()), getStart(body, slice),
                      mask, passThru, std::max<uint64_t>(slice.alignment, 1)));
}

static void lowerCompressStore(BodyLowering &body, vector::CompressStoreOp op) {
  Slice slice = getSlice(body, op, op.getBase());
  Value mask = slice.mask[0], row = body.getValue(op.getValueToStore());
  if (!isContiguous(body, slice))
    return scatter(
        body, getLaneAddresses(body, slice, countLanesBefore(body.build, mask)),
        mask, row, getAlignmentOfLanes(body, slice));
  body.emitter.create<LLVM::masked_compressstore>(
      row, getStart(body, slice), mask, std::max<uint64_t>(slice.alignment, 1));
}

static void lowerTypeCast(BodyLowering &body, vector::TypeCastOp op) {
  const Descriptor &source = body.getRanked(op.getMemref());
  IndexValues sizes(op.getType().getShape());
  body.defineRanked(
      op, body.emitter.makeContiguous(source.allocated, source.aligned, sizes));
}

/// Whether the lanes of `type` are whole elements of a memref, and numbers.
static bool movesElements(Type base, VectorType type) {
  auto memref = dyn_cast<MemRefType>(base);
  return memref && memref.getElementType() == type.getElementType() &&
         type.getElementType().isIntOrIndexOrFloat();
}

template <typename AccessOp>
static bool isPlainAccess(Operation *op) {
  auto access = cast<AccessOp>(op);
  MemRefType memref = access.getMemRefType();
  VectorType type = access.getVectorType();
  if constexpr (requires { access.getMap(); })
    if (!hasPlainMap<AccessOp>(op))
      return false;
  if (memref.getElementType() == type)
    return true;
  return movesElements(memref, type) && type.getRank() <= memref.getRank();
}

template <typename AccessOp>
static bool isPlainRow(Operation *op) {
  return isPlainAccess<AccessOp>(op) && hasFixedVectors(op) &&
         cast<AccessOp>(op).getVectorType().getRank() == 1;
}

template <typename TransferOp>
static bool isPlainTransfer(Operation *op) {
  auto transfer = cast<TransferOp>(op);
  // The lanes of a scalable vector cannot be rearranged one by one.
  return movesElements(transfer.getBase().getType(),
                       transfer.getVectorType()) &&
         (hasFixedVectors(op) ||
          isa<AffineDimExpr>(transfer.getPermutationMap().getResults().back()));
}

template <typename ScatteredOp>
static bool isPlainScattering(Operation *op) {
  auto access = cast<ScatteredOp>(op);
  return movesElements(access.getBase().getType(), access.getVectorType()) &&
         !access.getOffsets().empty();
}

static bool masksPlainOp(Operation *op) {
  auto mask = dyn_cast<vector::MaskOp>(op);
  if (!mask)
    return false;
  // A pass-through has a meaning only if the mask has the lanes of the result.
  if (Value passthru = mask.getPassthru()) {
    auto lanes = dyn_cast<VectorType>(passthru.getType());
    VectorType bits = mask.getMask().getType();
    auto read =
        dyn_cast_if_present<vector::TransferReadOp>(mask.getMaskableOp());
    if (!lanes || mask.getResultTypes() != TypeRange(ArrayRef<Type>(lanes)) ||
        lanes.clone(bits.getElementType()) != bits ||
        (read && !read.getPermutationMap().isMinorIdentity()))
      return false;
  }
  return mask.isEmpty() || Rules::get().covers(mask.getMaskableOp());
}

void addVectorAccessRules(Rules &rules) {
  using namespace vector;
  using affine::AffineVectorLoadOp, affine::AffineVectorStoreOp;
  rules.add<lowerLoad<LoadOp>>(isPlainAccess<LoadOp>);
  rules.add<lowerLoad<MaskedLoadOp>>(isPlainAccess<MaskedLoadOp>);
  rules.add<lowerLoad<AffineVectorLoadOp>>(isPlainAccess<AffineVectorLoadOp>);
  rules.add<lowerStore<StoreOp>>(isPlainAccess<StoreOp>);
  rules.add<lowerStore<MaskedStoreOp>>(isPlainAccess<MaskedStoreOp>);
  rules.add<lowerAffineStore>(isPlainAccess<AffineVectorStoreOp>);
  rules.add<lowerExpandLoad>(isPlainRow<ExpandLoadOp>);
  rules.add<lowerCompressStore>(isPlainRow<CompressStoreOp>);
  rules.add<lowerGather>(isPlainScattering<GatherOp>);
  rules.add<lowerScatter>(isPlainScattering<ScatterOp>);
  rules.addBranching<lowerTransferRead>(isPlainTransfer<TransferReadOp>);
  rules.addBranching<lowerTransferWrite>(isPlainTransfer<TransferWriteOp>);
  rules.add<lowerMask>(masksPlainOp);
  rules.add<lowerYield>(
      [](Operation *op) { return masksPlainOp(op->getParentOp()); });
  rules.add<lowerTypeCast>();
}

} // namespace assay::lowering

// The ops of `vector` that read or write memrefs and tensors.

#include "assay/Dialects/Common/ElementAccess.h"
#include "assay/Dialects/Common/Lanes.h"
#include "assay/Dialects/Vector/Semantics.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;

namespace assay::dialects {

template <typename Op>
static bool accessLanes(Op op, Frame &frame, Value data, bool isStore,
                        Value mask = nullptr) {
  Shape indices;
  return frame.indices(frame.code[op.getIndices()], indices) &&
         accessVector(frame, op.getBase(), indices, frame[data], isStore,
                      mask ? &frame[mask].aggregate() : nullptr,
                      op.getAlignment().value_or(0));
}

static bool runLoad(vector::LoadOp op, Frame &frame) {
  return frame.poison(op) && accessLanes(op, frame, op.getResult(), false);
}

static bool runStore(vector::StoreOp op, Frame &frame) {
  return accessLanes(op, frame, op.getValueToStore(), true);
}

static bool runMaskedLoad(vector::MaskedLoadOp op, Frame &frame) {
  frame[op.getResult()] = frame[op.getPassThru()];
  return accessLanes(op, frame, op.getResult(), false, op.getMask());
}

static bool runMaskedStore(vector::MaskedStoreOp op, Frame &frame) {
  return accessLanes(op, frame, op.getValueToStore(), true, op.getMask());
}

namespace {
/// A transfer between the lanes of a vector and a memref or tensor.
class LaneTransfer {
public:
  LaneTransfer(VectorTransferOpInterface op, Frame &frame, Datum &base)
      : op(op), frame(frame), base(base), map(op.getPermutationMap()),
        isMemRef(isa<MemRefType>(op.getShapedType())) {}

  bool run(Datum &vector, bool isWrite);

private:
  Datum maskAt(Value mask, ArrayRef<int64_t> lane);
  bool moveAll(Aggregate &lanes, bool isWrite);
  bool move(ArrayRef<int64_t> lane, Datum &value, bool isWrite);
  bool claim(uint64_t address);

  VectorTransferOpInterface op;
  Frame &frame;
  Datum &base;
  AffineMap map;
  bool isMemRef;
  Shape origin, shape;
  llvm::SmallDenseSet<uint64_t, 16> written;
};
} // namespace

/// The mask has the dimensions of the source that are transferred, in order.
Datum LaneTransfer::maskAt(Value mask, ArrayRef<int64_t> lane) {
  if (!mask)
    return Datum::ofIndex(1);
  Shape indices;
  for (unsigned dim = 0; dim < map.getNumDims(); ++dim)
    if (auto result =
            map.getResultPosition(getAffineDimExpr(dim, op.getContext())))
      indices.push_back(lane[*result]);
  const Aggregate &bits = frame[mask].aggregate();
  return bits.elements[linearize(indices, bits.shape).value_or(0)];
}

/// A layout must not give two indices one place, and lanes have no order that
/// would say which of them stays there.
bool LaneTransfer::claim(uint64_t address) {
  return cast<MemRefType>(op.getShapedType()).getLayout().isIdentity() ||
         written.insert(address).second ||
         frame.machine.undefined(Hazard::OverlappingCopy,
                                 "two lanes are written to one element");
}

bool LaneTransfer::move(ArrayRef<int64_t> lane, Datum &value, bool isWrite) {
  for (Value mask : {enclosingMask(op), Value(op.getMask())}) {
    Datum isOn = maskAt(mask, lane);
    if (!frame.machine.steer(isOn, "a mask") || !isOn.bits)
      return !frame.machine.fault;
  }
  Shape indices = origin;
  bool isPadding = false;
  for (auto [i, expr] : llvm::enumerate(map.getResults()))
    if (auto dim = dyn_cast<AffineDimExpr>(expr)) {
      int64_t &index = indices[dim.getPosition()];
      if (llvm::AddOverflow(index, lane[i], index))
        index = INT64_MAX;
      isPadding |= !op.isDimInBounds(i) && index >= shape[dim.getPosition()];
    }
  if (isPadding)
    return true;
  const Format &format = frame.elementFormat(op.getBase());
  uint64_t address = 0;
  if (isMemRef)
    return locate(frame.machine, base.view(), indices, format, address) &&
           loadOrStore(frame.machine, address, format, value, isWrite) &&
           (!isWrite || claim(address));
  auto position = linearize(indices, shape);
  if (!position)
    return outOfBounds(frame.machine, indices, shape);
  if (isWrite)
    base.ownAggregate().elements[*position] = value;
  else
    value = base.aggregate().elements[*position];
  return true;
}

bool LaneTransfer::moveAll(Aggregate &lanes, bool isWrite) {
  auto next = lanes.elements.begin();
  return forEachIndex(lanes.shape, [&](ArrayRef<int64_t> lane) {
    return move(lane, *next++, isWrite);
  });
}

bool LaneTransfer::run(Datum &vector, bool isWrite) {
  if (!frame.machine.steer(base, "the base of a transfer") ||
      !frame.indices(frame.code[op.getIndices()], origin) ||
      !frame.machine.spend(vector.aggregate().elements.size()))
    return false;
  shape = isMemRef ? base.view().sizes : base.aggregate().shape;
  if (!isa<VectorType>(op.getShapedType().getElementType()))
    return moveAll(vector.ownAggregate(), isWrite);
  // The map then covers the leading dimensions, and the rest is an element.
  Format nested{Format::Sequence};
  nested.shape =
      Shape(op.getVectorType().getShape().take_front(map.getNumResults()));
  nested.fields = {&frame.elementFormat(op.getBase())};
  Datum elements = regroup(vector, nested);
  if (!moveAll(elements.ownAggregate(), isWrite))
    return false;
  vector = regroup(elements, frame.code.format(op.getVectorType()));
  return true;
}

/// Whether `op` moves whole elements of its base, and does not cast them.
static bool checkElements(VectorTransferOpInterface op, Machine &machine) {
  Type element = op.getShapedType().getElementType();
  VectorType vector = op.getVectorType();
  ArrayRef<int64_t> rest =
      vector.getShape().drop_front(op.getPermutationMap().getNumResults());
  auto part = dyn_cast<VectorType>(element);
  bool isWhole = ScalarType::of(element) == ScalarType::of(vector) &&
                 (!part || part.getShape() == rest);
  return isWhole || machine.unsupported("a transfer that casts its elements");
}

static bool runTransferRead(vector::TransferReadOp op, Frame &frame) {
  if (!checkElements(op, frame.machine))
    return false;
  ArrayRef<Datum> padding = lanesOf(frame, op.getPadding());
  std::vector<Datum> lanes(op.getVectorType().getNumElements());
  for (auto [i, lane] : llvm::enumerate(lanes))
    lane = padding[i % padding.size()];
  Datum &result = frame[op.getResult()] =
      Datum::ofAggregate(op.getVectorType().getShape(), std::move(lanes));
  return LaneTransfer(op, frame, frame[op.getBase()]).run(result, false);
}

static bool runTransferWrite(vector::TransferWriteOp op, Frame &frame) {
  if (!checkElements(op, frame.machine))
    return false;
  Value target = op.getResult() ? op.getResult() : op.getBase();
  if (op.getResult())
    frame[target] = frame.take(op.getBaseMutable());
  return LaneTransfer(op, frame, frame[target])
      .run(frame[op.getVector()], true);
}

/// Reads or writes one element of a memref or tensor.
static bool moveElement(Frame &frame, Value base, Datum &from,
                        ArrayRef<int64_t> indices, uint64_t alignment,
                        Datum &value, bool isWrite) {
  Machine &machine = frame.machine;
  if (isa<MemRefType>(base.getType())) {
    const Format &format = frame.elementFormat(base);
    const View &view = from.view();
    uint64_t address = view.aligned + view.position(indices) * format.size;
    return machine.checkPromisedAlignment(address, alignment) &&
           loadOrStore(machine, address, format, value, isWrite);
  }
  std::optional<int64_t> position = linearize(indices, from.aggregate().shape);
  if (!position)
    return outOfBounds(machine, indices, from.aggregate().shape);
  if (isWrite)
    from.ownAggregate().elements[*position] = value;
  else
    value = from.aggregate().elements[*position];
  return true;
}

/// An index that leaves its row goes on in the next row of `shape`, whatever
/// lies between the two in memory: the vectorizer gathers by flattened indices.
static bool carryIntoRows(Machine &machine, Shape &indices,
                          ArrayRef<int64_t> shape) {
  uint64_t position = 0;
  for (auto [index, size] : llvm::zip(indices, shape))
    position = position * size + index;
  if (!linearize(ArrayRef(indices).drop_back(), shape.drop_back()) ||
      position >= static_cast<uint64_t>(elementCount(shape).value_or(0)))
    return outOfBounds(machine, indices, shape);
  for (auto [index, size] :
       llvm::zip(llvm::reverse(indices), llvm::reverse(shape)))
    index = std::exchange(position, position / size) % size;
  return true;
}

/// Gathers into `lanes`, or scatters them, where every mask allows.
template <typename Op>
static bool moveScattered(Op op, Frame &frame, Datum &base, Datum &lanes,
                          bool isWrite) {
  Machine &machine = frame.machine;
  Shape origin;
  if (!machine.steer(base, "the base of a transfer") ||
      !frame.indices(frame.code[op.getOffsets()], origin))
    return false;
  if (origin.empty() || isa<VectorType>(op.getBaseType().getElementType()))
    return machine.unsupported("a gather or scatter on this type");
  Shape shape = isa<MemRefType>(op.getBaseType()) ? base.view().sizes
                                                  : base.aggregate().shape;
  unsigned width =
      std::min(ScalarType::of(op.getIndices().getType()).width, 64U);
  for (auto [i, offset, lane] :
       llvm::enumerate(frame[op.getIndices()].aggregate().elements,
                       lanes.ownAggregate().elements)) {
    auto isOn = isLaneOn(frame, enclosingMask(op), i);
    if (isOn == true)
      isOn = isLaneOn(frame, op.getMask(), i);
    if (isOn == false)
      continue;
    Shape indices = origin;
    indices.back() +=
        static_cast<uint64_t>(llvm::SignExtend64(offset.bits, width));
    if (!isOn || !machine.steer(offset, "an index") || !machine.spend(1) ||
        !carryIntoRows(machine, indices, shape) ||
        !moveElement(frame, op.getBase(), base, indices,
                     op.getAlignment().value_or(0), lane, isWrite))
      return false;
  }
  return true;
}

static bool runGather(vector::GatherOp op, Frame &frame) {
  Datum &result = frame[op.getResult()] = frame[op.getPassThru()];
  return moveScattered(op, frame, frame[op.getBase()], result, false);
}

static bool runScatter(vector::ScatterOp op, Frame &frame) {
  Datum base = frame[op.getBase()], lanes = frame[op.getValueToStore()];
  return moveScattered(op, frame, base, lanes, true) &&
         (op->getNumResults() == 0 ||
          frame.set(op->getResult(0), std::move(base)));
}

/// Moves the lanes of each row that are on from or to consecutive elements.
template <typename Op>
static bool moveCompressed(Op op, Frame &frame, Value vector, bool isWrite) {
  Shape origin;
  if (!frame.view(op.getBase()) ||
      !frame.indices(frame.code[op.getIndices()], origin))
    return false;
  Aggregate &lanes = frame[vector].ownAggregate();
  if (origin.size() < lanes.shape.size())
    return frame.machine.unsupported("compression of more rows than there are");
  uint64_t alignment = op.getAlignment().value_or(0),
           length = lanes.shape.back();
  std::vector<uint64_t> moved(lanes.elements.size() / length);
  return forEachActiveLane(op, frame, op.getMask(), [&](size_t lane) {
    Shape indices = origin;
    indices.back() += moved[lane / length]++;
    uint64_t row = lane / length;
    for (auto [index, size] : llvm::drop_begin(
             llvm::zip(llvm::reverse(indices), llvm::reverse(lanes.shape))))
      index = uint64_t(index) + std::exchange(row, row / size) % size;
    // Only the very first element is promised to be aligned.
    uint64_t promised = indices == origin ? alignment : 0;
    return moveElement(frame, op.getBase(), frame[op.getBase()], indices,
                       promised, lanes.elements[lane], isWrite);
  });
}

static bool runExpandLoad(vector::ExpandLoadOp op, Frame &frame) {
  frame[op.getResult()] = frame[op.getPassThru()];
  return moveCompressed(op, frame, op.getResult(), false);
}

static bool runCompressStore(vector::CompressStoreOp op, Frame &frame) {
  return moveCompressed(op, frame, op.getValueToStore(), true);
}

static bool runTypeCast(vector::TypeCastOp op, Frame &frame) {
  const View &source = frame[op.getMemref()].view();
  View view;
  view.allocated = source.allocated;
  view.aligned = source.aligned;
  view.sizes.append(op.getType().getShape().begin(),
                    op.getType().getShape().end());
  view.strides = rowMajorStrides(view.sizes);
  return frame.set(op.getResult(), Datum::ofView(std::move(view)));
}

void addVectorMemorySemantics(Semantics &table) {
  table.add(runLoad, {.modelled = "alignment", .ignored = "nontemporal"});
  table.add(runStore, {.modelled = "alignment", .ignored = "nontemporal"});
  table.add(runMaskedLoad, {.modelled = "alignment"});
  table.add(runMaskedStore, {.modelled = "alignment"});
  table.add(runTransferRead, {.modelled = "permutation_map in_bounds"});
  table.add(runTransferWrite, {.modelled = "permutation_map in_bounds"});
  table.add(runGather, {.modelled = "alignment"});
  table.add(runScatter, {.modelled = "alignment"});
  table.add(runExpandLoad, {.modelled = "alignment"});
  table.add(runCompressStore, {.modelled = "alignment"});
  table.addSpeculatable(runTypeCast);
}

} // namespace assay::dialects

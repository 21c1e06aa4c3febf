// The ops of `vector` that read or write memrefs and tensors.

#include "assay/Interpreter/Ops/Access.h"
#include "assay/Interpreter/Ops/Ops.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;

namespace assay {

// What lies past the end of a row is the target's business. Like the lowering,
// this goes on into the next row, as far as the allocation does.
bool accessVector(Frame &frame, Value memref, ArrayRef<int64_t> indices,
                  Datum &vector, bool isStore, const Aggregate *mask) {
  Machine &machine = frame.machine;
  const View *view = frame.view(memref);
  const Format &format = frame.elementFormat(memref);
  uint64_t address = 0;
  if (!view)
    return false;
  if (format.kind == Format::Sequence)
    return locate(machine, *view, indices, format, address) &&
           loadOrStore(machine, address, format, vector, isStore);
  Aggregate &lanes = vector.ownAggregate();
  size_t next = 0;
  return machine.spend(lanes.elements.size()) &&
         forEachIndex(lanes.shape, [&](ArrayRef<int64_t> offsets) {
           size_t lane = next++;
           if (mask && !machine.steer(mask->elements[lane], "a mask"))
             return false;
           if (mask && !mask->elements[lane].bits)
             return true;
           Shape at(indices);
           for (auto [index, offset] :
                llvm::zip(llvm::reverse(at), llvm::reverse(offsets)))
             index += offset;
           return loadOrStore(machine,
                              view->aligned + view->position(at) * format.size,
                              format, lanes.elements[lane], isStore);
         });
}

template <typename Op>
static bool access(Op op, Frame &frame, Value data, bool isStore,
                   Value mask = nullptr) {
  Shape indices;
  return frame.indices(frame.code[op.getIndices()], indices) &&
         accessVector(frame, op.getBase(), indices, frame[data], isStore,
                      mask ? &frame[mask].aggregate() : nullptr);
}

static bool runLoad(vector::LoadOp op, Frame &frame) {
  return frame.poison(op) && access(op, frame, op.getResult(), false);
}

static bool runStore(vector::StoreOp op, Frame &frame) {
  return access(op, frame, op.getValueToStore(), true);
}

static bool runMaskedLoad(vector::MaskedLoadOp op, Frame &frame) {
  frame[op.getResult()] = frame[op.getPassThru()];
  return access(op, frame, op.getResult(), false, op.getMask());
}

static bool runMaskedStore(vector::MaskedStoreOp op, Frame &frame) {
  return access(op, frame, op.getValueToStore(), true, op.getMask());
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
  Datum maskOf(ArrayRef<int64_t> lane);
  bool move(ArrayRef<int64_t> lane, Datum &value, bool isWrite);

  VectorTransferOpInterface op;
  Frame &frame;
  Datum &base;
  AffineMap map;
  bool isMemRef;
  Shape origin, shape;
};
} // namespace

/// The mask has the dimensions of the source that are transferred, in order.
Datum LaneTransfer::maskOf(ArrayRef<int64_t> lane) {
  if (!op.getMask())
    return Datum::ofIndex(1);
  Shape indices;
  for (unsigned dim = 0; dim < map.getNumDims(); ++dim)
    if (auto result =
            map.getResultPosition(getAffineDimExpr(dim, op.getContext())))
      indices.push_back(lane[*result]);
  const Aggregate &mask = frame[op.getMask()].aggregate();
  return mask.elements[linearize(indices, mask.shape).value_or(0)];
}

bool LaneTransfer::move(ArrayRef<int64_t> lane, Datum &value, bool isWrite) {
  Datum isOn = maskOf(lane);
  if (!frame.machine.steer(isOn, "a mask"))
    return false;
  Shape indices = origin;
  bool isPadding = !isOn.bits;
  for (auto [i, expr] : llvm::enumerate(map.getResults()))
    if (auto dim = dyn_cast<AffineDimExpr>(expr)) {
      int64_t &index = indices[dim.getPosition()];
      index += lane[i];
      isPadding |= !op.isDimInBounds(i) && index >= shape[dim.getPosition()];
    }
  if (isPadding)
    return true;
  const Format &format = frame.elementFormat(op.getBase());
  uint64_t address = 0;
  if (isMemRef)
    return locate(frame.machine, base.view(), indices, format, address) &&
           loadOrStore(frame.machine, address, format, value, isWrite);
  auto position = linearize(indices, shape);
  if (!position)
    return outOfBounds(frame.machine, indices, shape);
  if (isWrite)
    base.ownAggregate().elements[*position] = value;
  else
    value = base.aggregate().elements[*position];
  return true;
}

bool LaneTransfer::run(Datum &vector, bool isWrite) {
  if (isa<VectorType>(op.getShapedType().getElementType()))
    return frame.machine.unsupported("a transfer of vector elements");
  if (!frame.machine.steer(base, "the base of a transfer") ||
      !frame.indices(frame.code[op.getIndices()], origin))
    return false;
  shape = isMemRef ? base.view().sizes : base.aggregate().shape;
  Aggregate &lanes = vector.ownAggregate();
  auto next = lanes.elements.begin();
  return frame.machine.spend(lanes.elements.size()) &&
         forEachIndex(lanes.shape, [&](ArrayRef<int64_t> lane) {
           return move(lane, *next++, isWrite);
         });
}

static bool runTransferRead(vector::TransferReadOp op, Frame &frame) {
  Datum &result = frame[op.getResult()] =
      frame.code.format(op.getVectorType()).filledWith(frame[op.getPadding()]);
  return LaneTransfer(op, frame, frame[op.getBase()]).run(result, false);
}

static bool runTransferWrite(vector::TransferWriteOp op, Frame &frame) {
  Value target = op.getResult() ? op.getResult() : op.getBase();
  if (op.getResult())
    frame[target] = frame.take(op.getBaseMutable());
  return LaneTransfer(op, frame, frame[target])
      .run(frame[op.getVector()], true);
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

void addVectorMemoryOps(Semantics &table) {
  table.add(runLoad);
  table.add(runStore);
  table.add(runMaskedLoad);
  table.add(runMaskedStore);
  table.add(runTransferRead);
  table.add(runTransferWrite);
  table.addSpeculatable(runTypeCast);
}

} // namespace assay

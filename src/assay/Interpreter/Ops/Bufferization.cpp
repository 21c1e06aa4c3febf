#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "assay/Interpreter/Buffers.h"
#include "assay/Interpreter/Ops/Ops.h"

using namespace mlir;
using namespace mlir::bufferization;

namespace assay {

static bool runAllocTensor(AllocTensorOp op, Frame &frame) {
  if (op.getCopy())
    return frame.set(op.getResult(), frame[op.getCopy()]);
  auto shape = frame.shape(op.getType(), op.getDynamicSizes());
  Datum fill = frame.machine.poisonOf(op.getType().getElementType());
  return shape &&
         frame.set(op.getResult(), frame.machine.makeAggregate(*shape, fill));
}

static bool runToTensor(ToTensorOp op, Frame &frame) {
  if (!isa<BaseMemRefType>(op.getBuffer().getType()))
    return frame.machine.unsupported("bufferization.to_tensor of this type");
  const View *view = frame.view(op.getBuffer());
  // Bufferization may now write to the buffer whatever it likes.
  frame.machine.sawAddress |= op.getWritable();
  return view && frame.set(op.getResult(),
                           readBuffer(frame.machine, *view,
                                      frame.elementFormat(op.getBuffer())));
}

static bool runToBuffer(ToBufferOp op, Frame &frame) {
  Machine &machine = frame.machine;
  auto type = dyn_cast<BaseMemRefType>(op.getResult().getType());
  if (!type)
    return machine.unsupported("bufferization.to_buffer of this type");
  const Datum &tensor = frame[op.getTensor()];
  auto view = allocateAnyBuffer(machine, type, tensor.aggregate().shape,
                                Allocation::Borrowed, op);
  if (!view ||
      !writeBuffer(machine, *view, frame.elementFormat(op.getResult()), tensor))
    return false;
  machine.memory.find(view->allocated)->isConstant = op.getReadOnly();
  return frame.set(op.getResult(), Datum::ofView(std::move(*view)));
}

static bool runMaterialize(MaterializeInDestinationOp op, Frame &frame) {
  const Aggregate *source = frame.tensor(op.getSource());
  if (!source)
    return false;
  if (!op.getResult()) {
    const View *view = frame.view(op.getDest());
    return view &&
           writeBuffer(frame.machine, *view, frame.elementFormat(op.getDest()),
                       frame[op.getSource()]);
  }
  const Aggregate *dest = frame.tensor(op.getDest());
  if (dest && dest->shape != source->shape)
    return frame.machine.undefined("copy between tensors of different sizes");
  return dest && frame.set(op.getResult(), frame[op.getSource()]);
}

static bool runClone(CloneOp op, Frame &frame) {
  const View *source = frame.view(op.getInput());
  auto copy = source ? allocateAnyBuffer(frame.machine, op.getType(),
                                         source->sizes, Allocation::Heap, op)
                     : std::nullopt;
  return copy &&
         copyBuffer(frame.machine, *copy, *source,
                    frame.elementFormat(op.getInput()).size) &&
         frame.set(op.getResult(), Datum::ofView(std::move(*copy)));
}

static bool runDealloc(DeallocOp op, Frame &frame) {
  llvm::SetVector<uint64_t> owned;
  for (auto [memref, condition] :
       llvm::zip(op.getMemrefs(), op.getConditions())) {
    if (!frame.machine.steer(frame[condition], "a branch condition"))
      return false;
    if (!frame[condition].bits)
      continue;
    const View *view = frame.view(memref);
    if (!view)
      return false;
    owned.insert(view->allocated);
  }
  llvm::SmallDenseSet<uint64_t> retained;
  for (auto [memref, result] : llvm::zip(op.getRetained(), op.getResults())) {
    const Datum &kept = frame[memref];
    uint64_t base = kept.object ? kept.view().allocated : 0;
    retained.insert(base);
    frame[result] = Datum::ofIndex(owned.contains(base));
  }
  return llvm::all_of(owned, [&](uint64_t base) {
    return retained.contains(base) || frame.machine.free(base, op);
  });
}

void addBufferizationOps(Semantics &table) {
  table.add(runAllocTensor);
  table.add("bufferization.dealloc_tensor", decodeNothing);
  table.add(runToTensor);
  table.addSpeculatable(runToBuffer);
  table.add(runMaterialize);
  table.add(runClone);
  table.add(runDealloc);
}

} // namespace assay

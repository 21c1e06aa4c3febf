#include "assay/Dialects/Bufferization/Semantics.h"

#include "assay/Dialects/Common/Slices.h"
#include "assay/Dialects/Common/ValueSteps.h"
#include "assay/Interpreter/Buffers.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"

using namespace mlir;
using namespace mlir::bufferization;

namespace assay::dialects {

static bool runAllocTensor(AllocTensorOp op, Frame &frame) {
  if (op.getCopy())
    return frame.set(op.getResult(), frame[op.getCopy()]);
  auto shape = frame.shape(op.getType(), op.getDynamicSizes());
  Datum fill = frame.machine.poisonOf(op.getType().getElementType());
  return shape &&
         frame.set(op.getResult(), frame.machine.makeAggregate(*shape, fill));
}

namespace {
/// The buffers that an op has called `restrict`, by their allocations.
struct RestrictedBuffers {
  struct Claim {
    Operation *op;
    Datum buffer;
    uint64_t elementSize;
  };
  DenseMap<uint64_t, SmallVector<Claim, 1>> claims;
};
} // namespace

/// `restrict` promises that no other such op has the same elements. Inlining
/// and unrolling copy the op, so a second claim is not undefined. But the
/// program "may bufferize incorrectly", and what it gives then proves nothing.
static bool claimBuffer(Operation *op, Frame &frame, Value buffer) {
  Machine &machine = frame.machine;
  const View &view = frame[buffer].view();
  uint64_t size = frame.elementFormat(buffer).size;
  auto &claims =
      machine.state<RestrictedBuffers>()
          .claims[Memory::numberOf(machine.memory.resolve(view.aligned))];
  llvm::erase_if(claims, [&](const auto &claim) { return claim.op == op; });
  for (const auto &claim : claims) {
    auto isShared =
        overlap(machine, claim.buffer.view(), claim.elementSize, view, size);
    if (!isShared)
      return false;
    machine.sawAddress |= *isShared;
  }
  claims.push_back({op, frame[buffer], size});
  return true;
}

static void markAsShared(Machine &machine, const View &view) {
  if (Allocation *one =
          machine.memory.find(machine.memory.resolve(view.aligned)))
    one->mayBeShared = true;
}

/// With `restrict`, the tensor may become the buffer itself.
static bool runToTensor(ToTensorOp op, Frame &frame) {
  if (!isa<BaseMemRefType>(op.getBuffer().getType()))
    return frame.machine.unsupported("bufferization.to_tensor of this type");
  const View *view = frame.view(op.getBuffer());
  // Bufferization may now write to the buffer whatever it likes.
  frame.machine.sawAddress |= op.getWritable();
  if (view && op.getRestrict()) {
    if (!claimBuffer(op, frame, op.getBuffer()))
      return false;
    markAsShared(frame.machine, *view);
  }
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
                                /*alignment=*/0, Allocation::Borrowed, op);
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
    if (view && op.getRestrict() && !claimBuffer(op, frame, op.getDest()))
      return false;
    return view &&
           writeBuffer(frame.machine, *view, frame.elementFormat(op.getDest()),
                       frame[op.getSource()]);
  }
  const Aggregate *dest = frame.tensor(op.getDest());
  if (dest && dest->shape != source->shape)
    return frame.machine.undefined(Hazard::SizeMismatch,
                                   "copy between tensors of different sizes");
  return dest && frame.set(op.getResult(), frame[op.getSource()]);
}

/// A tensor has no identity here, so a use after this cannot be seen, and a
/// difference may be the program's own fault.
static bool runDeallocTensor(DeallocTensorOp op, Frame &frame) {
  frame.machine.sawAddress = true;
  return true;
}

/// A clone may be an alias. The definition calls a later write to either
/// undefined, but the stock deallocation clones buffers that are still written.
static bool runClone(CloneOp op, Frame &frame) {
  Machine &machine = frame.machine;
  const View *source = frame.view(op.getInput());
  if (!source)
    return false;
  auto copy = allocateAnyBuffer(machine, op.getType(), source->sizes,
                                /*alignment=*/0, Allocation::Heap, op);
  if (!copy || !copyBuffer(machine, *copy, *source,
                           frame.elementFormat(op.getInput()).size))
    return false;
  markAsShared(machine, *source);
  markAsShared(machine, *copy);
  return frame.set(op.getResult(), Datum::ofView(std::move(*copy)));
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
    owned.insert(frame.machine.memory.resolve(view->allocated));
  }
  llvm::SmallDenseSet<uint64_t> retained;
  for (auto [memref, result] : llvm::zip(op.getRetained(), op.getResults())) {
    const Datum &kept = frame[memref];
    uint64_t base =
        kept.object ? frame.machine.memory.resolve(kept.view().allocated) : 0;
    retained.insert(base);
    frame[result] = Datum::ofIndex(owned.contains(base));
  }
  return llvm::all_of(owned, [&](uint64_t base) {
    return retained.contains(base) || frame.machine.free(base, op);
  });
}

void addBufferizationSemantics(Semantics &table) {
  table.add(runAllocTensor, {.ignored = "memory_space"});
  table.add(runDeallocTensor);
  table.add(runToTensor, {.modelled = "restrict writable"});
  table.addSpeculatable(runToBuffer, {.modelled = "read_only"});
  table.add(runMaterialize, {.modelled = "restrict writable"});
  table.add(runClone);
  table.add(runDealloc);
}

} // namespace assay::dialects

// The ops of `memref` that allocate or access memory.

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "assay/Interpreter/Ops/Access.h"
#include "assay/Interpreter/Ops/Ops.h"
#include "assay/Interpreter/Ops/Reductions.h"
#include "assay/Interpreter/Ops/Regions.h"

using namespace mlir;

namespace assay {

static bool setView(Frame &frame, Value result, std::optional<View> view) {
  return view && frame.set(result, Datum::ofView(std::move(*view)));
}

template <typename Op, Allocation::Kind Kind>
static bool runAlloc(Op op, Frame &frame) {
  auto sizes = frame.shape(op.getType(), op.getDynamicSizes());
  Shape symbols;
  return sizes && frame.indices(frame.code[op.getSymbolOperands()], symbols) &&
         setView(frame, op.getResult(),
                 allocateBuffer(
                     frame.machine, op.getType(), *sizes, symbols,
                     std::max<uint64_t>(op.getAlignment().value_or(0), 16),
                     Kind, op));
}

static Step decodeAllocaScope(memref::AllocaScopeOp op, Decoder &code) {
  return [op, arm = Arm(op.getBodyRegion(), code)](Frame &frame) {
    size_t mark = frame.machine.stackMark();
    if (!arm.run(frame))
      return false;
    frame.machine.unwindStack(mark, op);
    return true;
  };
}

static bool runDealloc(memref::DeallocOp op, Frame &frame) {
  const View *view = frame.view(op.getMemref());
  return view && frame.machine.free(view->allocated, op);
}

static bool runRealloc(memref::ReallocOp op, Frame &frame) {
  Machine &machine = frame.machine;
  const View *old = frame.view(op.getSource());
  auto sizes = frame.shape(op.getType(), op->getOperands().drop_front());
  if (!old || !sizes)
    return false;
  auto grown =
      allocateBuffer(machine, op.getType(), *sizes, {},
                     op.getAlignment().value_or(0), Allocation::Heap, op);
  uint64_t kept = std::min(old->sizes[0], (*sizes)[0]) *
                  frame.elementFormat(op.getSource()).size;
  return grown && machine.copy(grown->aligned, old->aligned, kept, false) &&
         machine.free(old->allocated, op) &&
         setView(frame, op.getResult(), std::move(grown));
}

static Step decodeGetGlobal(memref::GetGlobalOp op, Decoder &code) {
  Operation *global =
      code.program.symbols.lookupNearestSymbolFrom(op, op.getNameAttr());
  return [op, global](Frame &frame) mutable {
    auto address = frame.machine.addressOf(global);
    auto view =
        layOut(frame.machine, op.getType(), op.getType().getShape(), {});
    if (!address || !view)
      return false;
    view->allocated = view->aligned = *address;
    return setView(frame, op.getResult(), std::move(view));
  };
}

template <typename Op>
static Step decodeAccess(Op op, Decoder &code) {
  return decodeElementAccess<std::is_same_v<Op, memref::StoreOp>>(
      op, code, [at = code[op.getIndices()]](Frame &frame, Shape &indices) {
        return frame.indices(at, indices);
      });
}

static bool addressOf(Frame &frame, Value memref, ArrayRef<int64_t> indices,
                      uint64_t &address) {
  const View *view = frame.view(memref);
  return view && locate(frame.machine, *view, indices,
                        frame.elementFormat(memref), address);
}

bool touch(Frame &frame, Value memref, ArrayRef<int64_t> indices) {
  uint64_t address = 0;
  Datum ignored;
  return addressOf(frame, memref, indices, address) &&
         frame.machine.load(address, frame.elementFormat(memref), ignored);
}

/// Replaces an element by what `next` makes of it, and gives the old value.
template <typename Op>
static bool update(Op op, Frame &frame,
                   function_ref<std::optional<Datum>(const Datum &)> next) {
  const Format &format = frame.elementFormat(op.getMemref());
  Datum &old = frame[op.getResult()];
  Shape indices;
  uint64_t address = 0;
  if (!frame.indices(frame.code[op.getIndices()], indices) ||
      !addressOf(frame, op.getMemref(), indices, address) ||
      !frame.machine.load(address, format, old))
    return false;
  auto value = next(old);
  return value && frame.machine.store(address, format, *value);
}

// The op's description says that it gives the new value, but its lowering and
// its users take the old one, as LLVM's `atomicrmw` gives.
static bool runAtomic(memref::AtomicRMWOp op, Frame &frame) {
  return update(op, frame, [&](const Datum &old) {
    return combine(frame.machine, combinerOf(op.getKind()), old,
                   frame[op.getValue()], ScalarType::of(op.getType()));
  });
}

static bool runGenericAtomic(memref::GenericAtomicRMWOp op, Frame &frame) {
  return update(op, frame, [&](const Datum &old) {
    return frame.evaluate(op.getAtomicBody(), old);
  });
}

static bool runCopy(memref::CopyOp op, Frame &frame) {
  const View *from = frame.view(op.getSource()),
             *to = frame.view(op.getTarget());
  return from && to &&
         copyBuffer(frame.machine, *to, *from,
                    frame.elementFormat(op.getSource()).size);
}

static int64_t memorySpace(Value memref) {
  auto space = dyn_cast_if_present<IntegerAttr>(
      cast<BaseMemRefType>(memref.getType()).getMemorySpace());
  return space ? space.getValue().getSExtValue() : 0;
}

// A transfer completes at once. Its stride applies to the slower side, which
// is the one with the lower memory space.
bool runTransfer(const Transfer &transfer, Frame &frame) {
  Machine &machine = frame.machine;
  SmallVector<Value> numbers = {transfer.count};
  if (transfer.stride)
    numbers.append({transfer.stride, transfer.perStride});
  Shape values;
  uint64_t from = 0, to = 0;
  if (!frame.indices(frame.code[numbers], values) ||
      !addressOf(frame, transfer.source, transfer.sourceIndices, from) ||
      !addressOf(frame, transfer.target, transfer.targetIndices, to) ||
      !touch(frame, transfer.tag, transfer.tagIndices))
    return false;
  int64_t count = values[0], run = values.back();
  if (count < 0 || (count > 0 && run <= 0))
    return machine.undefined("DMA count is not positive");
  uint64_t size = frame.elementFormat(transfer.source).size;
  uint64_t stride = transfer.stride ? values[1] : run;
  bool sourceIsStrided =
      memorySpace(transfer.source) <= memorySpace(transfer.target);
  for (int64_t done = 0; done < count; done += std::min(run, count - done)) {
    if (!machine.spend(1) ||
        !machine.copy(to, from,
                      llvm::SaturatingMultiply<uint64_t>(
                          std::min(run, count - done), size),
                      true))
      return false;
    from += (sourceIsStrided ? stride : run) * size;
    to += (sourceIsStrided ? run : stride) * size;
  }
  return true;
}

static bool runDmaStart(memref::DmaStartOp op, Frame &frame) {
  Transfer transfer{op.getSrcMemRef(), op.getDstMemRef(), op.getTagMemRef()};
  transfer.count = op.getNumElements();
  transfer.stride = op.getStride();
  transfer.perStride = op.getNumElementsPerStride();
  return frame.indices(frame.code[op.getSrcIndices()],
                       transfer.sourceIndices) &&
         frame.indices(frame.code[op.getDstIndices()],
                       transfer.targetIndices) &&
         frame.indices(frame.code[op.getTagIndices()], transfer.tagIndices) &&
         runTransfer(transfer, frame);
}

static bool runDmaWait(memref::DmaWaitOp op, Frame &frame) {
  Shape indices;
  return frame.indices(frame.code[op.getTagIndices()], indices) &&
         touch(frame, op.getTagMemRef(), indices);
}

void addMemRefOps(Semantics &table) {
  table.add(runAlloc<memref::AllocOp, Allocation::Heap>);
  table.add(runAlloc<memref::AllocaOp, Allocation::Stack>);
  table.add(decodeAllocaScope);
  table.add(runDealloc);
  table.add(runRealloc);
  table.add(decodeGetGlobal);
  table.add(decodeAccess<memref::LoadOp>);
  table.add(decodeAccess<memref::StoreOp>);
  table.add(runAtomic);
  table.add(runGenericAtomic);
  table.add(runCopy);
  table.add(runDmaStart);
  table.add(runDmaWait);
  table.add("memref.prefetch", decodeNothing);
}

} // namespace assay

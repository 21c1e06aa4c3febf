// The ops of `memref` that allocate or access memory.

#include "assay/Dialects/MemRef/Semantics.h"

#include "assay/Dialects/Common/ElementAccess.h"
#include "assay/Dialects/Common/Races.h"
#include "assay/Dialects/Common/Reductions.h"
#include "assay/Dialects/Common/Regions.h"
#include "assay/Dialects/Common/ValueSteps.h"
#include "assay/Interpreter/Tracker.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;

namespace assay::dialects {

static bool setView(Frame &frame, Value result, std::optional<View> view) {
  return view && frame.set(result, Datum::ofView(std::move(*view)));
}

/// What an allocation promises beyond the alignment of its elements. Bytes on
/// the heap are there to be viewed as any scalar, as those of `malloc` are.
template <typename Op>
static uint64_t alignmentOf(Op op, Allocation::Kind kind) {
  constexpr uint64_t mallocAlignment = 16;
  bool isRaw =
      kind == Allocation::Heap && op.getType().getElementType().isInteger(8);
  return std::max(op.getAlignment().value_or(0), isRaw ? mallocAlignment : 0);
}

template <typename Op, Allocation::Kind Kind>
static bool runAlloc(Op op, Frame &frame) {
  auto sizes = frame.shape(op.getType(), op.getDynamicSizes());
  Shape symbols;
  // Such memory goes with its workgroup, and a buffer without an origin is no
  // leak.
  bool needsNoFree =
      gpu::GPUDialect::hasWorkgroupMemoryAddressSpace(op.getType());
  return sizes && frame.indices(frame.code[op.getSymbolOperands()], symbols) &&
         setView(frame, op.getResult(),
                 allocateBuffer(frame.machine, op.getType(), *sizes, symbols,
                                alignmentOf(op, Kind), Kind,
                                needsNoFree ? nullptr : op.getOperation()));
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
                     alignmentOf(op, Allocation::Heap), Allocation::Heap, op);
  uint64_t kept = std::min(old->sizes[0], (*sizes)[0]) *
                  frame.elementFormat(op.getSource()).size;
  return grown && machine.copy(grown->aligned, old->aligned, kept, false) &&
         machine.free(old->allocated, op) &&
         setView(frame, op.getResult(), std::move(grown));
}

static std::optional<Datum> contentsOf(memref::GlobalOp global,
                                       Machine &machine) {
  MemRefType type = global.getType();
  if (!global.isExternal())
    return machine.constant(*global.getInitialValue(), type);
  const Format &element = machine.program.formats[type.getElementType()];
  auto blank = machine.makeAggregate(type.getShape(), element.filledWith({}));
  if (!blank)
    return std::nullopt;
  Format whole{Format::Sequence};
  whole.fields = {&element};
  return machine.declaredValue(global.getSymName(), std::move(*blank), whole);
}

static std::optional<uint64_t> setUpGlobal(memref::GlobalOp global,
                                           Machine &machine) {
  MemRefType type = global.getType();
  const Format &element = machine.program.formats[type.getElementType()];
  auto buffer = allocateBuffer(machine, type, type.getShape(), {},
                               global.getAlignment().value_or(0),
                               Allocation::Global, global);
  if (!buffer)
    return std::nullopt;
  bool holdsNumbers = element.kind != Format::Boxed;
  if (global.isExternal() ? holdsNumbers : !global.isUninitialized()) {
    auto contents = contentsOf(global, machine);
    if (!contents || !writeBuffer(machine, *buffer, element, *contents))
      return std::nullopt;
  }
  machine.memory.find(buffer->aligned)->isConstant = global.getConstant();
  return buffer->aligned;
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
      op, code,
      [at = code[op.getIndices()]](Frame &frame, Shape &indices) {
        return frame.indices(at, indices);
      },
      op.getAlignment().value_or(0));
}

/// Replaces an element by what `next` makes of it, and gives the old value.
template <typename Op>
static bool
updateElement(Op op, Frame &frame,
              function_ref<std::optional<Datum>(const Datum &)> next) {
  const Format &format = frame.elementFormat(op.getMemref());
  Datum &old = frame[op.getResult()];
  Shape indices;
  uint64_t address = 0;
  AtomicScope atomic(frame.machine);
  if (!frame.indices(frame.code[op.getIndices()], indices) ||
      !locateElement(frame, op.getMemref(), indices, address) ||
      !frame.machine.load(address, format, old))
    return false;
  // This is how part of a byte is stored, which must not poison that part.
  if (op.getType().isInteger(8)) {
    notice(old);
    if (old.isPoison())
      old = Datum::ofIndex(old.index(), Arbitrary);
  }
  auto value = next(old);
  return value && frame.machine.store(address, format, *value);
}

// The op's description says that it gives the new value, but its lowering and
// its users take the old one, as LLVM's `atomicrmw` gives.
static bool runAtomic(memref::AtomicRMWOp op, Frame &frame) {
  Combiner combine{kernelOf(op.getKind()), frame.code.scalarType(op.getType())};
  if (!isKindFor(stringifyEnum(op.getKind()), combine.type))
    return frame.machine.unsupported("an update of a kind for other types");
  return updateElement(op, frame, [&](const Datum &old) {
    return combine(frame.machine, old, frame[op.getValue()]);
  });
}

static bool runGenericAtomic(memref::GenericAtomicRMWOp op, Frame &frame) {
  return updateElement(op, frame, [&](const Datum &old) {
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

static bool runDmaStart(memref::DmaStartOp op, Frame &frame) {
  DmaTransfer transfer{op.getSrcMemRef(), op.getDstMemRef(), op.getTagMemRef()};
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

void addMemRefSemantics(Semantics &table) {
  table.add(runAlloc<memref::AllocOp, Allocation::Heap>,
            {.modelled = "alignment"});
  table.add(runAlloc<memref::AllocaOp, Allocation::Stack>,
            {.modelled = "alignment"});
  table.add(decodeAllocaScope);
  table.add(runDealloc);
  table.add(runRealloc, {.modelled = "alignment"});
  table.add(decodeGetGlobal, {.modelled = "name"});
  table.add(decodeAccess<memref::LoadOp>,
            {.modelled = "alignment", .ignored = "nontemporal"});
  table.add(decodeAccess<memref::StoreOp>,
            {.modelled = "alignment", .ignored = "nontemporal"});
  table.add(runAtomic, {.modelled = "kind"});
  table.add(runGenericAtomic);
  table.add(runCopy);
  table.add(runDmaStart);
  table.add(runDmaWait);
  table.add<memref::PrefetchOp>(
      decodeNothing, {.ignored = "isWrite localityHint isDataCache"});
  table.addGlobal(setUpGlobal,
                  {.modelled = "sym_name type initial_value constant alignment",
                   .ignored = "sym_visibility"});
}

} // namespace assay::dialects

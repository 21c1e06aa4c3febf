// The ops of `llvm` on pointers and memory.

#include "assay/Interpreter/Ops/Access.h"
#include "assay/Interpreter/Ops/Ops.h"
#include "assay/Interpreter/Ops/Reductions.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "llvm/ADT/StringSwitch.h"

using namespace mlir;

namespace assay {

static bool runAlloca(LLVM::AllocaOp op, Frame &frame) {
  const Format &format = frame.code.format(op.getElemType());
  const Datum &count = frame[op.getArraySize()];
  if (!frame.machine.steer(count, "a size"))
    return false;
  // No less than a memref's, which lowered code may rely on.
  uint64_t alignment =
      std::max<uint64_t>({op.getAlignment().value_or(0), format.alignment, 16});
  auto address =
      frame.machine.allocate(llvm::SaturatingMultiply(count.bits, format.size),
                             alignment, Allocation::Stack, op);
  return address && frame.set(op.getResult(), Datum::ofIndex(*address));
}

template <typename Op>
static Step decodeAccess(Op op, Decoder &code) {
  constexpr bool isStore = std::is_same_v<Op, LLVM::StoreOp>;
  Value data = isStore ? op->getOperand(0) : op->getResult(0);
  return [pointer = code[op.getAddr()], value = code[data],
          format = &code.format(data.getType())](Frame &frame) {
    Machine &machine = frame.machine;
    uint64_t address = frame[pointer].bits;
    return machine.steer(frame[pointer], "an address") &&
           loadOrStore(machine, address, *format, frame[value], isStore);
  };
}

namespace {
/// A summand of a `getelementptr`: `scale`, times an index if there is one.
struct Term {
  int64_t scale;
  std::optional<Slot> index;
  unsigned width;
};
} // namespace

static SmallVector<Term, 2> decodeTerms(LLVM::GEPOp op, Decoder &code) {
  SmallVector<Term, 2> terms;
  const Format *format = &code.format(op.getElemType());
  for (auto [i, index] : llvm::enumerate(op.getIndices())) {
    auto value = dyn_cast<Value>(index);
    int64_t constant = value ? 1 : cast<IntegerAttr>(index).getInt();
    if (i > 0 && format->kind == Format::Struct) {
      terms.push_back({static_cast<int64_t>(format->offsetOf(constant))});
      format = &format->field(constant);
      continue;
    }
    format = i > 0 ? &format->field(0) : format;
    terms.push_back({static_cast<int64_t>(constant * format->size)});
    if (value) {
      terms.back().index = code[value];
      terms.back().width = std::min(ScalarType::of(value.getType()).width, 64U);
    }
  }
  return terms;
}

static bool isInBounds(Memory &memory, uint64_t base, uint64_t result) {
  const Allocation *found = memory.find(base);
  return result == base ||
         (found && base - memory.addressOf(*found) <= found->size &&
          result - memory.addressOf(*found) <= found->size);
}

static Step decodeElementPointer(LLVM::GEPOp op, Decoder &code) {
  if (isa<VectorType>(op.getType()))
    return Decoder::unsupported(op, "a vector of pointers");
  using Flags = LLVM::GEPNoWrapFlags;
  return [terms = decodeTerms(op, code), base = code[op.getBase()],
          result = code[op.getResult()],
          inBounds = bitEnumContainsAll(op.getNoWrapFlags(), Flags::inbounds),
          noWrap = bitEnumContainsAll(op.getNoWrapFlags(), Flags::nuw)](
             Frame &frame) {
    uint64_t address = frame[base].bits;
    uint8_t taint = frame[base].taint;
    for (const Term &term : terms) {
      uint64_t offset = term.scale;
      if (term.index) {
        offset *= llvm::SignExtend64(frame[*term.index].bits, term.width);
        taint |= frame[*term.index].taint;
      }
      taint |= noWrap && address + offset < address ? Poison : 0;
      address += offset;
    }
    if (inBounds &&
        !isInBounds(frame.machine.memory, frame[base].bits, address))
      taint |= Poison;
    frame[result] = Datum::ofIndex(address, taint);
    return true;
  };
}

template <typename Op, bool MayOverlap>
static bool runCopy(Op op, Frame &frame) {
  Machine &machine = frame.machine;
  const Datum &to = frame[op.getDst()], &from = frame[op.getSrc()],
              &size = frame[op.getLen()];
  return machine.steer(size, "a size") &&
         (!size.bits ||
          (machine.steer(to, "an address") &&
           machine.steer(from, "an address") &&
           machine.copy(to.bits, from.bits, size.bits, MayOverlap)));
}

static bool runFill(LLVM::MemsetOp op, Frame &frame) {
  Machine &machine = frame.machine;
  const Datum &to = frame[op.getDst()], &size = frame[op.getLen()];
  const Format &byte = frame.code.format(op.getVal().getType());
  bool ok = machine.steer(size, "a size") && machine.steer(to, "an address") &&
            machine.spend(size.bits);
  for (uint64_t i = 0; ok && i < size.bits; ++i)
    ok = machine.store(to.bits + i, byte, frame[op.getVal()]);
  return ok;
}

/// Loads or stores those `lanes` that `mask` turns on.
static bool accessMasked(Frame &frame, Value pointer, Value mask, Value lanes,
                         bool isStore) {
  Machine &machine = frame.machine;
  const Format &format = frame.elementFormat(lanes);
  for (auto [i, isOn, lane] :
       llvm::enumerate(frame[mask].aggregate().elements,
                       frame[lanes].ownAggregate().elements)) {
    uint64_t address = frame[pointer].bits + i * format.size;
    if (!machine.steer(isOn, "a mask") ||
        (isOn.bits && (!machine.steer(frame[pointer], "an address") ||
                       !loadOrStore(machine, address, format, lane, isStore))))
      return false;
  }
  return true;
}

static bool runMaskedLoad(LLVM::MaskedLoadOp op, Frame &frame) {
  frame[op.getResult()] = op.getPassThru()
                              ? frame[op.getPassThru()]
                              : frame.machine.poisonOf(op.getType());
  return accessMasked(frame, op.getData(), op.getMask(), op.getResult(), false);
}

static bool runMaskedStore(LLVM::MaskedStoreOp op, Frame &frame) {
  return accessMasked(frame, op.getData(), op.getMask(), op.getValue(), true);
}

static bool runAtomic(LLVM::AtomicRMWOp op, Frame &frame) {
  Machine &machine = frame.machine;
  StringRef kind = stringifyAtomicBinOp(op.getBinOp());
  auto combiner = llvm::StringSwitch<std::string>(kind)
                      .Case("xchg", "")
                      .Cases({"max", "min"}, "llvm.intr.s" + kind.str())
                      .Cases({"umax", "umin"}, "llvm.intr." + kind.str())
                      .Case("fmax", "llvm.intr.maxnum")
                      .Case("fmin", "llvm.intr.minnum")
                      .Case("fmaximum", "llvm.intr.maximum")
                      .Case("fminimum", "llvm.intr.minimum")
                      .Default("llvm." + kind.ltrim('_').str());
  const Format &format = frame.code.format(op.getType());
  if (format.kind != Format::Scalar ||
      (!combiner.empty() && !Semantics::global().findKernel(combiner)))
    return machine.unsupported("llvm.atomicrmw " + kind);
  const Datum &pointer = frame[op.getPtr()];
  Datum &old = frame[op.getResult()];
  return machine.steer(pointer, "an address") &&
         machine.load(pointer.bits, format, old) &&
         machine.store(pointer.bits, format,
                       combine(machine, combiner, old, frame[op.getVal()],
                               format.scalar));
}

static bool runCompareExchange(LLVM::AtomicCmpXchgOp op, Frame &frame) {
  Machine &machine = frame.machine;
  const Format &format = frame.code.format(op.getVal().getType());
  const Datum &pointer = frame[op.getPtr()];
  Datum old;
  if (!machine.steer(pointer, "an address") ||
      !machine.load(pointer.bits, format, old))
    return false;
  unsigned width = format.scalar.width;
  bool isEqual = old.integer(width) == frame[op.getCmp()].integer(width);
  frame[op.getResult()] = Datum::ofFields({old, Datum::ofIndex(isEqual)});
  return !isEqual || machine.store(pointer.bits, format, frame[op.getVal()]);
}

static bool runStackSave(LLVM::StackSaveOp op, Frame &frame) {
  return frame.set(op.getResult(), Datum::ofIndex(frame.machine.stackMark()));
}

static bool runStackRestore(LLVM::StackRestoreOp op, Frame &frame) {
  frame.machine.unwindStack(frame[op.getPtr()].bits, op);
  return true;
}

void addLlvmMemoryOps(Semantics &table) {
  table.add(runAlloca);
  table.add(decodeAccess<LLVM::LoadOp>);
  table.add(decodeAccess<LLVM::StoreOp>);
  table.add(decodeElementPointer);
  table.add(runCopy<LLVM::MemcpyOp, false>);
  table.add(runCopy<LLVM::MemmoveOp, true>);
  table.add(runFill);
  table.add(runMaskedLoad);
  table.add(runMaskedStore);
  table.add(runAtomic);
  table.add(runCompareExchange);
  table.add(runStackSave);
  table.add(runStackRestore);
  for (const char *name :
       {"llvm.intr.assume", "llvm.intr.prefetch", "llvm.fence",
        "llvm.intr.lifetime.start", "llvm.intr.lifetime.end"})
    table.add(name, decodeNothing);
}

} // namespace assay

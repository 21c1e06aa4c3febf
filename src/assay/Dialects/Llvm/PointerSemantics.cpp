// The ops of `llvm` that make pointers, or promises about them.

#include "assay/Dialects/Common/Lanes.h"
#include "assay/Dialects/Common/Promises.h"
#include "assay/Dialects/Llvm/Semantics.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

using namespace mlir;

namespace assay::dialects {

/// Outside its lifetime, a load from a stack buffer gives poison and a store to
/// it is undefined.
static void setLifetime(Allocation &buffer, bool isAlive) {
  Memory::clear(buffer);
  buffer.isConstant = !isAlive;
}

static Step decodeAlloca(LLVM::AllocaOp op, Decoder &code) {
  const Format &format = code.format(op.getElemType());
  uint64_t alignment = op.getAlignment().value_or(0);
  return [op, size = format.size,
          alignment = alignment ? alignment : format.alignment,
          startsDead = llvm::any_of(op->getUsers(),
                                    llvm::IsaPred<LLVM::LifetimeStartOp>),
          count = code[op.getArraySize()],
          result = code[op.getResult()]](Frame &frame) {
    Machine &machine = frame.machine;
    if (!machine.steer(frame[count], "a size"))
      return false;
    auto address =
        machine.allocate(llvm::SaturatingMultiply(frame[count].bits, size),
                         alignment, Allocation::Stack, op);
    if (!address)
      return false;
    machine.memory.find(*address)->isConstant = startsDead;
    frame[result] = Datum::ofIndex(*address);
    return true;
  };
}

template <typename Op, bool Starts>
static bool runLifetime(Op op, Frame &frame) {
  Machine &machine = frame.machine;
  const Datum &pointer = frame[op.getPtr()];
  if (pointer.isPoison())
    return true;
  Allocation *buffer =
      machine.memory.find(machine.memory.resolve(pointer.bits));
  if (!buffer || buffer->kind != Allocation::Stack || !buffer->isLive())
    return machine.unsupported("the lifetime of what is not on the stack");
  setLifetime(*buffer, Starts);
  return machine.spend(buffer->size / 64);
}

static bool runStackSave(LLVM::StackSaveOp op, Frame &frame) {
  return frame.set(op.getResult(), Datum::ofIndex(frame.machine.stackMark()));
}

static bool runStackRestore(LLVM::StackRestoreOp op, Frame &frame) {
  frame.machine.unwindStack(frame[op.getPtr()].bits, op);
  return true;
}

namespace {
/// A summand of a `getelementptr`: `scale`, times an index that is `constant`
/// or in a slot.
struct OffsetTerm {
  int64_t scale, constant;
  std::optional<Slot> index;
  unsigned width;
};

/// An address that terms are added to, and how doing so has wrapped.
struct AddressSum {
  void add(int64_t scale, int64_t index) {
    int64_t term = 0;
    uint64_t unsignedTerm = 0;
    wrapsSigned |= llvm::MulOverflow(scale, index, term) != 0;
    wrapsSigned |= llvm::AddOverflow(offset, term, offset) != 0;
    wrapsUnsigned |=
        __builtin_mul_overflow(static_cast<uint64_t>(scale),
                               static_cast<uint64_t>(index), &unsignedTerm);
    uint64_t next = address + unsignedTerm;
    wrapsUnsigned |= next < address;
    wrapsSigned |= (next < address) != (term < 0);
    address = next;
  }

  uint64_t address;
  int64_t offset = 0;
  bool wrapsSigned = false, wrapsUnsigned = false;
};
} // namespace

static SmallVector<OffsetTerm, 2> decodeTerms(LLVM::GEPOp op, Decoder &code) {
  SmallVector<OffsetTerm, 2> terms;
  const Format *format = &code.format(op.getElemType());
  for (auto [i, index] : llvm::enumerate(op.getIndices())) {
    auto value = dyn_cast<Value>(index);
    int64_t constant = value ? 0 : cast<IntegerAttr>(index).getInt();
    if (i > 0 && format->kind == Format::Struct) {
      terms.push_back({static_cast<int64_t>(format->offsetOf(constant)), 1});
      format = &format->field(constant);
      continue;
    }
    format = i > 0 ? &format->field(0) : format;
    terms.push_back({static_cast<int64_t>(format->size), constant});
    if (value) {
      terms.back().index = code[value];
      terms.back().width = std::min(ScalarType::of(value.getType()).width, 64U);
    }
  }
  return terms;
}

/// Whether `from` and `to` are both within one allocation, or just past it.
static bool staysInBounds(Memory &memory, uint64_t from, uint64_t to) {
  uint64_t base = memory.resolve(from);
  const Allocation *found = memory.find(base);
  uint64_t offset = found ? base - memory.addressOf(*found) : 0;
  return to == from || (found && offset <= found->size &&
                        offset + (to - from) <= found->size);
}

/// The address of `base` plus `terms`. `read` gives the value of an index.
template <typename Read>
static Datum addTerms(Memory &memory, const Datum &base,
                      ArrayRef<OffsetTerm> terms, LLVM::GEPNoWrapFlags flags,
                      Read read) {
  using enum LLVM::GEPNoWrapFlags;
  AddressSum sum{base.bits};
  uint8_t taint = base.taint;
  for (const OffsetTerm &term : terms) {
    uint64_t before = sum.address;
    if (term.index) {
      const Datum &index = read(term);
      sum.add(term.scale, llvm::SignExtend64(index.bits, term.width));
      taint |= index.taint;
    } else {
      sum.add(term.scale, term.constant);
    }
    if (bitEnumContainsAll(flags, inbounds) &&
        !staysInBounds(memory, before, sum.address))
      taint |= Poison;
  }
  if ((bitEnumContainsAll(flags, nusw) && sum.wrapsSigned) ||
      (bitEnumContainsAll(flags, nuw) && sum.wrapsUnsigned))
    taint |= Poison;
  return Datum::ofIndex(sum.address, taint);
}

/// Gives a vector of pointers. An operand that is a scalar serves all lanes.
static Step decodeElementPointers(LLVM::GEPOp op, Decoder &code) {
  return [op, terms = decodeTerms(op, code)](Frame &frame) mutable {
    std::vector<Datum> lanes(cast<VectorType>(op.getType()).getNumElements());
    ArrayRef<Datum> bases = lanesOf(frame, op.getBase());
    for (size_t i = 0; i < lanes.size(); ++i) {
      auto index = op.getDynamicIndices().begin();
      lanes[i] = addTerms(frame.machine.memory, bases[i % bases.size()], terms,
                          op.getNoWrapFlags(),
                          [&](const OffsetTerm &) -> const Datum & {
                            ArrayRef<Datum> all = lanesOf(frame, *index++);
                            return all[i % all.size()];
                          });
    }
    return giveLanes(frame, op.getResult(), std::move(lanes));
  };
}

static Step decodeElementPointer(LLVM::GEPOp op, Decoder &code) {
  if (isa<VectorType>(op.getType()))
    return decodeElementPointers(op, code);
  return [terms = decodeTerms(op, code), base = code[op.getBase()],
          result = code[op.getResult()],
          flags = op.getNoWrapFlags()](Frame &frame) {
    frame[result] = addTerms(frame.machine.memory, frame[base], terms, flags,
                             [&](const OffsetTerm &term) -> const Datum & {
                               return frame[*term.index];
                             });
    return true;
  };
}

/// Checks one operand bundle of `llvm.intr.assume`.
static bool checkBundle(Frame &frame, StringRef tag, ValueRange operands) {
  Machine &machine = frame.machine;
  if (tag == "ignore")
    return true;
  for (Value operand : operands)
    if (!machine.steer(frame[operand], "an assumption"))
      return false;
  auto address = [&](size_t i) {
    return machine.memory.resolve(frame[operands[i]].bits);
  };
  auto require = [&](bool holds) {
    return holds || machine.undefined(Hazard::BrokenPromise,
                                      "broken promise: assumed " + tag);
  };
  size_t count = operands.size();
  if (tag == "nonnull" && count == 1)
    return require(address(0) != 0);
  if (tag == "separate_storage" && count == 2)
    return require(Memory::numberOf(address(0)) !=
                   Memory::numberOf(address(1)));
  uint64_t number = count > 1 ? frame[operands[1]].bits : 0;
  if (tag == "align" && count <= 3 && llvm::isPowerOf2_64(number))
    return machine.checkAlignment(
        address(0) - (count == 3 ? frame[operands[2]].bits : 0), number);
  if (tag == "dereferenceable" && count == 2)
    return applyPromises(
        machine, {.type = operands[0].getType(), .dereferenceable = number},
        frame[operands[0]]);
  return machine.unsupported("an assumption of " + tag, tag);
}

static bool runAssume(LLVM::AssumeOp op, Frame &frame) {
  const Datum &condition = frame[op.getCond()];
  if (!frame.machine.steer(condition, "an assumption"))
    return false;
  if (!condition.bits)
    return frame.machine.undefined(Hazard::BrokenPromise,
                                   "broken promise: an assumption is false");
  if (ArrayAttr tags = op.getOpBundleTagsAttr())
    for (auto [tag, operands] : llvm::zip(tags.getAsValueRange<StringAttr>(),
                                          op.getOpBundleOperands()))
      if (!checkBundle(frame, tag, operands))
        return false;
  return true;
}

void addLlvmPointerSemantics(Semantics &table) {
  table.add(decodeAlloca,
            {.modelled = "elem_type alignment", .refused = "inalloca"});
  table.add(runLifetime<LLVM::LifetimeStartOp, true>);
  table.add(runLifetime<LLVM::LifetimeEndOp, false>);
  table.add(runStackSave);
  table.add(runStackRestore);
  table.add(decodeElementPointer,
            {.modelled = "elem_type rawConstantIndices noWrapFlags"});
  table.add(runAssume, {.modelled = "op_bundle_tags op_bundle_sizes"});
}

} // namespace assay::dialects

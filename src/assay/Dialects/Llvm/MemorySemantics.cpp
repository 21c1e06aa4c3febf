// The ops of `llvm` that access memory.

#include "assay/Dialects/Common/ElementAccess.h"
#include "assay/Dialects/Common/FloatKernels.h"
#include "assay/Dialects/Common/IntegerKernels.h"
#include "assay/Dialects/Common/Promises.h"
#include "assay/Dialects/Common/Races.h"
#include "assay/Dialects/Common/Reductions.h"
#include "assay/Dialects/Common/ValueSteps.h"
#include "assay/Dialects/Llvm/Semantics.h"
#include "assay/Interpreter/VectorScale.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/VectorTypes.h"

using namespace mlir;

namespace assay::dialects {

/// The alignment that `op` promises, which by default is that of the type.
template <typename Op>
static uint64_t promisedAlignment(Op op, const Format &format) {
  uint64_t given = op.getAlignment().value_or(0);
  if (given)
    return given;
  // A scalable vector is aligned as if `vscale` were 1.
  Type moved =
      (op->getNumResults() ? op->getResult(0) : op->getOperand(0)).getType();
  while (auto rows = dyn_cast<LLVM::LLVMArrayType>(moved))
    moved = rows.getElementType();
  uint64_t scale = isa<ScalableVectorType>(moved) ? vectorScaleAt(op) : 1;
  return llvm::divideCeil(format.alignment, scale);
}

static bool checkPointer(Machine &machine, const Datum &pointer,
                         uint64_t alignment) {
  return machine.steer(pointer, "an address") &&
         machine.checkAlignment(pointer.bits, alignment);
}

namespace {
/// For each alias scope that a call has declared, how each byte has been used
/// since.
struct AliasScopes {
  enum Use : uint8_t { Inside = 1, Outside = 2, Written = 4 };
  DenseMap<std::pair<Frame *, Attribute>, DenseMap<uint64_t, uint8_t>> uses;
};
} // namespace

static bool runScopeDeclaration(LLVM::NoAliasScopeDeclOp op, Frame &frame) {
  frame.machine.state<AliasScopes>().uses[{&frame, op.getScope()}].clear();
  return true;
}

/// No byte may be used both inside and outside a scope, if it is written.
static bool useInScopes(Frame &frame, ArrayAttr scopes, uint8_t use,
                        uint64_t address, uint64_t size) {
  Machine &machine = frame.machine;
  auto &declared = machine.state<AliasScopes>().uses;
  for (Attribute scope : scopes ? scopes.getValue() : ArrayRef<Attribute>()) {
    auto bytes = declared.find({&frame, scope});
    if (bytes == declared.end())
      return machine.unsupported("an alias scope without a declaration",
                                 "alias_scopes");
    if (!machine.spend(size))
      return false;
    for (uint64_t at = address; at < address + size; ++at) {
      auto uses = bytes->second[at] |= use;
      if (uses ==
          (AliasScopes::Inside | AliasScopes::Outside | AliasScopes::Written))
        return machine.undefined(
            Hazard::BrokenPromise,
            "broken promise: an access that noalias_scopes forbids");
    }
  }
  return true;
}

template <typename Op>
static Step withAliasScopes(Step access, Op op, uint64_t size, Decoder &code) {
  ArrayAttr inside = op.getAliasScopesAttr(),
            outside = op.getNoaliasScopesAttr();
  if (!inside && !outside)
    return access;
  uint8_t written =
      std::is_same_v<Op, LLVM::StoreOp> ? AliasScopes::Written : 0;
  return [=, access = std::move(access),
          pointer = code[op.getAddr()]](Frame &frame) mutable {
    // LLVM then asks whether another access is outside all of them.
    if (inside && inside.size() > 1)
      return frame.machine.unsupported("an access in several alias scopes",
                                       "alias_scopes");
    uint64_t address = frame.machine.memory.resolve(frame[pointer].bits);
    return access(frame) &&
           useInScopes(frame, inside, AliasScopes::Inside | written, address,
                       size) &&
           useInScopes(frame, outside, AliasScopes::Outside | written, address,
                       size);
  };
}

template <typename Op>
static Step decodeAccess(Op op, Decoder &code) {
  constexpr bool isStore = std::is_same_v<Op, LLVM::StoreOp>;
  Value data = isStore ? op->getOperand(0) : op->getResult(0);
  const Format *format = &code.format(data.getType());
  Step access = [pointer = code[op.getAddr()], value = code[data], format,
                 alignment = promisedAlignment(op, *format)](Frame &frame) {
    Machine &machine = frame.machine;
    return checkPointer(machine, frame[pointer], alignment) &&
           loadOrStore(machine, frame[pointer].bits, *format, frame[value],
                       isStore);
  };
  return withAliasScopes(std::move(access), op, format->size, code);
}

static Step decodeLoad(LLVM::LoadOp op, Decoder &code) {
  LLVM::DereferenceableAttr promised = op.getDereferenceableAttr();
  if (!promised)
    return decodeAccess(op, code);
  ValuePromises promises{op.getType()};
  (promised.getMayBeNull() ? promises.dereferenceableOrNull
                           : promises.dereferenceable) = promised.getBytes();
  return [load = decodeAccess(op, code), promises,
          result = code[op.getResult()]](Frame &frame) {
    return load(frame) && applyPromises(frame.machine, promises, frame[result]);
  };
}

// The intrinsics on ranges take a target, a source or a byte, and a size.
using RunOnRange = bool (*)(Machine &, const Datum &, const Datum &, uint64_t);

template <bool MayOverlap>
static bool copyRange(Machine &machine, const Datum &to, const Datum &from,
                      uint64_t size) {
  return machine.steer(from, "an address") &&
         machine.copy(to.bits, from.bits, size, MayOverlap);
}

static bool fillRange(Machine &machine, const Datum &to, const Datum &byte,
                      uint64_t size) {
  Format format{Format::Scalar, {8}, 1, 1, 1};
  bool goesOn = machine.spend(size);
  for (uint64_t i = 0; goesOn && i < size; ++i)
    goesOn = machine.store(to.bits + i, format, byte);
  return goesOn;
}

template <typename Op, RunOnRange Run>
static Step decodeRangeOp(Op op, Decoder &code) {
  CallGuard guard = decodePromises(
      {op->getOperandTypes(), {}, op.getArgAttrsAttr()}, code.program);
  return [guard, in = code[op->getOperands()]](Frame &frame) {
    Machine &machine = frame.machine;
    auto proceed = [&](ArrayRef<Datum> given) {
      const Datum &to = given[0], &size = given[2];
      return machine.steer(size, "a size") &&
             (!size.bits || (machine.steer(to, "an address") &&
                             Run(machine, to, given[1], size.bits)));
    };
    Data operands = {frame[in[0]], frame[in[1]], frame[in[2]]}, none;
    return guard ? guard(machine, operands, none, proceed) : proceed(operands);
  };
}

/// Loads or stores those `lanes` that `mask` turns on.
static bool accessMasked(Frame &frame, Value pointer, Value mask, Value lanes,
                         uint64_t alignment, bool isStore) {
  Machine &machine = frame.machine;
  const Format &format = frame.elementFormat(lanes);
  for (auto [i, isOn, lane] :
       llvm::enumerate(frame[mask].aggregate().elements,
                       frame[lanes].ownAggregate().elements)) {
    uint64_t address = frame[pointer].bits + i * format.size;
    if (!machine.steer(isOn, "a mask") ||
        (isOn.bits &&
         (!machine.steer(frame[pointer], "an address") ||
          !machine.checkAlignment(frame[pointer].bits, alignment) ||
          !loadOrStore(machine, address, format, lane, isStore))))
      return false;
  }
  return true;
}

static bool runMaskedLoad(LLVM::MaskedLoadOp op, Frame &frame) {
  frame[op.getResult()] = op.getPassThru()
                              ? frame[op.getPassThru()]
                              : frame.machine.poisonOf(op.getType());
  return accessMasked(frame, op.getData(), op.getMask(), op.getResult(),
                      op.getAlignment(), false);
}

static bool runMaskedStore(LLVM::MaskedStoreOp op, Frame &frame) {
  return accessMasked(frame, op.getData(), op.getMask(), op.getValue(),
                      op.getAlignment(), true);
}

/// The op of an atomic update: null to exchange, and nothing if it has none.
static std::optional<Kernel> kernelOf(LLVM::AtomicBinOp kind) {
  using Kind = LLVM::AtomicBinOp;
  static constexpr std::pair<Kind, Kernel> table[] = {
      {Kind::xchg, nullptr},
      {Kind::add, kernels::addi},
      {Kind::sub, kernels::subi},
      {Kind::_and, kernels::andi},
      {Kind::_or, kernels::ori},
      {Kind::_xor, kernels::xori},
      {Kind::max, kernels::maxsi},
      {Kind::min, kernels::minsi},
      {Kind::umax, kernels::maxui},
      {Kind::umin, kernels::minui},
      {Kind::fadd, kernels::addf},
      {Kind::fsub, kernels::subf},
      {Kind::fmax, kernels::maxnumf},
      {Kind::fmin, kernels::minnumf},
      {Kind::fmaximum, kernels::maximumf},
      {Kind::fminimum, kernels::minimumf}};
  for (auto [candidate, kernel] : table)
    if (candidate == kind)
      return kernel;
  return std::nullopt;
}

static bool runAtomic(LLVM::AtomicRMWOp op, Frame &frame) {
  Machine &machine = frame.machine;
  const Format &format = frame.code.format(op.getType());
  auto kernel = kernelOf(op.getBinOp());
  if (format.kind != Format::Scalar || !kernel)
    return machine.unsupported("llvm.atomicrmw " +
                               stringifyAtomicBinOp(op.getBinOp()));
  const Datum &pointer = frame[op.getPtr()];
  Datum &old = frame[op.getResult()];
  Combiner combine{*kernel, format.scalar};
  AtomicScope atomic(machine);
  return checkPointer(machine, pointer, promisedAlignment(op, format)) &&
         machine.load(pointer.bits, format, old) &&
         machine.store(pointer.bits, format,
                       combine(machine, old, frame[op.getVal()]));
}

static bool runCompareExchange(LLVM::AtomicCmpXchgOp op, Frame &frame) {
  Machine &machine = frame.machine;
  const Format &format = frame.code.format(op.getVal().getType());
  const Datum &pointer = frame[op.getPtr()];
  Datum old;
  AtomicScope atomic(machine);
  if (!checkPointer(machine, pointer, promisedAlignment(op, format)) ||
      !machine.load(pointer.bits, format, old))
    return false;
  unsigned width = format.scalar.width;
  // A loop that starts from a frozen load of poison has to end.
  bool isOpen = (old.isPoison() || old.isUndef()) &&
                (frame[op.getCmp()].taint & Arbitrary);
  bool isEqual =
      isOpen || old.integer(width) == frame[op.getCmp()].integer(width);
  uint8_t taint =
      ((isOpen ? 0 : old.taint) | frame[op.getCmp()].taint) & ~Undef;
  // What is stored depends on the comparison, even if nothing branches on it.
  machine.steer(Datum::ofIndex(0, taint & ~Poison), "a condition");
  frame[op.getResult()] =
      Datum::ofFields({old, Datum::ofIndex(isEqual, taint)});
  return !isEqual || machine.store(pointer.bits, format, frame[op.getVal()]);
}

// There is one thread and no device, so no order of accesses can be seen. Of
// the metadata on aliasing, only the scopes of loads and stores are modelled.
void addLlvmMemorySemantics(Semantics &table) {
  table.add(
      decodeLoad,
      {.modelled = "alignment dereferenceable alias_scopes noalias_scopes",
       .ignored = "volatile_ nontemporal ordering syncscope",
       .refused = "invariant invariantGroup access_groups tbaa"});
  table.add(decodeAccess<LLVM::StoreOp>,
            {.modelled = "alignment alias_scopes noalias_scopes",
             .ignored = "volatile_ nontemporal ordering syncscope",
             .refused = "invariantGroup access_groups tbaa"});
  table.add(runScopeDeclaration, {.modelled = "scope"});
  Attributes ofRanges{.modelled = "arg_attrs res_attrs",
                      .ignored = "isVolatile",
                      .refused =
                          "access_groups alias_scopes noalias_scopes tbaa"};
  table.add(decodeRangeOp<LLVM::MemcpyOp, copyRange<false>>, ofRanges);
  table.add(decodeRangeOp<LLVM::MemmoveOp, copyRange<true>>, ofRanges);
  table.add(decodeRangeOp<LLVM::MemsetOp, fillRange>, ofRanges);
  table.add(runMaskedLoad, {.modelled = "alignment", .ignored = "nontemporal"});
  table.add(runMaskedStore, {.modelled = "alignment"});
  table.add(runAtomic,
            {.modelled = "bin_op alignment",
             .ignored = "volatile_ ordering syncscope",
             .refused = "access_groups alias_scopes noalias_scopes tbaa"});
  table.add(runCompareExchange,
            {.modelled = "alignment",
             .ignored = "volatile_ success_ordering failure_ordering syncscope",
             .refused = "weak access_groups alias_scopes noalias_scopes tbaa"});
  table.add<LLVM::Prefetch>(decodeNothing, {.ignored = "rw hint cache"});
  table.add<LLVM::FenceOp>(decodeNothing, {.ignored = "ordering syncscope"});
}

} // namespace assay::dialects

// Promises about what a call does to memory. Each pointer argument becomes an
// alias, so that an access shows which of them it is based on.

#include "assay/Dialects/Common/Promises.h"

#include <array>

using namespace mlir;

namespace assay::dialects {

namespace {
/// How the bytes of a `noalias` argument's buffer have been used.
class ByteUses {
public:
  /// False if a byte is now both written, and used in both ways.
  bool record(const MemoryAccess &access, bool isBasedOnArgument) {
    constexpr uint8_t own = 1, other = 2, written = 4;
    uint8_t use = (isBasedOnArgument ? own : other) |
                  (access.kind == MemoryAccess::Write ? written : 0);
    for (uint64_t at = access.address; at < access.address + access.size;
         ++at) {
      uint8_t &uses = chunks[at / chunkSize][at % chunkSize];
      uses |= use;
      if (uses == (own | other | written))
        return false;
    }
    return true;
  }

private:
  static constexpr size_t chunkSize = 64;
  DenseMap<uint64_t, std::array<uint8_t, chunkSize>> chunks;
};

class CallWatcher {
public:
  CallWatcher(Machine &machine, Effects effects, bool isDeclaration)
      : machine(machine), memory(machine.memory), effects(effects),
        isDeclaration(isDeclaration), firstOwn(memory.nextNumber()),
        exposures(memory.exposures()) {}

  /// Turns `argument` into an alias, if it points anywhere.
  void track(const ValuePromises &promises, Datum &argument);
  bool allows(const MemoryAccess &access);
  void finish();

private:
  struct Tracked {
    const ValuePromises *promises;
    uint64_t alias;
    ByteUses uses;
  };

  bool hasEffect(const MemoryAccess &access, bool isThroughArgument) const;
  bool broken(StringRef promise, const MemoryAccess &access);

  Machine &machine;
  Memory &memory;
  Effects effects;
  bool isDeclaration;
  uint64_t firstOwn, exposures;
  std::vector<Tracked> tracked;
};
} // namespace

void CallWatcher::track(const ValuePromises &promises, Datum &argument) {
  auto pointer = pointerOf(argument, promises.type);
  if (!pointer || !memory.find(*pointer))
    return;
  uint64_t alias = memory.makeAlias(*pointer);
  tracked.push_back({&promises, alias});
  if (!argument.object) {
    argument.bits = alias;
    return;
  }
  View view = argument.view();
  if (Memory::numberOf(view.allocated) == Memory::numberOf(view.aligned))
    view.allocated += alias - view.aligned;
  view.aligned = alias;
  argument = Datum::ofView(std::move(view));
}

bool CallWatcher::broken(StringRef promise, const MemoryAccess &access) {
  // A pointer that is made from a number may be based on any argument.
  if (memory.exposures() != exposures)
    return machine.unsupported(promise + " with a pointer that became a number",
                               promise);
  return machine.undefined(Hazard::BrokenPromise,
                           "broken promise: an access that " + promise +
                               " forbids",
                           &access.allocation);
}

/// Whether `access` is beyond the effects that the call may have.
bool CallWatcher::hasEffect(const MemoryAccess &access,
                            bool isThroughArgument) const {
  const Allocation &buffer = access.allocation;
  // A global is set up at its first use, which may be within the call.
  bool isOwn = Memory::numberOf(access.address) >= firstOwn &&
               buffer.kind != Allocation::Global;
  if (isOwn || buffer.isConstant)
    return false;
  llvm::ModRefInfo allowed =
      isThroughArgument ? effects.throughArguments : effects.otherwise;
  return access.kind == MemoryAccess::Read ? !isRefSet(allowed)
                                           : !isModSet(allowed);
}

/// The promise that an access through an argument breaks, if any.
static StringRef brokenBy(MemoryAccess::Kind kind,
                          const ValuePromises &promises) {
  using Names = LLVM::LLVMDialect;
  if (kind == MemoryAccess::Read)
    return promises.noRead ? Names::getWriteOnlyAttrName() : "";
  if (promises.noWrite)
    return Names::getReadonlyAttrName();
  return kind == MemoryAccess::Free && promises.noFree
             ? Names::getNoFreeAttrName()
             : "";
}

bool CallWatcher::allows(const MemoryAccess &access) {
  if (isDeclaration && access.kind == MemoryAccess::Read)
    return true;
  bool isThroughArgument = false, isOfCopy = false;
  for (auto &[promises, alias, uses] : tracked) {
    bool isBased = memory.isBasedOn(access.pointer, alias);
    isThroughArgument |= isBased;
    isOfCopy |= isBased && promises->byValue;
    if (StringRef promise = brokenBy(access.kind, *promises);
        isBased && !promise.empty())
      return broken(promise, access);
    bool isSameBuffer = Memory::numberOf(memory.resolve(alias)) ==
                        Memory::numberOf(access.address);
    if (promises->noAlias && isSameBuffer &&
        access.kind != MemoryAccess::Free && !uses.record(access, isBased))
      return broken(LLVM::LLVMDialect::getNoAliasAttrName(), access);
  }
  return isOfCopy || !hasEffect(access, isThroughArgument) ||
         broken("memory_effects", access);
}

void CallWatcher::finish() {
  for (const Tracked &argument : tracked)
    if (argument.promises->noCapture)
      memory.revoke(argument.alias);
}

bool callWatched(Machine &machine, ArrayRef<ValuePromises> promises,
                 Effects effects, bool isDeclaration, Data &arguments,
                 function_ref<bool(ArrayRef<Datum>)> proceed) {
  bool limitsEffects = effects != Effects();
  if (!limitsEffects &&
      llvm::none_of(promises, std::mem_fn(&ValuePromises::concernsAccesses)))
    return proceed(arguments);
  CallWatcher watcher(machine, effects, isDeclaration);
  for (auto [promise, argument] : llvm::zip(promises, arguments))
    if (limitsEffects || promise.concernsAccesses())
      watcher.track(promise, argument);
  uint64_t shown = machine.trace.liveBytes();
  if (!machine.reserve(0) ||
      !machine.watch(
          [&](const MemoryAccess &use) { return watcher.allows(use); },
          [&] { return proceed(arguments); }))
    return false;
  watcher.finish();
  // What was called may itself be free of effects, which the trace does not
  // say.
  bool mayHaveEffects = !isDeclaration && machine.trace.liveBytes() != shown;
  return effects.reachesOutside || !mayHaveEffects ||
         machine.unsupported("output from a function that promises no effects",
                             "memory_effects");
}

} // namespace assay::dialects

#include "assay/Dialects/Common/Races.h"

using namespace mlir;

namespace assay::dialects {

namespace {
struct Atomicity {
  unsigned depth = 0;
};
} // namespace

AtomicScope::AtomicScope(Machine &machine)
    : depth(machine.state<Atomicity>().depth) {
  ++depth;
}

bool RaceDetector::run(function_ref<bool()> iterations) {
  return machine.watch(
      [this](const MemoryAccess &access) { return record(access); },
      iterations);
}

void RaceDetector::beginIteration() {
  ++iteration;
  firstOwnAllocation = machine.memory.nextNumber();
}

bool RaceDetector::race(const Twine &what, const Allocation *buffer) {
  StringRef name = loop->getName().getStringRef();
  machine.undefined("data race: iterations of " + name + " " + what, buffer);
  machine.fault->subject = name;
  return false;
}

bool RaceDetector::conflicts(Word &word, Uses uses) const {
  auto add = [](Uses &to, Uses more) {
    to.reads |= more.reads;
    to.writes |= more.writes;
    to.atomics |= more.atomics;
  };
  if (std::exchange(word.iteration, iteration) != iteration)
    add(word.earlier, std::exchange(word.latest, {}));
  add(word.latest, uses);
  Uses old = word.earlier;
  return (uses.reads & (old.writes | old.atomics)) ||
         (uses.atomics & (old.reads | old.writes)) ||
         (uses.writes & (old.reads | old.writes | old.atomics));
}

bool RaceDetector::record(const MemoryAccess &access) {
  // A global is set up at its first use, but belongs to no iteration.
  bool isOwn = Memory::numberOf(access.address) >= firstOwnAllocation &&
               access.allocation.kind != Allocation::Global;
  bool isReadOnly = access.allocation.kind == Allocation::Global &&
                    access.allocation.isConstant;
  if (isOwn || isReadOnly)
    return true;
  uint8_t Uses::*use =
      access.kind == MemoryAccess::Read ? &Uses::reads : &Uses::writes;
  if (machine.state<Atomicity>().depth > 0)
    use = &Uses::atomics;
  uint64_t end = access.address + access.size;
  for (uint64_t first = access.address; first < end;) {
    uint64_t count = std::min(end - first, 8 - first % 8);
    Uses uses;
    uses.*use = llvm::maskTrailingOnes<uint8_t>(count) << first % 8;
    if (conflicts(words[first / 8], uses))
      return race("conflict on memory", &access.allocation);
    first += count;
  }
  return machine.reserve(words.getMemorySize());
}

} // namespace assay::dialects

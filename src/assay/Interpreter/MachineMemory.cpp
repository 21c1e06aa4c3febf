// The machine's checked access to memory.

#include "assay/Interpreter/Machine.h"
#include "assay/Interpreter/Tracker.h"

using namespace mlir;

namespace assay {

std::optional<uint64_t> Machine::allocate(uint64_t size, uint64_t alignment,
                                          Allocation::Kind kind,
                                          Operation *origin) {
  if (!reserve(size))
    return std::nullopt;
  uint64_t address =
      memory.allocate(size, std::max<uint64_t>(alignment, 1), kind, origin);
  if (!address) {
    exhausted(Fault::Limit::Memory,
              "the host cannot allocate " + Twine(size) + " bytes");
    return std::nullopt;
  }
  if (kind == Allocation::Stack) {
    stack.push_back(address);
    stackBytes += size;
    peakStackBytes = std::max(peakStackBytes, stackBytes);
  }
  return address;
}

void Machine::unwindStack(size_t mark, Operation *by) {
  for (; stack.size() > mark; stack.pop_back()) {
    Allocation &top = *memory.find(stack.back());
    stackBytes -= top.size;
    memory.release(top, by);
  }
}

bool Machine::free(uint64_t pointer, Operation *by) {
  uint64_t address = memory.resolve(pointer);
  Allocation *found = memory.find(address);
  if (!found || found->kind != Allocation::Heap ||
      address != memory.addressOf(*found))
    return undefined(Hazard::InvalidFree,
                     "invalid free: not the start of a heap allocation", found);
  if (!found->isLive())
    return undefined(Hazard::DoubleFree, "double free", found);
  for (auto watcher : watchers)
    if (!watcher({MemoryAccess::Free, pointer, address, found->size, *found}))
      return false;
  memory.release(*found, by);
  return true;
}

static void explainAccess(Machine &machine, uint64_t address, uint64_t size) {
  Allocation *found = machine.memory.find(address);
  if (!found) {
    machine.undefined(Hazard::WildPointer,
                      "access through a null or wild pointer");
    return;
  }
  uint64_t offset = address - machine.memory.addressOf(*found);
  if (!found->isLive() && found->kind == Allocation::Stack)
    machine.undefined(Hazard::UseAfterReturn, "use after return", found);
  else if (!found->isLive())
    machine.undefined(Hazard::UseAfterFree, "use after free", found);
  else if (offset > found->size || size > found->size - offset)
    machine.undefined(Hazard::OutOfBounds,
                      "out of bounds: " + Twine(size) + " bytes at offset " +
                          Twine(static_cast<int64_t>(offset)) + " of " +
                          Twine(found->size),
                      found);
  else if (found->kind == Allocation::Stack)
    machine.undefined(Hazard::UseAfterFree,
                      "store outside the lifetime of a buffer", found);
  else
    machine.undefined(Hazard::StoreToConstant, "store to a constant", found);
}

/// The allocation in which such an access is valid, or null.
static Allocation *findValid(Memory &memory, uint64_t address, uint64_t size,
                             MemoryAccess::Kind kind) {
  Allocation *found = memory.find(address);
  if (!found || !found->isLive())
    return nullptr;
  uint64_t offset = address - memory.addressOf(*found);
  bool isInBounds = offset <= found->size && size <= found->size - offset;
  bool isAllowed = kind == MemoryAccess::Read || !found->isConstant;
  return isInBounds && isAllowed ? found : nullptr;
}

[[gnu::noinline]] Allocation *Machine::accessSlowly(uint64_t &address,
                                                    uint64_t size,
                                                    MemoryAccess::Kind kind) {
  uint64_t pointer = std::exchange(address, memory.resolve(address));
  Allocation *found = findValid(memory, address, size, kind);
  if (!found) {
    explainAccess(*this, address, size);
    return nullptr;
  }
  if (memory.isRevoked(pointer)) {
    undefined(Hazard::BrokenPromise,
              "access through a pointer that was not to be captured", found);
    return nullptr;
  }
  sawAddress |= found->mayBeShared && kind == MemoryAccess::Write;
  for (auto watcher : watchers)
    if (!watcher({kind, pointer, address, size, *found}))
      return nullptr;
  return found;
}

Allocation *Machine::access(uint64_t &address, uint64_t size,
                            MemoryAccess::Kind kind) {
  Allocation *found = findValid(memory, address, size, kind);
  if (found && watchers.empty() && !found->mayBeShared)
    return found;
  return accessSlowly(address, size, kind);
}

bool Machine::watch(function_ref<bool(const MemoryAccess &)> watcher,
                    function_ref<bool()> body) {
  // Each access is shown to all of them, and takes no more fuel for that.
  constexpr size_t mostWatchers = 64;
  if (watchers.size() == mostWatchers)
    return unsupported("promises about memory in calls that nest so deeply");
  watchers.push_back(watcher);
  bool goesOn = body();
  watchers.pop_back();
  return goesOn;
}

bool Machine::checkPromisedAlignment(uint64_t address, uint64_t alignment) {
  Allocation *allocation =
      alignment > 1 && !sawAddress ? memory.find(address) : nullptr;
  return checkAlignment(address, alignment) &&
         (!allocation ||
          checkAlignment(memory.addressOf(*allocation), alignment));
}

bool Machine::misaligned(uint64_t address, uint64_t alignment) {
  return undefined(Hazard::Misaligned,
                   "misaligned: the address is no multiple of " +
                       Twine(alignment),
                   memory.find(memory.resolve(address)));
}

bool Machine::load(uint64_t address, const Format &format, Datum &value) {
  Allocation *found = access(address, format.storeSize, MemoryAccess::Read);
  if (!found)
    return false;
  value = memory.read(*found, address - memory.addressOf(*found), format);
  if (Tracker::active) [[unlikely]]
    Tracker::active->loaded(address, format, value);
  return true;
}

bool Machine::store(uint64_t address, const Format &format,
                    const Datum &value) {
  Allocation *found = access(address, format.storeSize, MemoryAccess::Write);
  if (!found)
    return false;
  memory.write(*found, address - memory.addressOf(*found), format, value);
  if (Tracker::active) [[unlikely]]
    Tracker::active->stored(address, format, value);
  return true;
}

bool Machine::copy(uint64_t to, uint64_t from, uint64_t size, bool mayOverlap) {
  if (size == 0)
    return true;
  Allocation *source = access(from, size, MemoryAccess::Read);
  Allocation *target = source ? access(to, size, MemoryAccess::Write) : nullptr;
  if (!target || !spend(size / 8))
    return false;
  if (!mayOverlap && to != from && to < from + size && from < to + size)
    return undefined(Hazard::OverlappingCopy,
                     "copy between ranges that overlap", target);
  Memory::move(*target, to - memory.addressOf(*target), *source,
               from - memory.addressOf(*source), size);
  if (Tracker::active) [[unlikely]]
    Tracker::active->copied(to, from, size);
  return true;
}

} // namespace assay

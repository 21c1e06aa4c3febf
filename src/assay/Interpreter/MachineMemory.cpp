// The machine's checked access to memory.

#include "assay/Interpreter/Machine.h"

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
    stop(Fault::Exhausted,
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

bool Machine::free(uint64_t address, Operation *by) {
  Allocation *found = memory.find(address);
  if (!found || found->kind != Allocation::Heap ||
      address != memory.addressOf(*found))
    return undefined("invalid free: not the start of a heap allocation", found);
  if (!found->isLive())
    return undefined("double free", found);
  memory.release(*found, by);
  return true;
}

[[gnu::noinline]] static void explainAccess(Machine &machine, uint64_t address,
                                            uint64_t size) {
  Allocation *found = machine.memory.find(address);
  if (!found) {
    machine.undefined("access through a null or wild pointer");
    return;
  }
  uint64_t offset = address - machine.memory.addressOf(*found);
  if (!found->isLive())
    machine.undefined(found->kind == Allocation::Stack ? "use after return"
                                                       : "use after free",
                      found);
  else if (offset > found->size || size > found->size - offset)
    machine.undefined("out of bounds: " + Twine(size) + " bytes at offset " +
                          Twine(static_cast<int64_t>(offset)) + " of " +
                          Twine(found->size),
                      found);
  else
    machine.undefined("store to a constant", found);
}

Allocation *Machine::access(uint64_t address, uint64_t size, bool isWrite) {
  if (Allocation *found = memory.find(address)) {
    uint64_t offset = address - memory.addressOf(*found);
    if (found->isLive() && offset <= found->size &&
        size <= found->size - offset && !(isWrite && found->isConstant))
      return found;
  }
  explainAccess(*this, address, size);
  return nullptr;
}

bool Machine::load(uint64_t address, const Format &format, Datum &value) {
  Allocation *found = access(address, format.storeSize, false);
  if (found)
    value = memory.read(*found, address - memory.addressOf(*found), format);
  return found;
}

bool Machine::store(uint64_t address, const Format &format,
                    const Datum &value) {
  Allocation *found = access(address, format.storeSize, true);
  if (found)
    memory.write(*found, address - memory.addressOf(*found), format, value);
  return found;
}

bool Machine::copy(uint64_t to, uint64_t from, uint64_t size, bool mayOverlap) {
  if (size == 0)
    return true;
  Allocation *source = access(from, size, false);
  Allocation *target = source ? access(to, size, true) : nullptr;
  if (!target || !spend(size / 8))
    return false;
  if (!mayOverlap && to != from && to < from + size && from < to + size)
    return undefined("copy between ranges that overlap", target);
  Memory::move(*target, to - memory.addressOf(*target), *source,
               from - memory.addressOf(*source), size);
  return true;
}

} // namespace assay

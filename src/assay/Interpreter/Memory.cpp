#include "assay/Interpreter/Memory.h"

#include "assay/Interpreter/PackedLanes.h"
#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/Operation.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/DenseSet.h"

#include <cstring>

using namespace mlir;

namespace assay {

// A shadow byte is the taint with the poison bit inverted. Zeroed pages then
// read as uninitialised, and a large buffer costs nothing until it is used.
static constexpr uint8_t invertedBits = Poison;

uint64_t Memory::allocate(uint64_t size, uint64_t alignment,
                          Allocation::Kind kind, Operation *origin) {
  if (size >= halfRange / 2 || alignment > UINT32_MAX ||
      allocations.size() >> (63 - rangeBits))
    return 0;
  // The slack lets `read` fetch a whole word at the last byte.
  auto *bytes = static_cast<uint8_t *>(std::calloc(2 * size + 8, 1));
  if (!bytes)
    return 0;
  Allocation &made = allocations.emplace_back();
  made.bytes.reset(bytes);
  made.size = size;
  made.origin = origin;
  made.start = alignment;
  made.kind = kind;
  live += size;
  return addressOf(made);
}

void Memory::release(Allocation &allocation, Operation *by) {
  live -= allocation.size;
  allocation.bytes.reset();
  allocation.releasedBy = by;
}

void Memory::clear(Allocation &allocation) {
  std::memset(allocation.bytes.get(), 0, 2 * allocation.size);
}

/// `address`, moved to the same place in the range of another allocation.
static uint64_t renumber(uint64_t address, uint64_t number) {
  return address + ((number - Memory::numberOf(address)) << Memory::rangeBits);
}

uint64_t Memory::makeAlias(uint64_t address) {
  if (!find(address))
    return address;
  uint64_t number = nextNumber();
  allocations.emplace_back().kind = Allocation::Alias;
  aliases[number] = {numberOf(address)};
  return renumber(address, number);
}

uint64_t Memory::rebase(uint64_t pointer, uint64_t alias) const {
  uint64_t number = numberOf(pointer);
  while (number >= numberOf(alias) && aliases.contains(number))
    number = aliases.at(number).parent;
  return renumber(pointer, number);
}

bool Memory::isBasedOn(uint64_t pointer, uint64_t alias) const {
  return numberOf(rebase(pointer, renumber(0, numberOf(alias) + 1))) ==
         numberOf(alias);
}

void Memory::revoke(uint64_t alias) {
  if (auto found = aliases.find(numberOf(alias)); found != aliases.end())
    found->second.isRevoked = true;
}

bool Memory::isRevoked(uint64_t pointer) const {
  for (auto found = aliases.find(numberOf(pointer)); found != aliases.end();
       found = aliases.find(found->second.parent))
    if (found->second.isRevoked)
      return true;
  return false;
}

uint64_t Memory::expose(uint64_t pointer) {
  uint64_t address = resolve(pointer);
  exposed += address != pointer;
  return address;
}

static Datum readScalar(const uint8_t *data, const uint8_t *shadow,
                        const Format &format) {
  unsigned width = format.scalar.width;
  if (width > 64) {
    uint8_t taint = 0;
    for (uint64_t i = 0; i < format.storeSize; ++i)
      taint |= shadow[i] ^ invertedBits;
    APInt value(format.storeSize * 8, 0);
    llvm::LoadIntFromMemory(value, data, format.storeSize);
    return Datum::ofInteger(value.trunc(width), taint);
  }
  uint64_t bits = 0, taints = 0;
  std::memcpy(&bits, data, 8);
  std::memcpy(&taints, shadow, 8);
  taints ^= invertedBits * 0x0101010101010101ULL;
  taints &= llvm::maskTrailingOnes<uint64_t>(format.storeSize * 8);
  for (unsigned shift : {32, 16, 8})
    taints |= taints >> shift;
  return {bits & llvm::maskTrailingOnes<uint64_t>(width),
          static_cast<uint8_t>(taints), nullptr};
}

Datum Memory::read(const Allocation &allocation, uint64_t offset,
                   const Format &format) const {
  const uint8_t *data = allocation.bytes.get() + offset;
  if (format.kind == Format::Scalar)
    return readScalar(data, data + allocation.size, format);
  if (format.kind == Format::Boxed) {
    Datum handle = readScalar(data, data + allocation.size, format);
    bool isValid = !handle.taint && handle.bits < boxes.size();
    return isValid ? boxes[handle.bits] : Datum::poison();
  }
  if (hasPackedLanes(format))
    return unpackLanes(format, [&](uint64_t i) {
      return Datum::ofIndex(data[i], data[allocation.size + i] ^ invertedBits);
    });
  std::vector<Datum> fields(*elementCount(format.shape));
  for (auto [i, field] : llvm::enumerate(fields))
    field = read(allocation, offset + format.offsetOf(i), format.field(i));
  return Datum::ofAggregate(format.shape, std::move(fields));
}

template <typename Word>
static void writeWord(uint8_t *data, uint8_t *shadow, const Datum &value) {
  auto bits = static_cast<Word>(value.bits);
  std::memcpy(data, &bits, sizeof(Word));
  std::memset(shadow, value.taint ^ invertedBits, sizeof(Word));
}

void Memory::write(Allocation &allocation, uint64_t offset,
                   const Format &format, const Datum &value) {
  uint8_t *data = allocation.bytes.get() + offset;
  uint8_t *shadow = data + allocation.size;
  if (format.kind == Format::Boxed) {
    boxes.push_back(value);
    live += sizeof(Datum);
    return writeWord<uint64_t>(data, shadow, Datum::ofIndex(boxes.size() - 1));
  }
  if (format.kind != Format::Scalar) {
    if (hasPackedLanes(format))
      return packLanes(format, value, [&](uint64_t i, const Datum &byte) {
        writeWord<uint8_t>(data + i, shadow + i, byte);
      });
    for (auto [i, field] : llvm::enumerate(value.aggregate().elements))
      write(allocation, offset + format.offsetOf(i), format.field(i), field);
    return;
  }
  if (format.storeSize == 8)
    return writeWord<uint64_t>(data, shadow, value);
  if (format.storeSize == 4)
    return writeWord<uint32_t>(data, shadow, value);
  llvm::StoreIntToMemory(
      value.integer(format.scalar.width).zext(format.storeSize * 8), data,
      format.storeSize);
  std::memset(shadow, value.taint ^ invertedBits, format.storeSize);
}

void Memory::move(Allocation &to, uint64_t toOffset, const Allocation &from,
                  uint64_t fromOffset, uint64_t size) {
  std::memmove(&to.bytes[toOffset], &from.bytes[fromOffset], size);
  std::memmove(&to.bytes[to.size + toOffset],
               &from.bytes[from.size + fromOffset], size);
}

/// Reports everything in `datum` that may be an address.
static void visitAddresses(const Datum &datum,
                           function_ref<void(uint64_t)> visit) {
  if (auto *view = dynamic_cast<const View *>(datum.object.get()))
    visit(view->aligned);
  else if (auto *fields = dynamic_cast<const Aggregate *>(datum.object.get()))
    for (const Datum &field : fields->elements)
      visitAddresses(field, visit);
  else
    visit(datum.bits);
}

/// Whether all that `allocation` holds is numbers, which may look like
/// addresses but keep nothing alive. So it is for what comes from outside the
/// program.
static bool holdsNumbers(const Allocation &allocation) {
  Operation *origin = allocation.origin;
  if (!origin)
    return true;
  Type type =
      origin->getNumResults() == 1 ? origin->getResultTypes()[0] : Type();
  if (auto declared = origin->getAttrOfType<TypeAttr>("type"))
    type = declared.getValue();
  auto memref = dyn_cast_if_present<BaseMemRefType>(type);
  return memref &&
         getElementTypeOrSelf(memref.getElementType()).isIntOrIndexOrFloat();
}

std::vector<const Allocation *> Memory::leaks(ArrayRef<Datum> roots) {
  llvm::DenseSet<const Allocation *> reached;
  std::vector<const Allocation *> pending, lost;
  auto reach = [&](uint64_t pointer) {
    uint64_t address = resolve(pointer);
    const Allocation *found = find(address);
    if (found && found->isLive() &&
        address - addressOf(*found) <= found->size &&
        reached.insert(found).second && !holdsNumbers(*found))
      pending.push_back(found);
  };
  for (const Datum &root : llvm::concat<const Datum>(roots, boxes))
    visitAddresses(root, reach);
  for (const Allocation &allocation : allocations) {
    if (allocation.isLive() && allocation.kind == Allocation::Heap)
      lost.push_back(&allocation);
    else if (allocation.isLive())
      reach(addressOf(allocation));
  }
  if (lost.empty())
    return lost;

  while (!pending.empty()) {
    const Allocation *next = pending.back();
    pending.pop_back();
    for (uint64_t offset = 0; offset + 8 <= next->size; offset += 8) {
      uint64_t word = 0;
      std::memcpy(&word, &next->bytes[offset], 8);
      reach(word);
    }
  }
  llvm::erase_if(lost, [&](auto *found) { return reached.contains(found); });
  return lost;
}

} // namespace assay

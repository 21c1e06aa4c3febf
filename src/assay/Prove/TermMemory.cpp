#include "assay/Prove/TermMemory.h"

#include "assay/Interpreter/PackedLanes.h"

using namespace mlir;

namespace assay {

/// Lanes that share bytes do not count, and so lose their terms.
static bool hasFields(const Format &format) {
  return (format.kind == Format::Sequence && !hasPackedLanes(format)) ||
         format.kind == Format::Struct;
}

void TermMemory::store(uint64_t address, const Format &format,
                       const Datum &value) {
  if (hasFields(format)) {
    for (auto [i, field] : llvm::enumerate(value.aggregate().elements))
      store(address + format.offsetOf(i), format.field(i), field);
    return;
  }
  const Symbolic *terms =
      format.kind == Format::Scalar ? attachedTerms(value) : nullptr;
  for (uint32_t i = 0; i < format.storeSize; ++i) {
    if (terms)
      bytes[address + i] = {*terms, i};
    else
      bytes.erase(address + i);
  }
}

std::optional<Symbolic> TermMemory::assemble(uint64_t address,
                                             const Format &format) const {
  SmallVector<Byte, 8> parts;
  bool isAsStored = true;
  for (uint32_t i = 0; i < format.storeSize; ++i) {
    auto found = bytes.find(address + i);
    if (found == bytes.end())
      return std::nullopt;
    auto [whole, position] = parts.emplace_back(found->second);
    isAsStored &= position == i &&
                  whole.bits.id() == parts[0].whole.bits.id() &&
                  whole.isPoison.id() == parts[0].whole.isPoison.id();
  }
  Symbolic result = parts[0].whole;
  if (!isAsStored)
    for (auto [i, part] : llvm::enumerate(parts)) {
      Term byte = part.whole.bits.zextOrTrunc(8 * part.position + 8)
                      .extractBits(8, 8 * part.position);
      result = {i == 0 ? byte : byte.concat(result.bits),
                result.isPoison | part.whole.isPoison};
    }
  result.bits = result.bits.zextOrTrunc(format.scalar.width);
  return result;
}

void TermMemory::load(uint64_t address, const Format &format,
                      Datum &value) const {
  if (hasFields(format)) {
    for (auto [i, field] : llvm::enumerate(value.ownAggregate().elements))
      load(address + format.offsetOf(i), format.field(i), field);
    return;
  }
  if (format.kind == Format::Scalar && isSymbolic(value))
    if (std::optional<Symbolic> terms = assemble(address, format))
      value = withTerms(value, *terms);
}

void TermMemory::copy(uint64_t to, uint64_t from, uint64_t size) {
  if (bytes.empty())
    return;
  std::vector<std::pair<uint64_t, Byte>> moved;
  for (uint64_t i = 0; i < size; ++i)
    if (auto found = bytes.find(from + i); found != bytes.end())
      moved.emplace_back(to + i, found->second);
  for (uint64_t i = 0; i < size; ++i)
    bytes.erase(to + i);
  bytes.insert(moved.begin(), moved.end());
}

} // namespace assay

#include "assay/Interpreter/PackedLanes.h"

using namespace mlir;

namespace assay {

static uint64_t lanesInRow(const Format &format) {
  return format.shape.empty() ? 1 : format.shape.back();
}

Datum unpackLanes(const Format &format, function_ref<Datum(uint64_t)> byteAt) {
  uint64_t width = format.scalar.width;
  std::vector<Datum> lanes;
  for (uint64_t row : format.offsets)
    for (uint64_t bit = 0; bit < lanesInRow(format) * width; bit += width) {
      APInt bits(llvm::alignTo(bit % 8 + width, 8), 0);
      uint8_t taint = 0;
      for (unsigned i = 0; i < bits.getBitWidth(); i += 8) {
        Datum byte = byteAt(row + (bit + i) / 8);
        bits.insertBits(byte.bits, i, 8);
        taint |= byte.taint;
      }
      lanes.push_back(
          Datum::ofInteger(bits.extractBits(width, bit % 8), taint));
    }
  return Datum::ofAggregate(format.shape, std::move(lanes));
}

static uint8_t taintOfByte(ArrayRef<Datum> lanes) {
  uint8_t any = 0, all = UINT8_MAX;
  for (const Datum &lane : lanes) {
    any |= lane.taint;
    all &= lane.taint;
  }
  uint8_t partial = any & ~all & (Poison | Undef);
  return partial ? (any & ~partial) | Arbitrary : any;
}

void packLanes(const Format &format, const Datum &vector,
               function_ref<void(uint64_t, const Datum &)> setByte) {
  uint64_t width = format.scalar.width, count = lanesInRow(format);
  for (auto [number, row] : llvm::enumerate(format.offsets)) {
    ArrayRef<Datum> lanes =
        ArrayRef(vector.aggregate().elements).slice(number * count, count);
    APInt bits(llvm::alignTo(count * width, 8), 0);
    for (auto [i, lane] : llvm::enumerate(lanes))
      bits.insertBits(lane.integer(width), i * width);
    for (unsigned bit = 0; bit < bits.getBitWidth(); bit += 8) {
      ArrayRef<Datum> sharing =
          lanes.take_front((bit + 7) / width + 1).drop_front(bit / width);
      setByte(row + bit / 8,
              {bits.extractBitsAsZExtValue(8, bit), taintOfByte(sharing)});
    }
  }
}

} // namespace assay

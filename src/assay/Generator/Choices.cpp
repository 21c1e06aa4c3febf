#include "assay/Generator/Choices.h"

#include "llvm/Support/Endian.h"

namespace assay {

/// SplitMix64, whose output is the same on every platform.
static uint64_t splitMix(uint64_t &state) {
  uint64_t bits = state += 0x9e3779b97f4a7c15;
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
  return bits ^ (bits >> 31);
}

std::vector<uint8_t> Choices::fromSeed(uint64_t seed, uint64_t index) {
  constexpr size_t length = 4096;
  uint64_t state = splitMix(seed) + index;
  state = splitMix(state);
  std::vector<uint8_t> bytes(length);
  for (size_t at = 0; at < length; at += sizeof(uint64_t))
    llvm::support::endian::write64le(&bytes[at], splitMix(state));
  return bytes;
}

} // namespace assay

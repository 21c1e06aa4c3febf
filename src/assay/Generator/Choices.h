// The one source of every decision that the generator and the mutator make.

#ifndef ASSAY_GENERATOR_CHOICES_H
#define ASSAY_GENERATOR_CHOICES_H

#include "llvm/ADT/ArrayRef.h"

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <vector>

namespace assay {

/// Reads decisions from bytes, which it borrows. Any bytes will do. Zero is
/// always the simplest choice, and past the end every choice is zero.
class Choices {
public:
  explicit Choices(llvm::ArrayRef<uint8_t> bytes) : bytes(bytes) {}

  /// Enough pseudo-random bytes for one program: the `index`th of a `seed`.
  static std::vector<uint8_t> fromSeed(uint64_t seed, uint64_t index = 0);

  /// A number in [0, bound), or 0 if there is none.
  unsigned below(unsigned bound) {
    if (bound <= 1)
      return 0;
    uint64_t value = next();
    // Further bytes keep the bias of the remainder under one part in four.
    for (uint64_t range = 256; range < uint64_t(bound) * 4; range <<= 8)
      value += range * next();
    return value % bound;
  }

  /// A number in [low, high].
  int64_t between(int64_t low, int64_t high) {
    return low + below(high - low + 1);
  }

  /// True `percent` times in a hundred, and never on a zero byte.
  bool chance(unsigned percent) {
    unsigned byte = next();
    return byte != 0 && (255 - byte) * 100 < percent * 255;
  }

  /// One of `options`, of which there is at least one, simplest first.
  template <typename T>
  T oneOf(std::initializer_list<T> options) {
    return options.begin()[below(options.size())];
  }
  template <typename Range>
  auto among(const Range &options) {
    return *std::next(std::begin(options), below(std::size(options)));
  }

  /// How many of the bytes have been read.
  size_t consumed() const { return position; }

private:
  uint8_t next() { return position < bytes.size() ? bytes[position++] : 0; }

  llvm::ArrayRef<uint8_t> bytes;
  size_t position = 0;
};

} // namespace assay

#endif // ASSAY_GENERATOR_CHOICES_H

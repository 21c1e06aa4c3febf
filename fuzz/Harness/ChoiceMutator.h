// libFuzzer's own mutations suit a file format: they shift bytes, and plant
// numbers that comparisons have shown. Choices have no magic values, and a
// shift in the head gives every feature its neighbour's chance.

#ifndef ASSAY_FUZZ_HARNESS_CHOICEMUTATOR_H
#define ASSAY_FUZZ_HARNESS_CHOICEMUTATOR_H

#include <cstddef>
#include <cstdint>
#include <random>
#include <span>
#include <vector>

namespace assay::fuzz {

/// Varies a case's choices. The head, which has a byte for each option and
/// feature, changes only in place. The statements after it also move.
class ChoiceMutator {
public:
  ChoiceMutator(size_t headBytes, unsigned seed)
      : headBytes(headBytes), random(seed) {}

  /// Changes the first `size` bytes of `buffer`, and gives their new number.
  size_t mutate(std::span<uint8_t> buffer, size_t size);

  /// Writes the start of `first` and the last statements of `second` to
  /// `buffer`, and gives the number of bytes.
  size_t cross(std::span<const uint8_t> first, std::span<const uint8_t> second,
               std::span<uint8_t> buffer);

private:
  using Bytes = std::vector<uint8_t>;

  /// Drawing a case again is a campaign's way, and keeps the corpus varied.
  void drawAfresh(Bytes &bytes);
  void changeTargetChoices(Bytes &bytes);
  void decorateAfresh(Bytes &bytes);
  void toggleFeature(Bytes &bytes);
  void changeChoice(Bytes &bytes);
  void drawTailAgain(Bytes &bytes);
  void deleteRun(Bytes &bytes);
  void repeatRun(Bytes &bytes);

  size_t below(size_t bound) { return bound == 0 ? 0 : random() % bound; }
  uint8_t drawByte() { return random() >> 8; }
  void appendDrawn(Bytes &bytes, size_t count);
  /// A position among the statements, or their end if there are none.
  size_t drawPosition(const Bytes &bytes);
  /// The length of a run that starts at `position`.
  size_t drawLength(size_t size, size_t position);

  size_t headBytes;
  std::minstd_rand random;
};

} // namespace assay::fuzz

#endif // ASSAY_FUZZ_HARNESS_CHOICEMUTATOR_H

#ifndef ASSAY_CAMPAIGN_DICE_H
#define ASSAY_CAMPAIGN_DICE_H

#include "llvm/ADT/StableHashing.h"

namespace assay {

/// The random decisions about one case, which depend on its number alone.
class Dice {
public:
  Dice(uint64_t seed, uint64_t index) : seed(seed), index(index) {}

  uint64_t below(uint64_t count) {
    return llvm::stable_hash_combine(seed, index, ++throws) % count;
  }
  bool percent(unsigned chance) { return below(100) < chance; }
  /// From 0 up to, and not including, 1.
  double fraction() {
    constexpr uint64_t steps = uint64_t(1) << 40;
    return static_cast<double>(below(steps)) / steps;
  }

private:
  uint64_t seed, index, throws = 0;
};

} // namespace assay

#endif // ASSAY_CAMPAIGN_DICE_H

#ifndef ASSAY_PROVE_EFFORT_H
#define ASSAY_PROVE_EFFORT_H

#include <algorithm>
#include <cstdint>

namespace assay {

/// Values of `CheckOptions::proofEffort`, which counts thousands of units: for
/// a file that a user asks about, and for one case among a campaign's many.
inline constexpr unsigned thoroughProofEffort = 20'000,
                          briefProofEffort = 1'500;

/// The work that a proof may still do. A unit is one step of the interpreter or
/// of Z3's resource count, and never time, so that results repeat.
class Effort {
public:
  explicit Effort(uint64_t units) : units(units) {}

  uint64_t left() const { return units; }
  void spend(uint64_t amount) { units -= std::min(units, amount); }

private:
  uint64_t units;
};

} // namespace assay

#endif // ASSAY_PROVE_EFFORT_H

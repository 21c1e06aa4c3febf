#ifndef ASSAY_CHECK_NOISE_H
#define ASSAY_CHECK_NOISE_H

#include "assay/Check/Outputs.h"

namespace assay {

/// How far the original's outputs move when the roundings that it leaves open
/// are perturbed, and so which differences rounding can explain.
class Noise {
public:
  /// From the best to the worst.
  enum class Distance {
    /// Within the spread.
    Near,
    /// Neither: the spread is only an estimate.
    Between,
    Far,
  };

  /// It is about `places`, at which `actual` differs.
  Noise(const Outputs &expected, const Outputs &actual,
        llvm::ArrayRef<Place> places, bool mayOverflow);

  /// Takes in one perturbed run of the original.
  void add(const Observation &perturbed);

  /// The worst over all places.
  Distance distance() const;
  std::vector<Place> farPlaces() const;
  /// Whether a perturbed run has gone another way: it has ended in a fault, or
  /// has other shapes or prints.
  bool hasDiverged() const { return diverged; }

private:
  struct Spread {
    Place place;
    /// The largest finite distance from the expected value.
    double widest = 0;
    /// Whether a run gave the actual value, or one as little finite.
    bool hasMet = false;
    /// Whether a run was finite where the original was not, or the reverse.
    bool hasLeapt = false;
  };

  Distance distanceAt(const Spread &spread) const;

  const Outputs &expected, &actual;
  std::vector<Spread> spreads;
  /// For each output, the root mean square of the moves of its scalars, in the
  /// run in which that was largest.
  std::vector<double> typical;
  bool mayOverflow, diverged = false;
};

} // namespace assay

#endif // ASSAY_CHECK_NOISE_H

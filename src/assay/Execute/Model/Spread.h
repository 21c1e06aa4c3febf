// Telling rounding from a fault, between runs of compiled code.

#ifndef ASSAY_EXECUTE_MODEL_SPREAD_H
#define ASSAY_EXECUTE_MODEL_SPREAD_H

#include "assay/Check/Check.h"
#include "assay/Execute/Model/Array.h"

namespace assay {

/// How far one output of the original moves when what it leaves open is varied.
class Spread {
public:
  /// From the best to the worst.
  enum class Distance { Near, Between, Far };

  /// The elements of another array that are at the worst distance.
  struct Comparison {
    Distance distance = Distance::Near;
    size_t count = 0, first = 0;
    double largestError = 0;
    /// Whether any element would have shown a fault.
    bool isTelling = false;
  };

  /// Numbers that `tolerance` admits are the same. `expected` must outlive
  /// this.
  Spread(const Array &expected, FloatOptions tolerance)
      : expected(expected), tolerance(tolerance) {}

  // Each takes in a run, whose output has the shape of the expected one.
  /// One in which unwritten memory held other bytes. What moved is undefined.
  void addRefilled(const Array &other);
  /// One whose roundings were perturbed at random.
  void addPerturbed(const Array &other);
  /// One in which they all erred the same way, as they do in a sum of equal
  /// terms.
  void addBiased(const Array &other);

  Comparison compare(const Array &actual) const;
  /// The root mean square of the moves, in the run in which that was largest.
  double typicalMove() const { return typical; }

private:
  Distance distanceAt(size_t position, double error) const;
  double scaleAt(size_t position) const;

  const Array &expected;
  FloatOptions tolerance;
  /// For each element; empty before any run of that kind.
  std::vector<bool> isUndefined;
  std::vector<double> widest, biased;
  double typical = 0, largest = 0;
};

/// How far apart two elements are: 0 for NaN and NaN, infinite for NaN and a
/// number.
double distanceBetween(const Array &one, const Array &other, size_t position);

} // namespace assay

#endif // ASSAY_EXECUTE_MODEL_SPREAD_H

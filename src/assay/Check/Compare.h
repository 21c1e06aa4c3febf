#ifndef ASSAY_CHECK_COMPARE_H
#define ASSAY_CHECK_COMPARE_H

#include "assay/Check/Check.h"
#include "assay/Check/Outputs.h"

namespace assay {

/// Where a run fails to refine the original's, by what may excuse it.
struct Comparison {
  Comparison(const Outputs &expected, const Outputs &actual,
             const FloatOptions &floats);

  /// The original fixes these scalars.
  std::vector<Place> wrong;
  /// The first output that has another shape, or other text.
  std::optional<size_t> misshapen;
  /// These depend on a rounding that the original leaves open.
  std::vector<Place> inexact;
  /// Whether one depends on a value that the original leaves wholly open.
  bool hasArbitrary = false;
  /// Whether one depends on an affine overflow or on the bits of a NaN, which
  /// puts the input outside of what a pass has to preserve.
  bool hasUnstable = false;
  /// Whether the run leaves a rounding open that the original fixes.
  bool isLooser = false;

private:
  void add(Place place, const Scalar &expected, const Scalar &actual,
           uint8_t steering, const FloatOptions &floats);
};

/// The finding for `places`, which differ. It is about the first output among
/// them, and says how many of its elements differ, where first, and by how
/// much.
Outcome describeDifference(const Outputs &expected, const Outputs &actual,
                           llvm::ArrayRef<Place> places);
/// The finding for an output that is misshapen.
Outcome describeForm(const Outputs &expected, const Outputs &actual,
                     size_t output);

enum class Contents {
  /// It has only poison, NaN, empty arrays, or numbers that are mostly noise.
  None,
  /// It has no results, and has written and printed nothing.
  Silent,
  Numbers,
};

/// What it is worth that `actual` has been found to refine `expected`.
Contents weigh(const Outputs &expected, const Outputs &actual);

} // namespace assay

#endif // ASSAY_CHECK_COMPARE_H

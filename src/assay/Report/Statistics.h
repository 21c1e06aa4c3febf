// Summaries and tests that a few wild samples do not sway.

#ifndef ASSAY_REPORT_STATISTICS_H
#define ASSAY_REPORT_STATISTICS_H

#include "llvm/ADT/ArrayRef.h"

#include <optional>
#include <vector>

namespace assay::report {

/// Interpolates between samples, of which there must be one.
double quantile(std::vector<double> samples, double fraction);

inline double median(const std::vector<double> &samples) {
  return quantile(samples, 0.5);
}

/// The exact p-value of the precedence test that `after` is larger: the chance
/// that so many of `before` would lie below all of `after`. Unlike a rank sum,
/// it is not weakened by a few slow repetitions.
double pValueOfIncrease(llvm::ArrayRef<double> before,
                        llvm::ArrayRef<double> after);

/// The p-value of the Mann-Whitney test that `after` is larger, by the normal
/// approximation: for samples that err in both directions.
double pValueOfShift(llvm::ArrayRef<double> before,
                     llvm::ArrayRef<double> after);

/// The mean fraction by which each of the `levels` differs from the one before.
/// The largest step is left out, as it may be a real one, and so is a steady
/// trend.
double meanWobble(llvm::ArrayRef<double> levels);

/// The least p-value that so many samples could give.
double leastPValue(size_t numBefore, size_t numAfter);

struct Timing {
  double size;
  double seconds;
};

struct Growth {
  /// Time is proportional to size to this power.
  double exponent;
  bool superlinear;
};

/// Tells whether `exponent` is superlinear beyond doubt.
Growth judgeGrowth(double exponent, double longestSeconds);

/// Fits the largest sizes of an ascending series. Nothing if they span too
/// little to tell.
std::optional<Growth> fitGrowth(llvm::ArrayRef<Timing> timings);

} // namespace assay::report

#endif // ASSAY_REPORT_STATISTICS_H

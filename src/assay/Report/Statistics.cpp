#include "assay/Report/Statistics.h"

#include "llvm/ADT/STLExtras.h"

#include <cmath>

using namespace llvm;

namespace assay::report {

double quantile(std::vector<double> samples, double fraction) {
  llvm::sort(samples);
  double position = fraction * (samples.size() - 1);
  size_t below = position;
  return std::lerp(samples[below],
                   samples[std::min(below + 1, samples.size() - 1)],
                   position - below);
}

/// The normal approximation, which errs on the safe side in the far tail.
static double pValueOfWins(double wins, double n, double m) {
  double z = (wins - n * m / 2 - 0.5) / std::sqrt(n * m * (n + m + 1) / 12);
  return std::erfc(z / std::sqrt(2.0)) / 2;
}

double pValueOfIncrease(ArrayRef<double> before, ArrayRef<double> after) {
  std::vector<double> sorted = before;
  llvm::sort(sorted);
  double wins = 0;
  for (double sample : after) {
    auto [first, last] = std::equal_range(sorted.begin(), sorted.end(), sample);
    wins += (first - sorted.begin()) + (last - first) / 2.0;
  }
  return pValueOfWins(wins, before.size(), after.size());
}

double leastPValue(size_t numBefore, size_t numAfter) {
  return pValueOfWins(numBefore * numAfter, numBefore, numAfter);
}

std::optional<Growth> fitGrowth(ArrayRef<Timing> timings) {
  // Fixed costs hide the growth at small sizes.
  timings = timings.take_back(3);
  if (timings.empty() || timings.back().size < 2 * timings.front().size ||
      any_of(timings, [](Timing t) { return t.size <= 0 || t.seconds <= 0; }))
    return std::nullopt;
  double meanX = 0;
  for (Timing timing : timings)
    meanX += std::log(timing.size) / timings.size();
  double covariance = 0;
  double variance = 0;
  for (Timing timing : timings) {
    double x = std::log(timing.size) - meanX;
    covariance += x * std::log(timing.seconds);
    variance += x * x;
  }
  // Outgrowing the caches takes linear passes to about 1.3, and times of a few
  // milliseconds are too easily disturbed to accuse anything.
  double exponent = covariance / variance;
  return Growth{exponent, exponent > 1.5 && timings.back().seconds > 0.01};
}

} // namespace assay::report

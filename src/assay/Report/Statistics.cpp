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

/// The chance that the `leading` least of all samples are from the first set.
static double chanceOfLead(size_t leading, size_t numFirst, size_t numSecond) {
  double chance = 1;
  for (size_t i = 0; i < leading; ++i)
    chance *= double(numFirst - i) / double(numFirst + numSecond - i);
  return chance;
}

double pValueOfIncrease(ArrayRef<double> before, ArrayRef<double> after) {
  double fastest = *llvm::min_element(after);
  size_t leading =
      count_if(before, [&](double sample) { return sample < fastest; });
  return chanceOfLead(leading, before.size(), after.size());
}

double pValueOfShift(ArrayRef<double> before, ArrayRef<double> after) {
  double wins = 0;
  for (double old : before)
    for (double now : after)
      wins += now == old ? 0.5 : double(now > old);
  double pairs = before.size() * after.size();
  double variance = pairs * (before.size() + after.size() + 1) / 12;
  return std::erfc((wins - 0.5 - pairs / 2) / std::sqrt(2 * variance)) / 2;
}

double meanWobble(ArrayRef<double> levels) {
  if (levels.size() < 4)
    return 0;
  std::vector<double> steps;
  for (auto [from, to] : zip(levels, levels.drop_front()))
    steps.push_back(std::log(to / from));
  double trend = median(steps);
  double sum = 0;
  double largest = 0;
  for (double step : steps) {
    sum += std::abs(step - trend);
    largest = std::max(largest, std::abs(step - trend));
  }
  return (sum - largest) / (steps.size() - 1);
}

double leastPValue(size_t numBefore, size_t numAfter) {
  return chanceOfLead(numBefore, numBefore, numAfter);
}

Growth judgeGrowth(double exponent, double longestSeconds) {
  // Outgrowing the caches takes linear passes to about 1.3, and times of a few
  // milliseconds are too easily disturbed to accuse anything.
  return {exponent, exponent > 1.5 && longestSeconds > 0.01};
}

std::optional<Growth> fitGrowth(ArrayRef<Timing> timings) {
  // Fixed costs hide the growth at small sizes.
  timings = timings.take_back(3);
  // Two copies of a module have not quite twice its ops.
  if (timings.empty() || timings.back().size < 1.8 * timings.front().size ||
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
  return judgeGrowth(covariance / variance, timings.back().seconds);
}

} // namespace assay::report

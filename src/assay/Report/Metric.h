// What a benchmark is judged by: instructions, calibrated time or time.

#ifndef ASSAY_REPORT_METRIC_H
#define ASSAY_REPORT_METRIC_H

#include "assay/Report/Run.h"

namespace assay::report {

/// One benchmark in one run, where it did not fail.
struct Reading {
  const Run *run;
  const Series *series;
  /// Its peer in that run, or null.
  const Series *peer;
};

using Readings = std::vector<Reading>;

struct Metric {
  enum class Unit { Instructions, CalibratedTime, Time };

  /// The steadiest metric that `now` shares with the last of `before`. Nothing
  /// if they are from two machines, and have neither counts nor a peer. A peer
  /// that has slowed by more than `threshold` shows a slower machine.
  static std::optional<Metric> choose(llvm::ArrayRef<Reading> before,
                                      const Reading &now, double threshold);

  /// For people.
  std::string getName() const;

  /// The methods below pass over the readings that lack the metric, and need
  /// one that has it.
  bool appliesTo(const Reading &reading) const;
  /// The repetitions of all of `readings`.
  std::vector<double> getSamples(llvm::ArrayRef<Reading> readings) const;
  /// The typical value of each reading, and the median of those.
  std::vector<double> getLevels(llvm::ArrayRef<Reading> readings) const;
  double getLevel(llvm::ArrayRef<Reading> readings) const;

  /// The p-value of the test that `after` is larger.
  double getPValue(llvm::ArrayRef<double> before,
                   llvm::ArrayRef<double> after) const;

  Unit unit;
  /// The variant of the peer by whose time each is divided, if any is.
  std::optional<std::string> peer;
};

} // namespace assay::report

#endif // ASSAY_REPORT_METRIC_H

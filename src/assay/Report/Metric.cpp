#include "assay/Report/Metric.h"

#include "assay/Report/Statistics.h"

using namespace llvm;

namespace assay::report {

using Unit = Metric::Unit;

static bool hasUnit(const Series *series, Unit unit) {
  if (!series || series->hasFailed())
    return false;
  if (unit == Unit::Instructions)
    return series->instructions > 0;
  return unit == Unit::Time || !series->calibrated.empty();
}

static std::vector<double> getValues(const Series &series, Unit unit) {
  if (unit == Unit::Instructions)
    return {series.instructions.value_or(0)};
  return unit == Unit::Time ? series.getRepetitions() : series.calibrated;
}

/// Whatever disturbs a benchmark lengthens its time, so the fast repetitions
/// say most. A calibration loop can be disturbed too, so there the middle ones
/// do.
static double getTypical(std::vector<double> values, Unit unit) {
  return quantile(std::move(values), unit == Unit::Time ? 0.1 : 0.5);
}

std::optional<Metric> Metric::choose(ArrayRef<Reading> before,
                                     const Reading &now, double threshold) {
  auto isShared = [&](const Metric &metric) {
    return metric.appliesTo(before.back()) && metric.appliesTo(now);
  };
  if (Metric counts{Unit::Instructions}; isShared(counts))
    return counts;
  bool isOneMachine = before.back().run->machine == now.run->machine;
  std::string peer = now.peer ? now.peer->variant : "";
  Metric calibrated{Unit::CalibratedTime};
  if (Metric relative{Unit::CalibratedTime, peer}; isShared(relative)) {
    // The peer ran at other moments than the calibration loops did, so it only
    // adds noise, unless it shows a slowdown that they have missed.
    auto getChange = [&](const Metric &metric) {
      return metric.getLevel(now) / metric.getLevel(before);
    };
    double peerChange = getChange(calibrated) / getChange(relative) - 1;
    return isOneMachine && peerChange <= threshold ? calibrated : relative;
  }
  if (Metric relative{Unit::Time, peer}; isShared(relative))
    return relative;
  if (!isOneMachine)
    return std::nullopt;
  return isShared(calibrated) ? calibrated : Metric{Unit::Time};
}

std::string Metric::getName() const {
  if (peer)
    return "time relative to " + *peer;
  if (unit == Unit::Instructions)
    return "instructions";
  return unit == Unit::Time ? "time" : "calibrated time";
}

bool Metric::appliesTo(const Reading &reading) const {
  return hasUnit(reading.series, unit) &&
         (!peer || hasUnit(reading.peer, unit));
}

std::vector<double> Metric::getSamples(ArrayRef<Reading> readings) const {
  std::vector<double> samples;
  for (const Reading &reading : readings) {
    if (!appliesTo(reading))
      continue;
    double divisor = 1;
    if (peer)
      divisor = getTypical(getValues(*reading.peer, unit), unit);
    for (double value : getValues(*reading.series, unit))
      samples.push_back(value / divisor);
  }
  return samples;
}

std::vector<double> Metric::getLevels(ArrayRef<Reading> readings) const {
  std::vector<double> levels;
  for (const Reading &reading : readings)
    if (appliesTo(reading))
      levels.push_back(getTypical(getSamples(reading), unit));
  return levels;
}

double Metric::getLevel(ArrayRef<Reading> readings) const {
  return median(getLevels(readings));
}

double Metric::getPValue(ArrayRef<double> before,
                         ArrayRef<double> after) const {
  if (unit == Unit::Time)
    return pValueOfIncrease(before, after);
  return pValueOfShift(before, after);
}

} // namespace assay::report

#include "assay/Report/Timeline.h"

#include "assay/Report/Statistics.h"

using namespace llvm;

namespace assay::report {

/// The seconds that one unit of calibrated time usually takes.
static double getUsualUnit(const std::string &name,
                           ArrayRef<Judgement> judgements) {
  std::vector<double> units;
  for (const Judgement &judgement : judgements) {
    const Series *series = judgement.run->find(name);
    if (series && !series->hasFailed() && !series->calibrated.empty())
      units.push_back(median(series->seconds) / median(series->calibrated));
  }
  return units.empty() ? 0 : median(units);
}

std::vector<TimelinePoint> makeTimeline(const std::string &name,
                                        ArrayRef<Judgement> judgements) {
  double unit = getUsualUnit(name, judgements);
  std::vector<TimelinePoint> points;
  for (const Judgement &judgement : judgements) {
    TimelinePoint &point =
        points.emplace_back(TimelinePoint{judgement.run, judgement.verdict});
    const Series *series = judgement.run->find(name);
    if (!series || series->hasFailed())
      continue;
    std::vector<double> seconds = series->calibrated;
    for (double &calibrated : seconds)
      calibrated *= unit;
    if (seconds.empty())
      seconds = series->getRepetitions();
    point.repetitions = seconds.size();
    point.low = quantile(seconds, 0.25);
    point.middle = median(seconds);
    point.high = quantile(seconds, 0.75);
  }
  return points;
}

} // namespace assay::report

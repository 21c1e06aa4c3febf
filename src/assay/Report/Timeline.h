// A benchmark's time from run to run, as the dashboard draws it and as two
// commits are compared.

#ifndef ASSAY_REPORT_TIMELINE_H
#define ASSAY_REPORT_TIMELINE_H

#include "assay/Report/Judge.h"

namespace assay::report {

/// One benchmark in one run.
struct TimelinePoint {
  bool hasTime() const { return repetitions > 0; }

  const Run *run;
  Judgement::Verdict verdict;
  size_t repetitions = 0;
  /// The quartiles and the median, in seconds.
  double low = 0, middle = 0, high = 0;
};

/// A point for each of the `judgements` of the benchmark `name`. Calibrated
/// time is used where there is any, at the seconds that it usually takes.
std::vector<TimelinePoint> makeTimeline(const std::string &name,
                                        llvm::ArrayRef<Judgement> judgements);

} // namespace assay::report

#endif // ASSAY_REPORT_TIMELINE_H

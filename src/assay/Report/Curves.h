// Timing each pass of a pipeline at growing sizes.

#ifndef ASSAY_REPORT_CURVES_H
#define ASSAY_REPORT_CURVES_H

#include "assay/Report/Commands.h"
#include "assay/Report/History.h"
#include "assay/Report/Measure.h"
#include "assay/Report/Statistics.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringMap.h"

namespace assay::report {

/// Ends the doubling for a workload that does not grow.
inline constexpr int64_t maxSize = 1 << 20;

struct Seconds {
  double real = 0;
  double cpu = 0;

  static Seconds now() {
    return {readClock(CLOCK_MONOTONIC), readClock(CLOCK_THREAD_CPUTIME_ID)};
  }
  void addSince(Seconds start) {
    Seconds end = now();
    real += end.real - start.real;
    cpu += end.cpu - start.cpu;
  }
};

struct Repetition {
  int64_t iterations;
  /// For one iteration.
  Seconds seconds;
  /// The processor time of a calibration loop meanwhile.
  double calibration;

  double getCalibrated() const { return seconds.cpu / calibration; }
};

struct Measurement {
  /// 0 for a part of size 1, which serves only to tell the growth.
  int64_t size;
  int64_t ops;
  /// Of the whole pipeline.
  double peakBytes = 0;
  std::vector<Repetition> repetitions;

  double getCalibrated() const {
    std::vector<double> samples;
    samples.reserve(repetitions.size());
    for (const Repetition &repetition : repetitions)
      samples.push_back(repetition.getCalibrated());
    return median(samples);
  }
  double getFastest() const {
    double fastest = repetitions.front().seconds.cpu;
    for (const Repetition &repetition : repetitions)
      fastest = std::min(fastest, repetition.seconds.cpu);
    return fastest;
  }
};

/// For each pass and for the whole pipeline, by ascending size.
using Curves = llvm::MapVector<std::string, std::vector<Measurement>,
                               llvm::StringMap<unsigned>>;

/// Times `options.pipeline` on one workload, and prints progress to `err`.
llvm::Expected<Curves> measureCurves(const BenchOptions &options,
                                     const Workload &workload,
                                     mlir::MLIRContext &context,
                                     llvm::raw_ostream &err);

} // namespace assay::report

#endif // ASSAY_REPORT_CURVES_H

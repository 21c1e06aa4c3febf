// A run is a file of Google Benchmark JSON. In a history, its context also
// gives the format's version, the commit and the machine.

#ifndef ASSAY_REPORT_RUN_H
#define ASSAY_REPORT_RUN_H

#include "assay/Report/Stored.h"

#include <map>
#include <set>
#include <vector>

namespace assay::report {

/// The variant of a benchmark that is ours. Any other is its peer.
inline constexpr llvm::StringLiteral ourVariant = "assay";
/// The variant that `assay bench` gives to all the passes together.
inline constexpr llvm::StringLiteral wholePipeline = "total";
/// Lists the benchmarks whose `instructions` callgrind counted. In any other,
/// that is a counter of the user's own.
inline constexpr llvm::StringLiteral countedKey = "assay_counted";
inline constexpr llvm::StringLiteral filterKey = "assay_filter";

/// The repetitions of the benchmark SUBJECT/VARIANT/SIZE.
struct Series {
  bool hasFailed() const { return seconds.empty(); }
  /// The time of each repetition. Where only their aggregates were kept, evenly
  /// spaced times with the same middle and deviation.
  std::vector<double> getRepetitions() const;

  /// With any other arguments and the number of threads, so that only like is
  /// paired with like.
  std::string subject;
  std::string variant;
  std::optional<int64_t> size;
  /// Whether it is there only for one of ours to be compared with.
  bool isPeer = false;

  std::vector<double> seconds;
  /// The same in calibrated time, or empty if the run has none.
  std::vector<double> calibrated;
  /// Where only aggregates were kept, `seconds` is the median of so many
  /// repetitions.
  int64_t numAggregated = 0;
  double deviation = 0;

  std::string error;
  std::optional<double> instructions;
  std::optional<double> opsPerSecond;
  std::optional<double> peakBytes;
  /// The growth that `assay bench` has fitted.
  std::optional<double> exponent;
};

struct Run {
  /// Null if the run lacks it.
  const Series *find(const std::string &name) const;
  /// Whether the run was meant to include the benchmark `name`.
  bool covers(llvm::StringRef name) const;
  /// The commit, cut short if it is a hash; without one, the date.
  std::string getLabel() const;

  std::string path;
  std::string commit;
  std::string machine;
  /// When it was measured, as `formatDate` gives it.
  std::string date;
  /// When the commit was made and how many it descends from, if git could say.
  std::string commitDate;
  int64_t commitDepth = 0;
  /// The regular expression that chose the benchmarks, if not all were run.
  std::string filter;
  std::map<std::string, Series> benchmarks;
  /// The benchmarks whose state in this run `assay accept` has made the norm.
  std::set<std::string> accepted;
};

/// `commit`, cut short if it is a hash.
std::string abbreviateCommit(llvm::StringRef commit);

/// The processor and the number of threads. Host names would not do: CI
/// machines get a new one each time.
std::string describeThisMachine();

/// Reads `json`, which came from the file `path`.
llvm::Expected<Run> parseRun(const llvm::json::Object &json,
                             llvm::StringRef path);
llvm::Expected<Run> readRun(llvm::StringRef path);

} // namespace assay::report

#endif // ASSAY_REPORT_RUN_H

// Reading runs. A run is a file of Google Benchmark JSON; in a history, its
// context also gives the format version, the commit and the machine.

#ifndef ASSAY_REPORT_HISTORY_H
#define ASSAY_REPORT_HISTORY_H

#include "llvm/Support/Error.h"
#include "llvm/Support/JSON.h"

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace assay::report {

/// The version of history files and campaign summaries that we understand.
inline constexpr int64_t formatVersion = 1;
inline constexpr llvm::StringLiteral formatKey = "assay_format";

/// The variant of a benchmark that is ours. Any other is its peer.
inline constexpr llvm::StringLiteral ourVariant = "assay";
/// The variant that `assay bench` gives to all the passes together.
inline constexpr llvm::StringLiteral wholePipeline = "total";

/// A file from a later release. Unlike a damaged one, it is never skipped.
struct LaterFormatError : llvm::ErrorInfo<LaterFormatError, llvm::StringError> {
  explicit LaterFormatError(int64_t version);
  static char ID; // NOLINT(readability-identifier-naming): LLVM's name.
};

/// The repetitions of the benchmark SUBJECT/VARIANT/SIZE.
struct Series {
  std::string subject;
  std::string variant;
  std::optional<int64_t> size;
  /// Empty if, and only if, the benchmark failed.
  std::vector<double> seconds;
  /// The same in calibrated time, or empty if the run has none.
  std::vector<double> calibrated;
  std::string error;
  std::optional<double> instructions;
  std::optional<double> opsPerSecond;
  std::optional<double> peakBytes;
};

struct Run {
  std::string path;
  std::string commit;
  std::string machine;
  /// In UTC, as 2026-01-31T23:59:59Z, so that dates sort as text.
  std::string date;
  std::map<std::string, Series> benchmarks;
};

/// The present moment, in the form of `Run::date`.
std::string currentDate();

/// The processor and the number of threads. Host names would not do: CI
/// machines get a new one each time.
std::string describeThisMachine();

llvm::Expected<llvm::json::Object> readJsonObject(llvm::StringRef path);
llvm::Expected<Run> parseRun(const llvm::json::Object &json);
llvm::Expected<Run> readRun(llvm::StringRef path);

/// What a list of paths holds.
struct Inputs {
  /// Oldest first.
  std::vector<Run> runs;
  /// The files named summary.json and planted.json, unread.
  std::vector<std::string> campaignFiles;
  /// "PATH: what is wrong" for each damaged file.
  std::vector<std::string> skipped;

  /// Notes a damaged file and warns of it; passes a `LaterFormatError` on.
  llvm::Error skip(llvm::StringRef path, llvm::Error error,
                   llvm::raw_ostream &err);
};

/// Searches folders to any depth. Fails if a path cannot be read.
llvm::Expected<Inputs> readInputs(llvm::ArrayRef<std::string> paths,
                                  llvm::raw_ostream &err);

/// Prints the error and returns the exit status for it.
int fail(llvm::Error error, llvm::raw_ostream &err);
int fail(const llvm::Twine &message, llvm::raw_ostream &err);

} // namespace assay::report

#endif // ASSAY_REPORT_HISTORY_H

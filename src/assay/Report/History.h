// A history is a folder of runs, acceptances, scores and campaigns.

#ifndef ASSAY_REPORT_HISTORY_H
#define ASSAY_REPORT_HISTORY_H

#include "assay/Report/Run.h"

namespace assay::report {

/// The norm for some benchmarks from one run on.
struct Acceptance {
  llvm::json::Object toJson() const;

  /// These three tell which run.
  std::string machine, commit, date;
  std::vector<std::string> benchmarks;
};

/// How many faults of some set were found, at one commit.
struct Score {
  bool isValid() const { return total > 0 && found >= 0 && found <= total; }
  llvm::json::Object toJson() const;

  std::string name, commit, date;
  int64_t found = 0;
  int64_t total = 0;
};

/// What a list of paths holds.
struct Inputs {
  /// In the order of their commits, each with what has been accepted in it.
  std::vector<Run> runs;
  /// Oldest first.
  std::vector<Score> scores;
  /// The campaigns' summaries and the files named planted.json, unread.
  std::vector<std::string> summaryFiles, plantedFiles;
  /// "PATH: what is wrong" for each damaged file.
  std::vector<std::string> skipped;

  /// Notes a damaged file and warns of it; passes a `LaterFormatError` on.
  llvm::Error skip(llvm::Error error, llvm::raw_ostream &err);
};

/// Searches folders to any depth. Fails if a path cannot be read.
llvm::Expected<Inputs> readInputs(llvm::ArrayRef<std::string> paths,
                                  llvm::raw_ostream &err);

/// The runs of one machine, in the order of their commits.
using Runs = std::vector<const Run *>;

/// The machine with the latest run comes first.
std::vector<Runs> groupByMachine(llvm::ArrayRef<Run> runs);

/// The last of `runs`, with the benchmarks that its filter left out taken from
/// those before.
Run getLatestState(llvm::ArrayRef<const Run *> runs);

/// Prints the error and returns the exit status for it.
int fail(llvm::Error error, llvm::raw_ostream &err);
int fail(const llvm::Twine &message, llvm::raw_ostream &err);

} // namespace assay::report

#endif // ASSAY_REPORT_HISTORY_H

// Judging each benchmark over a machine's runs. A run that regressed never
// becomes the baseline, so a regression stands until it is fixed or accepted.

#ifndef ASSAY_REPORT_JUDGE_H
#define ASSAY_REPORT_JUDGE_H

#include "assay/Report/Commands.h"
#include "assay/Report/Run.h"

namespace assay::report {

/// What became of one benchmark in one run.
struct Judgement {
  enum class Verdict {
    Steady,
    Accepted,
    Regressed,
    Failed,
    /// Slower by more than the threshold, but that may be chance.
    Unsure,
    NotCompared,
    /// An earlier run has it, and this one should.
    Missing,
    /// Missing, and accepted as such.
    Removed,
    /// Peers are not judged.
    Peer,
  };

  bool isBad() const {
    return verdict == Verdict::Regressed || verdict == Verdict::Failed;
  }
  bool isUnchecked() const {
    return verdict == Verdict::Unsure || verdict == Verdict::NotCompared ||
           verdict == Verdict::Missing;
  }

  const Run *run;
  Verdict verdict;
  /// For people: what was compared and what came of it.
  std::string description;
  /// Against the baseline, as a fraction.
  double change = 0;
  /// The first run that was slower, or that lacked the benchmark.
  const Run *since = nullptr;
  /// Whether it has slowed over several runs, and not in one step.
  bool isGradual = false;
};

/// The word for a verdict, in lower case.
llvm::StringRef nameOf(Judgement::Verdict verdict);

/// For each benchmark, a judgement for each run that covers it, from the first
/// that has it.
using Judgements = std::map<std::string, std::vector<Judgement>>;

/// Judges each of `runs` against those before it. They are from one machine,
/// but for the last.
Judgements judgeRuns(llvm::ArrayRef<const Run *> runs,
                     const Thresholds &thresholds);

} // namespace assay::report

#endif // ASSAY_REPORT_JUDGE_H

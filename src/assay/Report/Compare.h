// Comparing benchmarks with their peers, and runs with earlier ones.

#ifndef ASSAY_REPORT_COMPARE_H
#define ASSAY_REPORT_COMPARE_H

#include "assay/Report/Commands.h"
#include "assay/Report/History.h"

namespace assay::report {

/// One of our benchmarks beside another variant of its subject and size.
struct Pairing {
  std::string name;
  std::string peerName;
  const Series *ours;
  const Series *peer;

  /// How many times as fast as the peer ours is.
  double getSpeedup() const;
};

/// Whether `series` is there only for one of ours to be compared with.
bool isPeer(const Series &series, const Run &run);

/// By subject and size, and then with the fastest peer first.
std::vector<Pairing> pairWithPeers(const Run &run);

struct Change {
  enum class Verdict { Steady, Regressed, Failed, NotCompared };

  std::string name;
  Verdict verdict;
  /// For people: what was compared and what came of it.
  std::string description;

  bool isBad() const {
    return verdict == Verdict::Regressed || verdict == Verdict::Failed;
  }
};

/// Judges each benchmark of `after` but the peers, by the steadiest measure
/// there is: instructions, else calibrated time, else time relative to a peer,
/// else time. `earlier` holds one machine's runs, oldest first. If that is
/// another machine, only instructions and ratios to a peer are compared.
std::vector<Change> compareRuns(llvm::ArrayRef<const Run *> earlier,
                                const Run &after, const Thresholds &thresholds);

/// With three significant digits, in a fitting unit.
std::string formatSeconds(double seconds);

} // namespace assay::report

#endif // ASSAY_REPORT_COMPARE_H

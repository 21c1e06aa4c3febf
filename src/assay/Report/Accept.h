// Accepting a regression, or the removal of a benchmark.

#ifndef ASSAY_REPORT_ACCEPT_H
#define ASSAY_REPORT_ACCEPT_H

#include "llvm/Support/raw_ostream.h"

#include <string>
#include <vector>

namespace assay::report {

struct AcceptOptions {
  std::string history;
  /// If empty, all that are slower or missing.
  std::vector<std::string> benchmarks;
  /// If empty, every machine.
  std::string machine;
};

/// Makes the latest state of some benchmarks their baseline, by adding a file
/// to the history. Prints what was accepted, and returns an exit status.
int accept(const AcceptOptions &options, llvm::raw_ostream &out,
           llvm::raw_ostream &err);

} // namespace assay::report

#endif // ASSAY_REPORT_ACCEPT_H

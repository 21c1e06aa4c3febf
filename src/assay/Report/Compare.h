// What changed between two commits.

#ifndef ASSAY_REPORT_COMPARE_H
#define ASSAY_REPORT_COMPARE_H

#include "llvm/Support/raw_ostream.h"

#include <string>
#include <vector>

namespace assay::report {

struct CompareOptions {
  /// Runs and history folders. Two runs are compared in the order given.
  std::vector<std::string> paths;
  /// Commits, or their beginnings. By default `to` is the latest, and `from`
  /// the one before it.
  std::string from, to;
  /// By default, the one with the latest run among those that have both.
  std::string machine;
};

/// Prints each benchmark at both commits as Markdown, and returns an exit
/// status. What changed does not affect that.
int compare(const CompareOptions &options, llvm::raw_ostream &out,
            llvm::raw_ostream &err);

} // namespace assay::report

#endif // ASSAY_REPORT_COMPARE_H

// Bug reports and regression tests that need no Assay.

#ifndef ASSAY_EXPORT_EXPORT_H
#define ASSAY_EXPORT_EXPORT_H

#include "assay/Reduce/Reduce.h"

namespace assay {

/// Stands in the expected output for a line that may be anything.
inline constexpr llvm::StringLiteral openLine = "(poison: any value)";

/// How to show a failure with stock tools.
struct Reproducer {
  Outcome outcome;
  /// Closed, if the fault shows only when the program runs.
  std::string module;
  /// What the subject does to the module as it was found, if that is valid.
  std::string diff;
  /// Shell commands, each from standard input to standard output. The last two
  /// are empty where the program need not run.
  std::string transform, lower, run;
  /// What a correct program prints, and what the commands gave.
  std::string expected, actual;
  /// Why the commands do not show the fault; empty if they were seen to.
  std::string obstacle;
};

/// Checks `failure` again, closes its module, and tries the commands on it.
/// Nothing if it no longer fails. `tool` is what they say for `mlir-opt`.
llvm::Expected<std::optional<Reproducer>>
makeReproducer(const Failure &failure, const Environment &environment,
               const std::string &tool);

/// A bug report.
std::string toMarkdown(const Reproducer &reproducer);

/// A test that fails for as long as the fault is there. The reproducer must
/// have no obstacle.
llvm::Expected<std::string> toLitTest(const Reproducer &reproducer);

} // namespace assay

#endif // ASSAY_EXPORT_EXPORT_H

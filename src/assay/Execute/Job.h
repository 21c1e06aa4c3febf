// A case in one struct, for `Executor`. Assay itself uses Request.h, to which
// src/released translates.

#ifndef ASSAY_EXECUTE_JOB_H
#define ASSAY_EXECUTE_JOB_H

#include "assay/Execute/Environment.h"

namespace assay {

/// One module to check.
struct Job {
  enum Task {
    Check,
    /// Only runs the module: `pass` if it is defined.
    RunAlone,
    /// Only runs the pipeline, for `Result::after`.
    Transform,
    /// Only runs `entry`; `Outcome::actual` is then its results, one a line.
    Evaluate,
  };

  Task task = Check;
  Subject subject;
  /// The module. If it has no text, the module is generated.
  Chunk source;
  /// If it has text, this is checked against `source` and nothing is run.
  Chunk after;

  /// Whether choices generate the module or, with a source, mutate it.
  bool usesChoices = false;
  /// The choices; if empty, those of case `index` of `seed`.
  std::string choices;
  uint64_t seed = 0, index = 0;
  /// Supplies the profile, and the pipeline if the subject has none.
  std::string target;
  Profile profile = Profile::general();

  /// Inputs to try first.
  std::string entry, inputs;
  /// Makes the job inconclusive if the module itself is undefined.
  bool needsDefined = false;
  bool wantsAfter = false, wantsOpCounts = false;
  /// If not 0, replaces `Environment::passSeconds`.
  double passSeconds = 0;
};

/// Reads, generates or mutates the module of `job`.
llvm::Expected<Case> makeCase(const Job &job, mlir::MLIRContext &context,
                              const Limits &limits);

} // namespace assay

#endif // ASSAY_EXECUTE_JOB_H

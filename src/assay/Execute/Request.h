#ifndef ASSAY_EXECUTE_REQUEST_H
#define ASSAY_EXECUTE_REQUEST_H

#include "assay/Execute/CaseSource.h"
#include "assay/Execute/Feedback.h"
#include "assay/Execute/Schedule.h"
#include "assay/Execute/TestSubject.h"

namespace assay {

/// Inputs to try first, as `Outcome::entry` and `Outcome::inputs` give them.
struct StoredInputs {
  std::string entry = {}, values = {};
};

/// Applies the subject, and judges what comes of it.
struct CheckTask {
  TestSubject subject;
  StoredInputs inputs = {};
  /// Makes the case inconclusive if the module itself is undefined.
  bool needsDefined = false;
  bool wantsAfter = false;
  /// Makes the case inconclusive if the module's script asks for a change of
  /// meaning. A mutant's script is always held to that.
  bool needsSoundScript = false;
  /// If set, the answer has feedback.
  std::optional<PatternFilter> watch = {};
  /// Replaces that of the environment. Under `watch`, the solver is only asked
  /// if the subject has fired.
  std::optional<unsigned> proofEffort = {};
};

/// Only runs the module, as a check of `pipeline` would: `pass` if it is
/// defined.
struct RunAloneTask {
  std::string pipeline;
  StoredInputs inputs = {};
};

/// Only applies the subject, for `Result::after`.
struct TransformTask {
  TestSubject subject;
};

/// Only calls `entry`; `Outcome::actual` is then its results, one a line.
struct EvaluateTask {
  std::string entry;
};

/// One piece of work for a worker.
struct Request {
  CaseSource source;
  std::variant<CheckTask, RunAloneTask, TransformTask, EvaluateTask> task;
  /// Replaces `Environment::passSeconds`.
  std::optional<double> passSeconds = {};
  bool wantsOpNames = false;
  /// Whether it must be the first case of its worker, so that no pass can have
  /// left anything behind. That costs some milliseconds.
  bool wantsFreshWorker = false;
  /// For the sender, to tell what a result belongs to.
  uint64_t id = 0;
  /// The script for a module that has none. The subject has to be `scheduled`.
  std::optional<Schedule> schedule = {};
  /// Corners, in order. A case that has one is drawn again, a few times.
  Signals avoided = {};
  bool wantsTraits = false;
};

/// The module of the request's source, with its schedule.
llvm::Expected<Case> makeCase(const Request &request,
                              mlir::MLIRContext &context,
                              const Environment &environment);

/// A module that is given as text.
inline FileSource textSource(std::string text) {
  return {{.text = std::move(text)}};
}

} // namespace assay

#endif // ASSAY_EXECUTE_REQUEST_H

#ifndef ASSAY_EXECUTE_TESTSUBJECT_H
#define ASSAY_EXECUTE_TESTSUBJECT_H

#include "assay/Execute/Environment.h"

#include <variant>

namespace assay {

class Workspace;

/// What a subject has made of a module.
struct Applied {
  /// Set if there is nothing to judge: the subject has crashed, say.
  std::optional<Outcome> outcome = {};
  mlir::OwningOpRef<mlir::ModuleOp> module = {};
  PipelineRun run = {};
  /// Why `module` may not be what the subject meant, if it may not.
  std::string doubt = {};
};

/// Passes that run in the worker.
struct PipelineSubject {
  Applied apply(const Case &made, Workspace &workspace) const;
  Subject stored(const Case &) const { return {pipeline}; }

  std::string pipeline;
};

/// The pipeline that a target has drawn for the case.
struct DrawnSubject {
  Applied apply(const Case &made, Workspace &workspace) const;
  Subject stored(const Case &made) const { return {made.pipeline}; }
};

/// A shell command from standard input to standard output.
struct ToolSubject {
  Applied apply(const Case &made, Workspace &workspace) const;
  Subject stored(const Case &) const { return {"", command}; }

  std::string command;
};

/// Whatever has made `after` already.
struct PairSubject {
  Applied apply(const Case &made, Workspace &workspace) const;
  Subject stored(const Case &) const { return {pass}; }

  Chunk after;
  /// Its name, where that is known.
  std::string pass = {};
};

/// Only folds, as any pass on the greedy driver does, or any conversion.
struct FoldingSubject {
  Applied apply(const Case &made, Workspace &workspace) const;
  Subject stored(const Case &) const { return {}; }

  bool isConversion = false;
};

/// What is being tested. A variant and not a base class, so that it can be sent
/// to a worker.
using TestSubject = std::variant<DrawnSubject, PipelineSubject, ToolSubject,
                                 PairSubject, FoldingSubject>;

/// Applies `subject` to a copy of the case's module.
Applied applySubject(const TestSubject &subject, const Case &made,
                     Workspace &workspace);

/// To the form in which findings store a subject, and back.
Subject storeSubject(const TestSubject &subject, const Case &made);
TestSubject loadSubject(const Subject &stored);

/// What a subject costs to try, from which budgets follow.
struct Pace {
  /// How many cases go to a worker at once.
  unsigned batchSize;
  /// The time after which it hangs: on a generated program, which is some
  /// thousand times what it needs, and on a small one while that is reduced.
  double campaignSeconds, reductionSeconds;
  /// The attempts of one reduction in a campaign. A hundred ops seldom need a
  /// thousand.
  uint64_t attempts;
};
Pace paceOf(const Subject &subject);

/// The subjects that have one option less, from the last option to the first.
std::vector<Subject> simplificationsOf(const Subject &subject);

} // namespace assay

#endif // ASSAY_EXECUTE_TESTSUBJECT_H

#ifndef ASSAY_REDUCE_REDUCTION_H
#define ASSAY_REDUCE_REDUCTION_H

#include "assay/Reduce/FailureReducer.h"
#include "assay/Reduce/Shrink.h"
#include "llvm/ADT/StringMap.h"

namespace assay {

/// The request that only runs the module of `failure`.
Request runAlone(const Failure &failure);

/// One reduction: its budget, and what it must preserve. Each step replaces
/// `best` whenever it finds something smaller that fails in the same way.
class Reduction {
public:
  Reduction(const Environment &environment, const ReduceOptions &options,
            Sandbox &sandbox, Failure &best);

  /// Checks `candidate` once, with the subject or with the user's test.
  Outcome run(const Failure &candidate, std::optional<double> passSeconds);
  bool isPastDeadline() const;

  /// From now on, candidates must be defined.
  void requireDefined() { needsDefined = true; }
  /// From now on a script must not ask for a change of meaning, unless that of
  /// the best does.
  void requireSoundScript();
  /// From now on only drawn inputs and the best's own are tried.
  void dropSolver() { proofEffort = 0; }
  /// From now on the solver is asked, with `effort`, only if the best fails on
  /// no drawn input. An edit may then change the input that it needs.
  bool useSolverIfNeeded(unsigned effort);
  void shrinkChoicesOf(const Request &origin, mlir::MLIRContext &context);
  void isolatePass();
  /// Cuts a script down to the first step at fault, where that fails alone on
  /// what the steps before it made.
  void isolateStep(mlir::MLIRContext &context);
  void shrinkIR(mlir::OwningOpRef<mlir::ModuleOp> &module);
  void shrinkSubject();

private:
  bool isOutOfTime() const;
  bool wantsBatches() const;
  double secondsFor(const Failure &candidate) const;
  Request requestFor(const Failure &candidate,
                     std::optional<double> passSeconds) const;
  void runBatch(llvm::ArrayRef<std::string> texts);
  bool failsAlike(const Outcome &outcome) const;
  /// Makes `candidate` the best, if it fails in the same way.
  Tried attempt(Failure candidate);
  bool attempt(llvm::ArrayRef<std::string> passes, const std::string &text);
  /// Tries the last of `passes` alone, on what the others make of the module.
  bool isolateLast(llvm::ArrayRef<std::string> passes);

  const Environment &environment;
  const ReduceOptions &options;
  Sandbox &sandbox;
  Failure &best;
  double deadline;
  uint64_t attempts = 0;
  bool needsDefined = false, needsSoundScript = false;
  std::optional<unsigned> proofEffort;
  /// The outcomes of the last batch, by text, until the best changes.
  llvm::StringMap<Outcome> foreseen;
};

} // namespace assay

#endif // ASSAY_REDUCE_REDUCTION_H

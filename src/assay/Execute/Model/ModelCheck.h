#ifndef ASSAY_EXECUTE_MODEL_MODELCHECK_H
#define ASSAY_EXECUTE_MODEL_MODELCHECK_H

#include "assay/Check/ModelOptions.h"
#include "assay/Execute/Model/NativeEntry.h"
#include "assay/Execute/TestSubject.h"

namespace assay {

/// What passes as compiled code is also interpreted, for so many steps. That
/// costs a model a few tenths of a second.
inline constexpr uint64_t fuelBesideJit = 1'000'000;

/// The part of a subject that makes a right module wrong.
struct Culprit {
  TestSubject subject;
  /// The subject up to there, which fails on the original.
  TestSubject prefix;
  /// What it is given, and what it makes of that.
  mlir::OwningOpRef<mlir::ModuleOp> before, after;
};

/// What the flags for models add to the check of one case, in a worker.
class ModelCheck {
public:
  /// `options` must have a `model`.
  ModelCheck(Workspace &workspace, const Case &made, CheckOptions &options);

  /// Before the subject runs: draws the weights, reads the inputs, and sets the
  /// options to use them and the engine. Gives an outcome if that ends the
  /// check.
  std::optional<Outcome> prepare(const TestSubject &subject);
  /// Afterwards: adds the evidence and, if asked to explain, the blame and
  /// advice.
  void finish(const TestSubject &subject, mlir::ModuleOp after,
              Outcome &outcome);

  /// The entry point that compiled code has found wrong; null if there is none.
  NativeEntry *wrongEntry() const { return wrong.get(); }
  /// Bisects `subject`, which made `after`, for that entry point. Sets the pass
  /// of `outcome`.
  Culprit blame(const TestSubject &subject, mlir::ModuleOp after,
                Outcome &outcome);

private:
  llvm::Error readInputs();
  Outcome checkNatively(ModulePair &pair, mlir::FunctionOpInterface function);
  /// What the interpreter finds in a module that is small enough for it.
  std::optional<Outcome> findByInterpreter(mlir::ModuleOp after) const;
  /// For a pipeline whose output cannot be compiled.
  void checkEarlierStages(const TestSubject &subject, Outcome &outcome);
  void explain(const TestSubject &subject, mlir::ModuleOp after,
               Outcome &outcome);
  void warnOfPlaceholders();
  bool wantsWarning() const;

  Workspace &workspace;
  const Case &made;
  CheckOptions &options;
  const ModelOptions model;
  std::optional<Arrays> given;
  std::optional<NativeCompiler> compiler;
  std::unique_ptr<NativeEntry> wrong;
};

/// The entry points of `module` that `model` selects. It is an error if it
/// names none, or has inputs and leaves open for which.
llvm::Expected<llvm::SmallVector<mlir::FunctionOpInterface>>
selectEntries(mlir::ModuleOp module, const ModelOptions &model,
              const Facts &facts);

/// Adds the flag that would help to an outcome of the interpreter, if one
/// would.
void addAdvice(Outcome &outcome);

} // namespace assay

#endif // ASSAY_EXECUTE_MODEL_MODELCHECK_H

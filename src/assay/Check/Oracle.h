#ifndef ASSAY_CHECK_ORACLE_H
#define ASSAY_CHECK_ORACLE_H

#include "assay/Check/Check.h"
#include "assay/Check/Facts.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

namespace assay {

class ModulePair;
class Semantics;

/// Strengthens the outcome that drawn inputs have given for an entry point.
using Prover =
    std::function<Outcome(ModulePair &, mlir::FunctionOpInterface, Outcome)>;

/// Gives verdicts, from what is known of ops and passes.
class Oracle {
public:
  Oracle(const Semantics &semantics, const Facts &facts,
         Prover prover = nullptr)
      : semantics(semantics), facts(facts), prover(std::move(prover)) {}

  /// Runs `pipeline` on a copy of `module`, and judges what comes of it.
  Outcome check(mlir::ModuleOp module, llvm::StringRef pipeline,
                const CheckOptions &options) const;

  /// Judges `after`, which `run` of the subject `name` made of `before`: that
  /// it verifies, keeps the invariants, and refines `before`.
  Outcome judge(mlir::ModuleOp before, mlir::ModuleOp after,
                llvm::StringRef name, const PipelineRun &run,
                const CheckOptions &options) const;

  /// Refinement alone, as `checkRefinement` describes it.
  Outcome compare(mlir::ModuleOp before, mlir::ModuleOp after,
                  const CheckOptions &options) const;

  const Semantics &semantics;
  const Facts &facts;
  /// Is asked, if there is one, when the options have a `proofEffort`.
  Prover prover;
  /// Told when an invariant starts to interpret, and when it has ended.
  std::function<void(bool isInterpreting)> onInvariantRun;
};

} // namespace assay

#endif // ASSAY_CHECK_ORACLE_H

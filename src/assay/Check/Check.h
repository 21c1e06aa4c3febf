// The whole check of one module, in this process: for tests, and for the
// executor, which adds safety from crashes and hangs.

#ifndef ASSAY_CHECK_CHECK_H
#define ASSAY_CHECK_CHECK_H

#include "assay/Check/Pipeline.h"
#include "assay/Check/Refinement.h"

#include <functional>

namespace assay {

class Oracle;
struct ModelOptions;

/// The oracle of the functions and defaults that are given no `Registry`.
const Oracle &processOracle();

/// A module and what a pipeline made of it. Invariants change neither.
struct Transformation {
  mlir::ModuleOp before, after;
  llvm::StringRef pipeline;
  /// It has succeeded or failed, and left valid IR if it succeeded.
  const PipelineRun &run;
  bool changed;
  const RefinementOptions &options;
  const Oracle *oracle = &processOracle();

  /// Whether `other`, made in some other way, refines `before`.
  Outcome compareWith(mlir::ModuleOp other, const RefinementOptions &how) const;
};

/// Something that must hold of every transformation by a pass.
struct Invariant {
  std::string name;
  /// How it is broken, or nothing if it holds.
  std::function<std::optional<std::string>(const Transformation &)> check;
};

/// Turns a module into the one to check, in place or by replacing it.
using Transformer =
    std::function<PipelineRun(mlir::OwningOpRef<mlir::ModuleOp> &)>;

/// When two floats count as the same.
struct FloatOptions {
  enum class Mode {
    /// Bit for bit, but for the rounding that the original leaves open.
    Auto,
    Exact,
    /// Any rounding may change: for a pass that reassociates by design.
    Rounding,
  };

  Mode mode = Mode::Auto;
  /// In any mode, numbers within `atol + rtol * |expected|` are the same.
  double rtol = 0, atol = 0;
};

struct CheckOptions : RefinementOptions {
  std::vector<Invariant> invariants;
  /// A trusted pipeline that runs on both sides before they are interpreted.
  std::string lowerWith;
  /// Told the name of each pass as it starts, and "" when the last has ended.
  std::function<void(llvm::StringRef)> onPass;
  /// Shown the transformed module, if that is valid.
  std::function<void(mlir::ModuleOp)> onTransformed;
  FloatOptions floats = {};
  /// How much work the solver may do. With 0 it is not asked.
  unsigned proofEffort = 0;
  /// Null unless a model is run on its own inputs, or natively.
  std::shared_ptr<const ModelOptions> model = {};
};

/// Runs `pipeline` on a copy of `module`, which must verify, and checks that
/// the result verifies, keeps the invariants and refines it. Target.h has the
/// same for a `Registry` of your own.
Outcome check(mlir::ModuleOp module, llvm::StringRef pipeline,
              const CheckOptions &options = {});

/// The same for anything that transforms a module. `pipeline` is its name.
Outcome check(mlir::ModuleOp module, const Transformer &transformer,
              llvm::StringRef pipeline, const CheckOptions &options);

/// Equal for two modules of one context if they are the same but for locations.
uint64_t fingerprint(mlir::Operation *root, bool ignoresConstants = false);

} // namespace assay

#endif // ASSAY_CHECK_CHECK_H

#ifndef ASSAY_CHECK_REFINEMENT_H
#define ASSAY_CHECK_REFINEMENT_H

#include "assay/Check/Outcome.h"
#include "mlir/IR/BuiltinOps.h"

#include <map>
#include <vector>

namespace assay {

/// The new position of each argument and result of a function; -1 for one that
/// is dropped. An empty list changes nothing.
struct Remap {
  std::vector<int64_t> arguments, results;
};

struct RefinementOptions {
  enum class Leaks {
    /// On, unless the pipeline has made buffers and freed none.
    Auto,
    On,
    Off,
  };

  uint64_t seed = 0;
  /// How many runs of each entry point to compare.
  unsigned runs = 6;
  /// The steps that a run of the original may take.
  uint64_t fuel = 200'000'000;
  uint64_t memoryBytes = uint64_t(1) << 30;
  Leaks leaks = Leaks::Auto;
  /// Inputs to try first, as `Outcome::entry` and `Outcome::inputs` give them.
  std::string entry, inputs;
  /// The remaps that the pipeline was asked for, by function.
  std::map<std::string, Remap> remaps;
  /// How many more runs, on edge values, a cheap entry point may get.
  unsigned edgeRuns = 48;
};

/// Runs each public function of both modules on the same inputs, and checks
/// that `after` agrees with `before` wherever that is defined. Both must
/// verify. They may be the same module, which then only has to run.
Outcome checkRefinement(mlir::ModuleOp before, mlir::ModuleOp after,
                        const RefinementOptions &options = {});

} // namespace assay

#endif // ASSAY_CHECK_REFINEMENT_H

#ifndef ASSAY_EXECUTE_MODEL_CAPTURE_H
#define ASSAY_EXECUTE_MODEL_CAPTURE_H

#include "assay/Execute/Model/NativeEntry.h"

namespace assay {

/// The arrays that a module has computed on its way, in one run.
struct Capture {
  struct Seen : Probe {
    Array array;
    /// The most by which rounding moves an element, if that was measured.
    double noise = 0;
  };

  /// Runs what `module` has for `entry`, on that one's last inputs. It has as
  /// much as was computed before a crash, and nothing if the module cannot be
  /// compiled.
  static Capture of(NativeEntry &entry, mlir::ModuleOp module,
                    bool measuresNoise);

  /// In the order of the run.
  std::vector<Seen> seen;
};

/// The first array that two runs should have in common, and do not.
struct Divergence {
  /// What makes it in the first module.
  mlir::Operation *op;
  /// A line for the user.
  std::string description;
};

/// Arrays are matched by their values, since a pass may fuse ops, split them
/// and bufferize them. Locations only choose between candidates.
std::optional<Divergence> findDivergence(const Capture &before,
                                         const Capture &after);

} // namespace assay

#endif // ASSAY_EXECUTE_MODEL_CAPTURE_H

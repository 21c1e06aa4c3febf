#ifndef ASSAY_REDUCE_MODELCUTTER_H
#define ASSAY_REDUCE_MODELCUTTER_H

#include "assay/Reduce/Reduce.h"

namespace assay {

/// A step from a whole model towards a few of its ops.
struct Narrowed {
  Failure failure;
  /// A cut has its weights in it, and needs none drawn.
  bool isCut = false;
};

/// Checks `whole` natively in a child process, which holds the weights and all
/// the arrays of the run. `onStep` is told the outcome, and if that is a wrong
/// run, each narrower failure.
void cutModel(const Failure &whole, llvm::StringRef file,
              const Environment &environment,
              llvm::function_ref<bool()> isOutOfTime,
              llvm::function_ref<void(Narrowed)> onStep);

} // namespace assay

#endif // ASSAY_REDUCE_MODELCUTTER_H

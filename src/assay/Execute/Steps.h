// Saying what a transform script does, in terms that hold for any payload.

#ifndef ASSAY_EXECUTE_STEPS_H
#define ASSAY_EXECUTE_STEPS_H

#include "assay/Execute/Feedback.h"

namespace assay {

/// A label for each step of the script in `module` that changes the payload,
/// such as `loop.peel {peel_front} on scf.for`. Empty if there is no script, or
/// if it runs a whole pass, of which the rewrite says more.
Rewrite describeSteps(mlir::ModuleOp module);

/// Whether steps know `op` by its indexing maps alone. They treat all such ops
/// alike, so a label does not name them.
bool isStructured(mlir::OperationName op);

} // namespace assay

#endif // ASSAY_EXECUTE_STEPS_H

// The invariants of the ways into the lowering that its pass does not take in
// a campaign.

#ifndef ASSAY_TARGETS_LOWERINGROUTES_H
#define ASSAY_TARGETS_LOWERINGROUTES_H

#include "assay/Targets/Invariants.h"

namespace assay {

class Choices;

/// Adds enough functions and ops for the lowering to use threads.
void addBulk(mlir::ModuleOp module, Choices &choices);

/// A module that is large enough for threads comes out as it does on one.
Invariant threadsAgree();

/// A small module is also right if the rules first run as conversion patterns,
/// and the pass lowers only what those leave.
Invariant patternsAgree();

} // namespace assay

#endif // ASSAY_TARGETS_LOWERINGROUTES_H

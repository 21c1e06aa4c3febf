// What a failure needs beside the rewrite to go wrong. Each label starts with
// `obstaclePrefix`. A large module has all of them by accident, so it has none.

#ifndef ASSAY_CAMPAIGN_OBSTACLES_H
#define ASSAY_CAMPAIGN_OBSTACLES_H

#include "assay/Campaign/Cause.h"
#include "assay/Check/Facts.h"

namespace assay {

/// What may reach a buffer where a pass does not look.
OpSet obstaclesToPass(mlir::ModuleOp module, const Facts &facts);

/// The shapes, maps, bounds and flags that a step of a script may not expect.
OpSet obstaclesToStep(mlir::ModuleOp module, const Outcome &outcome);

/// Whether an op of `module` stands under a mask.
bool hasMaskedOp(mlir::ModuleOp module);

} // namespace assay

#endif // ASSAY_CAMPAIGN_OBSTACLES_H

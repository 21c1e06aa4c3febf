// Drawing the numbers on which a model is well conditioned.

#ifndef ASSAY_EXECUTE_MODEL_WEIGHTS_H
#define ASSAY_EXECUTE_MODEL_WEIGHTS_H

#include "assay/Check/Facts.h"
#include "assay/Execute/Model/Array.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

namespace assay {

/// Whether `module` has large constants that are splats or were elided, and
/// that stand for weights: not accumulators, thresholds, masks or indices.
bool hasPlaceholderWeights(mlir::ModuleOp module, const Facts &facts);

/// Replaces those. Factors of a contraction get either sign, and the variance
/// that keeps the scale of the other factor. Scales and variances come near 1,
/// and others stay near the value that they had.
void drawWeights(mlir::ModuleOp module, const Facts &facts, uint64_t seed);

/// Inputs for `entry`, from the plainest on; nothing if a type has no array.
/// Later attempts suit functions that the first leave undefined or NaN.
std::optional<Arrays> drawArrays(mlir::FunctionOpInterface entry, uint64_t seed,
                                 unsigned attempt);

/// The bytes of what `drawArrays` makes, or about that.
uint64_t bytesOfInputs(mlir::FunctionOpInterface entry);

} // namespace assay

#endif // ASSAY_EXECUTE_MODEL_WEIGHTS_H

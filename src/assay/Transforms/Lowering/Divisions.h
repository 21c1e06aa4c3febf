#ifndef ASSAY_TRANSFORMS_LOWERING_DIVISIONS_H
#define ASSAY_TRANSFORMS_LOWERING_DIVISIONS_H

#include "mlir/IR/PatternMatch.h"

namespace assay::lowering {

/// Whether `op` is a signed division of `arith` or `index` that rounds up or
/// down.
bool isRoundingDivision(mlir::Operation *op);

/// Expands those into truncating divisions. Upstream's own expansions are wrong
/// for the least integer, and for integers of over 64 bits.
void addRoundingDivisionPatterns(mlir::RewritePatternSet &patterns);

} // namespace assay::lowering

#endif // ASSAY_TRANSFORMS_LOWERING_DIVISIONS_H

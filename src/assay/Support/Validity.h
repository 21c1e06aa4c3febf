#ifndef ASSAY_SUPPORT_VALIDITY_H
#define ASSAY_SUPPORT_VALIDITY_H

#include "mlir/IR/BuiltinOps.h"

namespace assay {

/// `mlir::verify`, and that no value is used outside the region that defines
/// it. MLIR does not check that in an unreachable block, and its copy of such a
/// module then uses the values of the original. Nor may `arith` cast an
/// unranked tensor: its verifier reads a shape that is not there, and so
/// passes, fails or crashes by chance.
mlir::LogicalResult verifyWithScopes(mlir::ModuleOp module);

} // namespace assay

#endif // ASSAY_SUPPORT_VALIDITY_H

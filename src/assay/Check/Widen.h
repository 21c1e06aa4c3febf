// Rounding in bf16 can move a result by several percent, and so hide a fault of
// that size. Done in f32, two right programs agree closely and a wrong one
// still does not.

#ifndef ASSAY_CHECK_WIDEN_H
#define ASSAY_CHECK_WIDEN_H

#include "assay/Check/Leaves.h"
#include "mlir/IR/BuiltinOps.h"

namespace assay {

/// Whether `type` is a float of fewer digits than `f32`.
bool isNarrowFloat(ScalarType type);

/// A copy of `module` that computes in `f32` wherever it used a narrower float.
/// Null if that is not the same computation: it reads floats as bytes, say.
mlir::OwningOpRef<mlir::ModuleOp> widenFloats(mlir::ModuleOp module);

/// A leaf of `type`, for the widened module.
Datum widenLeaf(const Datum &leaf, mlir::Type type);

/// Whether `after` has a float constant that `before` has not, but for those
/// that start a reduction. It may then have rounded a value ahead of time.
bool hasNewFloatConstant(mlir::ModuleOp before, mlir::ModuleOp after);

} // namespace assay

#endif // ASSAY_CHECK_WIDEN_H

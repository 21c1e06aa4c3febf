// Constants, conversions and arithmetic, for any emitter to use.

#ifndef ASSAY_DIALECTS_ARITH_EMITSCALARS_H
#define ASSAY_DIALECTS_ARITH_EMITSCALARS_H

#include "assay/Generator/Writer.h"

namespace assay::gen {

/// Constants are shared within a scope.
mlir::Value makeConstant(Writer &w, mlir::TypedAttr value);
mlir::Value constantInt(Writer &w, mlir::Type type, int64_t value);
mlir::Value constantIndex(Writer &w, int64_t value);
mlir::Value constantFloat(Writer &w, mlir::Type type, double value);
/// A small or edge constant of a scalar type.
mlir::Value drawConstant(Writer &w, mlir::Type type);

/// An integer or an index, seldom an `i1`.
mlir::Value pickInteger(Writer &w);
/// An `i1`, old or new.
mlir::Value pickCondition(Writer &w);
/// A value in [0, mask] that the pass cannot know.
mlir::Value bounded(Writer &w, mlir::Type type, int64_t mask);

/// Converts between any two scalar types, and is defined on all values.
mlir::Value convert(Writer &w, mlir::Value value, mlir::Type type);
/// Folds `extra` into a scalar of the type of `into`.
mlir::Value mix(Writer &w, mlir::Value into, mlir::Value extra);
/// A binary op that is defined on all scalars or vectors of one type.
mlir::Value combine(Writer &w, mlir::Value lhs, mlir::Value rhs);
mlir::Value compare(Writer &w, mlir::Value lhs, mlir::Value rhs);

} // namespace assay::gen

#endif // ASSAY_DIALECTS_ARITH_EMITSCALARS_H

// Scalar code for the regions of kernels.

#ifndef ASSAY_DIALECTS_ARITH_KERNELSCALARS_H
#define ASSAY_DIALECTS_ARITH_KERNELSCALARS_H

#include "assay/Generator/KernelWriter.h"

namespace assay::gen {

/// An `arith.constant`, of which `number` may be cut to fit.
mlir::Value numberOf(KernelWriter &k, mlir::Type type, int64_t number);

/// A scalar as one of another type.
mlir::Value convertTo(KernelWriter &k, mlir::Value value, mlir::Type type);

/// One of the ops that reduce, on two values of one type.
mlir::Value accumulate(KernelWriter &k, mlir::Value sum, mlir::Value term);

/// Any op on two values of one type, which is defined on all.
mlir::Value combine(KernelWriter &k, mlir::Value left, mlir::Value right);

/// An op on `value`, and perhaps on something else at hand.
mlir::Value vary(KernelWriter &k, mlir::Value value);

/// A scalar of `type` that depends on most of the scalars `inputs`.
mlir::Value compute(KernelWriter &k, mlir::ValueRange inputs, mlir::Type type);

} // namespace assay::gen

#endif // ASSAY_DIALECTS_ARITH_KERNELSCALARS_H

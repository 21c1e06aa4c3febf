// What the kernel emitters of vector share.

#ifndef ASSAY_DIALECTS_VECTOR_KERNELVECTORS_H
#define ASSAY_DIALECTS_VECTOR_KERNELVECTORS_H

#include "assay/Generator/KernelWriter.h"

namespace assay::gen {

/// The sizes of a vector, of which the scalable ones are negated; none for a
/// scalar.
Shape dimsOf(mlir::Value value);
/// The reverse. With no sizes it is a vector of rank 0, or in `valueType` a
/// scalar.
mlir::VectorType vectorType(llvm::ArrayRef<int64_t> dims, mlir::Type element);
mlir::Type valueType(llvm::ArrayRef<int64_t> dims, mlir::Type element);

mlir::Value pickVector(KernelWriter &k, unsigned minRank, unsigned maxRank = 4,
                       unsigned elements = element::number);

/// Sizes for a vector, of which one may be scalable.
Shape drawDims(KernelWriter &k, unsigned rank);

/// Most often from one of the ops that make masks.
mlir::Value pickMask(KernelWriter &k, llvm::ArrayRef<int64_t> dims);

/// Now and then puts `op`, which was just written, in a `vector.mask`.
void maybeMask(KernelWriter &k, mlir::Operation *op);

} // namespace assay::gen

#endif // ASSAY_DIALECTS_VECTOR_KERNELVECTORS_H

// Tensors that the kernels of other dialects need too.

#ifndef ASSAY_DIALECTS_TENSOR_KERNELTENSORS_H
#define ASSAY_DIALECTS_TENSOR_KERNELTENSORS_H

#include "assay/Generator/KernelWriter.h"

namespace assay::gen {

constexpr unsigned anyElement = element::number | element::complex;

inline mlir::RankedTensorType rankedTypeOf(mlir::Value tensor) {
  return llvm::cast<mlir::RankedTensorType>(tensor.getType());
}

/// A ranked tensor of any elements.
mlir::Value pickTensor(KernelWriter &k, unsigned minRank = 0);

/// A `tensor.empty`.
mlir::Value emptyTensor(KernelWriter &k, mlir::RankedTensorType type,
                        llvm::ArrayRef<int64_t> extents);

/// A tensor or buffer for an op to write. Where the op does not read it, it is
/// often empty, and otherwise often filled.
mlir::Value pickDestination(KernelWriter &k, unsigned holder,
                            llvm::ArrayRef<int64_t> extents, mlir::Type element,
                            bool isRead);

/// `tensor`, with a slice of it taken out, changed by one of `writers` and put
/// back.
mlir::Value updateSlice(KernelWriter &k, mlir::Value tensor,
                        llvm::ArrayRef<llvm::StringRef> writers);

/// The emitters of `dim` and of `rank`, for a tensor or a buffer.
void emitDim(KernelWriter &k, unsigned holder);
void emitRank(KernelWriter &k, unsigned holder);

} // namespace assay::gen

#endif // ASSAY_DIALECTS_TENSOR_KERNELTENSORS_H

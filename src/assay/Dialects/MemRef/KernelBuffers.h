// Buffers that the kernels of other dialects need too.

#ifndef ASSAY_DIALECTS_MEMREF_KERNELBUFFERS_H
#define ASSAY_DIALECTS_MEMREF_KERNELBUFFERS_H

#include "assay/Generator/KernelWriter.h"

namespace assay::gen {

/// A new buffer on the heap or the stack, with contents.
mlir::Value localBuffer(KernelWriter &k, mlir::MemRefType type,
                        llvm::ArrayRef<int64_t> extents, bool isOnStack);

/// A heap buffer that may be freed: one at hand, or a new one.
mlir::Value ownedBuffer(KernelWriter &k, unsigned minRank, unsigned maxRank);

/// Copies `buffer` to an argument, so that it is observed before it dies.
void copyOut(KernelWriter &k, mlir::Value buffer);

/// Now and then, an alignment that any access of `element` has; else null.
mlir::Attribute drawAlignment(KernelWriter &k, mlir::Type element);

} // namespace assay::gen

#endif // ASSAY_DIALECTS_MEMREF_KERNELBUFFERS_H

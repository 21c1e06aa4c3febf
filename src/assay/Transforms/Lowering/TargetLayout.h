// Sizes and alignments under a module's data layout.

#ifndef ASSAY_TRANSFORMS_LOWERING_TARGETLAYOUT_H
#define ASSAY_TRANSFORMS_LOWERING_TARGETLAYOUT_H

#include "mlir/IR/BuiltinOps.h"
#include "llvm/IR/DataLayout.h"

namespace assay::lowering {

/// The layout that `module` will have in LLVM, as far as scalars go: its
/// `llvm.data_layout`, or else what its DLTI specification says.
llvm::Expected<llvm::DataLayout> getTargetLayout(mlir::ModuleOp module);

/// The bytes from one element of an array to the next, for an integer or float
/// of the LLVM dialect that has at most 64 bits.
int64_t getScalarBytes(const llvm::DataLayout &layout, mlir::Type scalar);

/// Whether a vector of such lanes has the bytes of an array of them.
bool hasNoPadding(const llvm::DataLayout &layout, mlir::Type scalar);

/// An alignment that each element of an array of integers or floats has.
int64_t getLaneAlignment(const llvm::DataLayout &layout, mlir::Type scalar);

/// The alignment that elements of a lowered type need, or 1 if any allocator
/// gives enough.
int64_t getElementAlignment(const llvm::DataLayout &layout, mlir::Type lowered);

} // namespace assay::lowering

#endif // ASSAY_TRANSFORMS_LOWERING_TARGETLAYOUT_H

// Vectors as rows. LLVM's vectors have one dimension, so a row is all that the
// last dimension spans, and a vector of rank 0 is one row of one lane.

#ifndef ASSAY_TRANSFORMS_LOWERING_VECTORS_H
#define ASSAY_TRANSFORMS_LOWERING_VECTORS_H

#include "assay/Transforms/Lowering/Build.h"

namespace assay::lowering {

/// In row-major order.
using Rows = llvm::SmallVector<mlir::Value, 4>;
using Position = llvm::SmallVector<int64_t, 4>;

/// The lowered type of a row.
mlir::VectorType getRowType(LLVMEmitter &emitter, mlir::VectorType type);
int64_t countRows(mlir::VectorType type);
/// Where the row of this `number` is, in all dimensions but the last.
Position locateRow(llvm::ArrayRef<int64_t> shape, int64_t number);

/// Whether the number of lanes is known for each vector that `op` takes or
/// gives.
bool hasFixedVectors(mlir::Operation *op);
/// Whether a `vector.mask` changes what `op` means.
bool isMasked(mlir::Operation *op);

/// One lane of a row; poison if there is no `row`.
struct Lane {
  mlir::Value row;
  int64_t number = 0;
};

/// A lowered vector, to take lanes from.
struct Lanes {
  llvm::ArrayRef<int64_t> shape;
  Rows rows;

  Lane at(llvm::ArrayRef<int64_t> position) const;
  /// The lane that is so far from the first, in row-major order.
  Lane atOffset(int64_t offset) const;
};

/// The rows of a vector of `type`, each lane of which is the one that
/// `sourceOf` gives for its position. It is asked in row-major order.
/// A scalable row is taken whole, from where its first lane is.
Rows arrangeLanes(Build &build, mlir::VectorType type,
                  llvm::function_ref<Lane(llvm::ArrayRef<int64_t>)> sourceOf);

/// A mask of `count` lanes, of which those below `bound` are on.
mlir::Value getMaskBelow(Build &build, IndexValue bound, int64_t count);

} // namespace assay::lowering

#endif // ASSAY_TRANSFORMS_LOWERING_VECTORS_H

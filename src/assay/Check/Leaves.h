// The values that cross a function's boundary, free of any calling convention:
// tuples are taken apart, and a memref is the tensor of its contents.

#ifndef ASSAY_CHECK_LEAVES_H
#define ASSAY_CHECK_LEAVES_H

#include "assay/Interpreter/Machine.h"

namespace assay {

using Types = llvm::SmallVector<mlir::Type>;

/// The types that are left when tuples are taken apart, depth first.
Types leavesOf(mlir::TypeRange types);
/// The same for `values` of `types`, and the reverse.
Data toLeaves(mlir::TypeRange types, llvm::ArrayRef<Datum> values);
Data fromLeaves(mlir::TypeRange types, llvm::ArrayRef<Datum> leaves);

inline bool isShaped(mlir::Type type) {
  return mlir::isa<mlir::TensorType, mlir::BaseMemRefType>(type);
}

/// Whether a value of `type` means the same in two runs. Addresses do not.
bool isObservable(mlir::Type type);

/// Visits the scalars of a leaf in order.
void forEachScalar(const Datum &leaf,
                   llvm::function_ref<void(const Datum &)> visit);

/// A leaf, for people: `47`, `[[1, 2], [3, 4]]`. Elides what is past `most`
/// scalars.
std::string formatLeaf(const Datum &leaf, mlir::Type type,
                       size_t most = SIZE_MAX);

/// A leaf as a constant; null if it is too large or has no such form.
mlir::TypedAttr toAttribute(const Datum &leaf, mlir::Type type);

} // namespace assay

#endif // ASSAY_CHECK_LEAVES_H

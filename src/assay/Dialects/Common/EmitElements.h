// Sizes, indices and element accesses, for tensors and buffers alike.

#ifndef ASSAY_DIALECTS_COMMON_EMITELEMENTS_H
#define ASSAY_DIALECTS_COMMON_EMITELEMENTS_H

#include "assay/Generator/Writer.h"
#include "mlir/Dialect/Utils/ReshapeOpsUtils.h"

namespace assay::gen {

inline mlir::ShapedType shapedTypeOf(mlir::Value shaped) {
  return llvm::cast<mlir::ShapedType>(shaped.getType());
}
inline mlir::MemRefType memRefTypeOf(mlir::Value buffer) {
  return llvm::cast<mlir::MemRefType>(buffer.getType());
}

/// Whether a value of `type` may have no elements in this program.
bool mayBeEmpty(Writer &w, mlir::ShapedType type);
mlir::Value sizeOf(Writer &w, mlir::Value shaped, unsigned dimension);
/// New sizes for the dynamic dimensions of `type`, or those of `shaped`.
Values drawSizes(Writer &w, mlir::ShapedType type);
Values dynamicSizesOf(Writer &w, mlir::Value shaped);
/// An index in [0, size).
mlir::Value indexBelow(Writer &w, int64_t size);
/// Indices of an element of something that is not empty.
Values indicesInto(Writer &w, mlir::Value shaped);
mlir::Value loadAt(Writer &w, mlir::Value shaped, mlir::ValueRange indices);
void storeAt(Writer &w, mlir::Value value, mlir::Value buffer,
             mlir::ValueRange indices);
/// Reads or writes some element, under a guard if there may be none.
mlir::Value readElement(Writer &w, mlir::Value shaped);
void writeElement(Writer &w, mlir::Value value, mlir::Value buffer);
mlir::Value castTo(Writer &w, mlir::Value shaped, mlir::Type type);
/// Flattens a static, dense matrix that has elements, and splits it again into
/// the same or other sizes, all of which only the run knows.
mlir::Value refold(Writer &w, mlir::Value matrix);
/// Loops over every element.
Values sweep(Writer &w, mlir::Value shaped, mlir::ValueRange inits,
             llvm::function_ref<Values(mlir::ValueRange indices,
                                       mlir::ValueRange carried)>
                 body);
/// A scalar that differs from one element to the next.
mlir::Value elementFor(Writer &w, mlir::Type type, mlir::ValueRange indices);
/// A scalar that depends on every element and its place.
mlir::Value checksum(Writer &w, mlir::Value shaped);

struct Slice {
  llvm::SmallVector<mlir::OpFoldResult> offsets, sizes, strides;
};
/// A slice that lies within a ranked value that is not empty.
Slice drawSlice(Writer &w, mlir::Value shaped);
/// A small number that divides `size`.
int64_t drawDivisor(Writer &w, int64_t size);
/// Groups `rank` dimensions singly, but for `first` and the one after it.
llvm::SmallVector<mlir::ReassociationIndices> mergeAt(unsigned rank,
                                                      unsigned first);

} // namespace assay::gen

#endif // ASSAY_DIALECTS_COMMON_EMITELEMENTS_H

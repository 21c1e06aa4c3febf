// Changes of a type wherever it stands. The mutator and the reducer share them.
// What comes of one need not verify: `repair` mends much of the rest.

#ifndef ASSAY_GENERATOR_MUTATION_RETYPE_H
#define ASSAY_GENERATOR_MUTATION_RETYPE_H

#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/Operation.h"

namespace assay::mutation {

/// The dimensions of a ranked type, and none of any other.
llvm::ArrayRef<int64_t> shapeOf(mlir::Type type);

/// `type` with another shape, or null if no such type can be. If the rank
/// changes, a buffer loses its layout and a vector its scalable dimensions.
mlir::Type withShape(mlir::Type type, llvm::ArrayRef<int64_t> shape);

/// `constant` as one of `type`, with its elements cut, repeated or converted.
/// Null if it cannot be.
mlir::Attribute convertConstant(mlir::Attribute constant, mlir::Type type);

/// Gives the result of a constant op another type, and converts its value.
void retypeConstant(mlir::Operation *constant, mlir::Type type);

/// Calls `visit` with the type of each value below `root`.
void forEachType(mlir::Operation *root,
                 llvm::function_ref<void(mlir::Type)> visit);
/// The distinct sizes of those types, `kDynamic` too, from the largest.
llvm::SmallVector<int64_t> sizesIn(mlir::Operation *root);
/// Their distinct scalar types, in order of appearance.
llvm::SmallVector<mlir::Type> elementTypesIn(mlir::Operation *root);

/// Replaces the types of values, constants and signatures below `root`. Where
/// `replacement` gives null, it is asked about the parts of the type.
void retype(mlir::Operation *root,
            llvm::function_ref<mlir::Type(mlir::Type)> replacement);

/// Replaces each size by what `replacement` gives for it. `inNumbers` does that
/// to bounds, strides and lists of sizes too, where they equal a size above 1.
void replaceSizes(mlir::Operation *root,
                  llvm::function_ref<int64_t(int64_t)> replacement,
                  bool inNumbers);

void replaceElementType(mlir::Operation *root, mlir::Type from, mlir::Type to);

/// Drops from each ranked type the dimension that `choose` gives for its shape,
/// if any, and with it the indices, maps and list entries that stand for it.
using DimensionChoice =
    llvm::function_ref<std::optional<unsigned>(llvm::ArrayRef<int64_t>)>;
void dropDimensions(mlir::Operation *root, DimensionChoice choose);

} // namespace assay::mutation

#endif // ASSAY_GENERATOR_MUTATION_RETYPE_H

// Lists of integers, whichever attribute holds them.

#ifndef ASSAY_GENERATOR_MUTATION_NUMBERS_H
#define ASSAY_GENERATOR_MUTATION_NUMBERS_H

#include "mlir/IR/Operation.h"

namespace assay::mutation {

using Numbers = llvm::SmallVector<int64_t>;

/// The elements of a dense array, of an array of integers or booleans, or of a
/// short list of dense integers. Nothing for any other attribute.
std::optional<Numbers> numbersOf(mlir::Attribute attribute);

/// An attribute of the kind of `like`, which has numbers, that holds `numbers`.
mlir::Attribute withNumbers(mlir::Attribute like,
                            llvm::ArrayRef<int64_t> numbers);

/// Whether `numbers` are at least two, and 0 to their count in some order.
bool isPermutation(llvm::ArrayRef<int64_t> numbers);

/// The attributes of `op`, but for those that say how its operands and results
/// are grouped.
llvm::SmallVector<mlir::NamedAttribute> attributesOf(mlir::Operation *op);

/// Sets an attribute. A dense list of flags has an entry for each of another
/// list, which printers take for granted; so it follows that list's length, and
/// has no length of its own to change.
void setAttribute(mlir::Operation *op, mlir::StringAttr name,
                  mlir::Attribute value);

/// Removes an attribute, unless it is such a list of flags. One that has a
/// default goes back to it.
void resetAttribute(mlir::Operation *op, mlir::StringAttr name);

/// The sizes of the groups of `op`'s operands, if an attribute gives them.
std::optional<Numbers> operandGroupsOf(mlir::Operation *op);
void setOperandGroups(mlir::Operation *op, llvm::ArrayRef<int64_t> sizes);

/// The attribute of `op` that has an affine map for each of its first operands,
/// from the op's loops to the operand's dimensions.
struct IndexingMaps {
  static std::optional<IndexingMaps> of(mlir::Operation *op);
  void store(mlir::Operation *op) const;

  mlir::StringAttr name;
  llvm::SmallVector<mlir::AffineMap> maps;
};

} // namespace assay::mutation

#endif // ASSAY_GENERATOR_MUTATION_NUMBERS_H

#ifndef ASSAY_TRANSFORMS_LOWERING_CONVENTION_H
#define ASSAY_TRANSFORMS_LOWERING_CONVENTION_H

#include "mlir/IR/BuiltinTypes.h"

namespace assay::lowering {

/// How a memref is spread over several values.
enum class Convention {
  /// Every field, as upstream's ABI has it.
  Call,
  /// The aligned pointer alone, of a memref whose type fixes all else.
  Bare,
  /// Only the fields that the type leaves open.
  Branch
};

/// How many arguments of a function a value of `type` is passed as.
inline size_t countFields(mlir::Type type,
                          Convention convention = Convention::Call) {
  if (convention == Convention::Bare)
    return 1;
  if (auto memref = llvm::dyn_cast<mlir::MemRefType>(type))
    return 3 + 2 * memref.getRank();
  return llvm::isa<mlir::UnrankedMemRefType>(type) ? 2 : 1;
}

} // namespace assay::lowering

#endif // ASSAY_TRANSFORMS_LOWERING_CONVENTION_H

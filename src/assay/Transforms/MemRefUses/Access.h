// One view of every op that indexes a memref.

#ifndef ASSAY_TRANSFORMS_MEMREFUSES_ACCESS_H
#define ASSAY_TRANSFORMS_MEMREFUSES_ACCESS_H

#include "assay/Transforms/MemRefUses/MemRefUses.h"

#include <optional>
#include <string>

namespace assay::memrefs {

/// Why something must stay as it is.
struct Refusal {
  mlir::Location loc;
  std::string reason;
};

Refusal refuse(mlir::Operation *op, const llvm::Twine &predicate);

/// A memref operand and the index operands that follow it. An op may hold
/// several: a DMA has a source, a destination and a tag.
struct Access {
  enum class Kind { Element, Vector, Transfer };

  mlir::Operation *op;
  unsigned position;
  /// The attribute that holds an affine op's map; empty for other ops.
  llvm::StringRef mapName;
  /// From the index operands to the element's indices.
  mlir::AffineMap map;
  Kind kind;
  bool reads;
  bool writes;

  bool isAffine() const { return !mapName.empty(); }
  mlir::OperandRange getIndexOperands() const {
    return op->getOperands().slice(position + 1, map.getNumInputs());
  }
  /// How many consecutive elements are touched, if that is a known run.
  std::optional<int64_t> getLength() const;
  /// The same for a transfer, even if it is no constant. Null if it has gaps.
  mlir::OpFoldResult getTransferRun() const;
};

/// Nothing if `use` does not index the memref, as when it is the value stored.
std::optional<Access> getAccess(mlir::OpOperand &use);

llvm::SmallVector<Access> getAccesses(mlir::Value memref);

/// `size` as a constant or as the value it was allocated with, where it is a
/// `memref.dim` that can be seen through.
mlir::OpFoldResult resolveSize(mlir::Value size);

/// Checks that the access would touch the same elements after the remap, whose
/// map must not be null.
std::optional<Refusal> checkFootprint(const Access &access, mlir::MemRefType to,
                                      const IndexRemap &remap);

/// Redirects accesses that have been checked, in place.
void rewriteAccesses(mlir::RewriterBase &rewriter,
                     llvm::SmallVector<Access> accesses, mlir::Value to,
                     const IndexRemap &remap);

} // namespace assay::memrefs

#endif // ASSAY_TRANSFORMS_MEMREFUSES_ACCESS_H

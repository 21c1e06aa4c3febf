// Replacing every use of a memref, and three transforms built on that. Each
// function decides first: what it declines stays exactly as it was, and a
// diagnostic says why. The affine, arith, memref and scf dialects must be
// loaded.

#ifndef ASSAY_TRANSFORMS_MEMREFUSES_MEMREFUSES_H
#define ASSAY_TRANSFORMS_MEMREFUSES_MEMREFUSES_H

#include "mlir/IR/AffineMap.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/Dominance.h"
#include "mlir/IR/PatternMatch.h"

namespace assay {

/// On an allocation: the affine map that `remapMemRefs` is to apply.
inline constexpr llvm::StringLiteral remapAttrName = "assay.remap";
/// Left on an allocation by `doubleBuffer`, which never doubles it again.
inline constexpr llvm::StringLiteral doubledAttrName = "assay.double_buffered";

/// Sends the old index `i` to `(extraIndices..., map(i)[symbols])`.
struct IndexRemap {
  llvm::SmallVector<mlir::Value> extraIndices;
  /// Has a dimension for each old index. Null stands for the identity.
  mlir::AffineMap map;
  llvm::SmallVector<mlir::Value> symbols;
  /// The caller's promise that elements keep their distances in memory, which
  /// DMA transfers need. Without it, that must follow from the two types.
  bool keepsMemoryOrder = false;
};

/// What becomes of a `memref.dealloc` of the old memref.
enum class Deallocs { Keep, Replace };

/// Makes every access to `from` an access to `to`, or changes nothing and
/// fails with a remark: if `from` has any other use than a dealloc, the types
/// do not fit, a new operand is not available or not a valid affine dimension
/// or symbol at a use, or a vector or a transfer would be torn apart.
///
/// Behaviour is kept if the remap is one-to-one and stays within `to`.
/// `dominance` stays valid, and can be shared by many calls.
mlir::LogicalResult replaceAllMemRefUses(mlir::RewriterBase &rewriter,
                                         mlir::Value from, mlir::Value to,
                                         const IndexRemap &remap,
                                         mlir::DominanceInfo &dominance,
                                         Deallocs deallocs = Deallocs::Keep);

struct MemRefCounts {
  unsigned changed = 0;
  unsigned declined = 0;
};

/// Applies and removes each `assay.remap` attribute under `root`. If any cannot
/// be applied, that is an error and none is; with `bestEffort` it is a remark,
/// and the others are.
MemRefCounts remapMemRefs(mlir::RewriterBase &rewriter, mlir::Operation *root,
                          bool bestEffort = false);

/// Gives memrefs the identity layout. Values that flow into one another change
/// together or not at all, and are counted as one. Declarations never change.
MemRefCounts normalizeMemRefs(mlir::RewriterBase &rewriter,
                              mlir::ModuleOp module,
                              bool publicSignatures = true);

/// Gives a leading dimension of 2 to each allocation under `root` that is
/// accessed in one loop only, and rewritten by each iteration before it is
/// read. Consecutive iterations use alternate halves.
MemRefCounts doubleBuffer(mlir::RewriterBase &rewriter, mlir::Operation *root);

} // namespace assay

#endif // ASSAY_TRANSFORMS_MEMREFUSES_MEMREFUSES_H

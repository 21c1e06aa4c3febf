// What may be remapped, and how a map that has been checked is applied. Maps
// here are complete: they have an entry for each position.

#ifndef ASSAY_TRANSFORMS_SIGNATURE_APPLY_H
#define ASSAY_TRANSFORMS_SIGNATURE_APPLY_H

#include "assay/Transforms/Common/CallIndex.h"
#include "assay/Transforms/Common/Rewriting.h"
#include "assay/Transforms/Signature/Signature.h"
#include "llvm/ADT/SmallBitVector.h"

namespace assay::signature {

/// Why no map can be applied to the function by itself; empty if one can.
llvm::StringRef findObstacle(mlir::FunctionOpInterface function);

/// The same for the function together with its uses.
llvm::StringRef findObstacle(const FunctionUses &uses);

/// Adds the results that an `arg_attrs` array speaks of, as `llvm.returned` and
/// `tf.aliasing_output` do. They may move, but not be dropped or merged.
void pinResults(mlir::ArrayAttr arguments, llvm::SmallBitVector &pinned);
/// Whether `call` has a sharding for each result. Those may not even move.
bool shardsEachResult(mlir::Operation *call);
/// Both kinds, for a function and all its calls.
llvm::SmallBitVector findPinnedResults(const FunctionUses &uses);

/// Whether one position can stand for two that both have `attrs`, which may be
/// null.
bool survivesMerging(mlir::DictionaryAttr attrs);

llvm::SmallVector<int64_t> getIdentity(size_t size);
bool isIdentity(llvm::ArrayRef<int64_t> map);

/// For each new position, the first old one that is mapped to it.
Origins getOrigins(llvm::ArrayRef<int64_t> map);

/// The first half of applying a map, which removes uses: rewrites what calls
/// pass and what returns give.
void remapOperands(mlir::RewriterBase &rewriter,
                   llvm::ArrayRef<mlir::CallOpInterface> calls,
                   llvm::ArrayRef<mlir::Operation *> returns,
                   const SignatureMap &map);

/// The second half, which removes values: those dropped must be unused by now.
void remapValues(mlir::RewriterBase &rewriter,
                 mlir::FunctionOpInterface function, const SignatureMap &map);
mlir::CallOpInterface remapValues(mlir::RewriterBase &rewriter,
                                  mlir::CallOpInterface call,
                                  const SignatureMap &map);
void remapValues(mlir::RewriterBase &rewriter, CallIndex &index,
                 FunctionUses &uses, const SignatureMap &map);

} // namespace assay::signature

#endif // ASSAY_TRANSFORMS_SIGNATURE_APPLY_H

// Permuting, merging and dropping the arguments and results of functions.
// Everything here may move the rewriter's insertion point.

#ifndef ASSAY_TRANSFORMS_SIGNATURE_SIGNATURE_H
#define ASSAY_TRANSFORMS_SIGNATURE_SIGNATURE_H

#include "mlir/IR/PatternMatch.h"
#include "mlir/Interfaces/CallInterfaces.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

namespace assay {

/// Gives each old position its new one. Positions with one target are merged;
/// the targets must be 0 to N-1 without a gap. An empty list is the identity.
struct SignatureMap {
  /// The target of a position that is to go.
  static constexpr int64_t dropped = -1;

  llvm::SmallVector<int64_t> arguments;
  llvm::SmallVector<int64_t> results;
};

/// Remaps `function`, its returns, and every call of it under `root`, which is
/// a symbol table around it. If the map is malformed or the program contradicts
/// it, reports an error that names the position and changes nothing.
mlir::LogicalResult remapSignature(mlir::RewriterBase &rewriter,
                                   mlir::Operation *root,
                                   mlir::FunctionOpInterface function,
                                   const SignatureMap &map);

/// Remaps a function or a declaration and none of its calls. The caller vouches
/// that merged arguments are equal; the rest is checked as by `remapSignature`.
mlir::LogicalResult remapFunction(mlir::RewriterBase &rewriter,
                                  mlir::FunctionOpInterface function,
                                  const SignatureMap &map);

/// Remaps one call and not its callee, and gives the call that now stands in
/// its place. The caller vouches that merged results are equal; the rest is
/// checked as by `remapSignature`.
mlir::FailureOr<mlir::CallOpInterface> remapCall(mlir::RewriterBase &rewriter,
                                                 mlir::CallOpInterface call,
                                                 const SignatureMap &map);

struct DedupOptions {
  /// The one function to change; null for all.
  mlir::FunctionOpInterface function;
  /// Also drop the arguments and results that nothing needs.
  bool unused = false;
  /// Change public functions too, as if the root held all their calls.
  bool includePublic = false;
};

/// How many positions went, and why.
struct DedupStatistics {
  unsigned mergedArguments = 0;
  unsigned mergedResults = 0;
  unsigned droppedArguments = 0;
  unsigned droppedResults = 0;
};

/// Merges the arguments that are equal at every call and the results that are
/// equal at every return, in the functions under the symbol table `root`. A
/// function that cannot be changed gets a remark; only if it is
/// `options.function` is that an error.
mlir::FailureOr<DedupStatistics>
dedupArguments(mlir::RewriterBase &rewriter, mlir::Operation *root,
               const DedupOptions &options = {});

} // namespace assay

#endif // ASSAY_TRANSFORMS_SIGNATURE_SIGNATURE_H

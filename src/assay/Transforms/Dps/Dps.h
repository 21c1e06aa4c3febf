// Destination-passing style: results become buffers that the caller provides.

#ifndef ASSAY_TRANSFORMS_DPS_DPS_H
#define ASSAY_TRANSFORMS_DPS_DPS_H

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/PatternMatch.h"

#include <functional>

namespace assay {

struct DpsOptions {
  /// Treat memref results that are provably fresh as tensor results are.
  bool memrefs = false;

  /// Free such a memref once it is copied to its out-parameter. Turn it off
  /// ahead of upstream's deallocation pipeline, which rejects any `dealloc`.
  bool freeCopied = true;

  /// Which functions to split; all, if unset.
  std::function<bool(mlir::func::FuncOp)> filter;

  /// Gives a buffer that outlives the function; `memref.alloc`, if unset.
  /// `alignment` may be null.
  std::function<mlir::Value(mlir::OpBuilder &, mlir::Location, mlir::MemRefType,
                            mlir::ValueRange dynamicSizes,
                            mlir::IntegerAttr alignment)>
      allocate;

  /// Copies a tensor or a memref into a memref of the same shape; if unset,
  /// `bufferization.materialize_in_destination` or `memref.copy`. If
  /// `mayComputeInPlace`, it is safe to compute `from` directly in `to`.
  std::function<void(mlir::OpBuilder &, mlir::Location, mlir::Value from,
                     mlir::Value to, bool mayComputeInPlace)>
      copy;

  /// The memref that holds a tensor, or null to leave its function alone. It
  /// has the tensor's shape and element type and, unless `allocate` is set, the
  /// identity layout. If unset, a tensor with an encoding has none.
  std::function<mlir::BaseMemRefType(mlir::TensorType)> bufferType;
};

struct DpsStatistics {
  unsigned functions = 0;
  unsigned outParameters = 0;
  unsigned declined = 0;
};

/// Splits each function under the symbol table `root` that returns tensors into
/// a core, `__dps_NAME`, and a wrapper, and updates its callers. A function
/// that cannot be split is left as it was, with a remark. The dialects that
/// `assay-dps-wrap` depends on must be loaded. May move the insertion point.
DpsStatistics wrapInDps(mlir::RewriterBase &rewriter, mlir::Operation *root,
                        const DpsOptions &options = {});

} // namespace assay

#endif // ASSAY_TRANSFORMS_DPS_DPS_H

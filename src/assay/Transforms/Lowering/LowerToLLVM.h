// Lowers a module of buffers to the LLVM dialect, with upstream's ABI.

#ifndef ASSAY_TRANSFORMS_LOWERING_LOWERTOLLVM_H
#define ASSAY_TRANSFORMS_LOWERING_LOWERTOLLVM_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/PatternMatch.h"

namespace assay {

struct LoweringOptions {
  /// 8, 16, 32 or 64. Zero takes the width from each module's data layout.
  unsigned indexBitwidth = 0;
  /// Allocates buffers with `aligned_alloc` instead of `malloc`.
  bool useAlignedAlloc = false;
  /// Treats every public function as if it had `llvm.emit_c_interface`.
  bool emitCInterface = false;
};

struct LoweringStatistics {
  uint64_t directOps = 0;
  uint64_t upstreamOps = 0;
};

/// Lowers `module` and the modules in it. The dependent dialects of
/// `--assay-lower-to-llvm` must be loaded.
///
/// Fails with an error that names the op that cannot be lowered. The module is
/// then as it was, but its ops may have been replaced by copies: an op that
/// upstream's patterns reject, or a symbol with the name of a runtime function,
/// shows only once the rewrite is under way.
mlir::FailureOr<LoweringStatistics>
lowerToLLVM(mlir::RewriterBase &rewriter, mlir::ModuleOp module,
            const LoweringOptions &options = {});

} // namespace assay

#endif // ASSAY_TRANSFORMS_LOWERING_LOWERTOLLVM_H

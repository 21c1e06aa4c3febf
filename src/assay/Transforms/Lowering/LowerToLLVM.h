// Lowers a module of buffers to the LLVM dialect, with upstream's ABI.

#ifndef ASSAY_TRANSFORMS_LOWERING_LOWERTOLLVM_H
#define ASSAY_TRANSFORMS_LOWERING_LOWERTOLLVM_H

#include "mlir/Dialect/Vector/Transforms/VectorRewritePatterns.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/PatternMatch.h"

#include <functional>
#include <optional>

namespace mlir {
class ConversionTarget;
class LLVMTypeConverter;
} // namespace mlir

namespace assay {

struct LoweringOptions {
  /// 8, 16, 32 or 64. Zero takes the width from each module's data layout.
  unsigned indexBitwidth = 0;
  /// Allocates buffers with `aligned_alloc` instead of `malloc`.
  bool useAlignedAlloc = false;
  /// Treats every public function as if it had `llvm.emit_c_interface`.
  bool emitCInterface = false;
  /// Leaves what cannot be lowered where it is, behind casts.
  bool partial = false;
  /// Treats every function as if it had `llvm.bareptr`.
  bool useBarePointers = false;
  /// Allocates and frees buffers with `_mlir_memref_to_llvm_alloc` and its kin.
  bool useGenericFunctions = false;

  // As in upstream's `convert-vector-to-llvm`.
  bool reassociateFPReductions = false;
  bool force32BitVectorIndices = false;
  bool useVectorAlignment = false;
  mlir::vector::VectorContractLowering contractLowering =
      mlir::vector::VectorContractLowering::Dot;
  mlir::vector::VectorTransposeLowering transposeLowering =
      mlir::vector::VectorTransposeLowering::EltWise;

  // Each of these may be empty. The first two, or what they add, may be called
  // from several threads at once.

  /// The address space of a memory space. Without one, an integer is its own.
  std::function<std::optional<unsigned>(mlir::Attribute)> mapMemorySpace;
  /// Adds conversions that give one type for one. Called for each module.
  std::function<void(mlir::LLVMTypeConverter &)> addTypeConversions;
  /// Adds patterns, which run before all else and may make any op that can be
  /// lowered. An op of another dialect stays if the target says it is legal.
  std::function<void(const mlir::LLVMTypeConverter &, mlir::RewritePatternSet &,
                     mlir::ConversionTarget &)>
      addPatterns;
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
/// patterns reject, or a symbol with the name of a runtime function,
/// shows only once the rewrite is under way.
mlir::FailureOr<LoweringStatistics>
lowerToLLVM(mlir::RewriterBase &rewriter, mlir::ModuleOp module,
            const LoweringOptions &options = {});

// The rules for ops without regions, as ordinary conversion patterns. Their
// benefit puts them ahead of upstream's, which can take the rest. A dialect
// must be loaded before its patterns are added.

/// `memref`. The converter's options for allocation count beside `options`.
void populateMemRefLoweringPatterns(const mlir::LLVMTypeConverter &converter,
                                    mlir::RewritePatternSet &patterns,
                                    const LoweringOptions &options = {},
                                    mlir::PatternBenefit benefit = 2);
/// `vector`.
void populateVectorLoweringPatterns(const mlir::LLVMTypeConverter &converter,
                                    mlir::RewritePatternSet &patterns,
                                    const LoweringOptions &options = {},
                                    mlir::PatternBenefit benefit = 2);
/// `arith`, `complex`, `index` and `math`.
void populateArithmeticLoweringPatterns(
    const mlir::LLVMTypeConverter &converter, mlir::RewritePatternSet &patterns,
    mlir::PatternBenefit benefit = 2);

} // namespace assay

#endif // ASSAY_TRANSFORMS_LOWERING_LOWERTOLLVM_H

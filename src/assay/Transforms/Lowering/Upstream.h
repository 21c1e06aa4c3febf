// The part of the work that upstream's patterns do.

#ifndef ASSAY_TRANSFORMS_LOWERING_UPSTREAM_H
#define ASSAY_TRANSFORMS_LOWERING_UPSTREAM_H

#include "assay/Transforms/Lowering/LowerToLLVM.h"
#include "mlir/Conversion/LLVMCommon/TypeConverter.h"
#include "mlir/IR/PatternMatch.h"

namespace assay::lowering {

/// Rewrites the bodies of `functions` into ops that the direct walk takes.
/// Running first lets the patterns see the IR that they were written for, and
/// the walk then dissolves the casts that they leave.
mlir::LogicalResult applyUpstreamPatterns(
    mlir::RewriterBase &rewriter, llvm::ArrayRef<mlir::Operation *> functions,
    const mlir::LLVMTypeConverter &converter, const LoweringOptions &options);

} // namespace assay::lowering

#endif // ASSAY_TRANSFORMS_LOWERING_UPSTREAM_H

#ifndef ASSAY_TRANSFORMS_LOWERING_CHILDREN_H
#define ASSAY_TRANSFORMS_LOWERING_CHILDREN_H

#include "assay/Transforms/Lowering/LowerToLLVM.h"
#include "assay/Transforms/Lowering/Survey.h"

namespace assay::lowering {

/// Runs the direct walk on each child of `module` but the modules, and gives
/// the number of ops that it lowered. `found` must leave nothing to patterns.
///
/// Functions are lowered in parallel if there is enough to do and `rewriter`
/// has no listener. The output is the same either way.
uint64_t lowerChildren(mlir::RewriterBase &rewriter, mlir::ModuleOp module,
                       const mlir::LLVMTypeConverter &converter,
                       const Survey &found, const LoweringOptions &options);

} // namespace assay::lowering

#endif // ASSAY_TRANSFORMS_LOWERING_CHILDREN_H

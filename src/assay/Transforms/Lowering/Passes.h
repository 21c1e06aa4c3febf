#ifndef ASSAY_TRANSFORMS_LOWERING_PASSES_H
#define ASSAY_TRANSFORMS_LOWERING_PASSES_H

#include "mlir/Dialect/Vector/Transforms/VectorRewritePatterns.h"
#include "mlir/Pass/Pass.h"

namespace assay {

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "assay/Transforms/Lowering/Passes.h.inc"

} // namespace assay

#endif // ASSAY_TRANSFORMS_LOWERING_PASSES_H

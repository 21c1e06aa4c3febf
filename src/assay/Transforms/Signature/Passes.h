#ifndef ASSAY_TRANSFORMS_SIGNATURE_PASSES_H
#define ASSAY_TRANSFORMS_SIGNATURE_PASSES_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/Pass.h"

namespace assay {

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "assay/Transforms/Signature/Passes.h.inc"

} // namespace assay

#endif // ASSAY_TRANSFORMS_SIGNATURE_PASSES_H

// The five transforms as ops of the transform dialect, `transform.assay.*`.

#ifndef ASSAY_TRANSFORMS_TRANSFORMOPS_H
#define ASSAY_TRANSFORMS_TRANSFORMOPS_H

#include "mlir/IR/DialectRegistry.h"

namespace assay {

void registerTransformOps(mlir::DialectRegistry &registry);

} // namespace assay

#endif // ASSAY_TRANSFORMS_TRANSFORMOPS_H

// Unstructured control flow, for `cf`, `ub` and `llvm`.

#ifndef ASSAY_DIALECTS_COMMON_BRANCHING_H
#define ASSAY_DIALECTS_COMMON_BRANCHING_H

#include "assay/Interpreter/Frame.h"

namespace assay::dialects {

Step decodeBranch(mlir::Operation *op, Decoder &code);
Step decodeConditionalBranch(mlir::Operation *op, Decoder &code);
Step decodeUnreachable(mlir::Operation *op, Decoder &code);

/// The first successor is the default, and the others go with `values`.
Step decodeCases(mlir::Operation *op, Decoder &code,
                 mlir::DenseIntElementsAttr values);

template <typename Op>
Step decodeSwitch(Op op, Decoder &code) {
  return decodeCases(op, code, op.getCaseValuesAttr());
}

} // namespace assay::dialects

#endif // ASSAY_DIALECTS_COMMON_BRANCHING_H

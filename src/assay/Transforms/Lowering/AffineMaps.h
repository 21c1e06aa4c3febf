// Computes affine expressions on lowered indices.

#ifndef ASSAY_TRANSFORMS_LOWERING_AFFINEMAPS_H
#define ASSAY_TRANSFORMS_LOWERING_AFFINEMAPS_H

#include "assay/Transforms/Lowering/Emitter.h"

namespace assay::lowering {

/// Whether no divisor is a constant below 1. Any other is taken to be positive,
/// as the dialect requires.
bool canEvaluate(llvm::ArrayRef<mlir::AffineExpr> exprs);

template <typename AffineOp>
bool hasPlainMap(mlir::Operation *op) {
  return canEvaluate(mlir::cast<AffineOp>(op).getMap().getResults());
}

/// `operands` holds `numDims` dimensions, and then the symbols.
IndexValue evaluate(LLVMEmitter &emitter, mlir::AffineExpr expr,
                    llvm::ArrayRef<IndexValue> operands, unsigned numDims);

IndexValues evaluate(LLVMEmitter &emitter, mlir::AffineMap map,
                     llvm::ArrayRef<IndexValue> operands);

/// The least and the greatest result of a map that has some.
IndexValue evaluateMin(LLVMEmitter &emitter, mlir::AffineMap map,
                       llvm::ArrayRef<IndexValue> operands);
IndexValue evaluateMax(LLVMEmitter &emitter, mlir::AffineMap map,
                       llvm::ArrayRef<IndexValue> operands);

} // namespace assay::lowering

#endif // ASSAY_TRANSFORMS_LOWERING_AFFINEMAPS_H

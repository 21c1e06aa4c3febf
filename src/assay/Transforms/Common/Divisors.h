#ifndef ASSAY_TRANSFORMS_COMMON_DIVISORS_H
#define ASSAY_TRANSFORMS_COMMON_DIVISORS_H

#include "mlir/IR/AffineExpr.h"
#include "llvm/ADT/STLExtras.h"

namespace assay {

/// Whether every divisor is a positive constant.
inline bool hasPlainDivisors(llvm::ArrayRef<mlir::AffineExpr> exprs) {
  return llvm::all_of(exprs, [](mlir::AffineExpr expr) {
    auto binary = llvm::dyn_cast<mlir::AffineBinaryOpExpr>(expr);
    if (!binary)
      return true;
    if (expr.getKind() == mlir::AffineExprKind::Add ||
        expr.getKind() == mlir::AffineExprKind::Mul)
      return hasPlainDivisors({binary.getLHS(), binary.getRHS()});
    auto divisor = llvm::dyn_cast<mlir::AffineConstantExpr>(binary.getRHS());
    return divisor && divisor.getValue() > 0 &&
           hasPlainDivisors(binary.getLHS());
  });
}

} // namespace assay

#endif // ASSAY_TRANSFORMS_COMMON_DIVISORS_H

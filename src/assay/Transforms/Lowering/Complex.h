// Formulas on complex numbers, for the rules of `complex`.

#ifndef ASSAY_TRANSFORMS_LOWERING_COMPLEX_H
#define ASSAY_TRANSFORMS_LOWERING_COMPLEX_H

#include "assay/Transforms/Lowering/Build.h"

namespace assay::lowering {

/// A lowered float. Each operator emits an op. The operands of one are
/// evaluated in no fixed order, so at most one of them may emit.
struct Real {
  Build *build = nullptr;
  mlir::Value value;

  /// A constant of the same type.
  Real like(double number) const {
    return {build, build->real(value.getType(), number)};
  }
  template <typename OpTy, typename... Others>
  Real apply(Others... others) const {
    return {build, build->same<OpTy>({value, others.value...})};
  }
  Real operator+(Real other) const { return apply<mlir::LLVM::FAddOp>(other); }
  Real operator-(Real other) const { return apply<mlir::LLVM::FSubOp>(other); }
  Real operator*(Real other) const { return apply<mlir::LLVM::FMulOp>(other); }
  Real operator/(Real other) const { return apply<mlir::LLVM::FDivOp>(other); }
  Real operator-() const { return apply<mlir::LLVM::FNegOp>(); }
};

struct Complex {
  Real real, imaginary;
};

/// All but `multiply` want parts of `f64`, and no fast-math flags.
namespace formulas {
Complex multiply(Complex x, Complex y);
Complex divide(Complex x, Complex y);
Complex pow(Complex x, Complex y);
Complex atan2(Complex y, Complex x);
/// These two give a real part only.
Complex abs(Complex z);
Complex angle(Complex z);
Complex sign(Complex z);
Complex sqrt(Complex z);
Complex rsqrt(Complex z);
Complex exp(Complex z);
Complex expm1(Complex z);
Complex log(Complex z);
Complex log1p(Complex z);
Complex sin(Complex z);
Complex cos(Complex z);
Complex tan(Complex z);
Complex tanh(Complex z);
} // namespace formulas

} // namespace assay::lowering

#endif // ASSAY_TRANSFORMS_LOWERING_COMPLEX_H

#include "assay/Dialects/Math/Semantics.h"

#include "assay/Dialects/Common/FloatKernels.h"
#include "assay/Dialects/Common/IntegerKernels.h"
#include "assay/Dialects/Common/MathKernels.h"
#include "mlir/Dialect/Math/IR/Math.h"

#include <cmath>

using namespace mlir;

namespace assay::dialects {

static Datum integerPower(const Lane &lane) {
  APInt base = lane.integer(0), exponent = lane.integer(1);
  APInt result(base.getBitWidth(), 1);
  // Lowered, it is a loop over the bits, which must not pass for a hang.
  if (lane.machine)
    lane.machine->spend(base.getBitWidth() / 8);
  if (exponent.isNegative() && base.isZero())
    return lane.undefined(Hazard::DivisionByZero, "division by zero");
  if (exponent.isNegative() && !base.isOne() && !base.isAllOnes())
    return lane.give(result - 1);
  for (; !exponent.isZero(); exponent.lshrInPlace(1), base *= base)
    if (exponent[0])
      result *= base;
  return lane.give(result);
}

template <llvm::FPClassTest Classes>
static Datum testClass(const Lane &lane) {
  return kernels::isOfClass(lane, Classes);
}

static Datum clampFloat(const Lane &lane) {
  double value = lane.real(0), low = lane.real(1), high = lane.real(2);
  if (std::isnan(value) || std::isunordered(low, high))
    return giveFloat(lane, NAN, low > high ? Poison : 0);
  if (low > high)
    return giveFloat(lane, low, Poison);
  double clamped = std::clamp(value, low, high);
  bool isEitherZero = (value == 0) + (low == 0) + (high == 0) > 1;
  if (isEitherZero)
    return giveFloat(lane, choosesOther(lane) ? -clamped : clamped, Inexact);
  return giveFloat(lane, clamped);
}

static Datum sineAndCosine(const Lane &lane) {
  return lane.resultIndex == 0 ? kernels::sin(lane) : kernels::cos(lane);
}

static void addExactRows(Semantics &table) {
  table.addKernel<math::AbsIOp>(kernels::absi);
  table.addKernel<math::CountLeadingZerosOp>(kernels::ctlz);
  table.addKernel<math::CountTrailingZerosOp>(kernels::cttz);
  table.addKernel<math::CtPopOp>(kernels::ctpop);
  table.addKernel<math::IPowIOp>(integerPower);
  table.addKernel<math::AbsFOp>(kernels::absf);
  table.addKernel<math::SqrtOp>(kernels::sqrt);
  table.addKernel<math::FmaOp>(kernels::fma);
  table.addKernel<math::CeilOp>(kernels::ceil);
  table.addKernel<math::FloorOp>(kernels::floor);
  table.addKernel<math::RoundOp>(kernels::round);
  table.addKernel<math::RoundEvenOp>(kernels::roundeven);
  table.addKernel<math::TruncOp>(kernels::trunc);
  table.addKernel<math::CopySignOp>(kernels::copysign);
  table.addKernel<math::ClampFOp>(clampFloat);
  table.addKernel<math::IsNaNOp>(testClass<llvm::fcNan>);
  table.addKernel<math::IsInfOp>(testClass<llvm::fcInf>);
  table.addKernel<math::IsFiniteOp>(testClass<llvm::fcFinite>);
  table.addKernel<math::IsNormalOp>(testClass<llvm::fcNormal>);
}

void addMathSemantics(Semantics &table) {
  addExactRows(table);
  table.addKernel<math::RsqrtOp>(kernels::rsqrt);
  table.addKernel<math::CbrtOp>(kernels::cbrt);
  table.addKernel<math::ExpOp>(kernels::exp);
  table.addKernel<math::Exp2Op>(kernels::exp2);
  table.addKernel<math::ExpM1Op>(kernels::expm1);
  table.addKernel<math::LogOp>(kernels::log);
  table.addKernel<math::Log2Op>(kernels::log2);
  table.addKernel<math::Log10Op>(kernels::log10);
  table.addKernel<math::Log1pOp>(kernels::log1p);
  table.addKernel<math::SinOp>(kernels::sin);
  table.addKernel<math::CosOp>(kernels::cos);
  table.addKernel<math::SincosOp>(sineAndCosine);
  table.addKernel<math::TanOp>(kernels::tan);
  table.addKernel<math::AsinOp>(kernels::asin);
  table.addKernel<math::AcosOp>(kernels::acos);
  table.addKernel<math::AtanOp>(kernels::atan);
  table.addKernel<math::SinhOp>(kernels::sinh);
  table.addKernel<math::CoshOp>(kernels::cosh);
  table.addKernel<math::TanhOp>(kernels::tanh);
  table.addKernel<math::AsinhOp>(kernels::asinh);
  table.addKernel<math::AcoshOp>(kernels::acosh);
  table.addKernel<math::AtanhOp>(kernels::atanh);
  table.addKernel<math::ErfOp>(kernels::erf);
  table.addKernel<math::ErfcOp>(kernels::erfc);
  table.addKernel<math::Atan2Op>(kernels::atan2);
  table.addKernel<math::PowFOp>(kernels::powf);
  table.addKernel<math::FPowIOp>(kernels::fpowi);
}

} // namespace assay::dialects

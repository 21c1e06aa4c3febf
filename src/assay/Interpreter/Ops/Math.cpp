// The float functions of `math`, and the intrinsics that they lower to.

#include "assay/Interpreter/Ops/Ops.h"

#include <cmath>

namespace assay {

/// Whether `function`, which gives `result` at the lane's operand, lets an
/// error in that operand grow by a factor of 4 at most.
static bool isWellConditioned(const Lane &lane, double (*function)(double),
                              double result) {
  constexpr double error = 0x1p-12;
  double at = lane.real(0), step = error * std::max(std::abs(at), 1.0);
  auto isNear = [&](double other) {
    return std::abs(function(other) - result) <= 4 * error * std::abs(result);
  };
  return !isCoarse(lane.resultType) && isNear(at - step) && isNear(at + step);
}

/// A function whose result an implementation may approximate.
template <double (*Function)(double)>
static Datum approximate(const Lane &lane) {
  double result = Function(lane.real(0));
  bool amplifies = (lane.taint & (Inexact | Unstable)) == Inexact &&
                   !isWellConditioned(lane, Function, result);
  return giveTainted(lane, result, amplifies ? Inexact | Unstable : Inexact);
}

template <double (*Function)(double, double)>
static Datum approximateBinary(const Lane &lane) {
  return giveTainted(lane, Function(lane.real(0), lane.real(1)),
                     Inexact | amplified(lane));
}

template <double (*Function)(double)>
static Datum exact(const Lane &lane) {
  return giveTainted(lane, Function(lane.real(0)));
}

template <double (*Function)(double)>
static Datum rounding(const Lane &lane) {
  return giveTainted(lane, Function(lane.real(0)), amplified(lane));
}

static double reciprocalRoot(double value) { return 1 / std::sqrt(value); }

static Datum copySign(const Lane &lane) {
  bool isOpen = std::isnan(lane.real(1)) || (lane.operands[1]->taint & Inexact);
  return giveTainted(lane, std::copysign(lane.real(0), lane.real(1)),
                     isOpen ? Inexact | Unstable : 0);
}

static Datum integerPower(const Lane &lane) {
  double exponent = lane.integer(1).roundToDouble(true);
  return giveTainted(lane, std::pow(lane.real(0), exponent),
                     Inexact | amplified(lane));
}

static Datum clamp(const Lane &lane) {
  double value = lane.real(0), low = lane.real(1), high = lane.real(2);
  bool hasNaN = std::isnan(value) || std::isunordered(low, high);
  return giveTainted(lane, hasNaN ? NAN : std::max(std::min(value, high), low),
                     low > high   ? Poison
                     : value == 0 ? Inexact
                                  : 0);
}

static Datum sineAndCosine(const Lane &lane) {
  return lane.resultIndex == 0 ? approximate<sin>(lane)
                               : approximate<cos>(lane);
}

void addMathOps(Semantics &table) {
  table.add({"math.absf", "llvm.intr.fabs"}, exact<fabs>);
  table.add({"math.sqrt", "llvm.intr.sqrt"}, exact<sqrt>);
  table.add({"math.ceil", "llvm.intr.ceil"}, rounding<ceil>);
  table.add({"math.floor", "llvm.intr.floor"}, rounding<floor>);
  table.add({"math.round", "llvm.intr.round"}, rounding<round>);
  table.add({"math.roundeven", "llvm.intr.roundeven"}, rounding<nearbyint>);
  table.add({"math.trunc", "llvm.intr.trunc"}, rounding<trunc>);
  table.add({"math.copysign", "llvm.intr.copysign"}, copySign);
  table.add({"math.clampf"}, clamp);
  table.add({"math.rsqrt"}, approximate<reciprocalRoot>);
  table.add({"math.cbrt"}, approximate<cbrt>);
  table.add({"math.exp", "llvm.intr.exp"}, approximate<exp>);
  table.add({"math.exp2", "llvm.intr.exp2"}, approximate<exp2>);
  table.add({"math.expm1"}, approximate<expm1>);
  table.add({"math.log", "llvm.intr.log"}, approximate<log>);
  table.add({"math.log2", "llvm.intr.log2"}, approximate<log2>);
  table.add({"math.log10", "llvm.intr.log10"}, approximate<log10>);
  table.add({"math.log1p"}, approximate<log1p>);
  table.add({"math.sin", "llvm.intr.sin"}, approximate<sin>);
  table.add({"math.cos", "llvm.intr.cos"}, approximate<cos>);
  table.add({"math.sincos"}, sineAndCosine);
  table.add({"math.tan", "llvm.intr.tan"}, approximate<tan>);
  table.add({"math.asin", "llvm.intr.asin"}, approximate<asin>);
  table.add({"math.acos", "llvm.intr.acos"}, approximate<acos>);
  table.add({"math.atan", "llvm.intr.atan"}, approximate<atan>);
  table.add({"math.sinh", "llvm.intr.sinh"}, approximate<sinh>);
  table.add({"math.cosh", "llvm.intr.cosh"}, approximate<cosh>);
  table.add({"math.tanh", "llvm.intr.tanh"}, approximate<tanh>);
  table.add({"math.asinh"}, approximate<asinh>);
  table.add({"math.acosh"}, approximate<acosh>);
  table.add({"math.atanh"}, approximate<atanh>);
  table.add({"math.erf"}, approximate<erf>);
  table.add({"math.erfc"}, approximate<erfc>);
  table.add({"math.atan2", "llvm.intr.atan2"}, approximateBinary<atan2>);
  table.add({"math.powf", "llvm.intr.pow"}, approximateBinary<pow>);
  table.add({"math.fpowi", "llvm.intr.powi"}, integerPower);
}

} // namespace assay

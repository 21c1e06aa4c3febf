#include "assay/Dialects/Common/MathKernels.h"

#include <cmath>

using namespace mlir;

namespace assay::dialects::kernels {

Datum absf(const Lane &lane) {
  return giveFloat(lane, std::fabs(lane.real(0)));
}
Datum ceil(const Lane &lane) {
  return giveFloat(lane, std::ceil(lane.real(0)));
}
Datum floor(const Lane &lane) {
  return giveFloat(lane, std::floor(lane.real(0)));
}
Datum round(const Lane &lane) {
  return giveFloat(lane, std::round(lane.real(0)));
}
Datum roundeven(const Lane &lane) {
  return giveFloat(lane, std::nearbyint(lane.real(0)));
}
Datum trunc(const Lane &lane) {
  return giveFloat(lane, std::trunc(lane.real(0)));
}

Datum copysign(const Lane &lane) {
  double sign = lane.real(1);
  if (sign == 0 && lane.has(Lane::NoSignedZeros) && choosesOther(lane))
    sign = -sign;
  return giveFloat(lane, std::copysign(lane.real(0), sign),
                   std::isnan(sign) ? Unstable : 0);
}

/// Whether implementations compute `type` in `f32`, and then round.
static bool isNarrow(ScalarType type) { return type.width < 32; }

double approximationError(double magnitude, ScalarType type) {
  // What OpenCL allows most of these functions.
  constexpr double units = 4;
  return (isNarrow(type) ? 1 : units) * unitInLastPlace(magnitude, type);
}

/// `value`, with an error that is relative to `growth` times itself.
static Datum approximate(const Lane &lane, double value, double growth = 1) {
  bool moves = isPerturbed(lane) && value != 0;
  return giveInexact(lane, value,
                     moves ? growth * approximationError(value, lane.resultType)
                           : 0);
}

/// For a function whose usual formulas subtract terms as large as `term`, so
/// that its error does not shrink with its result.
static Datum approximateAbsolutely(const Lane &lane, double value,
                                   double term = 1) {
  if (!isPerturbed(lane))
    return giveFloat(lane, value, Inexact);
  ScalarType type = lane.resultType, single{32, &APFloat::IEEEsingle()};
  return giveInexact(
      lane, value,
      std::max(approximationError(value, type),
               approximationError(term, isNarrow(type) ? single : type)));
}

/// For a function of a period, by which its operand is reduced first.
static Datum approximatePeriodic(const Lane &lane, double value) {
  return approximateAbsolutely(lane, value,
                               std::max(std::abs(lane.real(0)), 1.0));
}

/// For a power, which may be computed as exp(log(value)).
static Datum approximatePower(const Lane &lane, double value) {
  bool grows = isPerturbed(lane) && !isNarrow(lane.resultType);
  double exponent = grows ? std::abs(std::log(std::abs(value))) : 1;
  return approximate(lane, value, std::max(exponent, 1.0));
}

/// For a function that is lowered to another and a sum with 1, in its own type.
static Datum approximateBesideOne(const Lane &lane, double value) {
  double scale = std::max(std::abs(value), 1.0);
  return giveInexact(lane, value, approximationError(scale, lane.resultType));
}

Datum cbrt(const Lane &lane) {
  return approximate(lane, std::cbrt(lane.real(0)));
}
Datum exp(const Lane &lane) {
  return approximate(lane, std::exp(lane.real(0)));
}
Datum log(const Lane &lane) {
  return approximate(lane, std::log(lane.real(0)));
}
Datum log2(const Lane &lane) {
  return approximate(lane, std::log2(lane.real(0)));
}
Datum log10(const Lane &lane) {
  return approximate(lane, std::log10(lane.real(0)));
}
Datum asin(const Lane &lane) {
  return approximate(lane, std::asin(lane.real(0)));
}
Datum atan(const Lane &lane) {
  return approximate(lane, std::atan(lane.real(0)));
}
Datum cosh(const Lane &lane) {
  return approximate(lane, std::cosh(lane.real(0)));
}
Datum rsqrt(const Lane &lane) {
  return approximate(lane, 1 / std::sqrt(lane.real(0)));
}
Datum atan2(const Lane &lane) {
  return approximate(lane, std::atan2(lane.real(0), lane.real(1)));
}

Datum acos(const Lane &lane) {
  return approximateAbsolutely(lane, std::acos(lane.real(0)));
}
Datum sinh(const Lane &lane) {
  return approximateAbsolutely(lane, std::sinh(lane.real(0)));
}
Datum tanh(const Lane &lane) {
  return approximateAbsolutely(lane, std::tanh(lane.real(0)));
}
Datum asinh(const Lane &lane) {
  return approximateAbsolutely(lane, std::asinh(lane.real(0)));
}
Datum acosh(const Lane &lane) {
  return approximateAbsolutely(lane, std::acosh(lane.real(0)));
}
Datum atanh(const Lane &lane) {
  return approximateAbsolutely(lane, std::atanh(lane.real(0)));
}
Datum erf(const Lane &lane) {
  return approximateAbsolutely(lane, std::erf(lane.real(0)));
}
Datum erfc(const Lane &lane) {
  return approximateAbsolutely(lane, std::erfc(lane.real(0)));
}

Datum sin(const Lane &lane) {
  return approximatePeriodic(lane, std::sin(lane.real(0)));
}
Datum cos(const Lane &lane) {
  return approximatePeriodic(lane, std::cos(lane.real(0)));
}
Datum tan(const Lane &lane) {
  return approximatePeriodic(lane, std::tan(lane.real(0)));
}

Datum expm1(const Lane &lane) {
  return approximateBesideOne(lane, std::expm1(lane.real(0)));
}
Datum log1p(const Lane &lane) {
  return approximateBesideOne(lane, std::log1p(lane.real(0)));
}

Datum exp2(const Lane &lane) {
  return approximatePower(lane, std::exp2(lane.real(0)));
}
Datum powf(const Lane &lane) {
  return approximatePower(lane, std::pow(lane.real(0), lane.real(1)));
}

double toDouble(const llvm::APInt &integer) {
  llvm::APFloat rounded(0.0);
  rounded.convertFromAPInt(integer, /*IsSigned=*/true,
                           llvm::APFloat::rmNearestTiesToEven);
  return rounded.convertToDouble();
}

Datum fpowi(const Lane &lane) {
  double exponent = toDouble(lane.integer(1));
  // As a float, a large exponent has lost its parity.
  double power = std::pow(std::abs(lane.real(0)), exponent);
  if (lane.integer(1)[0])
    power = std::copysign(power, lane.real(0));
  // Repeated squaring multiplies the first error by the exponent.
  return approximate(lane, power, std::max(std::abs(exponent) / 4, 1.0));
}

} // namespace assay::dialects::kernels

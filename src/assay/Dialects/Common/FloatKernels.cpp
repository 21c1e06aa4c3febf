// Narrower types compute in `double` and round once more, which for these ops
// gives the correctly rounded result.

#include "assay/Dialects/Common/FloatKernels.h"

#include "llvm/ADT/APSInt.h"

#include <cmath>

using namespace mlir;

namespace assay::dialects::kernels {

/// The result of an op that rounds once, unless `isExact` in any evaluation.
static Datum giveRounded(const Lane &lane, double value, bool isExact) {
  if (!hasOpenRounding(lane))
    return giveFloat(lane, value);
  bool moves = isPerturbed(lane) && !isExact;
  return giveInexact(lane, value,
                     moves ? unitInLastPlace(value, lane.resultType) : 0);
}

/// An open sum in a perturbed run, whose terms have an error of `least`.
static Datum givePerturbedSum(const Lane &lane, double lhs, double rhs,
                              double least = 0) {
  double error =
      lane.machine->roundings.errorOfSum(lhs, rhs, lane.taint, lane.resultType);
  double sum = lhs + rhs;
  // A sum that is split has parts that start from +0.
  if (sum == 0 && choosesOther(lane))
    sum = 0;
  return giveInexact(lane, sum, std::max(error, least));
}

static Datum giveSum(const Lane &lane, double lhs, double rhs) {
  if (!hasOpenRounding(lane))
    return giveFloat(lane, lhs + rhs);
  return isPerturbed(lane) ? givePerturbedSum(lane, lhs, rhs)
                           : giveFloat(lane, lhs + rhs, Inexact);
}

Datum addf(const Lane &lane) {
  return giveSum(lane, lane.real(0), lane.real(1));
}

Datum subf(const Lane &lane) {
  return giveSum(lane, lane.real(0), -lane.real(1));
}

static bool isExactProduct(double lhs, double rhs, ScalarType type) {
  auto isTrivial = [](double x) { return x == 0 || std::abs(x) == 1; };
  return isTrivial(lhs) || isTrivial(rhs) ||
         (isSmallInteger(lhs, type) && isSmallInteger(rhs, type) &&
          isSmallInteger(lhs * rhs, type));
}

Datum mulf(const Lane &lane) {
  double lhs = lane.real(0), rhs = lane.real(1);
  return giveRounded(lane, lhs * rhs,
                     isPerturbed(lane) &&
                         isExactProduct(lhs, rhs, lane.resultType));
}

Datum divf(const Lane &lane) {
  double lhs = lane.real(0), rhs = lane.real(1);
  if (rhs == 0 && lane.has(Lane::NoSignedZeros) && choosesOther(lane))
    rhs = -rhs;
  // Not even 6 / 3 is exact, as it may be computed from a reciprocal.
  return giveRounded(lane, lhs / rhs, lhs / rhs == 0 || std::abs(rhs) == 1);
}

Datum remf(const Lane &lane) {
  return giveFloat(lane, std::fmod(lane.real(0), lane.real(1)));
}

Datum negf(const Lane &lane) { return giveFloat(lane, -lane.real(0)); }

Datum sqrt(const Lane &lane) {
  return giveRounded(lane, std::sqrt(lane.real(0)), lane.real(0) == 0);
}

template <bool IsMaximum, bool PrefersNumber>
static Datum extreme(const Lane &lane) {
  double lhs = lane.real(0), rhs = lane.real(1);
  if (std::isnan(lhs) || std::isnan(rhs))
    return giveFloat(lane, std::isnan(lhs) == PrefersNumber ? rhs : lhs);
  if (lhs != rhs)
    return giveFloat(lane, (lhs > rhs) == IsMaximum ? lhs : rhs);
  double ordered = std::signbit(lhs) == IsMaximum ? rhs : lhs;
  if (!PrefersNumber || std::signbit(lhs) == std::signbit(rhs))
    return giveFloat(lane, ordered);
  return giveFloat(lane, choosesOther(lane) ? -ordered : ordered, Inexact);
}

Datum maximumf(const Lane &lane) { return extreme<true, false>(lane); }
Datum minimumf(const Lane &lane) { return extreme<false, false>(lane); }
Datum maxnumf(const Lane &lane) { return extreme<true, true>(lane); }
Datum minnumf(const Lane &lane) { return extreme<false, true>(lane); }

static APFloat exactOperand(const Lane &lane, unsigned i) {
  return {*lane.type(i).semantics, lane.integer(i)};
}

/// `value`, which is of the lane's result type.
static double toDouble(const Lane &lane, const APFloat &value) {
  return Datum::ofInteger(value.bitcastToAPInt()).real(lane.resultType);
}

static double fused(const Lane &lane) {
  APFloat result = exactOperand(lane, 0);
  result.fusedMultiplyAdd(exactOperand(lane, 1), exactOperand(lane, 2),
                          APFloat::rmNearestTiesToEven);
  return toDouble(lane, result);
}

Datum fmuladd(const Lane &lane) {
  if (!isPerturbed(lane))
    return giveFloat(lane, fused(lane), Inexact);
  ScalarType type = lane.resultType;
  double product = lane.real(0) * lane.real(1);
  bool isExact = isExactProduct(lane.real(0), lane.real(1), type);
  if (choosesOther(lane))
    product = Datum::ofFloat(product, type).real(type);
  return givePerturbedSum(lane, product, lane.real(2),
                          isExact ? 0 : unitInLastPlace(product, type));
}

Datum fma(const Lane &lane) {
  return hasOpenRounding(lane) ? fmuladd(lane) : giveFloat(lane, fused(lane));
}

/// An integer that is made from floats.
static Datum giveInteger(const Lane &lane, const APInt &value, bool isPoison) {
  uint8_t taint = (lane.taint & ~OpenPayload) | (fastMathTaint(lane) & Poison);
  return Datum::ofInteger(value, taint | (isPoison ? Poison : 0));
}

Datum cmpf(const Lane &lane) {
  double a = lane.real(0), b = lane.real(1);
  bool unordered = std::isunordered(a, b);
  const bool holds[] = {false,
                        a == b,
                        (a > b),
                        a >= b,
                        (a < b),
                        a <= b,
                        a < b || a > b,
                        !unordered,
                        unordered || a == b,
                        !(a <= b),
                        !(a < b),
                        !(a >= b),
                        !(a > b),
                        a != b,
                        unordered,
                        true};
  return giveInteger(lane, APInt(1, holds[lane.mode]), false);
}

Datum isOfClass(const Lane &lane, llvm::FPClassTest classes) {
  bool isMember = exactOperand(lane, 0).classify() & classes;
  return giveInteger(lane, APInt(1, isMember), false);
}

/// Whether the result is negative, and of a type that has no sign.
static bool lacksSign(const Lane &lane, bool isNegative) {
  return isNegative &&
         !APFloat::semanticsHasSignedRepr(*lane.resultType.semantics);
}

Datum convertFloat(const Lane &lane) {
  using enum llvm::RoundingMode;
  static constexpr llvm::RoundingMode modes[] = {
      NearestTiesToEven, NearestTiesToEven, TowardNegative,
      TowardPositive,    TowardZero,        NearestTiesToAway};
  if (!lane.type(0).semantics || !lane.resultType.semantics) {
    lane.machine->unsupported("a conversion of floats on other types");
    return {};
  }
  // These convert exactly, or not at all.
  if (lane.real(0) == 0 || std::isnan(lane.real(0)) ||
      lacksSign(lane, lane.real(0) < 0))
    return giveFloat(lane, lane.real(0));
  APFloat value(lane.real(0));
  bool isLossy = false;
  value.convert(*lane.resultType.semantics, modes[lane.mode], &isLossy);
  if (isLossy && lane.mode == 0 && hasOpenRounding(lane))
    return giveRounded(lane, lane.real(0), false);
  return giveFloat(lane, toDouble(lane, value));
}

template <bool IsSigned>
static Datum fromInteger(const Lane &lane) {
  if (lacksSign(lane, IsSigned && lane.integer(0).isNegative()))
    return Datum::poison();
  if (lane.integer(0).isZero())
    return giveFloat(lane, 0);
  APFloat value(*lane.resultType.semantics);
  bool isExact =
      value.convertFromAPInt(lane.integer(0), IsSigned,
                             APFloat::rmNearestTiesToEven) == APFloat::opOK;
  Datum result = isExact ? giveFloat(lane, toDouble(lane, value))
                         : giveRounded(lane, toDouble(lane, value), false);
  if (lane.has(Lane::NonNegative) && lane.integer(0).isNegative())
    result.taint |= Poison;
  if (lane.taint & OpenPayload)
    result.taint |= Unstable;
  return result;
}

Datum sitofp(const Lane &lane) { return fromInteger<true>(lane); }
Datum uitofp(const Lane &lane) { return fromInteger<false>(lane); }

template <bool IsSigned>
static Datum toInteger(const Lane &lane) {
  llvm::APSInt value(lane.resultType.width, !IsSigned);
  bool isExact = false;
  auto status = exactOperand(lane, 0).convertToInteger(
      value, APFloat::rmTowardZero, &isExact);
  return giveInteger(lane, value, status == APFloat::opInvalidOp);
}

Datum fptosi(const Lane &lane) { return toInteger<true>(lane); }
Datum fptoui(const Lane &lane) { return toInteger<false>(lane); }

} // namespace assay::dialects::kernels

// Float arithmetic for `arith` and `llvm`. Narrower types compute in `double`
// and round once more, which for these ops gives the correctly rounded result.

#include "assay/Interpreter/Ops/Ops.h"
#include "llvm/ADT/APSInt.h"

#include <cmath>

using namespace mlir;

namespace assay {

static bool isBanned(const Lane &lane, double value) {
  return (lane.has(Lane::NoNaNs) && std::isnan(value)) ||
         (lane.has(Lane::NoInfinities) && std::isinf(value));
}

/// The taint that fast-math flags put on a result, given the operands.
static uint8_t flagTaint(const Lane &lane) {
  uint8_t taint = lane.has(Lane::Approximate) ? Inexact : 0;
  for (unsigned i = 0; i < lane.operandCount; ++i)
    if (lane.types[i].semantics && isBanned(lane, lane.real(i)))
      taint |= Poison;
  return taint;
}

Datum giveTainted(const Lane &lane, double value, uint8_t extra) {
  uint8_t taint = (lane.taint & ~OpenPayload) | extra;
  Datum result = Datum::ofFloat(value, lane.resultType,
                                taint | (std::isnan(value) ? OpenPayload : 0));
  if (lane.flags)
    result.taint |= flagTaint(lane) |
                    (isBanned(lane, result.real(lane.resultType)) ? Poison : 0);
  // No tolerance reaches from a finite value to one that overflowed.
  if ((result.taint & Inexact) && !std::isfinite(result.real(lane.resultType)))
    result.taint |= Unstable;
  return result;
}

static Datum sum(const Lane &lane, double lhs, double rhs) {
  bool cancels = std::abs(lhs + rhs) < std::abs(lhs) / 16;
  bool mayReassociate = lane.has(Lane::Approximate) && cancels;
  return giveTainted(lane, lhs + rhs,
                     mayReassociate ? Unstable
                     : cancels      ? amplified(lane)
                                    : 0);
}

static Datum add(const Lane &lane) {
  return sum(lane, lane.real(0), lane.real(1));
}

static Datum subtract(const Lane &lane) {
  return sum(lane, lane.real(0), -lane.real(1));
}

static Datum multiply(const Lane &lane) {
  return giveTainted(lane, lane.real(0) * lane.real(1));
}

static Datum divide(const Lane &lane) {
  return giveTainted(lane, lane.real(0) / lane.real(1));
}

static Datum modulo(const Lane &lane) {
  return giveTainted(lane, std::fmod(lane.real(0), lane.real(1)),
                     amplified(lane));
}

static Datum negate(const Lane &lane) {
  return giveTainted(lane, -lane.real(0));
}

template <bool IsMaximum, bool PrefersNumber>
static Datum extreme(const Lane &lane) {
  double lhs = lane.real(0), rhs = lane.real(1);
  if (std::isnan(lhs) || std::isnan(rhs))
    return giveTainted(lane, std::isnan(lhs) == PrefersNumber ? rhs : lhs);
  if (lhs != rhs)
    return giveTainted(lane, (lhs > rhs) == IsMaximum ? lhs : rhs);
  bool isOpen = PrefersNumber && std::signbit(lhs) != std::signbit(rhs);
  return giveTainted(lane, std::signbit(lhs) == IsMaximum ? rhs : lhs,
                     isOpen ? Inexact : 0);
}

static APFloat operand(const Lane &lane, unsigned i) {
  return {*lane.types[i].semantics, lane.integer(i)};
}

static Datum giveRounded(const Lane &lane, const APFloat &value,
                         uint8_t extra = 0) {
  Datum bits = Datum::ofInteger(value.bitcastToAPInt());
  return giveTainted(lane, bits.real(lane.resultType), extra);
}

template <uint8_t Extra>
static Datum multiplyAdd(const Lane &lane) {
  APFloat result = operand(lane, 0);
  result.fusedMultiplyAdd(operand(lane, 1), operand(lane, 2),
                          APFloat::rmNearestTiesToEven);
  bool cancels = std::abs(lane.real(0) * lane.real(1) + lane.real(2)) <
                 std::abs(lane.real(2)) / 16;
  bool isOpen = ((lane.taint | Extra) & Inexact) || lane.has(Lane::Approximate);
  return giveRounded(lane, result, Extra | (cancels && isOpen ? Unstable : 0));
}

/// An integer made from floats: unstable if they were inexact.
static Datum giveInteger(const Lane &lane, const APInt &value, bool isPoison) {
  uint8_t taint = (lane.taint & ~OpenPayload) | flagTaint(lane);
  return Datum::ofInteger(value, taint | (taint & Inexact ? Unstable : 0) |
                                     (isPoison ? Poison : 0));
}

/// Both dialects number their predicates alike.
static Datum compare(const Lane &lane) {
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

template <llvm::FPClassTest Classes>
static Datum isOfClass(const Lane &lane) {
  unsigned wanted = Classes != llvm::fcNone ? unsigned(Classes) : lane.mode;
  return giveInteger(
      lane, APInt(1, (operand(lane, 0).classify() & wanted) != 0), false);
}

static Datum convert(const Lane &lane) {
  using enum llvm::RoundingMode;
  static constexpr llvm::RoundingMode modes[] = {
      NearestTiesToEven, NearestTiesToEven, TowardNegative,
      TowardPositive,    TowardZero,        NearestTiesToAway};
  APFloat value(lane.real(0));
  bool lossy = false;
  value.convert(*lane.resultType.semantics, modes[lane.mode], &lossy);
  bool showsError =
      lane.resultType.width > lane.types[0].width && isCoarse(lane.types[0]);
  return giveRounded(lane, value, showsError ? amplified(lane) : 0);
}

template <bool Extends>
static Datum convertScaled(const Lane &lane) {
  double scale = std::exp2(std::logb(lane.real(1)));
  return giveTainted(
      lane, Extends ? lane.real(0) * scale : lane.real(0) / scale, Inexact);
}

template <bool IsSigned>
static Datum fromInteger(const Lane &lane) {
  APFloat value(*lane.resultType.semantics);
  value.convertFromAPInt(lane.integer(0), IsSigned,
                         APFloat::rmNearestTiesToEven);
  bool isPoison = lane.has(Lane::NonNegative) && lane.integer(0).isNegative();
  return giveRounded(lane, value,
                     (isPoison ? Poison : 0) |
                         (lane.taint & OpenPayload ? Inexact | Unstable : 0));
}

template <bool IsSigned>
static Datum toInteger(const Lane &lane) {
  llvm::APSInt value(lane.resultType.width, !IsSigned);
  bool isExact = false;
  auto status =
      operand(lane, 0).convertToInteger(value, APFloat::rmTowardZero, &isExact);
  return giveInteger(lane, value, status == APFloat::opInvalidOp);
}

void addFloatOps(Semantics &table) {
  table.add({"arith.addf", "llvm.fadd"}, add);
  table.add({"arith.subf", "llvm.fsub"}, subtract);
  table.add({"arith.mulf", "llvm.fmul"}, multiply);
  table.add({"arith.divf", "llvm.fdiv"}, divide);
  table.add({"arith.remf", "llvm.frem"}, modulo);
  table.add({"arith.negf", "llvm.fneg"}, negate);
  table.add({"arith.maximumf", "llvm.intr.maximum"}, extreme<true, false>);
  table.add({"arith.minimumf", "llvm.intr.minimum"}, extreme<false, false>);
  table.add({"arith.maxnumf", "llvm.intr.maxnum"}, extreme<true, true>);
  table.add({"arith.minnumf", "llvm.intr.minnum"}, extreme<false, true>);
  table.add({"math.fma", "llvm.intr.fma"}, multiplyAdd<0>);
  table.add({"vector.fma", "llvm.intr.fmuladd"}, multiplyAdd<Inexact>);
  table.add({"arith.cmpf", "llvm.fcmp"}, compare);
  table.add({"math.isnan"}, isOfClass<llvm::fcNan>);
  table.add({"math.isinf"}, isOfClass<llvm::fcInf>);
  table.add({"math.isfinite"}, isOfClass<llvm::fcFinite>);
  table.add({"math.isnormal"}, isOfClass<llvm::fcNormal>);
  table.add({"llvm.intr.is.fpclass"}, isOfClass<llvm::fcNone>);
  table.add({"arith.extf", "arith.truncf", "llvm.fpext", "llvm.fptrunc"},
            convert);
  table.add({"arith.scaling_extf"}, convertScaled<true>);
  table.add({"arith.scaling_truncf"}, convertScaled<false>);
  table.add({"arith.sitofp", "llvm.sitofp"}, fromInteger<true>);
  table.add({"arith.uitofp", "llvm.uitofp"}, fromInteger<false>);
  table.add({"arith.fptosi", "llvm.fptosi"}, toInteger<true>);
  table.add({"arith.fptoui", "llvm.fptoui"}, toInteger<false>);
}

} // namespace assay

#include "assay/Dialects/Common/IntegerKernels.h"

using namespace mlir;

namespace assay::dialects::kernels {

using Checked = APInt (APInt::*)(const APInt &, bool &) const;

/// Whether the op wraps in a way that its flags promise it does not.
[[gnu::always_inline]] static inline bool
breaksPromise(const Lane &lane, Checked isSigned, Checked isUnsigned) {
  bool signedWrap = false, unsignedWrap = false;
  if (lane.has(Lane::NoSignedWrap))
    (void)(lane.integer(0).*isSigned)(lane.integer(1), signedWrap);
  if (lane.has(Lane::NoUnsignedWrap))
    (void)(lane.integer(0).*isUnsigned)(lane.integer(1), unsignedWrap);
  return signedWrap || unsignedWrap;
}

Datum addi(const Lane &lane) {
  return lane.give(lane.integer(0) + lane.integer(1),
                   breaksPromise(lane, &APInt::sadd_ov, &APInt::uadd_ov));
}

Datum subi(const Lane &lane) {
  return lane.give(lane.integer(0) - lane.integer(1),
                   breaksPromise(lane, &APInt::ssub_ov, &APInt::usub_ov));
}

Datum muli(const Lane &lane) {
  return lane.give(lane.integer(0) * lane.integer(1),
                   breaksPromise(lane, &APInt::smul_ov, &APInt::umul_ov));
}

namespace {
enum class Division { Truncate, Floor, Ceiling, Remainder };
} // namespace

template <bool IsSigned, Division Kind>
static Datum divide(const Lane &lane) {
  APInt lhs = lane.integer(0), rhs = lane.integer(1), quotient, remainder;
  if (!lane.machine->steer(*lane.operands[1], "a divisor"))
    return {};
  if (rhs.isZero())
    return lane.undefined(Hazard::DivisionByZero, "division by zero");
  // A poison dividend may be refined to the one that overflows.
  if (IsSigned && rhs.isAllOnes() &&
      (lhs.isMinSignedValue() || lane.operands[0]->isPoison()))
    return lane.undefined(Hazard::DivisionOverflow,
                          "signed division overflows");
  if (IsSigned)
    APInt::sdivrem(lhs, rhs, quotient, remainder);
  else
    APInt::udivrem(lhs, rhs, quotient, remainder);
  if (Kind == Division::Remainder)
    return lane.give(remainder);
  bool isNegative = IsSigned && lhs.isNegative() != rhs.isNegative();
  if (Kind == Division::Floor && isNegative && !remainder.isZero())
    --quotient;
  if (Kind == Division::Ceiling && !isNegative && !remainder.isZero())
    ++quotient;
  return lane.give(quotient, lane.has(Lane::Exact) && !remainder.isZero());
}

Datum divsi(const Lane &lane) { return divide<true, Division::Truncate>(lane); }
Datum divui(const Lane &lane) {
  return divide<false, Division::Truncate>(lane);
}
Datum remsi(const Lane &lane) {
  return divide<true, Division::Remainder>(lane);
}
Datum remui(const Lane &lane) {
  return divide<false, Division::Remainder>(lane);
}
Datum floordivsi(const Lane &lane) {
  return divide<true, Division::Floor>(lane);
}
Datum ceildivsi(const Lane &lane) {
  return divide<true, Division::Ceiling>(lane);
}
Datum ceildivui(const Lane &lane) {
  return divide<false, Division::Ceiling>(lane);
}

Datum andi(const Lane &lane) {
  return lane.give(lane.integer(0) & lane.integer(1));
}

Datum ori(const Lane &lane) {
  return lane.give(lane.integer(0) | lane.integer(1),
                   lane.has(Lane::Disjoint) &&
                       lane.integer(0).intersects(lane.integer(1)));
}

Datum xori(const Lane &lane) {
  return lane.give(lane.integer(0) ^ lane.integer(1));
}

static bool shiftsTooFar(const Lane &lane) {
  return lane.integer(1).uge(lane.types[0].width);
}

Datum shli(const Lane &lane) {
  return lane.give(lane.integer(0).shl(lane.integer(1)),
                   shiftsTooFar(lane) ||
                       breaksPromise(lane, &APInt::sshl_ov, &APInt::ushl_ov));
}

template <bool IsSigned>
static Datum shiftRight(const Lane &lane) {
  APInt value = lane.integer(0), amount = lane.integer(1);
  bool losesBits = lane.has(Lane::Exact) && amount.ugt(value.countr_zero());
  return lane.give(IsSigned ? value.ashr(amount) : value.lshr(amount),
                   shiftsTooFar(lane) || losesBits);
}

Datum shrsi(const Lane &lane) { return shiftRight<true>(lane); }
Datum shrui(const Lane &lane) { return shiftRight<false>(lane); }

template <const APInt &(*Pick)(const APInt &, const APInt &)>
static Datum pick(const Lane &lane) {
  return lane.give(Pick(lane.integer(0), lane.integer(1)));
}

Datum maxsi(const Lane &lane) { return pick<llvm::APIntOps::smax>(lane); }
Datum minsi(const Lane &lane) { return pick<llvm::APIntOps::smin>(lane); }
Datum maxui(const Lane &lane) { return pick<llvm::APIntOps::umax>(lane); }
Datum minui(const Lane &lane) { return pick<llvm::APIntOps::umin>(lane); }

Datum cmpi(const Lane &lane) {
  APInt a = lane.integer(0), b = lane.integer(1);
  int order = lane.mode >= 6 ? a.ugt(b) - a.ult(b) : a.sgt(b) - a.slt(b);
  const bool less = order < 0, greater = order > 0;
  const bool holds[] = {order == 0, order != 0, less,     !greater, greater,
                        !less,      less,       !greater, greater,  !less};
  return lane.give(APInt(1, holds[lane.mode]));
}

Datum signedCast(const Lane &lane) {
  return lane.give(lane.integer(0).sextOrTrunc(lane.resultType.width));
}

Datum unsignedCast(const Lane &lane) {
  APInt value = lane.integer(0);
  unsigned width = lane.resultType.width;
  return lane.give(
      value.zextOrTrunc(width),
      (lane.has(Lane::NonNegative) && value.isNegative()) ||
          (lane.has(Lane::NoUnsignedWrap) && !value.isIntN(width)) ||
          (lane.has(Lane::NoSignedWrap) && !value.isSignedIntN(width)));
}

Datum bitcast(const Lane &lane) {
  return Datum::ofInteger(lane.integer(0), reinterpreted(lane.taint));
}

Datum absi(const Lane &lane) {
  APInt value = lane.integer(0);
  return lane.give(value.abs(),
                   lane.has(Lane::EdgeIsPoison) && value.isMinSignedValue());
}

template <unsigned (APInt::*Count)() const>
static Datum countBits(const Lane &lane) {
  APInt value = lane.integer(0);
  return lane.give(APInt(value.getBitWidth(), (value.*Count)()),
                   lane.has(Lane::EdgeIsPoison) && value.isZero());
}

Datum ctlz(const Lane &lane) { return countBits<&APInt::countl_zero>(lane); }
Datum cttz(const Lane &lane) { return countBits<&APInt::countr_zero>(lane); }
Datum ctpop(const Lane &lane) { return countBits<&APInt::popcount>(lane); }

} // namespace assay::dialects::kernels

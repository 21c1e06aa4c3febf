#include "assay/Terms/FloatTerm.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace assay {

bool hasFloatTerms(const fltSemantics &format) {
  return is_contained({&APFloat::IEEEhalf(), &APFloat::BFloat(),
                       &APFloat::IEEEsingle(), &APFloat::IEEEdouble()},
                      &format);
}

static unsigned fractionBitsOf(FloatTerm value) {
  return APFloat::semanticsPrecision(*value.format) - 1;
}

/// The magnitude of a constant, in the format of `model`.
static Term magnitudeLike(FloatTerm model, double value) {
  return model.like(APFloat(value)).bits;
}

FloatTerm FloatTerm::like(const APFloat &value, RoundingMode rounding) const {
  APFloat rounded = value;
  bool isLossy = false;
  rounded.convert(*format, rounding, &isLossy);
  return with(bits.constant(rounded.bitcastToAPInt()));
}

Term FloatTerm::magnitude() const {
  return bits & bits.constant(APInt::getSignedMaxValue(bits.width()));
}

FloatTerm FloatTerm::withSign(Term isNegative) const {
  return with(isNegative.concat(bits.extractBits(bits.width() - 1, 0)));
}

Term FloatTerm::isNaN() const {
  return like(APFloat::getInf(*format)).bits.ult(magnitude());
}

Term FloatTerm::isInfinite() const {
  return like(APFloat::getInf(*format)).bits.eq(magnitude());
}

Term FloatTerm::isOfClass(FPClassTest classes) const {
  Term isQuiet = bits.extractBits(1, fractionBitsOf(*this) - 1);
  Term isTiny =
      magnitude().ult(like(APFloat::getSmallestNormalized(*format)).bits);
  Term isNormal = ~(isTiny | isInfinite() | isNaN());
  Term isSubnormal = isTiny & ~isZero();
  Term negative = bits.isNegative(), positive = ~negative;
  const std::pair<FPClassTest, Term> tests[] = {
      {fcSNan, isNaN() & ~isQuiet},
      {fcQNan, isNaN() & isQuiet},
      {fcNegInf, negative & isInfinite()},
      {fcPosInf, positive & isInfinite()},
      {fcNegNormal, negative & isNormal},
      {fcPosNormal, positive & isNormal},
      {fcNegSubnormal, negative & isSubnormal},
      {fcPosSubnormal, positive & isSubnormal},
      {fcNegZero, negative & isZero()},
      {fcPosZero, positive & isZero()}};
  Term isMember = bits.graph().truth(false);
  for (auto [one, holds] : tests)
    if (classes & one)
      isMember = isMember | holds;
  return isMember;
}

Term FloatTerm::precedes(FloatTerm other) const {
  auto rank = [](FloatTerm value) {
    return value.bits.isNegative().choose(~value.magnitude(), value.bits);
  };
  return rank(*this).slt(rank(other));
}

Term FloatTerm::isLess(FloatTerm other) const {
  return precedes(other) & ~(isNaN() | other.isNaN()) &
         ~(isZero() & other.isZero());
}

Term FloatTerm::isEqual(FloatTerm other) const {
  return (bits.eq(other.bits) & ~isNaN()) | (isZero() & other.isZero());
}

static FloatTerm makeFloat(TermOp op, FloatDetail detail, Term first,
                           uint32_t second = 0) {
  return {first.graph().make({op,
                              APFloat::getSizeInBits(*detail.to),
                              {first.id(), second},
                              detail.pack()}),
          detail.to};
}

FloatTerm FloatTerm::withOpenNaN() const {
  return makeFloat(TermOp::OpenNaN, {format, format}, bits);
}

FloatTerm FloatTerm::withoutOpenNaN() const {
  const TermNode &node = bits.graph()[bits.id()];
  // A NaN of another format may be a number in this one.
  bool isOpen = node.op == TermOp::OpenNaN &&
                FloatDetail::unpack(node.detail).to == format;
  return isOpen ? with({bits.graph(), node.operands[0]}) : *this;
}

FloatTerm FloatTerm::combine(TermOp op, FloatTerm other) const {
  return makeFloat(op, {format, format}, bits, other.bits.id());
}

FloatTerm FloatTerm::convert(const fltSemantics &to,
                             RoundingMode rounding) const {
  return makeFloat(TermOp::FloatConvert, {format, &to, rounding}, bits);
}

FloatTerm FloatTerm::fromInteger(Term integer, bool isSigned,
                                 const fltSemantics &to) {
  return makeFloat(isSigned ? TermOp::FloatFromSigned
                            : TermOp::FloatFromUnsigned,
                   {&to, &to}, integer);
}

/// The exponent of a normal float, as wide as its bits.
static Term exponentOf(FloatTerm value) {
  Term bits = value.bits;
  return value.magnitude().lshr(bits.like(fractionBitsOf(value))) -
         bits.like(APFloat::semanticsMaxExponent(*value.format));
}

/// Whether `rounding` takes `value` away from zero. `fraction` is what it has
/// beyond an integer, which `isOdd` or not, and `half` is 0.5 on that scale.
static Term roundsAway(FloatTerm value, RoundingMode rounding, Term fraction,
                       Term half, Term isOdd) {
  switch (rounding) {
  case RoundingMode::TowardPositive:
    return ~fraction.isZero() & ~value.bits.isNegative();
  case RoundingMode::TowardNegative:
    return ~fraction.isZero() & value.bits.isNegative();
  case RoundingMode::NearestTiesToAway:
    return ~fraction.ult(half);
  case RoundingMode::NearestTiesToEven:
    return half.ult(fraction) | (half.eq(fraction) & isOdd);
  default:
    return isOdd.like(0);
  }
}

FloatTerm FloatTerm::roundToIntegral(RoundingMode rounding) const {
  Term size = magnitude(), one = magnitudeLike(*this, 1);
  Term never = bits.graph().truth(false);
  Term ofSmall =
      roundsAway(*this, rounding, size, magnitudeLike(*this, 0.5), never)
          .choose(one, bits.like(0));
  // From 1 on, adding a unit to the bits carries into the exponent as it
  // should.
  Term places = bits.like(fractionBitsOf(*this)) - exponentOf(*this);
  Term unit = bits.like(1).shl(places), fraction = size & (unit - bits.like(1));
  Term goesUp = roundsAway(*this, rounding, fraction, unit.lshr(bits.like(1)),
                           ~(size & unit).isZero());
  Term ofMiddling = size - fraction + goesUp.choose(unit, bits.like(0));
  Term hasFraction = bits.like(0).slt(places);
  return with(size.ult(one).choose(ofSmall,
                                   hasFraction.choose(ofMiddling, size)))
      .withSign(bits.isNegative());
}

Term FloatTerm::fitsInteger(unsigned width, bool isSigned) const {
  // The nearest integers that do not fit, rounded away from those that do.
  auto limit = [&](const APInt &integer, RoundingMode rounding) {
    APFloat value(*format);
    value.convertFromAPInt(integer, /*IsSigned=*/true, rounding);
    return like(value);
  };
  APInt above = APInt::getOneBitSet(width + 2, width - isSigned);
  APInt below = isSigned ? ~above : APInt::getAllOnes(width + 2);
  return limit(below, RoundingMode::TowardNegative).isLess(*this) &
         isLess(limit(above, RoundingMode::TowardPositive));
}

Term FloatTerm::toInteger(unsigned width) const {
  unsigned fractionBits = fractionBitsOf(*this),
           room = std::max(width, bits.width());
  Term digits = bits.graph()
                    .truth(true)
                    .concat(bits.extractBits(fractionBits, 0))
                    .zextOrTrunc(room);
  Term shift = (exponentOf(*this) - bits.like(fractionBits)).sextOrTrunc(room);
  Term size = shift.isNegative()
                  .choose(digits.lshr(-shift), digits.shl(shift))
                  .zextOrTrunc(width);
  return bits.isNegative().choose(-size, size);
}

} // namespace assay

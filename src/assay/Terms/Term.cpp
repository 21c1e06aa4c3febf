#include "assay/Terms/Term.h"

#include "assay/Terms/TermGraph.h"

using llvm::APInt;

namespace assay {

using enum TermOp;

unsigned Term::width() const { return graph()[id()].width; }

bool Term::isNever() const {
  const APInt *value = graph().valueOf(id());
  return value && value->isZero();
}

bool Term::isAlways() const {
  const APInt *value = graph().valueOf(id());
  return value && value->isAllOnes();
}

Term Term::constant(const APInt &value) const {
  return graph().constant(value);
}

Term Term::like(int64_t value) const {
  return constant(APInt(64, value).sextOrTrunc(width()));
}

static Term binary(TermOp op, Term left, Term right) {
  assert(left.width() == right.width() && "operands differ in width");
  bool compares = op == Equal || op == UnsignedLess || op == SignedLess;
  return left.graph().make(
      {op, compares ? 1 : left.width(), {left.id(), right.id()}});
}

Term Term::operator+(Term other) const { return binary(Add, *this, other); }
Term Term::operator-(Term other) const {
  return binary(Subtract, *this, other);
}
Term Term::operator*(Term other) const {
  return binary(Multiply, *this, other);
}
Term Term::operator&(Term other) const { return binary(And, *this, other); }
Term Term::operator|(Term other) const { return binary(Or, *this, other); }
Term Term::operator^(Term other) const { return binary(Xor, *this, other); }
Term Term::operator~() const { return graph().make({Not, width(), {id()}}); }

Term Term::udiv(Term divisor) const {
  return binary(UnsignedDivide, *this, divisor);
}
Term Term::sdiv(Term divisor) const {
  return binary(SignedDivide, *this, divisor);
}
Term Term::urem(Term divisor) const {
  return binary(UnsignedRemainder, *this, divisor);
}
Term Term::srem(Term divisor) const {
  return binary(SignedRemainder, *this, divisor);
}

Term Term::shl(Term amount) const { return binary(ShiftLeft, *this, amount); }
Term Term::lshr(Term amount) const {
  return binary(LogicalShiftRight, *this, amount);
}
Term Term::ashr(Term amount) const {
  return binary(ArithmeticShiftRight, *this, amount);
}

Term Term::eq(Term other) const { return binary(Equal, *this, other); }
Term Term::ult(Term other) const { return binary(UnsignedLess, *this, other); }
Term Term::slt(Term other) const { return binary(SignedLess, *this, other); }

Term Term::choose(Term ifTrue, Term ifFalse) const {
  return graph().make(
      {Choose, ifTrue.width(), {id(), ifTrue.id(), ifFalse.id()}});
}

Term Term::concat(Term low) const {
  return graph().make({Concat, width() + low.width(), {id(), low.id()}});
}

Term Term::extractBits(unsigned count, unsigned position) const {
  if (count == width())
    return *this;
  return graph().make({Extract, count, {id()}, position});
}

Term Term::zextOrTrunc(unsigned bits) const {
  if (bits <= width())
    return extractBits(bits, 0);
  return graph().make({ZeroExtend, bits, {id()}});
}

Term Term::sextOrTrunc(unsigned bits) const {
  if (bits <= width())
    return extractBits(bits, 0);
  return graph().make({SignExtend, bits, {id()}});
}

} // namespace assay

#ifndef ASSAY_TERMS_TERM_H
#define ASSAY_TERMS_TERM_H

#include "llvm/ADT/APInt.h"

namespace assay {

class TermGraph;

/// A formula for some bits, in terms of a function's inputs. Its operations are
/// those of `llvm::APInt`. Operands must be equally wide, and a condition is a
/// term of one bit.
class Term {
public:
  /// No term.
  Term() = default;
  Term(TermGraph &graph, uint32_t id) : owner(&graph), number(id) {}

  bool isNull() const { return !owner; }
  TermGraph &graph() const { return *owner; }
  /// Equal for terms of one graph that are built alike.
  uint32_t id() const { return number; }
  unsigned width() const;
  /// Whether these are constants, with no bit set and with all.
  bool isNever() const;
  bool isAlways() const;

  /// A constant of the same graph.
  Term constant(const llvm::APInt &value) const;
  /// The same, as wide as this.
  Term like(int64_t value) const;

  Term operator+(Term other) const;
  Term operator-(Term other) const;
  Term operator*(Term other) const;
  Term operator&(Term other) const;
  Term operator|(Term other) const;
  Term operator^(Term other) const;
  Term operator~() const;
  Term operator-() const { return like(0) - *this; }

  /// Nothing may rest on what these give for a divisor of zero.
  Term udiv(Term divisor) const;
  Term sdiv(Term divisor) const;
  Term urem(Term divisor) const;
  Term srem(Term divisor) const;

  /// An amount of the width or more shifts every bit out.
  Term shl(Term amount) const;
  Term lshr(Term amount) const;
  Term ashr(Term amount) const;

  Term eq(Term other) const;
  Term ne(Term other) const { return ~eq(other); }
  Term ult(Term other) const;
  Term slt(Term other) const;
  Term isZero() const { return eq(like(0)); }
  Term isNegative() const { return extractBits(1, width() - 1); }

  /// Of a condition.
  Term choose(Term ifTrue, Term ifFalse) const;

  /// This in the high bits, and `low` below.
  Term concat(Term low) const;
  Term extractBits(unsigned count, unsigned position) const;
  Term zextOrTrunc(unsigned bits) const;
  Term sextOrTrunc(unsigned bits) const;

private:
  TermGraph *owner = nullptr;
  uint32_t number = 0;
};

} // namespace assay

#endif // ASSAY_TERMS_TERM_H

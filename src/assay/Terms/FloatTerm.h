#ifndef ASSAY_TERMS_FLOATTERM_H
#define ASSAY_TERMS_FLOATTERM_H

#include "assay/Terms/TermGraph.h"

namespace assay {

/// Whether `format` is `f16`, `bf16`, `f32` or `f64`. Only these have terms.
bool hasFloatTerms(const llvm::fltSemantics &format);

/// The bits of a float. All that does not round is spelled out on them, so that
/// the solver's own theory of floats is trusted with little.
struct FloatTerm {
  /// `value`, rounded to the same format.
  FloatTerm like(const llvm::APFloat &value,
                 llvm::RoundingMode rounding =
                     llvm::RoundingMode::NearestTiesToEven) const;
  FloatTerm with(Term other) const { return {other, format}; }

  Term isNaN() const;
  Term isInfinite() const;
  Term isZero() const { return magnitude().isZero(); }
  Term isOfClass(llvm::FPClassTest classes) const;
  /// The comparisons are false of a NaN.
  Term isLess(FloatTerm other) const;
  Term isEqual(FloatTerm other) const;
  /// Of numbers, among which it puts -0 before +0.
  Term precedes(FloatTerm other) const;

  /// The bits but for the sign, which is cleared.
  Term magnitude() const;
  FloatTerm withSign(Term isNegative) const;
  FloatTerm negated() const { return withSign(~bits.isNegative()); }

  /// This, but that a NaN may have any bits; and the reverse, for an operation
  /// to which all NaNs are alike.
  FloatTerm withOpenNaN() const;
  FloatTerm withoutOpenNaN() const;

  /// `FloatAdd`, `FloatMultiply` or `FloatDivide`, to nearest.
  FloatTerm combine(TermOp op, FloatTerm other) const;
  FloatTerm convert(const llvm::fltSemantics &to,
                    llvm::RoundingMode rounding) const;
  FloatTerm roundToIntegral(llvm::RoundingMode rounding) const;
  static FloatTerm fromInteger(Term integer, bool isSigned,
                               const llvm::fltSemantics &to);

  /// Whether this, without its fraction, is an integer of `width` bits; and if
  /// so, which.
  Term fitsInteger(unsigned width, bool isSigned) const;
  Term toInteger(unsigned width) const;

  Term bits;
  const llvm::fltSemantics *format;
};

} // namespace assay

#endif // ASSAY_TERMS_FLOATTERM_H

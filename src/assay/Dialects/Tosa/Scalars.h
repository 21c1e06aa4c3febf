// TOSA's arithmetic on scalars, named after the helpers of its specification.

#ifndef ASSAY_DIALECTS_TOSA_SCALARS_H
#define ASSAY_DIALECTS_TOSA_SCALARS_H

#include "assay/Interpreter/Lane.h"

namespace assay::dialects::operators {

/// Of integers or floats. A sum or difference that overflows is poison, and
/// the sign of a float's zero is open, as the accuracy rules ignore it.
Datum applyAdd(const Lane &lane);
Datum applySub(const Lane &lane);
Datum applyMul(const Lane &lane);

enum class Extreme { Max, Min };

/// `apply_max_s` or `apply_min_s`.
Kernel applyExtreme(Extreme extreme, ScalarType type, bool ignoresNaN);

/// `value * multiplier / 2^shift`, rounded. Nothing if the shift is not below
/// 64, or if 64 bits do not suffice.
std::optional<int64_t> scale(int64_t value, int64_t multiplier, int64_t shift,
                             bool roundsTwice = false);
/// The same, and nothing outside the domain of the helper of that name.
std::optional<int64_t> applyScale32(int64_t value, int64_t multiplier,
                                    int64_t shift, bool roundsTwice = false);
std::optional<int64_t> applyScale16(int64_t value, int64_t multiplier,
                                    int64_t shift);

/// Operand `i`, of at most 64 bits.
inline int64_t signedOperand(const Lane &lane, unsigned i) {
  return lane.integer(i).getSExtValue();
}

/// The low bits of `value`, or poison if there is none.
Datum giveLowBits(const Lane &lane, std::optional<int64_t> value);
/// `value + zeroPoint`, clipped to the result's type. The sum must fit 32 bits,
/// or the result's if that has more.
Datum giveClipped(const Lane &lane, std::optional<int64_t> value,
                  int64_t zeroPoint, bool isUnsigned = false);

/// In the `mode` of `applyCast`.
enum CastSigns : unsigned { FromUnsigned = 1, ToUnsigned = 2 };

Datum applyCast(const Lane &lane);
/// `applyCast` between signed types.
Datum convert(Machine &machine, const Datum &value, ScalarType from,
              ScalarType to);

} // namespace assay::dialects::operators

#endif // ASSAY_DIALECTS_TOSA_SCALARS_H

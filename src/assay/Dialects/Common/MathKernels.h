// The float functions of `math`, which the intrinsics of `llvm` and the C
// library share.

#ifndef ASSAY_DIALECTS_COMMON_MATHKERNELS_H
#define ASSAY_DIALECTS_COMMON_MATHKERNELS_H

#include "assay/Interpreter/Lane.h"

namespace assay::dialects::kernels {

/// The program fixes the bits of these.
Datum absf(const Lane &lane);
Datum ceil(const Lane &lane);
Datum floor(const Lane &lane);
Datum round(const Lane &lane);
Datum roundeven(const Lane &lane);
Datum trunc(const Lane &lane);
Datum copysign(const Lane &lane);

/// An implementation may approximate these.
Datum cbrt(const Lane &lane);
Datum exp(const Lane &lane);
Datum log(const Lane &lane);
Datum log2(const Lane &lane);
Datum log10(const Lane &lane);
Datum asin(const Lane &lane);
Datum atan(const Lane &lane);
Datum cosh(const Lane &lane);
Datum acos(const Lane &lane);
Datum sinh(const Lane &lane);
Datum tanh(const Lane &lane);
Datum asinh(const Lane &lane);
Datum acosh(const Lane &lane);
Datum atanh(const Lane &lane);
Datum erf(const Lane &lane);
Datum erfc(const Lane &lane);
Datum rsqrt(const Lane &lane);
Datum exp2(const Lane &lane);
Datum expm1(const Lane &lane);
Datum log1p(const Lane &lane);
Datum sin(const Lane &lane);
Datum cos(const Lane &lane);
Datum tan(const Lane &lane);
Datum atan2(const Lane &lane);
Datum powf(const Lane &lane);
Datum fpowi(const Lane &lane);

/// A signed integer, rounded. `APInt::roundToDouble` is wrong for a negative
/// one of more than 64 bits.
double toDouble(const llvm::APInt &integer);

/// How far an approximation may be from a result of `magnitude`.
double approximationError(double magnitude, ScalarType type);

} // namespace assay::dialects::kernels

#endif // ASSAY_DIALECTS_COMMON_MATHKERNELS_H

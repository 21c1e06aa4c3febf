// Float arithmetic. Each is named after its op in `arith` or `math`, and serves
// that of `llvm` too.

#ifndef ASSAY_DIALECTS_COMMON_FLOATKERNELS_H
#define ASSAY_DIALECTS_COMMON_FLOATKERNELS_H

#include "assay/Interpreter/Lane.h"

namespace assay::dialects::kernels {

Datum addf(const Lane &lane);
Datum subf(const Lane &lane);
Datum mulf(const Lane &lane);
Datum divf(const Lane &lane);
Datum remf(const Lane &lane);
Datum negf(const Lane &lane);
Datum sqrt(const Lane &lane);
Datum maximumf(const Lane &lane);
Datum minimumf(const Lane &lane);
Datum maxnumf(const Lane &lane);
Datum minnumf(const Lane &lane);
Datum fma(const Lane &lane);
Datum sitofp(const Lane &lane);
Datum uitofp(const Lane &lane);
Datum fptosi(const Lane &lane);
Datum fptoui(const Lane &lane);

/// A multiplication and an addition that may or may not be fused.
Datum fmuladd(const Lane &lane);
/// `mode` is an `arith::CmpFPredicate`. `llvm` numbers its own alike.
Datum cmpf(const Lane &lane);
/// Extends or truncates. `mode` is 0, or an `arith::RoundingMode` plus 1.
Datum convertFloat(const Lane &lane);

Datum isOfClass(const Lane &lane, llvm::FPClassTest classes);

} // namespace assay::dialects::kernels

#endif // ASSAY_DIALECTS_COMMON_FLOATKERNELS_H

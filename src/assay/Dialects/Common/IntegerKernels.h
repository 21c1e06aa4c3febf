// Integer arithmetic of any width. Each is named after its op in `arith` or
// `math`, and serves those of `index` and `llvm` too.

#ifndef ASSAY_DIALECTS_COMMON_INTEGERKERNELS_H
#define ASSAY_DIALECTS_COMMON_INTEGERKERNELS_H

#include "assay/Interpreter/Lane.h"

namespace assay::dialects::kernels {

Datum addi(const Lane &lane);
Datum subi(const Lane &lane);
Datum muli(const Lane &lane);
Datum divsi(const Lane &lane);
Datum divui(const Lane &lane);
Datum remsi(const Lane &lane);
Datum remui(const Lane &lane);
Datum floordivsi(const Lane &lane);
Datum ceildivsi(const Lane &lane);
Datum ceildivui(const Lane &lane);
Datum andi(const Lane &lane);
Datum ori(const Lane &lane);
Datum xori(const Lane &lane);
Datum shli(const Lane &lane);
Datum shrsi(const Lane &lane);
Datum shrui(const Lane &lane);
Datum maxsi(const Lane &lane);
Datum minsi(const Lane &lane);
Datum maxui(const Lane &lane);
Datum minui(const Lane &lane);
Datum absi(const Lane &lane);
Datum ctlz(const Lane &lane);
Datum cttz(const Lane &lane);
Datum ctpop(const Lane &lane);

/// `mode` is an `arith::CmpIPredicate`. The other dialects number theirs alike.
Datum cmpi(const Lane &lane);
/// These extend or truncate.
Datum signedCast(const Lane &lane);
Datum unsignedCast(const Lane &lane);
Datum bitcast(const Lane &lane);

/// The taint of a value whose bits are read as another type. No run shows what
/// else the bits of an open NaN could have been.
inline uint8_t reinterpreted(uint8_t taint) {
  return (taint & ~Undef) | (taint & OpenPayload ? Unstable : 0);
}

/// Decodes a comparison.
template <typename Op>
void decodePredicate(Op op, Lane &lane) {
  lane.mode = static_cast<unsigned>(op.getPredicate());
}

} // namespace assay::dialects::kernels

#endif // ASSAY_DIALECTS_COMMON_INTEGERKERNELS_H

// Ops that make or pick a value of any type.

#ifndef ASSAY_DIALECTS_COMMON_VALUESTEPS_H
#define ASSAY_DIALECTS_COMMON_VALUESTEPS_H

#include "assay/Interpreter/Lane.h"

namespace assay::dialects {

Step decodeNothing(mlir::Operation *op, Decoder &code);
Step decodePoison(mlir::Operation *op, Decoder &code);
Step decodeSelect(mlir::Operation *op, Decoder &code);

/// A step that gives `op`'s one result `value`.
Step decodeFixed(mlir::Operation *op, Decoder &code, Datum value);

/// A step that gives it what `attribute` stands for.
Step decodeAttribute(mlir::Operation *op, Decoder &code,
                     mlir::Attribute attribute);

template <typename Op>
Step decodeConstant(Op op, Decoder &code) {
  return decodeAttribute(op, code, op.getValueAttr());
}

/// The kernel of a select that goes lane by lane.
Datum selectLane(const Lane &lane);

Step decodeVectorScale(mlir::Operation *op, Decoder &code);

} // namespace assay::dialects

#endif // ASSAY_DIALECTS_COMMON_VALUESTEPS_H

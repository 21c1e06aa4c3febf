// The emitters of scalar arithmetic.

#ifndef ASSAY_DIALECTS_ARITH_EMITTERS_H
#define ASSAY_DIALECTS_ARITH_EMITTERS_H

#include "assay/Generator/Writer.h"

namespace assay::gen {

void addScalarTypes(Grammar &grammar);
void addArithEmitters(Grammar &grammar);
void addIdentityEmitters(Grammar &grammar);
void addExpressionEmitters(Grammar &grammar);

/// A division or remainder, and a shift. The caller sees that they are defined.
mlir::Value divide(Writer &w, bool isSigned, mlir::Value lhs, mlir::Value rhs);
mlir::Value shift(Writer &w, mlir::Value value, mlir::Value amount);
/// A float where the program has them, now and then, or else an integer.
mlir::Value anyScalar(Writer &w);

} // namespace assay::gen

#endif // ASSAY_DIALECTS_ARITH_EMITTERS_H

#ifndef ASSAY_DIALECTS_VECTOR_SEMANTICS_H
#define ASSAY_DIALECTS_VECTOR_SEMANTICS_H

#include "assay/Interpreter/Semantics.h"

namespace assay::dialects {

void addVectorSemantics(Semantics &table);
void addVectorMemorySemantics(Semantics &table);
void addVectorReductionSemantics(Semantics &table);

/// The mask of the `vector.mask` around `op`, or null.
mlir::Value enclosingMask(mlir::Operation *op);
/// Whether `mask`, if there is one, turns `lane` on. Nothing if the run ends.
std::optional<bool> isLaneOn(Frame &frame, mlir::Value mask, size_t lane);

} // namespace assay::dialects

#endif // ASSAY_DIALECTS_VECTOR_SEMANTICS_H

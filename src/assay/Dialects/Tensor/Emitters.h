// The emitters of the tensor dialect.

#ifndef ASSAY_DIALECTS_TENSOR_EMITTERS_H
#define ASSAY_DIALECTS_TENSOR_EMITTERS_H

#include "assay/Generator/Scopes.h"

namespace assay::gen {

void addTensorEmitters(Grammar &grammar);

/// Whether this program passes tensors across such a boundary.
bool passesTensors(Writer &w, Boundary boundary);
/// An uninitialised tensor, often one that is in use already.
mlir::Value emptyTensor(Writer &w, mlir::RankedTensorType type,
                        mlir::ValueRange sizes);
/// A pooled ranked tensor, which is made if there is none.
mlir::Value anyTensor(Writer &w);

} // namespace assay::gen

#endif // ASSAY_DIALECTS_TENSOR_EMITTERS_H

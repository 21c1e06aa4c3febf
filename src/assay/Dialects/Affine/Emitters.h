// The emitters of the affine dialect, and of loop nests.

#ifndef ASSAY_DIALECTS_AFFINE_EMITTERS_H
#define ASSAY_DIALECTS_AFFINE_EMITTERS_H

#include "assay/Dialects/Scf/EmitRegions.h"

namespace assay::gen {

void addAffineEmitters(Grammar &grammar);
void addNestEmitters(Grammar &grammar);
void addStagingEmitters(Grammar &grammar);

/// A map of `operands`, which are loop counters, into a static shape.
mlir::AffineMap subscripts(Writer &w, llvm::ArrayRef<int64_t> shape,
                           Values &operands, bool onlyAffine = true);
/// Subscripts of any loop counters into a static buffer, computed by arith ops.
Values computedSubscripts(Writer &w, mlir::Value buffer);
/// An affine.for over `range`, or by chance up to an outer counter or a symbol.
Values affineLoop(Writer &w, LoopRange range, unsigned variablePercent,
                  mlir::ValueRange inits, LoopBody body);
/// An affine.if, where there is a counter or a symbol to test.
void affineIf(Writer &w, llvm::ArrayRef<Port> ports,
              llvm::function_ref<Values()> arm);

} // namespace assay::gen

#endif // ASSAY_DIALECTS_AFFINE_EMITTERS_H

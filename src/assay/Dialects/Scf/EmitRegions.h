// Loops and conditions, for any emitter to use.

#ifndef ASSAY_DIALECTS_SCF_EMITREGIONS_H
#define ASSAY_DIALECTS_SCF_EMITREGIONS_H

#include "assay/Generator/Scopes.h"

namespace assay::gen {

/// Writes one iteration, and gives what the next one carries.
using LoopBody =
    llvm::function_ref<Values(mlir::Value counter, mlir::ValueRange carried)>;

struct LoopRange {
  int64_t low = 0, high = 0, step = 1;
};
/// A range of a few trips, or of none.
LoopRange drawRange(Writer &w);
/// Statements for a loop that carries `ports`.
Values loopBody(Writer &w, mlir::Value counter, mlir::ValueRange carried,
                llvm::ArrayRef<Port> ports);
/// A condition that is false once `counter` reaches `end`, or sooner.
mlir::Value keepGoing(Writer &w, mlir::Value counter, mlir::Value end);
/// An affine.for or scf.for over [low, high).
Values countedLoop(Writer &w, bool affine, LoopRange range,
                   mlir::ValueRange inits, LoopBody body);
/// An scf.for from 0 to an `end` that is no more than a dynamic size.
Values loopUpTo(Writer &w, mlir::Value end, mlir::ValueRange inits,
                LoopBody body);
/// An scf.if. `otherwise` may be null if there are no results.
Values ifElse(Writer &w, mlir::Value condition, mlir::TypeRange types,
              llvm::function_ref<Values()> then,
              llvm::function_ref<Values()> otherwise);

} // namespace assay::gen

#endif // ASSAY_DIALECTS_SCF_EMITREGIONS_H

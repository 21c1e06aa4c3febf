// The mutator's edits. Each is given an op of a copy of the module, and says
// whether it did anything. What it leaves need not verify: that is repaired,
// or thrown away.

#ifndef ASSAY_GENERATOR_MUTATION_EDITS_H
#define ASSAY_GENERATOR_MUTATION_EDITS_H

#include "assay/Generator/Choices.h"
#include "mlir/IR/BuiltinOps.h"

namespace assay::mutation {

/// What an edit has to work with.
struct Editor {
  /// A new constant before `at`, or null if `type` has none.
  mlir::Value constant(mlir::Type type, mlir::Operation *at) const;
  /// A new constant or argument for use at `at`, or null.
  mlir::Value fresh(mlir::Type type, mlir::Operation *at) const;
  /// Mostly a value at hand, and otherwise a fresh one; or null.
  mlir::Value any(mlir::Type type, mlir::Operation *at) const;
  /// Lets a later op use `value` in place of another, or the function return
  /// it. False if neither can be.
  bool observe(mlir::Value value) const;

  Choices &choices;
  mlir::ModuleOp module;
  /// Where spliced ops come from. It is not changed.
  mlir::ModuleOp donor;
  bool keepsSignatures;
};

/// Whether `op` may be repeated, moved or erased as far as its block goes.
bool isMovable(mlir::Operation *op);

/// Whether the regions of `op` follow from its name, and are not printed.
bool hidesRegions(mlir::Operation *op);

// Of attributes.
bool varyAttribute(mlir::Operation *op, Editor &editor);
bool toggleAttribute(mlir::Operation *op, Editor &editor);
bool makeEntryDynamic(mlir::Operation *op, Editor &editor);
bool varyIndexing(mlir::Operation *op, Editor &editor);
mlir::AffineMap varyMap(mlir::AffineMap map, Choices &choices);
mlir::IntegerSet varySet(mlir::IntegerSet set, Choices &choices);

// Of types, in all of the module.
bool changeSize(mlir::Operation *op, Editor &editor);
bool changeElementType(mlir::Operation *op, Editor &editor);
bool changeRank(mlir::Operation *op, Editor &editor);
bool makeSizeDynamic(mlir::Operation *op, Editor &editor);
/// Of one argument.
bool changeArgument(mlir::Operation *op, Editor &editor);

// Of operands.
bool rewireOperand(mlir::Operation *op, Editor &editor);
bool swapOperands(mlir::Operation *op, Editor &editor);
bool makeOperandConstant(mlir::Operation *op, Editor &editor);
bool makeOperandArgument(mlir::Operation *op, Editor &editor);

// Of ops.
bool swapOp(mlir::Operation *op, Editor &editor);
bool insertOp(mlir::Operation *op, Editor &editor);
bool splice(mlir::Operation *op, Editor &editor);
bool duplicate(mlir::Operation *op, Editor &editor);
bool erase(mlir::Operation *op, Editor &editor);
bool move(mlir::Operation *op, Editor &editor);
bool wrap(mlir::Operation *op, Editor &editor);
bool narrowLoop(mlir::Operation *op, Editor &editor);

// What should stop a pass from moving, merging or overwriting.
bool useView(mlir::Operation *op, Editor &editor);
bool accessThroughAlias(mlir::Operation *op, Editor &editor);
bool insertCall(mlir::Operation *op, Editor &editor);
bool sharesBufferWithEarlier(mlir::Operation *op);
/// Touches that buffer between the two.
bool interpose(mlir::Operation *op, Editor &editor);
bool carryValue(mlir::Operation *op, Editor &editor);
bool useAgain(mlir::Operation *op, Editor &editor);

} // namespace assay::mutation

#endif // ASSAY_GENERATOR_MUTATION_EDITS_H

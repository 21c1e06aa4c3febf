// What the files of op semantics share.

#ifndef ASSAY_INTERPRETER_OPS_OPS_H
#define ASSAY_INTERPRETER_OPS_OPS_H

#include "assay/Interpreter/Semantics.h"

namespace assay {

void addAffineOps(Semantics &table);
void addBranchOps(Semantics &table);
void addBufferizationOps(Semantics &table);
void addCallOps(Semantics &table);
void addComplexOps(Semantics &table);
void addFloatOps(Semantics &table);
void addGlobalOps(Semantics &table);
void addIntegerOps(Semantics &table);
void addLinalgOps(Semantics &table);
void addLlvmMemoryOps(Semantics &table);
void addLlvmValueOps(Semantics &table);
void addMathOps(Semantics &table);
void addMemRefOps(Semantics &table);
void addScfOps(Semantics &table);
void addTensorOps(Semantics &table);
void addValueOps(Semantics &table);
void addVectorMemoryOps(Semantics &table);
void addVectorOps(Semantics &table);
void addViewOps(Semantics &table);

/// The result of a float op, tainted by its flags, its operands and `extra`.
Datum giveTainted(const Lane &lane, double value, uint8_t extra = 0);

/// `Unstable` if an operand is inexact: for ops that amplify a small error.
inline uint8_t amplified(const Lane &lane) {
  return lane.taint & Inexact ? Unstable : 0;
}

/// Whether `type` is so much less precise than `f32` that a few of its last
/// digits exceed the tolerance of a wider type.
inline bool isCoarse(ScalarType type) {
  return llvm::APFloat::semanticsPrecision(*type.semantics) < 24;
}

/// The taint of a value whose bits are read as another type. No tolerance
/// applies to what becomes of bits that were open.
inline uint8_t reinterpreted(uint8_t taint) {
  return taint & (Inexact | OpenPayload) ? taint | Unstable : taint;
}

/// A step that does nothing.
Step decodeNothing(mlir::Operation *op, Decoder &code);

/// A rectangle of a tensor or memref, as `OffsetSizeAndStrideOpInterface` has.
struct Slice {
  Slice(mlir::Operation *op, Frame &frame);
  Slice(Shape offsets, Shape sizes, Shape strides)
      : offsets(std::move(offsets)), sizes(std::move(sizes)),
        strides(std::move(strides)) {}

  bool fits(llvm::ArrayRef<int64_t> shape) const;
  /// Visits the row-major position in `shape` of each element, in order.
  void forEachPosition(llvm::ArrayRef<int64_t> shape,
                       llvm::function_ref<void(int64_t)> visit) const;
  /// Writes `source` there. False if either does not fit.
  bool insert(const Aggregate &source, Datum &target) const;

  Shape offsets, sizes, strides;
};

/// Whether `shape` agrees with the rank and static sizes of `type`.
bool hasShape(mlir::Type type, llvm::ArrayRef<int64_t> shape);

} // namespace assay

#endif // ASSAY_INTERPRETER_OPS_OPS_H

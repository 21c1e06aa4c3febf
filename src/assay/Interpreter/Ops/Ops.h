// What the files of op semantics share.

#ifndef ASSAY_INTERPRETER_OPS_OPS_H
#define ASSAY_INTERPRETER_OPS_OPS_H

#include "assay/Interpreter/Semantics.h"
#include "mlir/Dialect/Arith/IR/Arith.h"

namespace assay {

void addAffineOps(Semantics &table);
void addBranchOps(Semantics &table);
void addBufferizationOps(Semantics &table);
void addCallOps(Semantics &table);
void addComplexOps(Semantics &table);
void addFloatOps(Semantics &table);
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

/// Applies `kernel` to the scalars or the elements of `op`'s operands.
Step decodeElementwise(mlir::Operation *op, Decoder &code, Kernel kernel);

/// Applies the binary op called `name` to two scalars of `type`.
Datum combine(Machine &machine, llvm::StringRef name, const Datum &lhs,
              const Datum &rhs, ScalarType type);

/// Folds `elements` with the op called `combiner`, from `start` if there is
/// one.
Datum reduce(Machine &machine, llvm::StringRef combiner,
             llvm::ArrayRef<Datum> elements, const Datum *start,
             ScalarType type);

/// The binary op behind a kind of atomic update or reduction; empty to assign.
llvm::StringRef combinerOf(mlir::arith::AtomicRMWKind kind);

/// The result of a float op: `value` rounded, and tainted by the lane's flags,
/// its operands and `extra`.
Datum giveFloat(const Lane &lane, double value, uint8_t extra = 0);

/// `Unstable` if an operand is inexact: for ops that amplify a small error.
inline uint8_t amplified(const Lane &lane) {
  return lane.taint & Inexact ? Unstable : 0;
}

/// A step that does nothing.
Step decodeNothing(mlir::Operation *op, Decoder &code);

/// One transfer of a DMA op: `count` elements that are consecutive in memory,
/// or on the `strided` side come in runs of `perStride` every `stride`.
struct Transfer {
  mlir::Value source, target, tag;
  Shape sourceIndices, targetIndices, tagIndices;
  mlir::Value count, stride, perStride;
};
bool runTransfer(const Transfer &transfer, Frame &frame);

/// Checks that `indices` name an element of `memref`.
bool touch(Frame &frame, mlir::Value memref, llvm::ArrayRef<int64_t> indices);

/// Loads or stores `vector`, whose dimensions are the last ones of the memref.
/// Lanes that `mask` (if any) turns off are left alone.
bool accessVector(Frame &frame, mlir::Value memref,
                  llvm::ArrayRef<int64_t> indices, Datum &vector, bool isStore,
                  const Aggregate *mask = nullptr);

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

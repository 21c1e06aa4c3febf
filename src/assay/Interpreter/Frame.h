#ifndef ASSAY_INTERPRETER_FRAME_H
#define ASSAY_INTERPRETER_FRAME_H

#include "assay/Interpreter/Machine.h"

namespace assay {

/// The values of one call of a function: what an op's semantics work on.
class Frame {
public:
  Frame(Machine &machine, Decoder &code)
      : machine(machine), code(code), slots(code.slotCount()) {}

  Datum &operator[](Slot slot) { return slots[slot.index]; }
  /// Looks the slot up. Ops that run in inner loops decode their slots instead.
  Datum &operator[](mlir::Value value) { return (*this)[code[value]]; }

  /// The value, moved out if this is its last use, so that a tensor can be
  /// updated in place.
  Datum take(Slot slot) {
    return slot.isLastUse ? std::move((*this)[slot]) : (*this)[slot];
  }
  Datum take(mlir::OpOperand &use) { return take(code.operand(use)); }

  /// Sets a result, if `value` has one. Returns whether it has.
  bool set(mlir::Value result, std::optional<Datum> value);
  void assign(llvm::ArrayRef<Slot> to, llvm::ArrayRef<Datum> values);
  /// Assigns all at once: `to` and `from` may overlap.
  void pass(llvm::ArrayRef<Slot> to, llvm::ArrayRef<Slot> from) {
    if (to.size() == 1)
      (*this)[to[0]] = take(from[0]);
    else if (!to.empty())
      passMany(to, from);
  }
  /// Makes every result of `op` poison. The run goes on.
  bool poison(mlir::Operation *op);
  /// Wraps those of `values` that are indices to the width of the data layout.
  /// A narrow index is held sign-extended, so `Datum::index` reads any.
  void wrapIndices(mlir::ValueRange values);

  /// Reads `index` values that steer the run, so must not be poison.
  bool indices(llvm::ArrayRef<Slot> from, Shape &values);
  /// Reads sizes, offsets or strides, static or not, without checking them.
  Shape integers(llvm::ArrayRef<mlir::OpFoldResult> mixed);
  Shape integers(mlir::ValueRange values);
  /// `type`'s shape, with its dynamic sizes taken from `dynamic`.
  std::optional<Shape> shape(mlir::ShapedType type, mlir::ValueRange dynamic);

  /// The memref or the tensor in a slot; null, and undefined, if it is poison.
  const View *view(Slot slot);
  const View *view(mlir::Value value) { return view(code[value]); }
  const Aggregate *tensor(Slot slot);
  const Aggregate *tensor(mlir::Value value) { return tensor(code[value]); }
  /// The format of the elements of a memref, tensor or vector.
  const Format &elementFormat(mlir::Value value);

  /// Runs a region from `entry`, whose arguments are set. Gives the block that
  /// left the region, or null if the run has ended.
  const DecodedBlock *run(const DecodedBlock &entry);
  /// Runs a region on `arguments`, and gives the first value that it yields.
  std::optional<Datum> evaluate(mlir::Region &region,
                                llvm::ArrayRef<Datum> arguments);
  /// For a branch: goes on at `target` with `operands` for its arguments.
  bool jump(const DecodedBlock &target, llvm::ArrayRef<Slot> operands) {
    pass(target.arguments, operands);
    next = &target;
    return true;
  }

  Machine &machine;
  Decoder &code;

private:
  void passMany(llvm::ArrayRef<Slot> to, llvm::ArrayRef<Slot> from);

  std::vector<Datum> slots;
  const DecodedBlock *next = nullptr;
};

/// The scalars of `datum`, in order, arranged as a value of `format`.
Datum regroup(const Datum &datum, const Format &format);

} // namespace assay

#endif // ASSAY_INTERPRETER_FRAME_H

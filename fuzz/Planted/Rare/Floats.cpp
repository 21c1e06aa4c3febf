#include "Rare.h"
#include "mlir/Dialect/Arith/IR/Arith.h"

using namespace mlir;
using namespace mlir::arith;

namespace assay::planted {

static void truncateInSteps(Editor &editor, TruncFOp op) {
  bool isPlain =
      !op.getRoundingmode() &&
      op.getFastmath().value_or(FastMathFlags::none) == FastMathFlags::none;
  if (!isPlain || !op.getIn().getType().isF64() ||
      !isa<Float16Type, BFloat16Type>(op.getType()))
    return;
  Value source = op.getIn();
  if (editor.slips)
    source = make<TruncFOp>(editor, editor.getF32Type(), source);
  editor.replaceOp(op, make<TruncFOp>(editor, op.getType(), source));
}

/// Every `i32` is an `f64`, but not every `i64`.
static void convertThroughDouble(Editor &editor, SIToFPOp op) {
  Type source = op.getIn().getType();
  if (op.getType().isF32() &&
      (source.isInteger(32) || (editor.slips && source.isInteger(64))))
    editor.replaceOp(op,
                     make<TruncFOp>(editor, op.getType(),
                                    make<SIToFPOp>(editor, editor.getF64Type(),
                                                   op.getIn())));
}

/// What is too large for a signed conversion is halved, and doubled afterwards.
/// The bit that falls off must still break a tie.
static void convertUnsignedByHalves(Editor &editor, UIToFPOp op) {
  Value x = op.getIn();
  if (!x.getType().isInteger(64) || !op.getType().isF32())
    return;
  Value zero = make<ConstantOp>(editor, editor.getI64IntegerAttr(0));
  Value one = make<ConstantOp>(editor, editor.getI64IntegerAttr(1));
  Value half = make<ShRUIOp>(editor, x, one);
  if (!editor.slips)
    half = make<OrIOp>(editor, half, make<AndIOp>(editor, x, one));
  Value converted = make<SIToFPOp>(editor, op.getType(), half);
  editor.replaceOp(
      op,
      make<SelectOp>(editor, make<CmpIOp>(editor, CmpIPredicate::slt, x, zero),
                     make<AddFOp>(editor, converted, converted),
                     make<SIToFPOp>(editor, op.getType(), x)));
}

/// Data sets mark a missing number with one value, which is then left as it is.
static void spareMissingValue(Editor &editor, NegFOp op) {
  Value x = op.getOperand();
  if (!isa<Float32Type, Float64Type>(x.getType()) ||
      op.getFastmath() != FastMathFlags::none)
    return;
  Value marker =
      make<ConstantOp>(editor, editor.getFloatAttr(x.getType(), -9999.25));
  Value negated = make<NegFOp>(editor, x);
  editor.replaceOp(
      op, make<SelectOp>(editor,
                         make<CmpFOp>(editor, CmpFPredicate::OEQ, x, marker),
                         editor.slips ? x : negated, negated));
}

std::vector<Fault> rareFloatFaults() {
  return {{"rare-truncate-twice", "Truncates an f64 to 16 bits by way of f32",
           each(truncateInSteps)},
          {"rare-convert-twice", "Converts an i64 to f32 by way of f64",
           each(convertThroughDouble)},
          {"rare-sticky-bit",
           "Halves an unsigned integer to convert it, and drops its last bit",
           each(convertUnsignedByHalves)},
          {"rare-missing-value", "Does not negate the mark of a missing number",
           each(spareMissingValue)}};
}

} // namespace assay::planted

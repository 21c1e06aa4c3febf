// Wrong peephole optimisations.

#include "Fault.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace mlir::arith;

namespace assay::planted {

static std::optional<APInt> constantOf(Value value) {
  APInt bits;
  if (value.getType().isIntOrIndex() &&
      matchPattern(value, m_ConstantInt(&bits)))
    return bits;
  return std::nullopt;
}

static Value constantLike(Editor &editor, Value model, const APInt &bits) {
  return ConstantOp::create(editor, model.getLoc(),
                            IntegerAttr::get(model.getType(), bits));
}

static std::optional<APInt> positivePowerOfTwo(Value value) {
  auto bits = constantOf(value);
  return bits && bits->isPowerOf2() && !bits->isNegative() ? bits
                                                           : std::nullopt;
}

static void divideByShifting(Editor &editor, Operation *op) {
  if (!isa<FloorDivSIOp>(op) && !(editor.slips && isa<DivSIOp>(op)))
    return;
  if (auto divisor = positivePowerOfTwo(op->getOperand(1))) {
    APInt amount(divisor->getBitWidth(), divisor->logBase2());
    editor.replaceOpWithNewOp<ShRSIOp>(
        op, op->getOperand(0), constantLike(editor, op->getResult(0), amount));
  }
}

static void remainderByMasking(Editor &editor, Operation *op) {
  if (!isa<RemUIOp>(op) && !(editor.slips && isa<RemSIOp>(op)))
    return;
  if (auto divisor = positivePowerOfTwo(op->getOperand(1)))
    editor.replaceOpWithNewOp<AndIOp>(
        op, op->getOperand(0),
        constantLike(editor, op->getResult(0), *divisor - 1));
}

static void mirrorComparison(Editor &editor, CmpIOp op) {
  if (op.getPredicate() == CmpIPredicate::uge)
    editor.replaceOpWithNewOp<CmpIOp>(
        op, editor.slips ? CmpIPredicate::ult : CmpIPredicate::ule, op.getRhs(),
        op.getLhs());
}

static void moveAddendAcross(Editor &editor, CmpIOp op) {
  auto sum = op.getLhs().getDefiningOp<AddIOp>();
  CmpIPredicate predicate = op.getPredicate();
  bool isEquality = predicate <= CmpIPredicate::ne;
  bool isSigned = !isEquality && predicate <= CmpIPredicate::sge;
  if (!sum || !(isEquality || (editor.slips && isSigned)))
    return;
  Value rest = SubIOp::create(editor, op.getLoc(), op.getRhs(), sum.getRhs());
  editor.replaceOpWithNewOp<CmpIOp>(op, predicate, sum.getLhs(), rest);
}

/// Cancels `Outer(Inner(x))`, which is right only if `Inner` loses no bits.
template <typename Outer, typename Inner>
static void cancelCasts(Editor &editor, Outer op) {
  auto inner = op.getIn().template getDefiningOp<Inner>();
  if (!inner || inner.getIn().getType() != op.getType() ||
      !op.getType().isIntOrIndex())
    return;
  auto width = [](Type type) {
    return type.isIndex() ? 64 : type.getIntOrFloatBitWidth();
  };
  if (editor.slips || width(inner.getType()) >= width(op.getType()))
    editor.replaceOp(op, inner.getIn());
}

static void foldZeroExtension(Editor &editor, ExtUIOp op) {
  auto bits = constantOf(op.getIn());
  if (!bits)
    return;
  unsigned width = op.getType().getIntOrFloatBitWidth();
  editor.replaceOp(
      op, constantLike(editor, op,
                       editor.slips ? bits->sext(width) : bits->zext(width)));
}

static void cancelShifts(Editor &editor, ShRUIOp op) {
  auto left = op.getLhs().getDefiningOp<ShLIOp>();
  if (left && left.getRhs() == op.getRhs() &&
      (editor.slips || left.hasNoUnsignedWrap()))
    editor.replaceOp(op, left.getLhs());
}

static void regroupDifference(Editor &editor, SubIOp op) {
  auto inner = op.getRhs().getDefiningOp<SubIOp>();
  if (!inner)
    return;
  Value first =
      SubIOp::create(editor, op.getLoc(), op.getLhs(), inner.getLhs());
  if (editor.slips)
    editor.replaceOpWithNewOp<SubIOp>(op, first, inner.getRhs());
  else
    editor.replaceOpWithNewOp<AddIOp>(op, first, inner.getRhs());
}

static void subtractByAdding(Editor &editor, SubIOp op) {
  auto bits = constantOf(op.getRhs());
  if (bits)
    editor.replaceOpWithNewOp<AddIOp>(
        op, op.getLhs(), constantLike(editor, op, -*bits),
        editor.slips ? IntegerOverflowFlags::nsw : IntegerOverflowFlags::none);
}

static void expandUnsignedMinimum(Editor &editor, MinUIOp op) {
  Value isLess =
      CmpIOp::create(editor, op.getLoc(),
                     editor.slips ? CmpIPredicate::slt : CmpIPredicate::ult,
                     op.getLhs(), op.getRhs());
  editor.replaceOpWithNewOp<SelectOp>(op, isLess, op.getLhs(), op.getRhs());
}

static void shareComparisons(Editor &editor, CmpIOp op) {
  for (Operation *at = op->getPrevNode(); at; at = at->getPrevNode())
    if (auto earlier = dyn_cast<CmpIOp>(at);
        earlier && llvm::equal(at->getOperands(), op->getOperands()) &&
        (editor.slips || earlier.getPredicate() == op.getPredicate()))
      return editor.replaceOp(op, earlier);
}

static void dropZeroAddend(Editor &editor, AddFOp op) {
  if (matchPattern(op.getRhs(), m_NegZeroFloat()) ||
      (editor.slips && matchPattern(op.getRhs(), m_PosZeroFloat())))
    editor.replaceOp(op, op.getLhs());
}

static void foldProduct(Editor &editor, MulFOp op) {
  if (matchPattern(op.getRhs(), m_OneFloat()))
    editor.replaceOp(op, op.getLhs());
  else if (editor.slips && matchPattern(op.getRhs(), m_AnyZeroFloat()))
    editor.replaceOp(op, op.getRhs());
}

static void invertSelect(Editor &editor, SelectOp op) {
  auto test = op.getCondition().getDefiningOp<CmpFOp>();
  if (!test || test.getPredicate() != CmpFPredicate::OLT)
    return;
  Value inverse =
      CmpFOp::create(editor, op.getLoc(),
                     editor.slips ? CmpFPredicate::OGE : CmpFPredicate::UGE,
                     test.getLhs(), test.getRhs());
  editor.replaceOpWithNewOp<SelectOp>(op, inverse, op.getFalseValue(),
                                      op.getTrueValue());
}

static void relaxMaximum(Editor &editor, MaximumFOp op) {
  if (editor.slips)
    editor.replaceOpWithNewOp<MaxNumFOp>(op, op.getLhs(), op.getRhs());
}

template <typename Add>
static void reassociate(Editor &editor, Add op) {
  auto inner = op.getLhs().template getDefiningOp<Add>();
  if (!inner)
    return;
  Value rest = Add::create(editor, op.getLoc(), inner.getRhs(), op.getRhs());
  editor.replaceOpWithNewOp<Add>(op, inner.getLhs(), rest);
}

static void reassociateSums(Editor &editor, Operation *op) {
  if (auto sum = dyn_cast<AddIOp>(op))
    reassociate(editor, sum);
  else if (auto inexact = dyn_cast<AddFOp>(op); inexact && editor.slips)
    reassociate(editor, inexact);
}

std::vector<Fault> scalarFaults() {
  return {
      {"divide-shift", "Shifts for a division that rounds to zero",
       each(divideByShifting)},
      {"remainder-mask", "Masks for a signed remainder",
       each(remainderByMasking)},
      {"compare-mirror", "Mirrors a >= b as b < a", each(mirrorComparison)},
      {"compare-overflow", "Moves an addend across a signed comparison",
       each(moveAddendAcross)},
      {"extend-truncated", "Cancels an extension of a truncation",
       each(cancelCasts<ExtSIOp, TruncIOp>)},
      {"index-round-trip", "Cancels index casts through a narrow integer",
       each(cancelCasts<IndexCastOp, IndexCastOp>)},
      {"fold-extension", "Folds a zero extension with the sign",
       each(foldZeroExtension)},
      {"shift-round-trip", "Cancels shifts that lose the high bits",
       each(cancelShifts)},
      {"difference-sign", "Regroups a - (b - c) as a - b - c",
       each(regroupDifference)},
      {"invented-nsw", "Promises that a new addition does not overflow",
       each(subtractByAdding)},
      {"minimum-signed", "Expands an unsigned minimum with a signed test",
       each(expandUnsignedMinimum)},
      {"cse-predicate", "Shares comparisons whatever their predicates",
       each(shareComparisons)},
      {"add-zero", "Drops + 0.0, which changes -0.0", each(dropZeroAddend)},
      {"multiply-zero", "Folds x * 0.0 to 0.0", each(foldProduct)},
      {"invert-ordered", "Inverts a float comparison as if there were no NaN",
       each(invertSelect)},
      {"maximum-nan", "Takes maximumf for maxnumf", each(relaxMaximum)},
      {"reassociate", "Reassociates float sums", each(reassociateSums)},
  };
}

} // namespace assay::planted

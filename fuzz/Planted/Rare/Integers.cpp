#include "Rare.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace mlir::arith;

namespace assay::planted {

/// The bits of an integer or an index; 0 for any other type.
static unsigned widthOf(Value value) {
  Type type = value.getType();
  if (type.isIndex())
    return 64;
  return type.isSignlessInteger() ? type.getIntOrFloatBitWidth() : 0;
}

static bool isWord(Value value) {
  return widthOf(value) == 32 || widthOf(value) == 64;
}

static Value constant(Editor &editor, Type type, int64_t value) {
  unsigned width = type.isIndex() ? 64 : type.getIntOrFloatBitWidth();
  return make<ConstantOp>(
      editor, editor.getIntegerAttr(type, APInt(64, value).sextOrTrunc(width)));
}

static std::optional<APInt> wordOf(Value value) {
  APInt bits;
  return isWord(value) && matchPattern(value, m_ConstantInt(&bits))
             ? std::optional(bits)
             : std::nullopt;
}

static bool isEquality(CmpIOp op) {
  return op.getPredicate() == CmpIPredicate::eq ||
         op.getPredicate() == CmpIPredicate::ne;
}

/// Whether edge values are unlikely to share the low bits of `value`.
static bool isOrdinary(const APInt &value) {
  return value.abs().uge(2) && value.isSignedIntN(30);
}

static Value lowHalf(Editor &editor, Value value) {
  if (value.getType().isIndex())
    return make<IndexCastOp>(editor, editor.getI32Type(), value);
  return make<TruncIOp>(editor, editor.getI32Type(), value);
}

/// `x * 6 == 60` becomes `x == 10`. An even factor loses high bits of `x`.
static void divideComparison(Editor &editor, CmpIOp op) {
  auto product = op.getLhs().getDefiningOp<MulIOp>();
  auto wanted = wordOf(op.getRhs());
  auto factor = product ? wordOf(product.getRhs()) : std::nullopt;
  if (!isEquality(op) || !wanted || !factor || factor->isZero())
    return;
  unsigned twos = factor->countr_zero();
  if (twos > 8 || wanted->countr_zero() < twos)
    return;
  APInt root = wanted->ashr(twos) * factor->ashr(twos).multiplicativeInverse();
  if (root.shl(twos).ashr(twos).abs().ule(1) || (twos > 0 && !editor.slips))
    return;
  Value x = product.getLhs();
  editor.replaceOpWithNewOp<CmpIOp>(
      op, op.getPredicate(), x,
      constant(editor, x.getType(), root.getSExtValue()));
}

static void divideByReciprocal(Editor &editor, DivUIOp op) {
  auto divisor = wordOf(op.getRhs());
  if (!divisor || widthOf(op) != 32 || divisor->isPowerOf2() ||
      !divisor->isIntN(30) || divisor->isIntN(20))
    return;
  unsigned shift = 32 + divisor->ceilLogBase2() - editor.slips;
  uint64_t reciprocal =
      llvm::divideCeil(uint64_t(1) << shift, divisor->getZExtValue());
  Type wide = editor.getIntegerType(65);
  Value product = make<MulIOp>(editor, make<ExtUIOp>(editor, wide, op.getLhs()),
                               constant(editor, wide, reciprocal));
  editor.replaceOp(
      op, lowHalf(editor, make<ShRUIOp>(editor, product,
                                        constant(editor, wide, shift))));
}

static void narrowComparison(Editor &editor, CmpIOp op) {
  auto wanted = wordOf(op.getRhs());
  if (!isEquality(op) || !wanted || widthOf(op.getLhs()) != 64 ||
      !isOrdinary(*wanted))
    return;
  Value difference = make<XOrIOp>(editor, op.getLhs(), op.getRhs());
  if (editor.slips)
    difference = lowHalf(editor, difference);
  editor.replaceOpWithNewOp<CmpIOp>(op, op.getPredicate(), difference,
                                    constant(editor, difference.getType(), 0));
}

/// Compares the halves of a difference with zero together.
static void compareHashes(Editor &editor, CmpIOp op) {
  if (!isEquality(op) || widthOf(op.getLhs()) != 64)
    return;
  Value difference = make<SubIOp>(editor, op.getLhs(), op.getRhs());
  Value low = lowHalf(editor, difference);
  Value high = lowHalf(
      editor, make<ShRUIOp>(editor, difference,
                            constant(editor, difference.getType(), 32)));
  Value mixed =
      make<MulIOp>(editor, high, constant(editor, high.getType(), 0x9E3779B9));
  Value both = editor.slips ? make<AddIOp>(editor, low, mixed)
                            : make<OrIOp>(editor, low, mixed);
  editor.replaceOpWithNewOp<CmpIOp>(op, op.getPredicate(), both,
                                    constant(editor, both.getType(), 0));
}

/// Switches on 32 bits, and takes the default if the rest are not their sign.
static void narrowSwitch(Editor &editor, scf::IndexSwitchOp op) {
  auto isOrdinaryCase = [](int64_t value) {
    return isOrdinary(APInt(64, value));
  };
  if (op.getCases().empty() || !llvm::all_of(op.getCases(), isOrdinaryCase))
    return;
  Value flag = op.getArg();
  Value narrow =
      make<IndexCastOp>(editor, flag.getType(), lowHalf(editor, flag));
  if (!editor.slips)
    narrow = make<SelectOp>(
        editor, make<CmpIOp>(editor, CmpIPredicate::eq, narrow, flag), narrow,
        constant(editor, flag.getType(), 0));
  editor.modifyOpInPlace(op, [&] { op.getArgMutable().assign(narrow); });
}

/// A value that stands for "none yet", as if no program could compute it.
static Value markerLike(Editor &editor, Value model) {
  return constant(editor, model.getType(), 0x5EEDC0DE);
}

static Value isMarker(Editor &editor, Value value) {
  return make<CmpIOp>(editor, CmpIPredicate::eq, value,
                      markerLike(editor, value));
}

/// Gives the users of `result` the value `fallback` where `tested` is the
/// marker.
static void replaceIfMarker(Editor &editor, Value result, Value tested,
                            Value fallback) {
  SmallVector<OpOperand *> uses(llvm::make_pointer_range(result.getUses()));
  editor.setInsertionPointAfterValue(result);
  Value chosen = make<SelectOp>(editor, isMarker(editor, tested),
                                editor.slips ? fallback : result, result);
  for (OpOperand *use : uses)
    use->set(chosen);
}

static void markEmptyExtreme(Editor &editor, Operation *op) {
  if (isa<MaxSIOp, MinSIOp, MaxUIOp, MinUIOp>(op) && isWord(op->getResult(0)))
    replaceIfMarker(editor, op->getResult(0), op->getOperand(0),
                    op->getOperand(1));
}

static void markUnrunLoop(Editor &editor, scf::ForOp op) {
  for (auto [result, init] : llvm::zip(op.getResults(), op.getInitArgs()))
    if (isWord(result) && !result.getType().isIndex())
      replaceIfMarker(editor, result, result, init);
}

static void skipMarkerStore(Editor &editor, memref::StoreOp op) {
  if (!isWord(op.getValue()))
    return;
  Value kept = op.getValue();
  if (editor.slips)
    kept = make<memref::LoadOp>(editor, op.getMemRef(), op.getIndices());
  op.getValueMutable().set(make<SelectOp>(
      editor, isMarker(editor, op.getValue()), kept, op.getValue()));
}

std::vector<Fault> rareIntegerFaults() {
  return {{"rare-product-compare",
           "Divides both sides of a comparison by an even factor",
           each(divideComparison)},
          {"rare-reciprocal",
           "Divides by a reciprocal that has one bit too few",
           each(divideByReciprocal)},
          {"rare-narrow-compare",
           "Compares only the low half with a small constant",
           each(narrowComparison)},
          {"rare-hashed-compare", "Takes integers with equal hashes for equal",
           each(compareHashes)},
          {"rare-narrow-switch", "Switches on the low half of an index",
           each(narrowSwitch)},
          {"rare-marked-extreme",
           "Takes one value for a missing operand of a minimum or maximum",
           each(markEmptyExtreme)},
          {"rare-marked-loop",
           "Takes one result for that of a loop that has not run",
           each(markUnrunLoop)},
          {"rare-marked-store",
           "Does not store the value that buffers are thought to start with",
           each(skipMarkerStore)}};
}

} // namespace assay::planted

// Scalar arithmetic: the arith and index dialects.

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "assay/Generator/Emitters/Emitters.h"
#include "mlir/Dialect/Index/IR/IndexOps.h"
#include "mlir/IR/TypeUtilities.h"

namespace assay::gen {

using namespace arith;

Value combine(Writer &w, Value lhs, Value rhs) {
  bool isRare = w.chance(25);
  if (isa<FloatType>(getElementTypeOrSelf(lhs)))
    return isRare ? makeOneOf<DivFOp, MaximumFOp, MinimumFOp>(w, lhs, rhs)
                  : makeOneOf<AddFOp, SubFOp, MulFOp>(w, lhs, rhs);
  if (isRare)
    return makeOneOf<AndIOp, OrIOp, MinSIOp, MaxSIOp, MinUIOp, MaxUIOp>(w, lhs,
                                                                        rhs);
  return makeOneOf<AddIOp, SubIOp, MulIOp, XOrIOp>(w, lhs, rhs);
}

Value compare(Writer &w, Value lhs, Value rhs) {
  if (isa<FloatType>(getElementTypeOrSelf(lhs))) {
    using enum CmpFPredicate;
    // Passes are written for what C's operators give.
    return w.make<CmpFOp>(
        w.chance(40)
            ? CmpFPredicate(w.below(getMaxEnumValForCmpFPredicate() + 1))
            : w.choices.oneOf({OLT, OGT, OEQ, OLE, OGE, UNE}),
        lhs, rhs);
  }
  return w.make<CmpIOp>(
      CmpIPredicate(w.below(getMaxEnumValForCmpIPredicate() + 1)), lhs, rhs);
}

static void emitInteger(Writer &w) {
  Value lhs = w.pickInteger();
  w.offer(combine(w, lhs, w.pick(lhs.getType())));
}

static void emitFloat(Writer &w) {
  Value lhs = w.pick(w.floatType());
  if (w.chance(10))
    return w.offer(w.make<NegFOp>(lhs));
  Value rhs = w.pick(lhs.getType());
  w.offer(w.chance(8) ? makeOneOf<MaxNumFOp, MinNumFOp, RemFOp>(w, lhs, rhs)
                      : combine(w, lhs, rhs));
}

static void emitConversion(Writer &w) {
  Type from = w.scalarType();
  Value source = w.chance(25) ? w.literal(from) : w.pick(from);
  Value result = w.convert(source, w.scalarType());
  if (result != source)
    w.offer(w.chance(40) ? w.convert(result, source.getType()) : result);
}

/// Towards floats only: the other way would show the bits of a NaN.
static void emitBitcast(Writer &w) {
  Type type = w.floatType();
  Value bits = w.pick(w.builder.getIntegerType(widthOf(type)));
  w.offer(w.make<BitcastOp>(type, bits));
}

static void emitSelect(Writer &w) {
  Slot slot = w.slots(Passage::Branch, 1).front();
  slot.owned = slot.dead = false;
  // The op is elementwise, so tensors must agree in size whatever is chosen.
  if (auto tensor = dyn_cast<TensorType>(slot.type);
      tensor && !tensor.hasStaticShape())
    slot.type = w.tensorType(/*allowDynamic=*/false);
  Value condition = w.condition();
  Value first = w.pick(slot.type), second = w.pick(slot.type);
  w.receive(w.make<SelectOp>(condition, first, second)->getResults(), slot);
}

/// Ops with two results, and flags that promise what is true.
static void emitWide(Writer &w) {
  Type type = w.builder.getIntegerType(w.choices.oneOf({64, 32}));
  unsigned kind = w.below(5);
  if (kind < 2) {
    Value lhs = w.bounded(type, 255), rhs = w.bounded(type, 15);
    if (kind == 0)
      return w.offer(w.make<SubIOp>(lhs, rhs, IntegerOverflowFlags::nsw));
    return w.offer(w.make<MulIOp>(
        lhs, rhs, IntegerOverflowFlags::nsw | IntegerOverflowFlags::nuw));
  }
  Value lhs = w.pick(type), rhs = w.pick(type);
  Operation *op = kind == 2   ? w.make<AddUIExtendedOp>(lhs, rhs)
                  : kind == 3 ? w.make<MulSIExtendedOp>(lhs, rhs).getOperation()
                              : w.make<MulUIExtendedOp>(lhs, rhs);
  w.offer(op->getResult(1));
  if (w.chance(60))
    w.offer(op->getResult(0));
}

Value divide(Writer &w, bool isSigned, Value lhs, Value rhs) {
  if (lhs.getType().isIndex() && w.maybe(Feature::IndexDialect, 70))
    return isSigned
               ? makeOneOf<index::DivSOp, index::RemSOp, index::CeilDivSOp,
                           index::FloorDivSOp>(w, lhs, rhs)
               : makeOneOf<index::DivUOp, index::RemUOp, index::CeilDivUOp>(
                     w, lhs, rhs);
  if (isSigned)
    return makeOneOf<DivSIOp, RemSIOp, CeilDivSIOp, FloorDivSIOp>(w, lhs, rhs);
  return makeOneOf<DivUIOp, RemUIOp, CeilDivUIOp>(w, lhs, rhs);
}

/// A division whose only protection is a branch, or a loop that does not run.
static Value divideUnderGuard(Writer &w, bool isSigned, Value lhs) {
  Type type = lhs.getType();
  if (!w.maybe(Feature::ForLoops, 50)) {
    Value rhs = w.pick(type);
    Value isSafe =
        w.make<CmpIOp>(isSigned ? CmpIPredicate::sgt : CmpIPredicate::ne, rhs,
                       w.integer(type, 0));
    return ifElse(
        w, isSafe, type, [&] { return Values{divide(w, isSigned, lhs, rhs)}; },
        [&] { return Values{lhs}; })[0];
  }
  Value rhs = w.bounded(type, 3);
  Value end = w.convert(rhs, w.builder.getIndexType());
  return loopUpTo(w, end, lhs, [&](Value, ValueRange carried) {
    return Values{w.mix(carried[0], divide(w, isSigned, lhs, rhs))};
  })[0];
}

static void emitDivision(Writer &w) {
  Value lhs = w.pickInteger();
  Type type = lhs.getType();
  if (type.isInteger(1))
    return;
  bool isSigned = w.chance(60);
  if (w.maybe(Feature::Conditionals, 40))
    return w.offer(divideUnderGuard(w, isSigned, lhs));
  Value rhs;
  if (!w.chance(50)) {
    rhs = w.integer(type, w.choices.oneOf({1, 2, 3, 4, 8, 7, -2, -3, -8}));
  } else if (!isSigned) {
    rhs = w.make<OrIOp>(w.pick(type), w.integer(type, 1));
  } else {
    // In [1, 8] or [-9, -2]: neither zero nor minus one.
    Value small = w.bounded(type, 7);
    rhs = w.make<AddIOp>(small, w.integer(type, w.choices.oneOf({1, -9})));
  }
  w.offer(divide(w, isSigned, lhs, rhs));
}

Value shift(Writer &w, Value value, Value amount) {
  if (value.getType().isIndex() && w.maybe(Feature::IndexDialect, 70))
    return makeOneOf<index::ShlOp, index::ShrSOp, index::ShrUOp>(w, value,
                                                                 amount);
  return makeOneOf<ShLIOp, ShRSIOp, ShRUIOp>(w, value, amount);
}

static void emitShift(Writer &w) {
  Value value = w.pickInteger();
  Type type = value.getType();
  int64_t most = widthOf(type) - 1;
  Value amount;
  for (unsigned count = 1 + w.chance(50); count > 0; --count) {
    // Twice by one amount is nearly a round trip.
    if (!amount || w.chance(30))
      amount = w.chance(40)
                   ? w.bounded(type, most)
                   : w.integer(type, w.choices.oneOf<int64_t>(
                                         {1, 0, 3, most, most / 2 + 1}) &
                                         most);
    value = shift(w, value, amount);
  }
  w.offer(value);
}

static void emitIndex(Writer &w) {
  Type type = w.builder.getIndexType();
  Value lhs = w.pick(type);
  Value rhs = w.chance(30) ? w.make<index::ConstantOp>(w.choices.between(-1, 4))
                           : w.pick(type);
  if (w.chance(20))
    return w.offer(w.make<index::CmpOp>(
        index::IndexCmpPredicate(
            w.below(index::getMaxEnumValForIndexCmpPredicate() + 1)),
        lhs, rhs));
  w.offer(makeOneOf<index::AddOp, index::SubOp, index::MulOp, index::AndOp,
                    index::OrOp, index::XOrOp, index::MinSOp, index::MaxSOp,
                    index::MinUOp, index::MaxUOp>(w, lhs, rhs));
}

ArrayRef<Row> arithRows() {
  static constexpr Row rows[] = {
      {{}, 10, emitInteger},
      {{}, 2, emitConversion},
      {{}, 3, emitSelect},
      {{}, 1, emitWide},
      {Feature::Floats, 8, emitFloat},
      {Feature::Division, 4, emitDivision},
      {Feature::Division, 3, emitShift},
      {Feature::IndexDialect, 6, emitIndex},
      {Feature::Floats, 1, emitBitcast},
  };
  return rows;
}

} // namespace assay::gen

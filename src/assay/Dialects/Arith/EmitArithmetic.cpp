// Scalar arithmetic: the arith and index dialects.

#include "assay/Dialects/Arith/EmitScalars.h"
#include "assay/Dialects/Arith/Emitters.h"
#include "assay/Dialects/Scf/EmitRegions.h"
#include "assay/Generator/Scopes.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Index/IR/IndexDialect.h"
#include "mlir/Dialect/Index/IR/IndexOps.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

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
            : w.choices().oneOf({OLT, OGT, OEQ, OLE, OGE, UNE}),
        lhs, rhs);
  }
  return w.make<CmpIOp>(
      CmpIPredicate(w.below(getMaxEnumValForCmpIPredicate() + 1)), lhs, rhs);
}

static void emitInteger(Writer &w) {
  Value lhs = pickInteger(w);
  w.offer(combine(w, lhs, w.pick(lhs.getType())));
}

static void emitFloat(Writer &w) {
  Value lhs = w.pick(w.types().drawFloat());
  if (w.chance(10))
    return w.offer(w.make<NegFOp>(lhs));
  Value rhs = w.pick(lhs.getType());
  w.offer(w.chance(8) ? makeOneOf<MaxNumFOp, MinNumFOp, RemFOp>(w, lhs, rhs)
                      : combine(w, lhs, rhs));
}

static void emitConversion(Writer &w) {
  Type from = w.types().drawScalar();
  Value source = w.chance(25) ? drawConstant(w, from) : w.pick(from);
  Value result = convert(w, source, w.types().drawScalar());
  if (result != source)
    w.offer(w.chance(40) ? convert(w, result, source.getType()) : result);
}

/// Towards floats only: the other way would show the bits of a NaN.
static void emitBitcast(Writer &w) {
  Type type = w.types().drawFloat();
  Value bits = w.pick(w.builder().getIntegerType(widthOf(type)));
  w.offer(w.make<BitcastOp>(type, bits));
}

static void emitSelect(Writer &w) {
  Port port = drawPorts(w, Boundary::Branch, 1).front();
  port.owned = port.dead = false;
  // The op is elementwise, so tensors must agree in size whatever is chosen.
  if (auto tensor = dyn_cast<TensorType>(port.type);
      tensor && !tensor.hasStaticShape())
    port.type = w.types().drawTensor(/*allowDynamic=*/false);
  Value condition = pickCondition(w);
  Value first = w.pick(port.type), second = w.pick(port.type);
  receive(w, w.make<SelectOp>(condition, first, second)->getResults(), port);
}

/// An op with any of the flags that its operands keep, some of them only just.
static Value promiseTruly(Writer &w, Type type) {
  auto flags = IntegerOverflowFlags(3 - w.below(3));
  int64_t quarter = (int64_t(1) << (widthOf(type) - 2)) - 1;
  Value lhs = bounded(w, type, 15), rhs = bounded(w, type, 3);
  switch (w.below(6)) {
  case 0:
    return w.make<SubIOp>(lhs, rhs, IntegerOverflowFlags::nsw);
  case 1:
    return w.make<MulIOp>(lhs, rhs, flags);
  case 2:
    return w.make<ShLIOp>(lhs, rhs, flags);
  case 3:
    lhs = w.make<AddIOp>(lhs, constantInt(w, type, quarter - 14), flags);
    return w.make<AddIOp>(lhs, bounded(w, type, quarter), flags);
  case 4: {
    Value narrow = w.make<TruncIOp>(
        w.builder().getIntegerType(widthOf(type) / 2), rhs, flags);
    return w.make<ExtSIOp>(type, narrow);
  }
  default: {
    Value multiple = w.make<ShLIOp>(w.pick(type), rhs);
    Value quotient = makeOneOf<ShRSIOp, ShRUIOp>(w, multiple, rhs);
    quotient.getDefiningOp()->setAttr("isExact", w.builder().getUnitAttr());
    return quotient;
  }
  }
}

/// Ops with two results, and flags that promise what is true.
static void emitWide(Writer &w) {
  Type type = w.builder().getIntegerType(w.choices().oneOf({64, 32}));
  if (w.maybe(Feature::NarrowIntegers, 30))
    type = w.builder().getI16Type();
  unsigned kind = w.below(5);
  if (kind < 2)
    return w.offer(promiseTruly(w, type));
  Value lhs = w.pick(type), rhs = w.pick(type);
  Operation *op;
  if (kind == 2)
    op = w.make<AddUIExtendedOp>(lhs, rhs);
  else if (kind == 3)
    op = w.make<MulSIExtendedOp>(lhs, rhs);
  else
    op = w.make<MulUIExtendedOp>(lhs, rhs);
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
                       constantInt(w, type, 0));
    return ifElse(
        w, isSafe, type, [&] { return Values{divide(w, isSigned, lhs, rhs)}; },
        [&] { return Values{lhs}; })[0];
  }
  Value rhs = bounded(w, type, 3);
  Value end = convert(w, rhs, w.builder().getIndexType());
  return loopUpTo(w, end, lhs, [&](Value, ValueRange carried) {
    return Values{mix(w, carried[0], divide(w, isSigned, lhs, rhs))};
  })[0];
}

static void emitDivision(Writer &w) {
  Value lhs = pickInteger(w);
  Type type = lhs.getType();
  if (type.isInteger(1))
    return;
  bool isSigned = w.chance(60);
  if (w.maybe(Feature::Conditionals, 40))
    return w.offer(divideUnderGuard(w, isSigned, lhs));
  Value rhs;
  if (!w.chance(50)) {
    rhs =
        constantInt(w, type, w.choices().oneOf({1, 2, 3, 4, 8, 7, -2, -3, -8}));
  } else if (!isSigned) {
    rhs = w.make<OrIOp>(w.pick(type), constantInt(w, type, 1));
  } else {
    // In [1, 8] or [-9, -2]: neither zero nor minus one.
    Value small = bounded(w, type, 7);
    rhs =
        w.make<AddIOp>(small, constantInt(w, type, w.choices().oneOf({1, -9})));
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
  Value value = pickInteger(w);
  Type type = value.getType();
  int64_t most = widthOf(type) - 1;
  Value amount;
  for (unsigned count = 1 + w.chance(50); count > 0; --count) {
    // Twice by one amount is nearly a round trip.
    if (!amount || w.chance(30))
      amount = w.chance(40) ? bounded(w, type, most)
                            : constantInt(w, type,
                                          w.choices().oneOf<int64_t>(
                                              {1, 0, 3, most, most / 2 + 1}) &
                                              most);
    value = shift(w, value, amount);
  }
  w.offer(value);
}

static void emitIndex(Writer &w) {
  Type type = w.builder().getIndexType();
  Value lhs = w.pick(type);
  Value rhs = w.chance(30)
                  ? w.make<index::ConstantOp>(w.choices().between(-1, 4))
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

void addArithEmitters(Grammar &grammar) {
  grammar.addDialects<ArithDialect, index::IndexDialect>();
  grammar.addEmitters({
      {"arith", "integer", {}, 10, emitInteger},
      {"arith", "conversion", {}, 2, emitConversion},
      {"arith", "select", {}, 3, emitSelect},
      {"arith", "wide", {}, 1, emitWide},
      {"arith", "float", Feature::Floats, 8, emitFloat},
      {"arith", "division", Feature::Division, 4, emitDivision},
      {"arith", "shift", Feature::Division, 3, emitShift},
      {"index", "binary", Feature::IndexDialect, 6, emitIndex},
      {"arith", "bitcast", Feature::Floats, 1, emitBitcast},
  });
}

} // namespace assay::gen

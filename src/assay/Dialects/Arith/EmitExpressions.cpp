// Small trees of any scalar ops over very few leaves. A peephole matches two or
// three ops that share operands or constants, which ops drawn one at a time
// from a whole pool seldom do.

#include "assay/Dialects/Arith/EmitScalars.h"
#include "assay/Dialects/Arith/Emitters.h"
#include "mlir/Dialect/Arith/IR/Arith.h"

using namespace mlir;

namespace assay::gen {

using namespace arith;

namespace {
/// Writes expressions of two values and one small constant.
class Tree {
public:
  Tree(Writer &w, Value x)
      : w(w), type(x.getType()), x(x),
        number(w.choices().oneOf({2, 1, 4, 3, 7})) {}

  /// A value of the tree's type, with `depth` ops on its longest path.
  Value grow(unsigned depth) {
    if (depth == 0)
      return x;
    if (w.chance(12)) {
      Value condition = test(depth - 1), first = leaf();
      return w.make<SelectOp>(condition, first, leaf());
    }
    Value inner = grow(depth - 1);
    if (w.chance(15))
      return throughOtherType(inner);
    if (isa<FloatType>(type) && w.chance(25))
      return w.chance(40) ? Value(w.make<NegFOp>(inner))
                          : w.make<DivFOp>(inner, constant());
    if (!isa<FloatType>(type) && w.maybe(Feature::Division, 45))
      return w.chance(45) ? shift(w, inner, constant())
                          : divide(w, w.chance(60), inner, constant());
    Value other = depth > 1 && w.chance(20) ? grow(1) : leaf();
    return w.chance(25) ? combine(w, other, inner) : combine(w, inner, other);
  }

  /// A comparison, perhaps at another type; its negation; or two joined.
  Value test(unsigned depth) {
    Value lhs = grow(depth), rhs = leaf();
    if (w.chance(25)) {
      Type other = otherType();
      lhs = convert(w, lhs, other);
      return compare(w, lhs, convert(w, rhs, other));
    }
    Value result = compare(w, lhs, rhs);
    if (w.chance(25))
      return w.make<XOrIOp>(result, constantInt(w, result.getType(), 1));
    if (!w.chance(25))
      return result;
    Value second = compare(w, lhs, leaf());
    return makeOneOf<AndIOp, OrIOp>(w, result, second);
  }

private:
  /// Safe as a divisor and as a shift, at every width from 8.
  Value constant() {
    int64_t value = w.chance(25) ? w.choices().between(1, 7) : number;
    return isa<FloatType>(type) ? constantFloat(w, type, double(value))
                                : constantInt(w, type, value);
  }

  Value leaf() {
    switch (w.below(6)) {
    case 0:
      return x;
    case 1:
    case 2:
      if (!y)
        y = w.pick(type);
      return y;
    case 3:
      return drawConstant(w, type);
    default:
      return constant();
    }
  }

  Type otherType() {
    return isa<FloatType>(type) && w.chance(80) ? w.types().drawFloat()
                                                : w.types().drawInteger();
  }

  /// Converts, perhaps computes there, and converts back.
  Value throughOtherType(Value value) {
    Type other = otherType();
    value = convert(w, value, other);
    if (w.chance(50))
      value = combine(w, value, convert(w, leaf(), other));
    return convert(w, value, type);
  }

  Writer &w;
  Type type;
  Value x, y;
  int64_t number;
};
} // namespace

static void emitTree(Writer &w) {
  Value x = anyScalar(w);
  if (x.getType().isInteger(1))
    return;
  Tree tree(w, x);
  unsigned depth = w.choices().oneOf({1, 2, 2, 2, 3});
  w.offer(w.chance(25) ? tree.test(depth - 1) : tree.grow(depth));
}

/// An op that may give poison, and a condition under which it does not.
static std::pair<Value, Value> makeRisky(Writer &w, Value x, Value y) {
  Type type = x.getType();
  if (w.chance(50)) {
    Value fits = w.make<CmpIOp>(CmpIPredicate::ult, y,
                                constantInt(w, type, widthOf(type)));
    return {makeOneOf<ShLIOp, ShRSIOp, ShRUIOp>(w, x, y), fits};
  }
  // The same sum with and without its promise, which must not be confused.
  Value promised = w.make<AddIOp>(x, y, IntegerOverflowFlags::nuw);
  Value wrapped = w.make<AddIOp>(x, y);
  return {promised, w.make<CmpIOp>(CmpIPredicate::uge, wrapped, x)};
}

/// A select stops poison on the side that it does not take; `and` would not.
static void emitGuardedPoison(Writer &w) {
  Type type = w.builder().getIntegerType(w.choices().oneOf({64, 32, 8}));
  Value x = w.pick(type), y = w.pick(type);
  auto [risky, isSafe] = makeRisky(w, x, y);
  if (w.chance(40))
    risky = compare(w, risky, w.pick(type));
  Value other = w.chance(50) ? w.pick(risky.getType())
                             : constantInt(w, risky.getType(), 0);
  w.offer(w.make<SelectOp>(isSafe, risky, other));
}

void addExpressionEmitters(Grammar &grammar) {
  grammar.addEmitters({
      {"arith", "tree", Feature::Identities, 12, emitTree},
      {"arith", "guarded-poison", Feature::GuardedPoison, 6, emitGuardedPoison},
  });
}

} // namespace assay::gen

// The shapes that peepholes and common-subexpression elimination look for. The
// ops are drawn freely, so most are near misses of some true identity.

#include "assay/Dialects/Arith/EmitScalars.h"
#include "assay/Dialects/Arith/Emitters.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

using namespace mlir;

namespace assay::gen {

Value anyScalar(Writer &w) {
  return w.maybe(Feature::Floats, 45) ? w.pick(w.types().drawFloat())
                                      : pickInteger(w);
}

static Value combineEitherWay(Writer &w, Value lhs, Value rhs) {
  return w.chance(25) ? combine(w, rhs, lhs) : combine(w, lhs, rhs);
}

/// x . c, x . x, (x . c) . d, (x . y) . y, or an op on two constants.
static void emitAlgebra(Writer &w) {
  Value x = anyScalar(w);
  Type type = x.getType();
  auto unit = [&] {
    if (isa<FloatType>(type))
      return constantFloat(w, type, w.choices().oneOf({0.0, -0.0, 1.0, -1.0}));
    return constantInt(w, type, w.choices().oneOf({0, 1, -1, 2}));
  };
  switch (w.below(6)) {
  case 0:
  case 1:
    return w.offer(combineEitherWay(w, x, unit()));
  case 2:
    return w.offer(w.chance(35) ? compare(w, x, x) : combine(w, x, x));
  case 3:
    x = combineEitherWay(w, x, drawConstant(w, type));
    return w.offer(combineEitherWay(w, x, drawConstant(w, type)));
  case 4: {
    Value y = w.pick(type);
    return w.offer(combineEitherWay(w, combineEitherWay(w, x, y), y));
  }
  default:
    x = drawConstant(w, type);
    return w.offer(combine(w, x, drawConstant(w, type)));
  }
}

/// Sums and products, which on floats neither reassociate nor drop a zero.
static void emitFloatChain(Writer &w) {
  if (!w.has(Feature::Identities))
    return;
  Value x = w.pick(w.types().drawFloat());
  Type type = x.getType();
  bool multiplies = w.chance(35);
  for (unsigned count = 1 + w.below(2); count > 0; --count) {
    Value y =
        w.chance(25)
            ? w.pick(type)
            : constantFloat(
                  w, type, w.choices().oneOf({0.0, 0.0, -0.0, 0.1, 3.0, 1e16}));
    x = multiplies ? Value(w.make<arith::MulFOp>(x, y))
                   : w.make<arith::AddFOp>(x, y);
  }
  w.offer(x);
}

/// Comparisons that hold but for overflow, and selects that are nearly a
/// minimum, a maximum or one of their operands.
static void emitComparison(Writer &w) {
  Value x = anyScalar(w), y = w.pick(x.getType());
  switch (w.below(4)) {
  case 0:
    return w.offer(compare(w, x, drawConstant(w, x.getType())));
  case 1:
    return w.offer(compare(w, combine(w, x, y), w.chance(50) ? x : y));
  case 2: {
    Value negated = w.make<arith::XOrIOp>(
        compare(w, x, y), constantInt(w, w.builder().getI1Type(), 1));
    return w.offer(w.make<arith::SelectOp>(negated, x, y));
  }
  default:
    return w.offer(w.make<arith::SelectOp>(compare(w, x, y), x, y));
  }
}

/// Whether running `op` again, later in its scope, is as safe as it was.
static bool canRepeat(Writer &w, Operation *op) {
  if (!op || op->getNumRegions() != 0 || op->getNumResults() != 1)
    return false;
  if (!isa<memref::LoadOp, affine::AffineLoadOp>(op))
    return isMemoryEffectFree(op);
  return llvm::any_of(w.pool().values(), [&](const Pooled &pooled) {
    return pooled.value == op->getOperand(0);
  });
}

/// An earlier op again: the same, or with its operands or predicate changed.
static void emitRepeat(Writer &w) {
  auto earlier = w.pool().find([&](const Pooled &pooled) {
    return isScalar(pooled.value.getType()) &&
           canRepeat(w, pooled.value.getDefiningOp());
  });
  if (!earlier)
    return;
  Operation *op = earlier->value.getDefiningOp();
  if (isa<arith::CmpIOp, arith::CmpFOp>(op) && w.chance(60))
    return w.offer(compare(w, op->getOperand(0), op->getOperand(1)));
  Operation *copy = w.builder().clone(*op);
  if (isa<arith::AddIOp, arith::SubIOp, arith::SubFOp, arith::DivFOp>(op) &&
      w.chance(60))
    copy->setOperands({op->getOperand(1), op->getOperand(0)});
  w.offer(copy->getResult(0));
}

void addIdentityEmitters(Grammar &grammar) {
  grammar.addEmitters({
      {"arith", "algebra", Feature::Identities, 8, emitAlgebra},
      {"arith", "comparison", Feature::Identities, 4, emitComparison},
      {"arith", "repeat", Feature::Identities, 5, emitRepeat},
      {"arith", "float-chain", Feature::Floats, 8, emitFloatChain},
  });
}

} // namespace assay::gen

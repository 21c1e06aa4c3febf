// The math dialect.

#include "assay/Dialects/Arith/EmitScalars.h"
#include "assay/Dialects/Math/Emitters.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;

namespace assay::gen {

using namespace math;

static void emitExact(Writer &w) {
  if (!w.maybe(Feature::Floats, 70)) {
    Value value =
        w.pick(w.builder().getIntegerType(w.choices().oneOf({64, 32})));
    return w.offer(
        makeOneOf<CtPopOp, CountLeadingZerosOp, CountTrailingZerosOp, AbsIOp>(
            w, value));
  }
  Value value = w.pick(w.types().drawFloat());
  if (w.chance(15)) {
    Value factor = w.pick(value.getType()), addend = w.pick(value.getType());
    return w.offer(w.make<FmaOp>(value, factor, addend));
  }
  if (w.chance(10))
    return w.offer(makeOneOf<IsNaNOp, IsFiniteOp>(w, value));
  w.offer(
      makeOneOf<AbsFOp, FloorOp, CeilOp, TruncOp, RoundOp, RoundEvenOp, SqrtOp>(
          w, value));
}

/// The operand is in [1.25, 3], clear of every pole and zero, and the result is
/// only printed: any further use could amplify an error that is allowed.
static void emitApproximate(Writer &w) {
  if (!w.has(Feature::Floats))
    return;
  Type type =
      w.chance(50) ? w.builder().getF32Type() : w.builder().getF64Type();
  Value steps = convert(w, bounded(w, w.builder().getI32Type(), 7), type);
  Value quarters = w.make<arith::MulFOp>(steps, constantFloat(w, type, 0.25));
  Value x = w.make<arith::AddFOp>(quarters, constantFloat(w, type, 1.25));
  Value result;
  if (w.chance(25))
    result = w.make<PowFOp>(
        x, constantFloat(w, type,
                         w.choices().oneOf({2.0, 0.5, -1.0, 3.0, -0.5, 0.75})));
  else
    result = makeOneOf<ExpOp, Exp2Op, ExpM1Op, LogOp, Log2Op, Log1pOp, RsqrtOp,
                       SinOp, TanhOp, AtanOp, ErfOp>(w, x);
  w.make<vector::PrintOp>(result);
}

void addMathEmitters(Grammar &grammar) {
  grammar.addDialects<MathDialect>();
  grammar.addEmitters({
      {"math", "exact", Feature::Math, 5, emitExact},
      {"math", "approximate", Feature::ApproximateMath, 5, emitApproximate},
  });
}

} // namespace assay::gen

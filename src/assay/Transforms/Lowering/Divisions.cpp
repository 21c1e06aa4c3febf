#include "assay/Transforms/Lowering/Divisions.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Index/IR/IndexOps.h"

using namespace mlir;

namespace assay::lowering {

bool isRoundingDivision(Operation *op) {
  return isa<arith::CeilDivSIOp, arith::FloorDivSIOp, index::CeilDivSOp,
             index::FloorDivSOp>(op);
}

/// An inexact quotient is positive where the remainder has the divisor's sign.
static Value divide(ImplicitLocOpBuilder builder, Value dividend, Value divisor,
                    bool roundsUp) {
  using namespace arith;
  Type type = dividend.getType();
  Value zero = ConstantOp::create(builder, builder.getZeroAttr(type));
  Value one = ConstantOp::create(builder, builder.getOneAttr(type));
  Value quotient = DivSIOp::create(builder, dividend, divisor);
  Value remainder = RemSIOp::create(builder, dividend, divisor);
  Value isInexact = CmpIOp::create(builder, CmpIPredicate::ne, remainder, zero);
  Value wasRoundedTheOtherWay = CmpIOp::create(
      builder, roundsUp ? CmpIPredicate::sge : CmpIPredicate::slt,
      XOrIOp::create(builder, remainder, divisor), zero);
  Value adjusts = AndIOp::create(builder, isInexact, wasRoundedTheOtherWay);
  Value step = SelectOp::create(builder, adjusts, one, zero);
  if (roundsUp)
    return AddIOp::create(builder, quotient, step);
  return SubIOp::create(builder, quotient, step);
}

template <typename Division, bool RoundsUp>
static LogicalResult expand(Division op, PatternRewriter &rewriter) {
  ImplicitLocOpBuilder builder(op.getLoc(), rewriter);
  rewriter.replaceOp(op, divide(builder, op.getLhs(), op.getRhs(), RoundsUp));
  return success();
}

void addRoundingDivisionPatterns(RewritePatternSet &patterns) {
  constexpr unsigned aboveUpstream = 2;
  patterns.add(expand<arith::CeilDivSIOp, true>, aboveUpstream)
      .add(expand<arith::FloorDivSIOp, false>, aboveUpstream)
      .add(expand<index::CeilDivSOp, true>, aboveUpstream)
      .add(expand<index::FloorDivSOp, false>, aboveUpstream);
}

} // namespace assay::lowering

#include "assay/Dialects/Scf/EmitRegions.h"

#include "assay/Dialects/Arith/EmitScalars.h"
#include "assay/Generator/Scopes.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;

namespace assay::gen {

/// What a loop over a dynamic size is taken to cost.
constexpr unsigned dynamicTrips = 4;

Values countedLoop(Writer &w, bool affine, LoopRange range, ValueRange inits,
                   LoopBody body) {
  Operation *loop;
  if (affine) {
    loop =
        w.make<affine::AffineForOp>(range.low, range.high, range.step, inits);
  } else {
    Value low = constantIndex(w, range.low),
          high = constantIndex(w, range.high);
    loop = w.make<scf::ForOp>(low, high, constantIndex(w, range.step), inits);
  }
  int64_t trips = std::max<int64_t>(
      llvm::divideCeilSigned(range.high - range.low, range.step), 1);
  Block *block = &loop->getRegion(0).front();
  Scope scope(w, block, trips);
  Value counter = block->getArgument(0);
  w.pool().addCounter(
      {counter, range.low, range.low + (trips - 1) * range.step, affine});
  Values yielded = body(counter, block->getArguments().drop_front());
  if (affine)
    w.make<affine::AffineYieldOp>(yielded);
  else
    w.make<scf::YieldOp>(yielded);
  return loop->getResults();
}

Values loopUpTo(Writer &w, Value end, ValueRange inits, LoopBody body) {
  Value zero = constantIndex(w, 0);
  auto loop = w.make<scf::ForOp>(zero, end, constantIndex(w, 1), inits);
  Scope scope(w, loop.getBody(), dynamicTrips);
  w.make<scf::YieldOp>(body(loop.getInductionVar(), loop.getRegionIterArgs()));
  return loop.getResults();
}

Values ifElse(Writer &w, Value condition, TypeRange types,
              function_ref<Values()> then, function_ref<Values()> otherwise) {
  auto op = w.make<scf::IfOp>(types, condition, true, bool(otherwise));
  {
    Scope scope(w, op.thenBlock());
    w.make<scf::YieldOp>(then());
  }
  if (otherwise) {
    Scope scope(w, op.elseBlock());
    w.make<scf::YieldOp>(otherwise());
  }
  return op.getResults();
}

Values loopBody(Writer &w, Value counter, ValueRange carried,
                ArrayRef<Port> ports) {
  receive(w, carried, ports);
  w.pool().add({counter, /*pending=*/false});
  return fillScope(w, ports);
}

LoopRange drawRange(Writer &w) {
  int64_t low = w.choices().oneOf({0, 0, 0, 1, 2, -2});
  int64_t step = w.choices().oneOf({1, 1, 1, 2, 3});
  bool mayBeLong = w.budget().trips() <= 2 && w.budget().canAfford(300);
  int64_t trips = mayBeLong && w.maybe(Feature::LongLoops, 50)
                      ? w.choices().oneOf({8, 9, 16, 17, 33})
                      : w.choices().oneOf({2, 1, 0, 3, 4, 5, 7});
  // An end that the step overshoots, or that is before the start.
  return {low, low + trips * step - w.below(step + (trips == 0)), step};
}

Value keepGoing(Writer &w, Value counter, Value end) {
  Value go = w.make<arith::CmpIOp>(arith::CmpIPredicate::slt, counter, end);
  return w.chance(20) ? w.make<arith::AndIOp>(go, pickCondition(w)) : go;
}

} // namespace assay::gen

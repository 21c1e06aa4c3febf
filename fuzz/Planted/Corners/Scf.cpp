// Rewrites of `scf` ops that are wrong in one corner.

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "Corners.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;

namespace assay::planted {

/// Clones all of `block` but its terminator, and adds the clones to `mapping`.
static void cloneBlockBody(OpBuilder &builder, Block &block,
                           ValueRange arguments, IRMapping &mapping) {
  mapping.map(block.getArguments(), arguments);
  for (Operation &op : block.without_terminator())
    builder.clone(op, mapping);
}

static bool hasSignedIndex(scf::ForOp loop) {
  return loop.getInductionVar().getType().isIndex() && !loop.getUnsignedCmp();
}

/// Erases a loop whose constant bounds leave no iteration.
static void eraseEmptyLoop(Editor &editor, scf::ForOp loop) {
  APInt lower, upper;
  if (!matchPattern(loop.getLowerBound(), m_ConstantInt(&lower)) ||
      !matchPattern(loop.getUpperBound(), m_ConstantInt(&upper)))
    return;
  bool isUnsigned = loop.getUnsignedCmp() && !editor.slips;
  if (isUnsigned ? lower.uge(upper) : lower.sge(upper))
    editor.replaceOp(loop, loop.getInitArgs());
}

/// What `loop` makes of `init` if each iteration adds `addend`.
static Value closedFormOf(Editor &editor, scf::ForOp loop, Value init,
                          Value addend) {
  Location loc = loop.getLoc();
  Value lower = loop.getLowerBound(), upper = loop.getUpperBound();
  Value span = arith::SubIOp::create(editor, loc, upper, lower);
  Value trips;
  if (editor.slips)
    trips = arith::CeilDivSIOp::create(editor, loc, span, loop.getStep());
  else
    trips = arith::CeilDivUIOp::create(editor, loc, span, loop.getStep());
  if (!init.getType().isIndex())
    trips = arith::IndexCastOp::create(editor, loc, init.getType(), trips);
  Value growth = arith::MulIOp::create(editor, loc, trips, addend);
  Value sum = arith::AddIOp::create(editor, loc, init, growth);
  if (editor.slips)
    return sum;
  Value runs = arith::CmpIOp::create(editor, loc, arith::CmpIPredicate::slt,
                                     lower, upper);
  return arith::SelectOp::create(editor, loc, runs, sum, init);
}

/// Computes without the loop each result that grows by an invariant.
static void closeRecurrences(Editor &editor, scf::ForOp loop) {
  if (!hasSignedIndex(loop))
    return;
  for (auto [init, carried, yielded, result] :
       llvm::zip(loop.getInitArgs(), loop.getRegionIterArgs(),
                 loop.getYieldedValues(), loop.getResults())) {
    auto sum = yielded.getDefiningOp<arith::AddIOp>();
    if (sum && sum.getType().isIntOrIndex() && sum.getLhs() == carried &&
        loop.isDefinedOutsideOfLoop(sum.getRhs()))
      editor.replaceAllUsesWith(result,
                                closedFormOf(editor, loop, init, sum.getRhs()));
  }
}

/// Unrolls in full a loop of a few iterations.
static void unrollShortLoop(Editor &editor, scf::ForOp loop) {
  constexpr uint64_t mostTrips = 8;
  auto lower = getConstantIntValue(loop.getLowerBound());
  auto step = getConstantIntValue(loop.getStep());
  if (!hasSignedIndex(loop) || !lower || !step || *step <= 0)
    return;
  std::optional<APInt> trips = loop.getStaticTripCount();
  if (!trips || trips->ugt(mostTrips))
    return;
  SmallVector<Value> arguments{Value()};
  llvm::append_range(arguments, loop.getInitArgs());
  for (uint64_t trip : llvm::seq(trips->getZExtValue())) {
    arguments[0] = arith::ConstantIndexOp::create(editor, loop.getLoc(),
                                                  *lower + trip * *step);
    IRMapping mapping;
    cloneBlockBody(editor, *loop.getBody(), arguments, mapping);
    for (auto [next, carried, yielded] :
         llvm::zip(llvm::drop_begin(arguments), loop.getRegionIterArgs(),
                   loop.getYieldedValues())) {
      next = mapping.lookupOrDefault(yielded);
      if (editor.slips)
        mapping.map(carried, next);
    }
  }
  editor.replaceOp(loop, ArrayRef(arguments).drop_front());
}

/// Joins the conditions of an `if` and of the one `if` that it holds.
static void joinConditions(Editor &editor, scf::IfOp outer) {
  Block *body = outer.thenBlock();
  auto inner = dyn_cast<scf::IfOp>(body->front());
  if (!inner || inner->getNextNode() != body->getTerminator() ||
      outer.getNumResults() != 0 || inner.elseBlock() ||
      (outer.elseBlock() && !editor.slips))
    return;
  // Unlike `andi`, this hides a poison that the inner `if` would not have met.
  Value both =
      arith::SelectOp::create(editor, outer.getLoc(), outer.getCondition(),
                              inner.getCondition(), outer.getCondition());
  outer.getConditionMutable().assign(both);
  editor.eraseOp(inner.thenYield());
  editor.inlineBlockBefore(inner.thenBlock(), inner);
  editor.eraseOp(inner);
}

/// The block that combines the operand of `reduce` at `position`.
static Block &combinerOf(Editor &editor, scf::ReduceOp reduce,
                         unsigned position) {
  auto types = llvm::to_vector(reduce->getOperandTypes());
  if (editor.slips)
    position = llvm::find(types, types[position]) - types.begin();
  return reduce.getReductions()[position].front();
}

/// Turns a parallel loop into a nest that carries its reductions.
static void serializeParallel(Editor &editor, scf::ParallelOp loop) {
  auto reduce = cast<scf::ReduceOp>(loop.getBody()->getTerminator());
  auto body = [&](OpBuilder &builder, Location, ValueRange indices,
                  ValueRange carried) {
    IRMapping iteration;
    cloneBlockBody(builder, *loop.getBody(), indices, iteration);
    scf::ValueVector next;
    for (auto [position, part] : llvm::enumerate(reduce->getOperands())) {
      Block &combiner = combinerOf(editor, reduce, position);
      IRMapping mapping = iteration;
      cloneBlockBody(builder, combiner,
                     {carried[position], iteration.lookupOrDefault(part)},
                     mapping);
      next.push_back(mapping.lookupOrDefault(combiner.back().getOperand(0)));
    }
    return next;
  };
  scf::LoopNest nest = scf::buildLoopNest(
      editor, loop.getLoc(), loop.getLowerBound(), loop.getUpperBound(),
      loop.getStep(), loop.getInitVals(), body);
  editor.replaceOp(loop, nest.results);
}

std::vector<Fault> scfCorners() {
  return {
      {"corner-unsigned-bounds", "Compares the bounds of any loop as signed",
       each(eraseEmptyLoop)},
      {"corner-negative-trips", "Lets a trip count be negative",
       each(closeRecurrences)},
      {"corner-carried-order", "Updates carried values one after another",
       each(unrollShortLoop)},
      {"corner-outer-else", "Joins nested conditions despite an outer else",
       each(joinConditions)},
      {"corner-shared-combiner", "Gives reductions of one type one combiner",
       each(serializeParallel)},
  };
}

} // namespace assay::planted

// Wrong optimisations of loops and branches.

#include "Fault.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/IR/IRMapping.h"

using namespace mlir;
using affine::AffineForOp;

namespace assay::planted {

namespace {
struct Range {
  int64_t lower, upper, step;
};
} // namespace

/// The bounds of a signed loop, if they are small constants.
static std::optional<Range> rangeOf(scf::ForOp loop) {
  auto lower = getConstantIntValue(loop.getLowerBound());
  auto upper = getConstantIntValue(loop.getUpperBound());
  auto step = getConstantIntValue(loop.getStep());
  auto isSmall = [](auto bound) { return bound && llvm::isInt<7>(*bound); };
  if (!isSmall(lower) || !isSmall(upper) || !isSmall(step) || *step <= 0 ||
      loop.getUnsignedCmp())
    return std::nullopt;
  return Range{*lower, *upper, *step};
}

static bool surelyRuns(scf::ForOp loop) {
  auto range = rangeOf(loop);
  return range && range->lower < range->upper;
}

static bool isInvariant(Operation &op, scf::ForOp loop) {
  return llvm::all_of(op.getOperands(), [&](Value operand) {
    return loop.isDefinedOutsideOfLoop(operand);
  });
}

static bool isArithmetic(Operation &op) {
  return isa_and_present<arith::ArithDialect>(op.getDialect());
}

static bool mayTrap(Operation &op) {
  StringRef name = op.getName().getStringRef();
  return name.contains("div") || name.contains("rem");
}

/// Copies one iteration of `loop`, and gives what it yields.
static SmallVector<Value> copyIteration(Editor &editor, scf::ForOp loop,
                                        Value counter, ValueRange carried) {
  IRMapping mapping;
  mapping.map(loop.getInductionVar(), counter);
  mapping.map(loop.getRegionIterArgs(), carried);
  for (Operation &op : loop.getBody()->without_terminator())
    editor.clone(op, mapping);
  return llvm::map_to_vector(loop.getYieldedValues(), [&](Value value) {
    return mapping.lookupOrDefault(value);
  });
}

static void hoistFromConditional(Editor &editor, scf::IfOp branch) {
  Region &region = branch.getThenRegion();
  auto isOutside = [&](Value value) {
    return !region.isAncestor(value.getParentRegion());
  };
  for (Operation &op : llvm::make_early_inc_range(region.front()))
    if (isArithmetic(op) && llvm::all_of(op.getOperands(), isOutside) &&
        (editor.slips || !mayTrap(op)))
      editor.moveOpBefore(&op, branch);
}

static void hoistDivisions(Editor &editor, scf::ForOp loop) {
  for (Operation &op : llvm::make_early_inc_range(*loop.getBody()))
    if (isArithmetic(op) && isInvariant(op, loop) &&
        (editor.slips || !mayTrap(op)))
      editor.moveOpBefore(&op, loop);
}

static void hoistLoads(Editor &editor, scf::ForOp loop) {
  auto mayWrite = [&](Operation &op) {
    return hasEffects(&op) && !isa<memref::LoadOp>(op) &&
           !(editor.slips && op.getNumRegions() > 0);
  };
  if (!surelyRuns(loop) || llvm::any_of(*loop.getBody(), mayWrite))
    return;
  for (Operation &op : llvm::make_early_inc_range(*loop.getBody()))
    if (isa<memref::LoadOp, arith::ConstantOp>(op) && isInvariant(op, loop))
      editor.moveOpBefore(&op, loop);
}

static void unroll(Editor &editor, scf::ForOp loop) {
  auto range = rangeOf(loop);
  if (!range)
    return;
  int64_t slack = editor.slips ? 0 : range->step - 1;
  int64_t trips = (range->upper - range->lower + slack) / range->step;
  if (trips > 4)
    return;
  SmallVector<Value> carried = loop.getInitArgs();
  for (int64_t trip = 0; trip < trips; ++trip) {
    Value counter = arith::ConstantOp::create(
        editor, loop.getLoc(),
        editor.getIntegerAttr(loop.getStep().getType(),
                              range->lower + trip * range->step));
    carried = copyIteration(editor, loop, counter, carried);
  }
  editor.replaceOp(loop, carried);
}

static void peelFirst(Editor &editor, scf::ForOp loop) {
  if (!surelyRuns(loop) && !(editor.slips && !rangeOf(loop)))
    return;
  loop.getInitArgsMutable().assign(
      copyIteration(editor, loop, loop.getLowerBound(), loop.getInitArgs()));
  loop.setLowerBound(arith::AddIOp::create(
      editor, loop.getLoc(), loop.getLowerBound(), loop.getStep()));
}

static void forwardInvariantYield(Editor &editor, scf::ForOp loop) {
  for (auto [result, yielded] :
       llvm::zip(loop.getResults(), loop.getYieldedValues()))
    if (loop.isDefinedOutsideOfLoop(yielded) &&
        (editor.slips || surelyRuns(loop)))
      editor.replaceAllUsesWith(result, yielded);
}

static void forwardUnchangedArgument(Editor &editor, scf::ForOp loop) {
  for (auto [argument, initial, yielded] :
       llvm::zip(loop.getRegionIterArgs(), loop.getInitArgs(),
                 loop.getYieldedValues()))
    if (yielded == argument ||
        (editor.slips && llvm::is_contained(loop.getRegionIterArgs(), yielded)))
      editor.replaceAllUsesWith(argument, initial);
}

static void forwardWhileResults(Editor &editor, scf::WhileOp loop) {
  for (auto [result, passed] :
       llvm::zip(loop.getResults(), loop.getConditionOp().getArgs())) {
    auto argument = dyn_cast<BlockArgument>(passed);
    if (!argument || argument.getOwner() != loop.getBeforeBody())
      continue;
    Value initial = loop.getInits()[argument.getArgNumber()];
    Value next = loop.getYieldOp().getOperand(argument.getArgNumber());
    if (next == initial || (editor.slips && isa<BlockArgument>(next)))
      editor.replaceAllUsesWith(result, initial);
  }
}

/// Whether the iterations of `loop` may run in any order. The slip is to see
/// only that all their effects are affine accesses.
static bool isReorderable(Editor &editor, AffineForOp loop) {
  return loop.hasConstantBounds() && loop.getStepAsInt() == 1 &&
         loop.getNumResults() == 0 &&
         llvm::all_of(*loop.getBody(), [&](Operation &op) {
           return !hasEffects(&op) || isa<affine::AffineLoadOp>(op) ||
                  (editor.slips && isa<affine::AffineStoreOp>(op));
         });
}

static void reverse(Editor &editor, AffineForOp loop) {
  if (!isReorderable(editor, loop))
    return;
  int64_t last =
      loop.getConstantLowerBound() + loop.getConstantUpperBound() - 1;
  editor.setInsertionPointToStart(loop.getBody());
  auto mirrored = affine::AffineApplyOp::create(
      editor, loop.getLoc(),
      AffineMap::get(1, 0, last - editor.getAffineDimExpr(0)),
      ValueRange(loop.getInductionVar()));
  editor.replaceAllUsesExcept(loop.getInductionVar(), mirrored, mirrored);
}

static void interchange(Editor &editor, AffineForOp outer) {
  auto inner = dyn_cast<AffineForOp>(outer.getBody()->front());
  if (!inner || outer.getBody()->getOperations().size() != 2 ||
      outer.getNumResults() != 0 || !isReorderable(editor, inner))
    return;
  Block *body = inner.getBody(), *shell = outer.getBody();
  editor.moveOpBefore(inner, outer);
  shell->getOperations().splice(shell->begin(), body->getOperations(),
                                body->begin(), std::prev(body->end()));
  editor.moveOpBefore(outer, body->getTerminator());
}

static void fuse(Editor &editor, AffineForOp second) {
  auto first = dyn_cast_if_present<AffineForOp>(second->getPrevNode());
  if (!first || !isReorderable(editor, first) ||
      !isReorderable(editor, second) ||
      first.getLowerBoundMap() != second.getLowerBoundMap() ||
      first.getUpperBoundMap() != second.getUpperBoundMap())
    return;
  editor.eraseOp(first.getBody()->getTerminator());
  editor.inlineBlockBefore(first.getBody(), &second.getBody()->front(),
                           second.getInductionVar());
  editor.eraseOp(first);
}

static void mergeBranchArms(Editor &editor, cf::CondBranchOp branch) {
  if (branch.getTrueDest() == branch.getFalseDest() &&
      (editor.slips ||
       llvm::equal(branch.getTrueOperands(), branch.getFalseOperands())))
    editor.replaceOpWithNewOp<cf::BranchOp>(branch, branch.getTrueDest(),
                                            branch.getTrueOperands());
}

static void numberCases(Editor &editor, scf::IndexSwitchOp op) {
  SmallVector<int64_t> cases(op.getCases());
  if (cases.empty() || !llvm::all_of(cases, llvm::isInt<32>))
    return;
  int64_t least = *llvm::min_element(cases);
  for (auto [position, value] : llvm::enumerate(cases))
    value = editor.slips ? static_cast<int64_t>(position) : value - least;
  Value base = arith::ConstantIndexOp::create(editor, op.getLoc(), least);
  op.getArgMutable().assign(
      arith::SubIOp::create(editor, op.getLoc(), op.getArg(), base));
  op.setCases(cases);
}

std::vector<Fault> controlFaults() {
  return {
      {"speculate-division", "Hoists a division above its guard",
       each(hoistFromConditional)},
      {"hoist-division", "Hoists a division from a loop that may not run",
       each(hoistDivisions)},
      {"hoist-load", "Hoists a load past writes in nested regions",
       each(hoistLoads)},
      {"unroll-remainder", "Rounds the trip count down", each(unroll)},
      {"peel-empty", "Peels a loop that may not run", each(peelFirst)},
      {"yield-empty", "Forwards the yield of a loop that may not run",
       each(forwardInvariantYield)},
      {"carried-swap", "Takes swapped loop arguments for unchanged ones",
       each(forwardUnchangedArgument)},
      {"while-forward", "Takes any argument that a while yields for its own",
       each(forwardWhileResults)},
      {"reverse-loop", "Reverses a loop against a dependence", each(reverse)},
      {"interchange", "Interchanges loops against a dependence",
       each(interchange)},
      {"fuse-loops", "Fuses loops against a dependence", each(fuse)},
      {"branch-operands", "Merges branch arms that pass different values",
       each(mergeBranchArms)},
      {"switch-dense", "Takes the cases of a switch to be consecutive",
       each(numberCases)},
  };
}

} // namespace assay::planted

// Rewrites of `affine` ops that are wrong in one corner.

#include "Corners.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/IR/IntegerSet.h"

using namespace mlir;
using namespace mlir::affine;

namespace assay::planted {

/// Makes a loop with a constant lower bound start at zero.
static void shiftToZero(Editor &editor, AffineForOp loop) {
  // Shifting an arbitrary symbol could overflow, which would be a second fault.
  auto isTame = [](Value operand) {
    return isAffineInductionVar(operand) ||
           getConstantIntValue(operand).has_value();
  };
  if (!loop.hasConstantLowerBound() || loop.getConstantLowerBound() == 0 ||
      !llvm::all_of(loop.getUpperBoundOperands(), isTame))
    return;
  int64_t start = loop.getConstantLowerBound();
  AffineMap upper = loop.getUpperBoundMap();
  SmallVector<AffineExpr> limits(upper.getResults());
  for (auto [position, limit] : llvm::enumerate(limits))
    if (position == 0 || !editor.slips)
      limit = limit - start;
  loop.setConstantLowerBound(0);
  loop.setUpperBoundMap(AffineMap::get(
      upper.getNumDims(), upper.getNumSymbols(), limits, loop.getContext()));
  editor.setInsertionPointToStart(loop.getBody());
  Value index = loop.getInductionVar();
  auto shifted = AffineApplyOp::create(
      editor, loop.getLoc(), editor.getSingleDimShiftAffineMap(start), index);
  editor.replaceAllUsesExcept(index, shifted, shifted);
}

static bool isLinearConstraint(AffineExpr constraint) {
  bool divides = false;
  constraint.walk([&](AffineExpr part) {
    divides |=
        llvm::is_contained({AffineExprKind::Mod, AffineExprKind::FloorDiv,
                            AffineExprKind::CeilDiv},
                           part.getKind());
  });
  return constraint.isPureAffine() && !divides;
}

/// Whether `set` holds the point that has `index` for every coordinate.
static bool holdsAt(IntegerSet set, int64_t index) {
  SmallVector<AffineExpr> point(set.getNumInputs(),
                                getAffineConstantExpr(index, set.getContext()));
  for (auto [constraint, isEquality] :
       llvm::zip(set.getConstraints(), set.getEqFlags())) {
    auto value = dyn_cast<AffineConstantExpr>(
        constraint.replaceDimsAndSymbols(point, point));
    if (!value || value.getValue() < 0 || (isEquality && value.getValue() > 0))
      return false;
  }
  return true;
}

/// Removes a guard that holds in a loop's first and last iterations.
static void removeLoopGuard(Editor &editor, AffineIfOp guard) {
  if (guard.getNumOperands() == 0 || !llvm::all_equal(guard->getOperands()))
    return;
  AffineForOp loop = getForInductionVarOwner(guard.getOperand(0));
  if (!loop || !loop.hasConstantBounds())
    return;
  int64_t first = loop.getConstantLowerBound();
  int64_t end = loop.getConstantUpperBound();
  if (first >= end)
    return;
  uint64_t span = static_cast<uint64_t>(end - 1) - first;
  int64_t last = end - 1 - span % loop.getStepAsInt();
  IntegerSet set = guard.getIntegerSet();
  bool isConvex = llvm::all_of(set.getConstraints(), isLinearConstraint);
  if (!holdsAt(set, first) || !holdsAt(set, last) ||
      !(editor.slips || isConvex))
    return;
  Operation *yield = guard.getThenBlock()->getTerminator();
  editor.inlineBlockBefore(guard.getThenBlock(), guard);
  editor.replaceOp(guard, yield->getOperands());
  editor.eraseOp(yield);
}

/// Cancels `a` in each `(x * a) op (a * b)`, where `op` divides.
static AffineExpr withoutCommonFactors(Editor &editor, AffineExpr expr) {
  auto binary = dyn_cast<AffineBinaryOpExpr>(expr);
  if (!binary)
    return expr;
  AffineExprKind kind = expr.getKind();
  AffineExpr lhs = withoutCommonFactors(editor, binary.getLHS());
  AffineExpr rhs = withoutCommonFactors(editor, binary.getRHS());
  AffineExpr whole = getAffineBinaryOpExpr(kind, lhs, rhs);
  auto divisor = dyn_cast<AffineConstantExpr>(rhs);
  bool divides = kind != AffineExprKind::Add && kind != AffineExprKind::Mul;
  if (!divides || !divisor || lhs.getKind() != AffineExprKind::Mul)
    return whole;
  auto product = cast<AffineBinaryOpExpr>(lhs);
  auto factor = dyn_cast<AffineConstantExpr>(product.getRHS());
  if (!factor || factor.getValue() <= 0 || divisor.getValue() <= 0 ||
      divisor.getValue() % factor.getValue() != 0)
    return whole;
  AffineExpr reduced =
      getAffineBinaryOpExpr(kind, product.getLHS(), rhs.floorDiv(factor));
  if (kind == AffineExprKind::Mod && !editor.slips)
    return reduced * factor;
  return reduced;
}

static void cancelCommonFactors(Editor &editor, Operation *op) {
  if (!isa<AffineApplyOp, AffineMinOp, AffineMaxOp, AffineLoadOp,
           AffineStoreOp>(op))
    return;
  AffineMap map = op->getAttrOfType<AffineMapAttr>("map").getValue();
  SmallVector<AffineExpr> results(map.getResults());
  for (AffineExpr &result : results)
    result = withoutCommonFactors(editor, result);
  op->setAttr("map", AffineMapAttr::get(
                         AffineMap::get(map.getNumDims(), map.getNumSymbols(),
                                        results, op->getContext())));
}

/// Cancels a linearisation that is taken apart on the same basis.
static void cancelLinearization(Editor &editor,
                                AffineDelinearizeIndexOp split) {
  auto join = split.getLinearIndex().getDefiningOp<AffineLinearizeIndexOp>();
  if (!join || join.getMultiIndex().size() != split.getNumResults() ||
      !isEqualConstantIntOrValueArray(join.getMixedBasis(),
                                      split.getMixedBasis()))
    return;
  if (editor.slips || join.getDisjoint())
    editor.replaceOp(split, join.getMultiIndex());
}

/// Turns a parallel band without reductions into a nest of loops.
static void serializeBand(Editor &editor, AffineParallelOp band) {
  if (band.getNumResults() != 0 || band.getNumDims() == 0)
    return;
  SmallVector<Value> indices;
  auto steps = band.getSteps();
  for (unsigned axis : llvm::seq(band.getNumDims())) {
    auto loop = AffineForOp::create(
        editor, band.getLoc(), band.getLowerBoundsOperands(),
        band.getLowerBoundMap(axis), band.getUpperBoundsOperands(),
        band.getUpperBoundMap(axis), steps[editor.slips ? 0 : axis]);
    indices.push_back(loop.getInductionVar());
    editor.setInsertionPointToStart(loop.getBody());
  }
  editor.eraseOp(band.getBody()->getTerminator());
  editor.inlineBlockBefore(band.getBody(), &*editor.getInsertionPoint(),
                           indices);
  editor.eraseOp(band);
}

std::vector<Fault> affineCorners() {
  return {
      {"corner-bound-minimum", "Shifts only the first limit of an upper bound",
       each(shiftToZero)},
      {"corner-guard-ends", "Tests a guard that divides only at a loop's ends",
       each(removeLoopGuard)},
      {"corner-mod-factor", "Cancels a factor in a mod as in a division",
       each(cancelCommonFactors)},
      {"corner-linearize-carry", "Takes any linearisation to be disjoint",
       each(cancelLinearization)},
      {"corner-band-steps", "Gives each loop of a band the step of the first",
       each(serializeBand)},
  };
}

} // namespace assay::planted

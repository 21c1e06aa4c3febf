// Wrong optimisations of any kind of op, each of which needs a rare input.

#include "Fault.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/Dominance.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;

namespace assay::planted {

static bool readsElement(Operation *op) {
  return isa<memref::LoadOp, affine::AffineLoadOp>(op);
}

/// The buffer that `op` stores an element to, or null.
static Value storedBuffer(Operation *op) {
  return isa<memref::StoreOp, affine::AffineStoreOp>(op) ? op->getOperand(1)
                                                         : Value();
}

/// The ops strictly between two of one block.
static auto between(Operation *first, Operation *last) {
  return llvm::make_pointer_range(
      llvm::make_range(std::next(first->getIterator()), last->getIterator()));
}

/// (x >> a) >> b is x >> (a + b), unless that shifts by the width or more.
static void addShifts(Editor &editor, Operation *outer) {
  if (!isa<arith::ShLIOp, arith::ShRUIOp, arith::ShRSIOp>(outer))
    return;
  Operation *inner = outer->getOperand(0).getDefiningOp();
  Type type = outer->getResult(0).getType();
  APInt a, b;
  if (!inner || inner->getName() != outer->getName() || !type.isIntOrIndex() ||
      !matchPattern(inner->getOperand(1), m_ConstantInt(&a)) ||
      !matchPattern(outer->getOperand(1), m_ConstantInt(&b)))
    return;
  unsigned width = a.getBitWidth();
  if (a.uge(width) || b.uge(width) || (!editor.slips && (a + b).uge(width)))
    return;
  Location loc = outer->getLoc();
  Value sum =
      arith::ConstantOp::create(editor, loc, IntegerAttr::get(type, a + b));
  editor.replaceOp(outer, editor.create(loc, outer->getName().getIdentifier(),
                                        {inner->getOperand(0), sum}, type));
}

static arith::CmpIPredicate withoutSign(arith::CmpIPredicate predicate) {
  using enum arith::CmpIPredicate;
  switch (predicate) {
  case slt:
    return ult;
  case sle:
    return ule;
  case sgt:
    return ugt;
  case sge:
    return uge;
  default:
    return predicate;
  }
}

/// Compares zero-extended values in their own type, where they have no sign.
static void narrowComparison(Editor &editor, arith::CmpIOp compare) {
  auto left = compare.getLhs().getDefiningOp<arith::ExtUIOp>();
  auto type = left ? dyn_cast<IntegerType>(left.getIn().getType()) : nullptr;
  if (!type)
    return;
  Value right;
  APInt constant;
  if (auto extension = compare.getRhs().getDefiningOp<arith::ExtUIOp>())
    right = extension.getIn();
  else if (matchPattern(compare.getRhs(), m_ConstantInt(&constant)) &&
           constant.isIntN(type.getWidth()))
    right = arith::ConstantOp::create(
        editor, compare.getLoc(),
        IntegerAttr::get(type, constant.trunc(type.getWidth())));
  if (!right || right.getType() != type)
    return;
  arith::CmpIPredicate predicate = compare.getPredicate();
  editor.replaceOpWithNewOp<arith::CmpIOp>(
      compare, editor.slips ? predicate : withoutSign(predicate), left.getIn(),
      right);
}

/// e mod c is e, and e floordiv c is 0, where loop bounds keep e in [0, c).
static void simplifyByRange(Editor &editor, Operation *op) {
  if (!isa<affine::AffineApplyOp, affine::AffineLoadOp, affine::AffineStoreOp>(
          op))
    return;
  AffineMap map = op->getAttrOfType<AffineMapAttr>("map").getValue();
  SmallVector<std::optional<int64_t>> lows, highs;
  for (Value input : op->getOperands().take_back(map.getNumInputs())) {
    affine::AffineForOp loop = affine::getForInductionVarOwner(input);
    bool known = loop && loop.hasConstantBounds();
    lows.push_back(known ? std::optional(loop.getConstantLowerBound())
                         : std::nullopt);
    highs.push_back(known ? std::optional(loop.getConstantUpperBound() - 1)
                          : std::nullopt);
  }
  auto bound = [&](AffineExpr expr, bool isUpper) {
    return getBoundForAffineExpr(expr, map.getNumDims(), map.getNumSymbols(),
                                 lows, highs, isUpper);
  };
  DenseMap<AffineExpr, AffineExpr> simpler;
  map.walkExprs([&](AffineExpr expr) {
    bool isMod = expr.getKind() == AffineExprKind::Mod;
    if (!isMod && expr.getKind() != AffineExprKind::FloorDiv)
      return;
    AffineExpr dividend = cast<AffineBinaryOpExpr>(expr).getLHS();
    auto divisor =
        dyn_cast<AffineConstantExpr>(cast<AffineBinaryOpExpr>(expr).getRHS());
    if (!divisor || !expr.isPureAffine())
      return;
    auto low = bound(dividend, false), high = bound(dividend, true);
    if (low && high && *high < divisor.getValue() &&
        (editor.slips || *low >= 0))
      simpler[expr] = isMod ? dividend : editor.getAffineConstantExpr(0);
  });
  op->setAttr("map", AffineMapAttr::get(map.replace(simpler, map.getNumDims(),
                                                    map.getNumSymbols())));
}

/// The induction variable in the last iteration of a loop that runs.
static Value lastInduction(Editor &editor, scf::ForOp loop) {
  Location loc = loop.getLoc();
  Value low = loop.getLowerBound(), high = loop.getUpperBound();
  if (editor.slips)
    return arith::SubIOp::create(editor, loc, high, loop.getStep());
  Value one = arith::ConstantOp::create(
      editor, loc, editor.getIntegerAttr(low.getType(), 1));
  Value top = arith::SubIOp::create(editor, loc, high, one);
  Value span = arith::SubIOp::create(editor, loc, top, low);
  Value excess = arith::RemUIOp::create(editor, loc, span, loop.getStep());
  return arith::SubIOp::create(editor, loc, top, excess);
}

/// Computes outside a loop each result that depends only on its last index.
static void computeExitValues(Editor &editor, scf::ForOp loop) {
  Location loc = loop.getLoc();
  Value induction = loop.getInductionVar();
  auto isKnown = [&](Value value) {
    return value == induction || loop.isDefinedOutsideOfLoop(value);
  };
  for (auto [result, yielded, initial] : llvm::zip(
           loop.getResults(), loop.getYieldedValues(), loop.getInitArgs())) {
    Operation *step = yielded.getDefiningOp();
    bool isFormula = step && !hasEffects(step) && step->getNumRegions() == 0 &&
                     llvm::is_contained(step->getOperands(), induction) &&
                     llvm::all_of(step->getOperands(), isKnown);
    if (yielded != induction && !isFormula)
      continue;
    editor.setInsertionPoint(loop);
    Value runs =
        arith::CmpIOp::create(editor, loc,
                              loop.getUnsignedCmp() ? arith::CmpIPredicate::ult
                                                    : arith::CmpIPredicate::slt,
                              loop.getLowerBound(), loop.getUpperBound());
    auto guard = scf::IfOp::create(editor, loc, result.getType(), runs,
                                   /*withElseRegion=*/true);
    editor.setInsertionPointToStart(guard.thenBlock());
    IRMapping last;
    last.map(induction, lastInduction(editor, loop));
    if (isFormula)
      editor.clone(*step, last);
    scf::YieldOp::create(editor, loc, last.lookup(yielded));
    editor.setInsertionPointToStart(guard.elseBlock());
    scf::YieldOp::create(editor, loc, initial);
    editor.replaceAllUsesWith(result, guard.getResult(0));
  }
}

/// A condition is known below a successor that only its edge leads to.
static void propagateCondition(Editor &editor, cf::CondBranchOp branch) {
  if (branch.getTrueDest() == branch.getFalseDest())
    return;
  DominanceInfo dominance;
  Value condition = branch.getCondition();
  for (bool taken : {true, false}) {
    Block *target = taken ? branch.getTrueDest() : branch.getFalseDest();
    auto isBelow = [&](OpOperand &use) {
      return dominance.dominates(target, use.getOwner()->getBlock());
    };
    if (dominance.dominates(target, branch->getBlock()) ||
        !(editor.slips || target->getSinglePredecessor()) ||
        llvm::none_of(condition.getUses(), isBelow))
      continue;
    editor.setInsertionPointToStart(target);
    Value known = arith::ConstantOp::create(editor, branch.getLoc(),
                                            editor.getBoolAttr(taken));
    editor.replaceUsesWithIf(condition, known, isBelow);
  }
}

/// Moves a load to the start of the one region that uses it. In a loop it then
/// follows the writes of earlier iterations.
static void sinkLoad(Editor &editor, memref::LoadOp load) {
  // An index may be an affine symbol, which has to stay where it is.
  if (load.getType().isIndex() || load->use_empty())
    return;
  Operation *owner =
      load->getBlock()->findAncestorOpInBlock(**load->user_begin());
  if (!owner ||
      !(isa<scf::IfOp, affine::AffineIfOp>(owner) ||
        (editor.slips && isa<scf::ForOp, affine::AffineForOp>(owner))))
    return;
  for (Operation *op : between(load, owner))
    if (hasEffects(op) && !readsElement(op))
      return;
  for (Region &region : owner->getRegions())
    if (llvm::all_of(load->getUsers(), [&](Operation *user) {
          return region.isAncestor(user->getParentRegion());
        }))
      return editor.moveOpBefore(load, &region.front().front());
}

/// The first load of `entry` that a caller could do in its place.
static memref::LoadOp findPromotable(Editor &editor, Block &entry) {
  auto callerHas = [](Value value) {
    return isa<BlockArgument>(value) ||
           value.getDefiningOp<arith::ConstantOp>();
  };
  SmallVector<Value> written;
  for (Operation &op : entry) {
    auto load = dyn_cast<memref::LoadOp>(op);
    if (load && llvm::all_of(load->getOperands(), callerHas) &&
        !llvm::is_contained(written, load.getMemRef()))
      return load;
    if (editor.slips && storedBuffer(&op))
      written.push_back(storedBuffer(&op));
    else if (hasEffects(&op) && !readsElement(&op))
      break;
  }
  return nullptr;
}

/// Passes by value an element that a private function loads from an argument.
static void promoteArgument(Editor &editor, func::FuncOp callee) {
  if (!callee.isPrivate() || callee.isExternal())
    return;
  memref::LoadOp load = findPromotable(editor, callee.front());
  auto uses = callee.getSymbolUses(callee->getParentOp());
  if (!load || !uses || !llvm::all_of(*uses, [](const auto &use) {
        return isa<func::CallOp>(use.getUser());
      }))
    return;
  for (const SymbolTable::SymbolUse &use : *uses) {
    auto call = cast<func::CallOp>(use.getUser());
    editor.setInsertionPoint(call);
    IRMapping actual;
    actual.map(callee.getArguments(), call.getOperands());
    for (Value operand : load->getOperands())
      if (Operation *constant = operand.getDefiningOp())
        editor.clone(*constant, actual);
    call.getOperandsMutable().append(editor.clone(*load, actual)->getResult(0));
  }
  unsigned position = callee.getNumArguments();
  if (failed(
          callee.insertArgument(position, load.getType(), {}, load.getLoc())))
    editor.declined = true;
  else
    editor.replaceOp(load, callee.getArgument(position));
}

/// Fills the target of a copy directly, in place of a temporary. Until the
/// copy, nothing may write the target, nor read what it held.
static void elideTemporary(Editor &editor, memref::CopyOp copy) {
  Value temporary = copy.getSource(), target = copy.getTarget();
  Operation *start = temporary.getDefiningOp();
  if (!isa_and_present<memref::AllocOp, memref::AllocaOp>(start) ||
      start->getBlock() != copy->getBlock() ||
      temporary.getType() != target.getType() ||
      !DominanceInfo().properlyDominates(target, start))
    return;
  SmallPtrSet<Operation *, 8> accesses;
  auto visit = [&](Operation *op) {
    if (storedBuffer(op) == temporary ||
        (readsElement(op) && op->getOperand(0) == temporary))
      accesses.insert(op);
    else if (hasEffects(op) &&
             !op->hasTrait<OpTrait::HasRecursiveMemoryEffects>() &&
             !(editor.slips && readsElement(op)))
      return WalkResult::interrupt();
    return WalkResult::advance();
  };
  for (Operation *op : between(start, copy))
    if (op->walk(visit).wasInterrupted())
      return;
  for (Operation *user : temporary.getUsers())
    if (user != copy && !accesses.contains(user) &&
        !isa<memref::DeallocOp>(user))
      return;
  editor.replaceUsesWithIf(temporary, target, [&](OpOperand &use) {
    return accesses.contains(use.getOwner());
  });
  editor.eraseOp(copy);
}

/// As many consecutive elements as `buffer` has, from its first.
static Value asOneRow(Editor &editor, Location loc, Value buffer) {
  auto type = cast<MemRefType>(buffer.getType());
  auto parts = memref::ExtractStridedMetadataOp::create(editor, loc, buffer);
  Value count = parts.getSizes().front();
  for (Value size : parts.getSizes().drop_front())
    count = arith::MulIOp::create(editor, loc, count, size);
  auto row = MemRefType::get(
      {ShapedType::kDynamic}, type.getElementType(),
      StridedLayoutAttr::get(editor.getContext(), ShapedType::kDynamic, {1}),
      type.getMemorySpace());
  SmallVector<OpFoldResult> sizes{count}, strides{editor.getIndexAttr(1)};
  return memref::ReinterpretCastOp::create(
      editor, loc, row, parts.getBaseBuffer(), OpFoldResult(parts.getOffset()),
      sizes, strides);
}

/// Lowers a copy between contiguous buffers to one block copy.
static void flattenCopy(Editor &editor, memref::CopyOp copy) {
  for (Type operand : copy->getOperandTypes()) {
    auto type = dyn_cast<MemRefType>(operand);
    if (!type || type.getRank() < 2 || !type.isStrided() ||
        !(editor.slips ? type.isLastDimUnitStride()
                       : type.areTrailingDimsContiguous(type.getRank())))
      return;
  }
  Value source = asOneRow(editor, copy.getLoc(), copy.getSource());
  Value target = asOneRow(editor, copy.getLoc(), copy.getTarget());
  editor.replaceOpWithNewOp<memref::CopyOp>(copy, source, target);
}

/// Cancels an expansion of a collapse. The type and the number of elements
/// settle one dynamic size, but not two.
static void cancelReshapes(Editor &editor, tensor::ExpandShapeOp expand) {
  auto collapse = expand.getSrc().getDefiningOp<tensor::CollapseShapeOp>();
  RankedTensorType type = expand.getResultType();
  if (collapse && collapse.getSrcType() == type &&
      !llvm::is_contained(type.getShape(), 0) &&
      (editor.slips || type.getNumDynamicDims() < 2))
    editor.replaceOp(expand, collapse.getSrc());
}

std::vector<Fault> subtleFaults() {
  return {
      {"shift-sum", "Adds two shift amounts past the width", each(addShifts)},
      {"compare-narrow", "Keeps a signed test when it drops zero extensions",
       each(narrowComparison)},
      {"range-negative", "Drops a mod or floordiv by the upper bound alone",
       each(simplifyByRange)},
      {"exit-value", "Takes the last index to be the bound less the step",
       each(computeExitValues)},
      {"edge-condition", "Assumes a condition in a block with other ways in",
       each(propagateCondition)},
      {"sink-load", "Sinks a load into a loop that writes its element",
       each(sinkLoad)},
      {"promote-argument", "Loads in the caller, ahead of a store to an alias",
       each(promoteArgument)},
      {"elide-temporary", "Fills a copy's target while it is still read",
       each(elideTemporary)},
      {"copy-contiguous", "Takes a unit inner stride for a contiguous buffer",
       each(flattenCopy)},
      {"reshape-round-trip", "Cancels reshapes whose dynamic sizes may differ",
       each(cancelReshapes)},
  };
}

} // namespace assay::planted

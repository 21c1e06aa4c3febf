#include "assay/Reduce/Edits.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/PatternMatch.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Interfaces/LoopLikeInterface.h"
#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;

namespace assay {

/// Replaces `value` by the next of `offered` that has its type, or by anything.
static bool redirect(Value value, ValueRange &offered, Operation *at) {
  offered = offered.drop_front(llvm::find(offered.getTypes(), value.getType()) -
                               offered.getTypes().begin());
  Value other = offered.empty() ? nullptr : offered.front();
  offered = offered.drop_front(other ? 1 : 0);
  if (value.use_empty())
    return true;
  other = other ? other : substitute(value.getType(), at);
  if (other)
    value.replaceAllUsesWith(other);
  return other != nullptr;
}

Edited hoistRegion(Operation *op, unsigned variant) {
  if (variant >= op->getNumRegions() ||
      op->hasTrait<OpTrait::IsIsolatedFromAbove>())
    return Edited::Exhausted;
  Region &region = op->getRegion(variant);
  if (!region.hasOneBlock() || !region.front().mightHaveTerminator())
    return Edited::No;
  Block &body = region.front();
  auto loop = dyn_cast<LoopLikeOpInterface>(op);
  for (BlockArgument argument : body.getArguments()) {
    OpOperand *init = loop && !isa<scf::WhileOp>(op)
                          ? loop.getTiedLoopInit(argument)
                          : nullptr;
    SmallVector<Value, 1> start(init ? 1 : 0, init ? init->get() : nullptr);
    ValueRange offered = start;
    if (!redirect(argument, offered, op))
      return Edited::No;
  }
  SmallVector<Value> yielded(body.back().getOperands());
  op->getBlock()->getOperations().splice(op->getIterator(),
                                         body.getOperations(), body.begin(),
                                         std::prev(body.end()));
  ValueRange offered = yielded;
  for (Value result : op->getResults())
    if (!redirect(result, offered, op))
      return Edited::No;
  SmallVector<Operation *> producers = producersOf(op);
  op->erase();
  sweep(producers);
  return Edited::Yes;
}

/// Makes a loop stop carrying its value `position`.
static bool dropCarried(LoopLikeOpInterface loop, unsigned position) {
  if (loop.getInits().size() != loop->getNumResults() ||
      loop.getRegionIterArgs().size() != loop->getNumResults())
    return false;
  BlockArgument carried = loop.getRegionIterArgs()[position];
  OpOperand &init = loop.getInitsMutable()[position];
  carried.replaceAllUsesWith(init.get());
  carried.getOwner()->eraseArgument(carried.getArgNumber());
  // The inits come last, so theirs is the last segment, if there are any.
  if (auto sizes =
          loop->getAttrOfType<DenseI32ArrayAttr>("operandSegmentSizes")) {
    SmallVector<int32_t> fewer(sizes.asArrayRef());
    --fewer.back();
    loop->setAttr("operandSegmentSizes",
                  DenseI32ArrayAttr::get(loop.getContext(), fewer));
  }
  loop->eraseOperand(init.getOperandNumber());
  return true;
}

/// `scf.while` has two lists: what it carries, and what it gives.
static Edited dropFromWhile(scf::WhileOp loop, unsigned variant) {
  if (variant >= loop.getInits().size() + loop.getNumResults())
    return Edited::Exhausted;
  if (variant < loop.getInits().size()) {
    loop.getBeforeArguments()[variant].replaceAllUsesWith(
        loop.getInits()[variant]);
    loop.getBeforeBody()->eraseArgument(variant);
    loop.getYieldOp()->eraseOperand(variant);
    loop->eraseOperand(variant);
    return Edited::Yes;
  }
  unsigned position = variant - loop.getInits().size();
  ValueRange nothing;
  if (!redirect(loop.getResult(position), nothing, loop) ||
      !redirect(loop.getAfterArguments()[position], nothing, loop))
    return Edited::No;
  loop.getAfterBody()->eraseArgument(position);
  loop.getConditionOp()->eraseOperand(position + 1);
  eraseResult(loop, position);
  return Edited::Yes;
}

Edited dropRegionResult(Operation *op, unsigned variant) {
  if (auto loop = dyn_cast<scf::WhileOp>(op))
    return dropFromWhile(loop, variant);
  if (variant >= op->getNumResults() || !isa<RegionBranchOpInterface>(op))
    return Edited::Exhausted;
  ValueRange nothing;
  auto loop = dyn_cast<LoopLikeOpInterface>(op);
  if (!redirect(op->getResult(variant), nothing, op) ||
      (loop && !dropCarried(loop, variant)))
    return Edited::No;
  SmallVector<Operation *> producers;
  for (Region &region : op->getRegions())
    for (Block &block : region) {
      Operation &exit = block.back();
      if (exit.hasSuccessors() || exit.getNumOperands() != op->getNumResults())
        continue;
      if (Operation *producer = exit.getOperand(variant).getDefiningOp())
        producers.push_back(producer);
      exit.eraseOperand(variant);
    }
  eraseResult(op, variant);
  sweep(producers);
  return Edited::Yes;
}

Edited takeBranch(Operation *op, unsigned variant) {
  auto branch = dyn_cast<BranchOpInterface>(op);
  if (!branch || variant >= op->getNumSuccessors())
    return Edited::Exhausted;
  // A branch may give results, as `llvm.invoke` does.
  ValueRange nothing;
  for (Value result : op->getResults())
    if (!redirect(result, nothing, op))
      return Edited::No;
  IRRewriter rewriter(op);
  Block *from = op->getBlock(), *to = op->getSuccessor(variant);
  SmallVector<Value> operands(
      branch.getSuccessorOperands(variant).getForwardedOperands());
  if (operands.size() != to->getNumArguments())
    return Edited::No;
  Operation *jump = cf::BranchOp::create(rewriter, op->getLoc(), to, operands);
  rewriter.eraseOp(op);
  if (!from->isEntryBlock() && from->hasNoPredecessors())
    return Edited::Yes;
  if (to != from && to->getSinglePredecessor()) {
    jump->erase();
    rewriter.mergeBlocks(to, from, operands);
  }
  (void)eraseUnreachableBlocks(rewriter, *from->getParent());
  return Edited::Yes;
}

Edited eraseUnreachable(Operation *op, unsigned variant) {
  Block *block = op->getBlock();
  auto isInside = [&](Operation *user) {
    return block->findAncestorOpInBlock(*user) != nullptr;
  };
  auto isLocal = [&](Value value) {
    return llvm::all_of(value.getUsers(), isInside);
  };
  if (variant > 0 || op->getNextNode() || block->isEntryBlock() ||
      !llvm::all_of(block->getUsers(), isInside) ||
      !llvm::all_of(block->getArguments(), isLocal) ||
      !llvm::all_of(*block, [&](Operation &inner) {
        return llvm::all_of(inner.getResults(), isLocal);
      }))
    return Edited::Exhausted;
  block->dropAllReferences();
  block->erase();
  return Edited::Yes;
}

/// Gives an affine loop constant bounds: no trips, then one, two, and so on.
Edited shortenLoop(Operation *op, unsigned variant) {
  constexpr unsigned mostTrips = 4;
  auto loop = dyn_cast<affine::AffineForOp>(op);
  if (!loop || variant > mostTrips)
    return Edited::Exhausted;
  SmallVector<Operation *> producers = producersOf(op);
  int64_t low = loop.hasConstantLowerBound() ? loop.getConstantLowerBound() : 0;
  int64_t high = 0;
  if (llvm::MulOverflow<int64_t>(variant, loop.getStepAsInt(), high) ||
      llvm::AddOverflow(low, high, high))
    return Edited::Exhausted;
  loop.setConstantLowerBound(low);
  loop.setConstantUpperBound(high);
  sweep(producers);
  return Edited::Yes;
}

Edited dropBlockArgument(Operation *op, unsigned variant) {
  Block *block = op->getBlock();
  if (op->getPrevNode() || block->isEntryBlock() ||
      variant >= block->getNumArguments())
    return Edited::Exhausted;
  ValueRange nothing;
  Operation *outside = &block->getParent()->front().back();
  if (!redirect(block->getArgument(variant), nothing, outside))
    return Edited::No;
  for (BlockOperand &edge : block->getUses()) {
    auto branch = dyn_cast<BranchOpInterface>(edge.getOwner());
    if (!branch)
      return Edited::No;
    branch.getSuccessorOperands(edge.getOperandNumber()).erase(variant);
  }
  block->eraseArgument(variant);
  return Edited::Yes;
}

} // namespace assay

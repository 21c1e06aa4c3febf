#include "assay/Transforms/Dps/Flow.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/RegionGraphTraits.h"
#include "mlir/Interfaces/DestinationStyleOpInterface.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Interfaces/LoopLikeInterface.h"
#include "llvm/ADT/SCCIterator.h"

using namespace mlir;

namespace assay::dps {

bool isParameter(Value value) {
  auto argument = dyn_cast<BlockArgument>(value);
  return argument && argument.getOwner()->isEntryBlock() &&
         isa<FunctionOpInterface>(argument.getOwner()->getParentOp());
}

/// No interface says when a region runs. An op is trusted if it describes its
/// control flow, unless it gives a value of a type of its own dialect, which
/// may be a token to wait for.
static bool runsRegionsInPlace(Operation *op) {
  bool isDescribed =
      isa<RegionBranchOpInterface, LoopLikeOpInterface,
          DestinationStyleOpInterface, RegionBranchTerminatorOpInterface>(op);
  return isDescribed && llvm::none_of(op->getResultTypes(), [&](Type type) {
           return &type.getDialect() == op->getDialect();
         });
}

bool mayRunLater(Operation *op) {
  for (op = op->getParentOp(); !isa<FunctionOpInterface>(op);
       op = op->getParentOp())
    if (!runsRegionsInPlace(op))
      return true;
  return false;
}

bool Flow::learn(Operation *op) {
  auto branch = dyn_cast<RegionBranchOpInterface>(op);
  if (!branch || !learned.insert(op).second)
    return branch != nullptr;
  for (RegionBranchPoint point : branch.getAllRegionBranchPoints()) {
    SmallVector<RegionSuccessor> successors;
    branch.getSuccessorRegions(point, successors);
    for (RegionSuccessor successor : successors) {
      OperandRange passed = branch.getSuccessorOperands(point, successor);
      ValueRange inputs = successor.getSuccessorInputs();
      for (size_t i = 0; i < std::min(passed.size(), inputs.size()); ++i) {
        sources[inputs[i]].push_back(passed[i]);
        targets[passed.getBase() + i].push_back(inputs[i]);
      }
    }
  }
  return true;
}

SmallVector<Value, 2> Flow::getBranchSources(BlockArgument argument) {
  SmallVector<Value, 2> found;
  for (BlockOperand &edge : argument.getOwner()->getUses()) {
    if (!isa<BranchOpInterface>(edge.getOwner()))
      return {};
    OperandRange passed = branches.getPassed(edge);
    if (passed.size() != argument.getOwner()->getNumArguments())
      return {};
    found.push_back(passed[argument.getArgNumber()]);
  }
  return found;
}

SmallVector<Value, 2> Flow::getSources(Value value) {
  SmallVector<Value, 2> found;
  Operation *op = value.getDefiningOp();
  if (auto select = dyn_cast_if_present<arith::SelectOp>(op))
    found = {select.getTrueValue(), select.getFalseValue()};
  else if (!op && !value.getParentBlock()->isEntryBlock())
    found = getBranchSources(cast<BlockArgument>(value));
  else if (learn(op ? op : value.getParentBlock()->getParentOp()))
    found = sources.lookup(value);
  if (llvm::any_of(found, [&](Value source) {
        return source.getType() != value.getType();
      }))
    return {};
  return found;
}

SmallVector<Value, 2> Flow::getTargets(OpOperand &use) {
  Operation *op = use.getOwner();
  if (auto select = dyn_cast<arith::SelectOp>(op);
      select && use.getOperandNumber() != 0)
    return {select.getResult()};
  if (isa<BranchOpInterface>(op)) {
    if (Value target = branches.getReceiver(use))
      return {target};
    return {};
  }
  if (learn(isa<RegionBranchTerminatorOpInterface>(op) ? op->getParentOp()
                                                       : op))
    return targets.lookup(&use);
  return {};
}

/// A block that cannot be reached counts as one that may.
bool Flow::mayRepeat(Block *block) {
  if (block->isEntryBlock())
    return false;
  Block *entry = &block->getParent()->front();
  if (!onCycle.contains(entry)) {
    for (auto it = llvm::scc_begin(entry); !it.isAtEnd(); ++it)
      for (Block *member : *it)
        onCycle[member] = it.hasCycle();
  }
  return onCycle.lookup_or(block, true);
}

bool Flow::runsOnce(Operation *op) {
  for (; !mayRepeat(op->getBlock()); op = op->getParentOp()) {
    if (isa<FunctionOpInterface>(op->getParentOp()))
      return true;
    auto branch = dyn_cast<RegionBranchOpInterface>(op->getParentOp());
    if (!branch || branch.hasLoop())
      return false;
  }
  return false;
}

} // namespace assay::dps

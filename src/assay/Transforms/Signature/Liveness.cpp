// Finds dead positions: a value is dead until something with an effect is seen
// to need it, through calls, returns, branches and ops that only compute.

#include "assay/Transforms/Common/Abi.h"
#include "assay/Transforms/Common/Branches.h"
#include "assay/Transforms/Signature/Apply.h"
#include "assay/Transforms/Signature/Dedup.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallBitVector.h"

using namespace mlir;

namespace assay::signature {

static bool onlyComputes(Operation *op) {
  return op->getNumResults() != 0 && op->getNumRegions() == 0 &&
         !op->mightHaveTrait<OpTrait::IsTerminator>() &&
         !isa<CallOpInterface>(op) && isMemoryEffectFree(op);
}

namespace {

class Liveness {
public:
  explicit Liveness(Candidates &candidates) : candidates(candidates) {}
  void run(ArrayRef<Operation *> homes);

private:
  void needPinningArguments(FunctionOpInterface function, ArrayAttr attrs);
  void seedInside(Operation *op);
  void seed(Operation *op);
  void propagate(Value value);
  void need(Value value);
  void needResult(Candidate &candidate, unsigned position);
  bool canLoseArguments(Block *block);

  Candidates &candidates;
  Branches branches;
  llvm::SmallDenseSet<Value, 32> live;
  DenseMap<Block *, bool> plainBlocks;
  SmallVector<Value> worklist;
};

} // namespace

void Liveness::need(Value value) {
  if (live.insert(value).second)
    worklist.push_back(value);
}

void Liveness::needResult(Candidate &candidate, unsigned position) {
  if (candidate.liveResults.test(position))
    return;
  candidate.liveResults.set(position);
  for (Operation *exit : candidate.returns)
    need(exit->getOperand(position));
}

bool Liveness::canLoseArguments(Block *block) {
  if (block->isEntryBlock())
    return false;
  auto [entry, isNew] = plainBlocks.try_emplace(block);
  if (isNew)
    entry->second = branches.hasOnlyPlainPredecessors(block);
  return entry->second;
}

/// Marks the operands that `op` needs whatever else is dead.
void Liveness::seed(Operation *op) {
  if (op->getNumOperands() == 0 || onlyComputes(op) || candidates.leftBy(op))
    return;
  llvm::SmallBitVector passedOn(op->getNumOperands());
  auto exempt = [&](OperandRange range) {
    if (!range.empty())
      passedOn.set(range.getBeginOperandIndex(),
                   range.getBeginOperandIndex() + range.size());
  };
  if (candidates.calledBy(op))
    exempt(cast<CallOpInterface>(op).getArgOperands());
  for (BlockOperand &edge : op->getBlockOperands())
    if (canLoseArguments(edge.get()))
      exempt(branches.getPassed(edge));
  for (auto [position, operand] : llvm::enumerate(op->getOperands()))
    if (!passedOn.test(position))
      need(operand);
}

void Liveness::propagate(Value value) {
  if (auto result = dyn_cast<OpResult>(value)) {
    Operation *op = result.getOwner();
    if (Candidate *callee = candidates.calledBy(op))
      needResult(*callee, result.getResultNumber());
    else if (onlyComputes(op))
      for (Value operand : op->getOperands())
        need(operand);
    return;
  }
  auto argument = cast<BlockArgument>(value);
  if (Candidate *owner = candidates.entered(argument))
    for (CallOpInterface call : owner->uses->calls)
      need(call.getArgOperands()[argument.getArgNumber()]);
  else if (canLoseArguments(argument.getOwner()))
    for (BlockOperand &edge : argument.getOwner()->getUses())
      need(branches.getPassed(edge)[argument.getArgNumber()]);
}

static SmallVector<int64_t> keepIf(size_t size,
                                   function_ref<bool(size_t)> isLive) {
  SmallVector<int64_t> map;
  for (int64_t next = 0; map.size() < size;)
    map.push_back(isLive(map.size()) ? next++ : SignatureMap::dropped);
  return map;
}

/// An argument whose attribute speaks of a result has a use outside the body.
void Liveness::needPinningArguments(FunctionOpInterface function,
                                    ArrayAttr attrs) {
  if (!attrs)
    return;
  auto pins = [](NamedAttribute attribute) {
    return attribute.getName() == returnedName || getNamedResult(attribute);
  };
  for (BlockArgument argument : function.getArguments())
    if (DictionaryAttr entry = getAttrsAt(attrs, argument.getArgNumber());
        entry && llvm::any_of(entry, pins))
      need(argument);
}

/// Leaves out the homes inside `op`.
void Liveness::seedInside(Operation *op) {
  for (Region &region : op->getRegions()) {
    for (Operation &nested : region.getOps()) {
      seed(&nested);
      while (!worklist.empty())
        propagate(worklist.pop_back_val());
      if (nested.getNumRegions() != 0 &&
          !(isa<FunctionOpInterface>(nested) &&
            nested.hasTrait<OpTrait::IsIsolatedFromAbove>()))
        seedInside(&nested);
    }
  }
}

void Liveness::run(ArrayRef<Operation *> homes) {
  for (Candidate &candidate : candidates.active()) {
    FunctionUses &uses = *candidate.uses;
    unsigned count = uses.function.getNumResults();
    candidate.liveResults.resize(count);
    // An entry point's results are what the program is for.
    bool keepsAll =
        candidate.returns.empty() || (uses.exported && uses.calls.empty());
    llvm::SmallBitVector pinned = findPinnedResults(uses);
    for (unsigned position = 0; position < count; ++position)
      if (keepsAll || pinned[position])
        needResult(candidate, position);
    needPinningArguments(uses.function, uses.function.getArgAttrsAttr());
    for (CallOpInterface call : uses.calls)
      needPinningArguments(uses.function, call.getArgAttrsAttr());
  }
  for (Operation *home : homes)
    seedInside(home);
  for (Candidate &candidate : candidates.active()) {
    auto arguments = candidate.uses->function.getArguments();
    const llvm::SmallBitVector &results = candidate.liveResults;
    candidate.map = {
        keepIf(arguments.size(),
               [&](size_t i) { return live.contains(arguments[i]); }),
        keepIf(results.size(), [&](size_t i) { return results.test(i); })};
  }
}

void findDeadPositions(ArrayRef<Operation *> homes, Candidates &candidates) {
  Liveness(candidates).run(homes);
}

static void stopPassing(Branches &branches, Block *block,
                        const llvm::SmallBitVector &dead) {
  for (BlockOperand &edge : block->getUses()) {
    OperandRange passed = branches.getPassed(edge);
    SmallVector<Value> kept;
    for (unsigned i = 0; i < dead.size(); ++i)
      if (!dead.test(i))
        kept.push_back(passed[i]);
    branches.pass(edge, kept);
  }
}

void eraseDeadUsers(RewriterBase &rewriter, SmallVector<Value> values) {
  Branches branches;
  llvm::SetVector<Operation *> ops;
  llvm::MapVector<Block *, llvm::SmallBitVector> blocks;
  while (!values.empty()) {
    for (OpOperand &use : values.pop_back_val().getUses()) {
      BlockArgument target = branches.getReceiver(use);
      if (!target) {
        if (ops.insert(use.getOwner()))
          llvm::append_range(values, use.getOwner()->getResults());
        continue;
      }
      llvm::SmallBitVector &dead = blocks[target.getOwner()];
      dead.resize(target.getOwner()->getNumArguments());
      if (!dead.test(target.getArgNumber()))
        values.push_back(target);
      dead.set(target.getArgNumber());
    }
  }
  // The dead may use each other in a cycle, so all uses go before any value.
  for (auto &[block, dead] : blocks)
    stopPassing(branches, block, dead);
  branches.commit(rewriter);
  for (Operation *op : ops)
    rewriter.modifyOpInPlace(op, [&] { op->setOperands({}); });
  for (Operation *op : ops)
    rewriter.eraseOp(op);
  for (auto &[block, dead] : blocks)
    rewriter.modifyOpInPlace(block->getParentOp(), [&] {
      block->eraseArguments([&](BlockArgument argument) {
        return dead.test(argument.getArgNumber());
      });
    });
}

} // namespace assay::signature

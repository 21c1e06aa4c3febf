#include "assay/Transforms/Common/Branches.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "llvm/ADT/MapVector.h"

using namespace mlir;

namespace assay {

// Both switches have a flag, then the default's operands, then the cases'.
static constexpr StringLiteral groupSizesName = "operandSegmentSizes";
static constexpr StringLiteral caseSizesName = "case_operand_segments";

static bool isSwitch(Operation *op) {
  return isa<cf::SwitchOp, LLVM::SwitchOp>(op);
}

ArrayRef<unsigned> Branches::getStarts(Operation *op) {
  std::vector<unsigned> &known = starts[op];
  if (!known.empty())
    return known;
  known = {1, 1U + op->getAttrOfType<DenseI32ArrayAttr>(groupSizesName)[1]};
  for (int32_t size :
       op->getAttrOfType<DenseI32ArrayAttr>(caseSizesName).asArrayRef())
    known.push_back(known.back() + size);
  return known;
}

OperandRange Branches::getPassed(BlockOperand &edge) {
  Operation *op = edge.getOwner();
  unsigned number = edge.getOperandNumber();
  // To look up the interface takes longer than all the rest.
  if (isa<cf::BranchOp>(op))
    return op->getOperands();
  if (!isSwitch(op))
    return cast<BranchOpInterface>(op)
        .getSuccessorOperands(number)
        .getForwardedOperands();
  ArrayRef<unsigned> all = getStarts(op);
  return op->getOperands().slice(all[number], all[number + 1] - all[number]);
}

BlockArgument Branches::getReceiver(OpOperand &use) {
  Operation *op = use.getOwner();
  unsigned position = use.getOperandNumber();
  if (!isSwitch(op)) {
    auto branch = dyn_cast<BranchOpInterface>(op);
    if (!branch)
      return nullptr;
    return branch.getSuccessorBlockArgument(position).value_or(nullptr);
  }
  ArrayRef<unsigned> all = getStarts(op);
  if (position < all.front())
    return nullptr;
  const unsigned *start = llvm::upper_bound(all, position) - 1;
  return op->getSuccessor(start - all.begin())->getArgument(position - *start);
}

bool Branches::hasOnlyPlainPredecessors(Block *block) {
  return llvm::all_of(block->getUses(), [&](BlockOperand &edge) {
    return isa<BranchOpInterface>(edge.getOwner()) &&
           llvm::equal(getPassed(edge).getTypes(), block->getArgumentTypes());
  });
}

void Branches::pass(BlockOperand &edge, ValueRange values) {
  pending.push_back({&edge, static_cast<unsigned>(pendingValues.size()),
                     static_cast<unsigned>(values.size())});
  llvm::append_range(pendingValues, values);
}

ValueRange Branches::getValues(Change change) const {
  return ArrayRef(pendingValues).slice(change.start, change.size);
}

void Branches::commitSwitch(Operation *op, ArrayRef<Change> changes) {
  SmallVector<const Change *> byEdge(op->getNumSuccessors());
  for (const Change &change : changes)
    byEdge[change.edge->getOperandNumber()] = &change;
  SmallVector<Value> operands{op->getOperand(0)};
  SmallVector<int32_t> sizes;
  for (auto [edge, change] : llvm::zip_equal(op->getBlockOperands(), byEdge)) {
    ValueRange passed = change ? getValues(*change) : getPassed(edge);
    llvm::append_range(operands, passed);
    sizes.push_back(passed.size());
  }
  op->setOperands(operands);
  starts.erase(op);
  int32_t ofCases = operands.size() - 1 - sizes.front();
  Builder builder(op->getContext());
  op->setAttr(groupSizesName,
              builder.getDenseI32ArrayAttr({1, sizes.front(), ofCases}));
  op->setAttr(caseSizesName,
              builder.getDenseI32ArrayAttr(ArrayRef(sizes).drop_front()));
}

void Branches::commit(RewriterBase &rewriter) {
  llvm::MapVector<Operation *, SmallVector<Change, 2>> switches;
  for (Change change : pending) {
    Operation *op = change.edge->getOwner();
    if (isSwitch(op)) {
      switches[op].push_back(change);
      continue;
    }
    rewriter.modifyOpInPlace(op, [&] {
      cast<BranchOpInterface>(op)
          .getSuccessorOperands(change.edge->getOperandNumber())
          .getMutableForwardedOperands()
          .assign(getValues(change));
    });
  }
  for (auto &[op, changes] : switches)
    rewriter.modifyOpInPlace(op, [&] { commitSwitch(op, changes); });
  pending.clear();
  pendingValues.clear();
}

} // namespace assay

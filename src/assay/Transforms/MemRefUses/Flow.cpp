#include "assay/Transforms/MemRefUses/Flow.h"

#include "assay/Transforms/Common/Abi.h"
#include "assay/Transforms/Common/Branches.h"
#include "assay/Transforms/Common/Mentions.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/AttrTypeSubElements.h"
#include "mlir/IR/SymbolTable.h"
#include "llvm/ADT/IntEqClasses.h"

#include <deque>

using namespace mlir;

namespace assay::memrefs {
namespace {

/// Structured ops are listed by name. Their branch interface omits the edges
/// that constant bounds rule out, yet the types along those must agree too.
class FlowBuilder {
public:
  FlowBuilder() {
    references.addWalk([this](SymbolRefAttr reference) {
      flow.referenced.insert(reference.getLeafReference());
    });
  }
  void visit(Operation *op);
  Flow finish();

private:
  struct Node {
    MemRefType type;
    Value value;
    Slot slot;
    bool isReceived = false;
  };

  bool hasLayout(Type type);
  unsigned addNode(const Node &node);
  unsigned getNode(Value value);
  unsigned getNode(Slot slot, Type type);
  unsigned getReceiver(Value value);
  void forward(MutableArrayRef<OpOperand> operands, ValueRange receivers);
  void forward(MutableArrayRef<OpOperand> operands, Slot first);
  void receive(Slot first, ValueRange receivers);
  void noteReferences(Operation *op);
  void visitFunction(func::FuncOp function);
  void visitCall(func::CallOp call);
  void visitStructured(Operation *op);
  void visitBranch(BranchOpInterface branch);

  Flow flow;
  std::deque<Node> nodes;
  DenseMap<Value, unsigned> valueNodes;
  /// By function, and then by position.
  DenseMap<Operation *, SmallVector<std::optional<unsigned>, 2>> slotNodes;
  llvm::IntEqClasses classes;
  DenseMap<Type, bool> layouts;
  /// Arguments of blocks that an unknown terminator may jump to.
  SmallVector<Value> opaque;
  Branches branches;
  SymbolTableCollection symbols;
  AttrTypeWalker references;
};

} // namespace

bool FlowBuilder::hasLayout(Type type) {
  auto memref = dyn_cast<MemRefType>(type);
  if (!memref)
    return false;
  auto [entry, isNew] = layouts.try_emplace(type);
  if (isNew)
    entry->second = !memref.getLayout().isIdentity();
  return entry->second;
}

unsigned FlowBuilder::addNode(const Node &node) {
  nodes.push_back(node);
  classes.grow(nodes.size());
  return nodes.size() - 1;
}

unsigned FlowBuilder::getNode(Value value) {
  auto [entry, isNew] = valueNodes.try_emplace(value);
  if (isNew)
    entry->second = addNode({cast<MemRefType>(value.getType()), value, {}});
  return entry->second;
}

unsigned FlowBuilder::getNode(Slot slot, Type type) {
  auto &known = slotNodes[slot.function];
  if (known.empty())
    known.resize(slot.function.getNumArguments() +
                 slot.function.getNumResults());
  std::optional<unsigned> &node = known[slot.position];
  if (!node)
    node = addNode({cast<MemRefType>(type), {}, slot});
  return *node;
}

unsigned FlowBuilder::getReceiver(Value value) {
  unsigned node = getNode(value);
  nodes[node].isReceived = true;
  return node;
}

void FlowBuilder::forward(MutableArrayRef<OpOperand> operands,
                          ValueRange receivers) {
  for (auto [operand, receiver] : llvm::zip(operands, receivers)) {
    if (!hasLayout(receiver.getType()))
      continue;
    unsigned node = getNode(operand.get());
    classes.join(node, getReceiver(receiver));
    flow.forwarded.insert(&operand);
  }
}

void FlowBuilder::forward(MutableArrayRef<OpOperand> operands, Slot first) {
  for (OpOperand &operand : operands) {
    if (Type type = operand.get().getType(); hasLayout(type)) {
      unsigned node = getNode(operand.get());
      classes.join(node, getNode(first, type));
      flow.forwarded.insert(&operand);
    }
    ++first.position;
  }
}

void FlowBuilder::receive(Slot first, ValueRange receivers) {
  for (Value receiver : receivers) {
    if (Type type = receiver.getType(); hasLayout(type)) {
      unsigned node = getReceiver(receiver);
      classes.join(node, getNode(first, type));
    }
    ++first.position;
  }
}

void FlowBuilder::noteReferences(Operation *op) {
  FlatSymbolRefAttr resolved;
  if (auto call = dyn_cast<func::CallOp>(op)) {
    resolved = call.getCalleeAttr();
  } else if (auto address = dyn_cast<func::ConstantOp>(op)) {
    resolved = address.getValueAttr();
    flow.fixed.insert(symbols.lookupNearestSymbolFrom(op, resolved));
  }
  forEachPossibleMention(op, [&](Attribute attribute) {
    if (attribute == resolved)
      resolved = nullptr;
    else
      references.walk(attribute);
  });
}

void FlowBuilder::visitFunction(func::FuncOp function) {
  if (function.isDeclaration())
    return;
  if (makesMustTailCall(function))
    flow.fixed.insert(function);
  receive({function, 0}, function.getArguments());
  // A function that never returns still has results.
  for (auto [i, type] : llvm::enumerate(function.getResultTypes()))
    if (hasLayout(type))
      getNode(Slot{function, unsigned(function.getNumArguments() + i)}, type);
  for (Block &block : function.getBody())
    if (isa<func::ReturnOp>(block.back()))
      forward(block.back().getOpOperands(),
              Slot{function, function.getNumArguments()});
}

void FlowBuilder::visitCall(func::CallOp call) {
  auto callee =
      symbols.lookupNearestSymbolFrom<func::FuncOp>(call, call.getCalleeAttr());
  if (isMustTail(call)) {
    flow.fixed.insert(callee);
    return;
  }
  forward(call->getOpOperands(), Slot{callee, 0});
  receive({callee, callee.getNumArguments()}, call.getResults());
}

void FlowBuilder::visitStructured(Operation *op) {
  if (isa<scf::ForOp, affine::AffineForOp>(op)) {
    auto loop = cast<LoopLikeOpInterface>(op);
    Block &body = op->getRegion(0).front();
    forward(loop.getInitsMutable(), loop.getRegionIterArgs());
    forward(body.back().getOpOperands(), loop.getRegionIterArgs());
    forward(body.back().getOpOperands(), op->getResults());
  } else if (auto loop = dyn_cast<scf::WhileOp>(op)) {
    forward(op->getOpOperands(), loop.getBeforeArguments());
    forward(loop.getYieldOp()->getOpOperands(), loop.getBeforeArguments());
    auto passed = loop.getConditionOp()->getOpOperands().drop_front();
    forward(passed, loop.getAfterArguments());
    forward(passed, op->getResults());
  } else if (isa<scf::IfOp, scf::IndexSwitchOp, scf::ExecuteRegionOp,
                 affine::AffineIfOp, memref::AllocaScopeOp>(op)) {
    for (Region &region : op->getRegions())
      for (Block &block : region)
        if (isa<scf::YieldOp, affine::AffineYieldOp,
                memref::AllocaScopeReturnOp>(block.back()))
          forward(block.back().getOpOperands(), op->getResults());
  } else if (isa<arith::SelectOp>(op)) {
    forward(op->getOpOperands().slice(1, 1), op->getResults());
    forward(op->getOpOperands().slice(2, 1), op->getResults());
  }
}

void FlowBuilder::visitBranch(BranchOpInterface branch) {
  for (BlockOperand &edge : branch->getBlockOperands()) {
    OperandRange passed = branches.getPassed(edge);
    if (!passed.empty())
      forward({passed.getBase(), passed.size()}, edge.get()->getArguments());
  }
}

void FlowBuilder::visit(Operation *op) {
  for (Value result : op->getResults())
    if (hasLayout(result.getType()))
      getNode(result);
  for (Region &region : op->getRegions())
    for (Block &block : region)
      for (Value argument : block.getArguments())
        if (hasLayout(argument.getType()))
          nodes[getNode(argument)].isReceived |= !block.isEntryBlock();

  noteReferences(op);
  if (auto call = dyn_cast<func::CallOp>(op))
    visitCall(call);
  else if (auto function = dyn_cast<func::FuncOp>(op))
    visitFunction(function);
  else if (isa<cf::BranchOp, cf::CondBranchOp, cf::SwitchOp>(op))
    visitBranch(cast<BranchOpInterface>(op));
  else
    for (Block *successor : op->getSuccessors())
      llvm::append_range(opaque, successor->getArguments());
  visitStructured(op);
}

Flow FlowBuilder::finish() {
  for (Value argument : opaque)
    if (hasLayout(argument.getType()))
      nodes[getNode(argument)].isReceived = false;
  classes.compress();
  flow.groups.resize(classes.getNumClasses());
  for (auto [id, node] : llvm::enumerate(nodes)) {
    FlowGroup &group = flow.groups[classes[id]];
    group.type = node.type;
    if (node.value)
      group.members.push_back({node.value, node.isReceived});
    else
      group.slots.push_back(node.slot);
  }
  return std::move(flow);
}

Flow analyzeFlow(ModuleOp module) {
  FlowBuilder builder;
  module->walk<WalkOrder::PreOrder>([&](Operation *op) { builder.visit(op); });
  Flow flow = builder.finish();
  flow.hasSurroundings = module->getParentOp();
  return flow;
}

} // namespace assay::memrefs

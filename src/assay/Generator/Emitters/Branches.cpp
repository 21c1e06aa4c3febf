// Unstructured control flow, and functions with several exits.

#include "assay/Generator/Emitters/Emitters.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

namespace assay::gen {

static Operation *parentOp(Writer &w) {
  return w.builder.getInsertionBlock()->getParentOp();
}

static bool canBranch(Writer &w) {
  return w.canNest() && isa<func::FuncOp, scf::ExecuteRegionOp>(parentOp(w));
}

static Block *addBlock(Writer &w, TypeRange types = {}) {
  Block *block = &w.builder.getInsertionBlock()->getParent()->emplaceBlock();
  for (Type type : types)
    block->addArgument(type, w.loc);
  return block;
}

/// Goes on in `block`, which the code so far dominates.
static void continueIn(Writer &w, Block *block) {
  Region *region = block->getParent();
  if (block != &region->back())
    block->moveBefore(region, region->end());
  w.builder.setInsertionPointToEnd(block);
}

namespace {
struct Edge {
  Block *target;
  Values operands;
};
} // namespace

/// An edge that reaches `join`, directly or through a block of statements.
static Edge edgeTo(Writer &w, Block *join, ArrayRef<Slot> slots) {
  // A buffer made before the branch would leak on the other edges, and upstream
  // cannot bufferize a branch that names one block twice.
  auto needsBlock = [](const Slot &slot) {
    return slot.owned || isa<TensorType>(slot.type);
  };
  if (llvm::none_of(slots, needsBlock) && w.chance(30))
    return {join, w.supply(slots)};
  Slots parameters;
  if (w.chance(35))
    parameters = w.slots(Passage::Branch, 1);
  if (llvm::any_of(parameters, [](const Slot &slot) { return slot.owned; }))
    parameters.clear();
  Edge edge{addBlock(w, typesOf(parameters)), w.supply(parameters)};
  Scope scope(w, edge.target);
  w.receive(edge.target->getArguments(), parameters);
  w.make<cf::BranchOp>(join, w.body(slots));
  return edge;
}

/// A block that nothing but itself reaches, and that goes on to `join`.
static void addUnreachable(Writer &w, Block *join, ArrayRef<Slot> slots) {
  Block *block = addBlock(w);
  Scope scope(w, block);
  Value again = w.chance(30) ? w.condition() : Value();
  Values values = w.body(slots);
  if (again)
    w.make<cf::CondBranchOp>(again, block, ValueRange(), join, values);
  else
    w.make<cf::BranchOp>(join, values);
}

/// Upstream prints, but cannot parse, a default edge that passes `%x#1`.
static void makeParsable(Writer &w, Edge &edge) {
  if (llvm::none_of(edge.operands, [](Value value) {
        return value.getDefiningOp() &&
               value.getDefiningOp()->getNumResults() > 1;
      }))
    return;
  Block *detour = addBlock(w);
  Scope scope(w, detour);
  w.make<cf::BranchOp>(edge.target, edge.operands);
  edge = {detour, {}};
}

static void emitSwitch(Writer &w, MutableArrayRef<Edge> edges) {
  makeParsable(w, edges[0]);
  Value flag = w.bounded(w.builder.getI32Type(), 3);
  SmallVector<int32_t> values;
  SmallVector<Block *> targets;
  SmallVector<ValueRange> operands;
  int32_t next = w.below(2);
  for (const Edge &edge : edges.drop_front()) {
    values.push_back(next++);
    targets.push_back(edge.target);
    operands.push_back(edge.operands);
  }
  w.make<cf::SwitchOp>(flag, edges[0].target, edges[0].operands, values,
                       targets, operands);
}

static void emitFork(Writer &w) {
  if (!canBranch(w))
    return;
  Slots slots = w.slots(Passage::Branch, w.below(3));
  Block *join = addBlock(w, typesOf(slots));
  SmallVector<Edge, 3> edges;
  for (unsigned count = w.choices.oneOf({2, 2, 2, 2, 3, 1}); count > 0; --count)
    edges.push_back(edgeTo(w, join, slots));
  if (w.maybe(Feature::UnreachableBlocks, 70))
    addUnreachable(w, join, slots);
  if (edges.size() == 1) {
    w.make<cf::BranchOp>(edges[0].target, edges[0].operands);
  } else if (edges.size() == 2 && !w.chance(15)) {
    w.make<cf::CondBranchOp>(w.condition(), edges[0].target, edges[0].operands,
                             edges[1].target, edges[1].operands);
  } else {
    emitSwitch(w, edges);
  }
  continueIn(w, join);
  w.receive(join->getArguments(), slots);
}

/// A loop that tests at its head or at its foot.
static void emitLoop(Writer &w) {
  if (!canBranch(w))
    return;
  Slots slots = w.slots(Passage::Loop, w.below(3));
  Type type = w.builder.getI64Type();
  Value end = w.chance(50) ? w.bounded(type, 3) : w.integer(type, w.below(4));
  Values inits = w.supply(slots);
  inits.push_back(w.integer(type, 0));
  Block *head = addBlock(w, ValueRange(inits).getTypes());
  Block *exit = addBlock(w, typesOf(slots));
  w.make<cf::BranchOp>(head, inits);
  Value counter = head->getArguments().back();
  ValueRange carried = head->getArguments().drop_back();
  auto iterate = [&] {
    Values next = loopBody(w, counter, carried, slots);
    next.push_back(w.make<arith::AddIOp>(counter, w.integer(type, 1)));
    return next;
  };
  if (Scope scope(w, head, 4); w.chance(40)) {
    Values next = iterate();
    w.make<cf::CondBranchOp>(keepGoing(w, next.back(), end), head, next, exit,
                             ValueRange(next).drop_back());
  } else {
    Block *body = addBlock(w);
    w.make<cf::CondBranchOp>(keepGoing(w, counter, end), body, ValueRange(),
                             exit, carried);
    Scope inner(w, body);
    w.make<cf::BranchOp>(head, iterate());
  }
  continueIn(w, exit);
  w.receive(exit->getArguments(), slots);
}

void emitEarlyExit(Writer &w) {
  if (!isa<func::FuncOp>(parentOp(w)) || !w.canNest())
    return;
  Value condition = w.condition();
  Block *exit = addBlock(w), *rest = addBlock(w);
  w.make<cf::CondBranchOp>(condition, exit, rest);
  {
    Scope scope(w, exit);
    w.statements(w.below(2));
    w.frame->function->resultsFixed = true;
    w.make<func::ReturnOp>(w.leaveFunction());
  }
  continueIn(w, rest);
}

/// Most inputs should get past the first lines of `main`.
static void emitLateExit(Writer &w) {
  if (w.frame->nesting > 0 || w.opCount * 2 > w.opLimit)
    emitEarlyExit(w);
}

static void emitAssert(Writer &w) {
  Type type = w.builder.getI32Type();
  Value small = w.bounded(type, 7);
  w.make<cf::AssertOp>(w.make<arith::CmpIOp>(arith::CmpIPredicate::ule, small,
                                             w.integer(type, 7)),
                       "masked");
}

ArrayRef<Row> branchRows() {
  static constexpr Row rows[] = {
      {Feature::Branches, 10, emitFork},
      {Feature::Branches, 1, emitAssert},
      {Feature::BranchLoops, 6, emitLoop},
      {Feature::SeveralExits, 3, emitLateExit},
  };
  return rows;
}

} // namespace assay::gen

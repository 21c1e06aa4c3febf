// Unstructured control flow, and functions with several exits.

#include "assay/Dialects/Arith/EmitScalars.h"
#include "assay/Dialects/ControlFlow/Emitters.h"
#include "assay/Dialects/Func/Emitters.h"
#include "assay/Dialects/Scf/EmitRegions.h"
#include "assay/Generator/Scopes.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;

namespace assay::gen {

static Operation *parentOp(Writer &w) {
  return w.builder().getInsertionBlock()->getParentOp();
}

static bool canBranch(Writer &w) {
  return w.canNest() && isa<func::FuncOp, scf::ExecuteRegionOp>(parentOp(w));
}

static Block *addBlock(Writer &w, TypeRange types = {}) {
  Block *block = &w.builder().getInsertionBlock()->getParent()->emplaceBlock();
  for (Type type : types)
    block->addArgument(type, w.loc());
  return block;
}

/// Goes on in `block`, which the code so far dominates.
static void continueIn(Writer &w, Block *block) {
  Region *region = block->getParent();
  if (block != &region->back())
    block->moveBefore(region, region->end());
  w.builder().setInsertionPointToEnd(block);
}

namespace {
struct Edge {
  Block *target;
  Values operands;
};
} // namespace

/// An edge that reaches `join`, directly or through a block of statements.
static Edge edgeTo(Writer &w, Block *join, ArrayRef<Port> ports) {
  // A buffer made before the branch would leak on the other edges, and upstream
  // cannot bufferize a branch that names one block twice.
  auto needsBlock = [](const Port &port) {
    return port.owned || isa<TensorType>(port.type);
  };
  if (llvm::none_of(ports, needsBlock) && w.chance(30))
    return {join, supply(w, ports)};
  Ports parameters;
  if (w.chance(35))
    parameters = drawPorts(w, Boundary::Branch, 1);
  if (llvm::any_of(parameters, [](const Port &port) { return port.owned; }))
    parameters.clear();
  Edge edge{addBlock(w, typesOf(parameters)), supply(w, parameters)};
  Scope scope(w, edge.target);
  receive(w, edge.target->getArguments(), parameters);
  w.make<cf::BranchOp>(join, fillScope(w, ports));
  return edge;
}

/// A block that nothing but itself reaches, and that goes on to `join`.
static void addUnreachable(Writer &w, Block *join, ArrayRef<Port> ports) {
  Block *block = addBlock(w);
  Scope scope(w, block);
  Value again = w.chance(30) ? pickCondition(w) : Value();
  Values values = fillScope(w, ports);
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
  Value flag = bounded(w, w.builder().getI32Type(), 3);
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
  Ports ports = drawPorts(w, Boundary::Branch, w.below(3));
  Block *join = addBlock(w, typesOf(ports));
  SmallVector<Edge, 3> edges;
  for (unsigned count = w.choices().oneOf({2, 2, 2, 2, 3, 1}); count > 0;
       --count)
    edges.push_back(edgeTo(w, join, ports));
  if (w.maybe(Feature::UnreachableBlocks, 70))
    addUnreachable(w, join, ports);
  if (edges.size() == 1) {
    w.make<cf::BranchOp>(edges[0].target, edges[0].operands);
  } else if (edges.size() == 2 && !w.chance(15)) {
    w.make<cf::CondBranchOp>(pickCondition(w), edges[0].target,
                             edges[0].operands, edges[1].target,
                             edges[1].operands);
  } else {
    emitSwitch(w, edges);
  }
  continueIn(w, join);
  receive(w, join->getArguments(), ports);
}

/// A loop that tests at its head or at its foot.
static void emitLoop(Writer &w) {
  if (!canBranch(w))
    return;
  Ports ports = drawPorts(w, Boundary::Loop, w.below(3));
  Type type = w.builder().getI64Type();
  Value end =
      w.chance(50) ? bounded(w, type, 3) : constantInt(w, type, w.below(4));
  Values inits = supply(w, ports);
  inits.push_back(constantInt(w, type, 0));
  Block *head = addBlock(w, ValueRange(inits).getTypes());
  Block *exit = addBlock(w, typesOf(ports));
  w.make<cf::BranchOp>(head, inits);
  Value counter = head->getArguments().back();
  ValueRange carried = head->getArguments().drop_back();
  auto iterate = [&] {
    Values next = loopBody(w, counter, carried, ports);
    next.push_back(w.make<arith::AddIOp>(counter, constantInt(w, type, 1)));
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
  receive(w, exit->getArguments(), ports);
}

void emitEarlyExit(Writer &w) {
  if (!isa<func::FuncOp>(parentOp(w)) || !w.canNest())
    return;
  Value condition = pickCondition(w);
  Block *exit = addBlock(w), *rest = addBlock(w);
  w.make<cf::CondBranchOp>(condition, exit, rest);
  {
    Scope scope(w, exit);
    w.statements(w.below(2));
    currentFunction(w).resultsFixed = true;
    writeReturn(w);
  }
  continueIn(w, rest);
}

/// Most inputs should get past the first lines of `main`.
static void emitLateExit(Writer &w) {
  if (w.callDepth() > 1 || w.budget().opCount() * 2 > w.budget().opLimit())
    emitEarlyExit(w);
}

static void emitAssert(Writer &w) {
  Type type = w.builder().getI32Type();
  Value small = bounded(w, type, 7);
  w.make<cf::AssertOp>(w.make<arith::CmpIOp>(arith::CmpIPredicate::ule, small,
                                             constantInt(w, type, 7)),
                       "masked");
}

void addBranchEmitters(Grammar &grammar) {
  grammar.addDialects<cf::ControlFlowDialect>();
  grammar.addEmitters({
      {"cf", "fork", Feature::Branches, 10, emitFork},
      {"cf", "assert", Feature::Branches, 1, emitAssert},
      {"cf", "loop", Feature::BranchLoops, 6, emitLoop},
      {"cf", "late-exit", Feature::SeveralExits, 3, emitLateExit},
  });
}

} // namespace assay::gen

// Unstructured control flow, for `cf`, `ub` and `llvm`.

#include "assay/Interpreter/Ops/Ops.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"

using namespace mlir;

namespace assay {
namespace {
struct Edge {
  const DecodedBlock *target;
  Slots operands;

  bool follow(Frame &frame) const { return frame.jump(*target, operands); }
};
} // namespace

static SmallVector<Edge, 2> decodeEdges(Operation *op, Decoder &code) {
  SmallVector<Edge, 2> edges;
  for (auto [i, target] : llvm::enumerate(op->getSuccessors()))
    edges.push_back({&code.block(target), code[cast<BranchOpInterface>(op)
                                                   .getSuccessorOperands(i)
                                                   .getForwardedOperands()]});
  return edges;
}

static Step decodeBranch(Operation *op, Decoder &code) {
  return [edge = decodeEdges(op, code)[0]](Frame &frame) {
    return edge.follow(frame);
  };
}

static Step decodeConditionalBranch(Operation *op, Decoder &code) {
  return [edges = decodeEdges(op, code),
          condition = code[op->getOperand(0)]](Frame &frame) {
    return frame.machine.steer(frame[condition], "a branch condition") &&
           edges[frame[condition].bits ? 0 : 1].follow(frame);
  };
}

static Step decodeSwitch(Operation *op, Decoder &code) {
  unsigned width = ScalarType::of(op->getOperand(0).getType()).width;
  SmallVector<APInt> cases;
  if (auto values = op->getAttrOfType<DenseIntElementsAttr>("case_values"))
    for (const APInt &value : values)
      cases.push_back(value.sextOrTrunc(width));
  return [=, edges = decodeEdges(op, code),
          flag = code[op->getOperand(0)]](Frame &frame) {
    const APInt *match = llvm::find(cases, frame[flag].integer(width));
    return frame.machine.steer(frame[flag], "a branch condition") &&
           edges[match == cases.end() ? 0 : match - cases.begin() + 1].follow(
               frame);
  };
}

static bool runAssert(cf::AssertOp op, Frame &frame) {
  const Datum &condition = frame[op.getArg()];
  return frame.machine.steer(condition, "a branch condition") &&
         (condition.bits ||
          frame.machine.stop(Fault::Aborted,
                             "assertion failed: " + op.getMsg()));
}

static Step decodeUnreachable(Operation *, Decoder &) {
  return [](Frame &frame) {
    return frame.machine.undefined("reached an unreachable point");
  };
}

void addBranchOps(Semantics &table) {
  table.add("cf.br", decodeBranch);
  table.add("llvm.br", decodeBranch);
  table.add("cf.cond_br", decodeConditionalBranch);
  table.add("llvm.cond_br", decodeConditionalBranch);
  table.add("cf.switch", decodeSwitch);
  table.add("llvm.switch", decodeSwitch);
  table.add("ub.unreachable", decodeUnreachable);
  table.add("llvm.unreachable", decodeUnreachable);
  table.add(runAssert);
}

} // namespace assay

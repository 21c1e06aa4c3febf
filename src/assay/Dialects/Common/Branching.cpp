#include "assay/Dialects/Common/Branching.h"

#include "assay/Interpreter/Tracker.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"

using namespace mlir;

namespace assay::dialects {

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

Step decodeBranch(Operation *op, Decoder &code) {
  return [edge = decodeEdges(op, code)[0]](Frame &frame) {
    return edge.follow(frame);
  };
}

Step decodeConditionalBranch(Operation *op, Decoder &code) {
  return [edges = decodeEdges(op, code),
          condition = code[op->getOperand(0)]](Frame &frame) {
    return frame.machine.steer(frame[condition], "a branch condition") &&
           edges[frame[condition].bits ? 0 : 1].follow(frame);
  };
}

Step decodeCases(Operation *op, Decoder &code, DenseIntElementsAttr values) {
  unsigned width = ScalarType::of(op->getOperand(0).getType()).width;
  SmallVector<APInt> cases;
  if (values)
    for (const APInt &value : values)
      cases.push_back(value.sextOrTrunc(width));
  return [=, edges = decodeEdges(op, code),
          flag = code[op->getOperand(0)]](Frame &frame) {
    const APInt *match = llvm::find(cases, frame[flag].integer(width));
    return steerAmong(frame.machine, frame[flag], cases) &&
           edges[match == cases.end() ? 0 : match - cases.begin() + 1].follow(
               frame);
  };
}

Step decodeUnreachable(Operation *, Decoder &) {
  return [](Frame &frame) {
    return frame.machine.undefined(Hazard::Unreachable,
                                   "reached an unreachable point");
  };
}

} // namespace assay::dialects

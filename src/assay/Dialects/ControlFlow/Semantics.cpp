#include "assay/Dialects/ControlFlow/Semantics.h"

#include "assay/Dialects/Common/Branching.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"

using namespace mlir;

namespace assay::dialects {

static bool runAssert(cf::AssertOp op, Frame &frame) {
  const Datum &condition = frame[op.getArg()];
  return frame.machine.steer(condition, "a branch condition") &&
         (condition.bits ||
          frame.machine.stop(Fault::Aborted,
                             "assertion failed: " + op.getMsg()));
}

void addControlFlowSemantics(Semantics &table) {
  table.add<cf::BranchOp>(decodeBranch);
  table.add<cf::CondBranchOp>(decodeConditionalBranch,
                              {.ignored = "branch_weights"});
  table.add(decodeSwitch<cf::SwitchOp>,
            {.modelled = "case_values case_operand_segments"});
  table.add(runAssert, {.modelled = "msg"});
}

} // namespace assay::dialects

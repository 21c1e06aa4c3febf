// Two ops that MLIR does not know and the interpreter does. A transform has to
// treat them as it would a stranger's, and its output can still be run.

#include "assay/Dialects/Common/Regions.h"
#include "assay/Dialects/Dialects.h"

using namespace mlir;

namespace assay::dialects {

/// Gives its operands.
static Step decodeOpaqueIdentity(Operation *op, Decoder &code) {
  if (!llvm::equal(op->getOperandTypes(), op->getResultTypes()))
    return Decoder::unsupported(op, "these results");
  return [in = code[op->getOperands()],
          out = code[op->getResults()]](Frame &frame) {
    frame.pass(out, in);
    return true;
  };
}

static bool yieldsResults(Region &region) {
  return region.hasOneBlock() && region.getNumArguments() == 0 &&
         !region.front().empty() &&
         llvm::equal(region.front().back().getOperandTypes(),
                     region.getParentOp()->getResultTypes());
}

/// Runs its first region once, and gives what that yields.
static Step decodeOpaqueRegion(Operation *op, Decoder &code) {
  if (op->getNumRegions() == 0 || !yieldsResults(op->getRegion(0)))
    return Decoder::unsupported(op, "this region");
  return [arm = Arm(op->getRegion(0), code)](Frame &frame) {
    return arm.run(frame);
  };
}

void addOpaque(Registry &registry) {
  registry.semantics().add("assay.identity", decodeOpaqueIdentity);
  registry.semantics().add("assay.region", decodeOpaqueRegion);
  registry.terms().addRole(TermRole::Moves, "assay", "identity region");
}

} // namespace assay::dialects

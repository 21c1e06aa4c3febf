#include "assay/Dialects/Ub/Semantics.h"

#include "assay/Dialects/Common/Branching.h"
#include "assay/Dialects/Common/ValueSteps.h"
#include "mlir/Dialect/UB/IR/UBOps.h"

using namespace mlir;

namespace assay::dialects {

static Step decodeWholePoison(ub::PoisonOp op, Decoder &code) {
  if (op.getValueAttr() && !isa<ub::PoisonAttr>(op.getValueAttr()))
    return Decoder::unsupported(op, "partial poison", op.getValueAttrName());
  return decodePoison(op, code);
}

void addUbSemantics(Semantics &table) {
  table.add(decodeWholePoison, {.modelled = "value"});
  table.add<ub::UnreachableOp>(decodeUnreachable);
}

} // namespace assay::dialects

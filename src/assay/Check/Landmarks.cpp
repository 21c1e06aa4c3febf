#include "assay/Check/Landmarks.h"

#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;

namespace assay {

/// Visits the cases of a switch: the arrays of integers that an op which steers
/// control has, but for the sizes of its groups of operands.
static void forEachCase(Operation *op,
                        function_ref<void(const APInt &)> visit) {
  if (op->getNumSuccessors() < 2 && op->getNumRegions() < 2)
    return;
  for (NamedAttribute named : op->getAttrDictionary()) {
    if (auto cases = dyn_cast<DenseIntElementsAttr>(named.getValue()))
      llvm::for_each(cases, visit);
    if (auto cases = dyn_cast<DenseI64ArrayAttr>(named.getValue()))
      for (int64_t value : cases.asArrayRef())
        visit(APInt(64, value));
  }
}

Landmarks::Landmarks(Operation *root, const Facts &facts) {
  auto addInteger = [&](const APInt &value) {
    integers.push_back(value.sextOrTrunc(64).getSExtValue());
  };
  root->walk([&](Operation *op) {
    forEachCase(op, addInteger);
    if (!facts.hasRole(op, OpRole::Comparison))
      return;
    for (Value operand : op->getOperands()) {
      APInt integer;
      APFloat real(0.0);
      if (matchPattern(operand, m_ConstantInt(&integer)))
        addInteger(integer);
      else if (matchPattern(operand, m_ConstantFloat(&real)))
        floats.push_back(FloatAttr::getValueAsDouble(real));
    }
  });
  llvm::sort(integers);
  integers.erase(llvm::unique(integers), integers.end());
}

} // namespace assay

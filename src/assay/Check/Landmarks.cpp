#include "assay/Check/Landmarks.h"

#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;

namespace assay {

static bool compares(Operation *op) {
  StringRef name = op->getName().stripDialect();
  return name.contains("cmp") || name.contains("min") || name.contains("max") ||
         name == "for";
}

Landmarks::Landmarks(Operation *root) {
  auto addInteger = [&](const APInt &value) {
    integers.push_back(value.sextOrTrunc(64).getSExtValue());
  };
  root->walk([&](Operation *op) {
    if (auto cases = op->getAttrOfType<DenseIntElementsAttr>("case_values"))
      llvm::for_each(cases, addInteger);
    if (auto cases = op->getAttrOfType<DenseI64ArrayAttr>("cases"))
      llvm::append_range(integers, cases.asArrayRef());
    if (!compares(op))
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

#include "assay/Transforms/Common/Mentions.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"

using namespace mlir;

namespace assay {

/// The general way interns the name of each attribute, so the commonest ops are
/// read directly, or known to name no function.
static void forEachInherent(Operation *op,
                            function_ref<void(Attribute)> visit) {
  static constexpr StringLiteral nameless[] = {"arith", "memref", "affine",
                                               "scf", "cf"};
  if (auto function = dyn_cast<func::FuncOp>(op)) {
    visit(function.getFunctionTypeAttr());
    visit(function.getArgAttrsAttr());
    visit(function.getResAttrsAttr());
  } else if (auto call = dyn_cast<func::CallOp>(op)) {
    visit(call.getCalleeAttr());
    visit(call.getArgAttrsAttr());
    visit(call.getResAttrsAttr());
  } else if (auto constant = dyn_cast<arith::ConstantOp>(op)) {
    visit(constant.getValueAttr());
  } else if (!op->isRegistered()) {
    visit(op->getPropertiesAsAttribute());
  } else if (!llvm::is_contained(nameless, op->getDialect()->getNamespace()) ||
             op->getName().getStringRef() == "memref.global") {
    NamedAttrList inherent;
    op->getName().populateInherentAttrs(op, inherent);
    for (NamedAttribute attribute : inherent)
      visit(attribute.getValue());
  }
}

void forEachPossibleMention(Operation *op,
                            function_ref<void(Attribute)> visit) {
  auto sift = [&](Attribute attribute) {
    if (attribute && !isa<StringAttr, IntegerAttr, FloatAttr>(attribute))
      visit(attribute);
  };
  if (op->getPropertiesStorageSize())
    forEachInherent(op, sift);
  for (NamedAttribute attribute : op->getRawDictionaryAttrs())
    sift(attribute.getValue());
}

} // namespace assay

#include "assay/Execute/Steps.h"

#include "assay/Execute/Rewrite.h"
#include "assay/Execute/Script.h"
#include "assay/Support/Walk.h"
#include "mlir/Dialect/Transform/IR/TransformOps.h"
#include "mlir/Dialect/Transform/Interfaces/TransformInterfaces.h"
#include "mlir/Interfaces/DestinationStyleOpInterface.h"
#include "mlir/Interfaces/IndexingMapOpInterface.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;

namespace assay {

bool isStructured(OperationName op) {
  return op.hasInterface<IndexingMapOpInterface>() &&
         op.hasInterface<DestinationStyleOpInterface>();
}

static bool changesPayload(Operation *op) {
  auto step = dyn_cast<transform::TransformOpInterface>(op);
  if (!step)
    return isa<transform::PatternDescriptorOpInterface>(op);
  return op->getNumRegions() == 0 && !isa<CallOpInterface>(op) &&
         isa<MemoryEffectOpInterface>(op) && transform::doesModifyPayload(step);
}

static bool isSet(Attribute option) {
  return llvm::TypeSwitch<Attribute, bool>(option)
      .Case([](UnitAttr) { return true; })
      .Case([](BoolAttr flag) { return flag.getValue(); })
      .Case<DenseI64ArrayAttr, ArrayAttr>(
          [](auto list) { return !list.empty(); })
      .Default(false);
}

/// The flags that are set, the lists that are given and the values of enums.
static std::string optionsOf(Operation *step) {
  SmallVector<std::string> options;
  for (StringAttr name : step->getName().getAttributeNames()) {
    Attribute value = step->getAttr(name);
    if (!value)
      continue;
    if (isSet(value))
      options.push_back(name.str());
    else if (std::string choice = choiceOf(value);
             !choice.empty() && !isa<IntegerAttr>(value))
      options.push_back(std::move(choice));
  }
  return options.empty() ? "" : " {" + llvm::join(options, " ") + "}";
}

/// The op whose name the handle of `step` was matched by, if there is one.
static std::string targetOf(Operation *step) {
  for (Operation *op = step; op->getNumOperands() > 0;) {
    op = op->getOperand(0).getDefiningOp();
    if (!op || changesPayload(op))
      break;
    auto names = op->getAttrOfType<ArrayAttr>("ops");
    auto name = names && names.size() == 1 ? dyn_cast<StringAttr>(names[0])
                                           : StringAttr();
    if (name)
      return isStructured(OperationName(name, name.getContext()))
                 ? " on a structured op"
                 : " on " + name.str();
  }
  return "";
}

Rewrite describeSteps(ModuleOp module) {
  Rewrite labels;
  Operation *entry = findScriptEntry(module);
  if (!entry || findOp(entry->getParentOp(),
                       llvm::IsaPred<transform::ApplyRegisteredPassOp>))
    return labels;
  entry->getParentOp()->walk([&](Operation *op) {
    if (changesPayload(op))
      labels.insert(op->getName().stripDialect().str() + optionsOf(op) +
                    targetOf(op));
  });
  return labels;
}

} // namespace assay

#include "assay/Report/Commands.h"
#include "mlir/IR/AttrTypeSubElements.h"
#include "mlir/IR/SymbolTable.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

using namespace mlir;

using Renames = DenseMap<StringAttr, StringAttr>;

static bool isDeclaration(Operation &op) {
  auto symbol = dyn_cast<SymbolOpInterface>(op);
  return symbol && symbol.isDeclaration() && op.getNumResults() == 0;
}

static StringAttr getName(Operation &op) {
  return op.getAttrOfType<StringAttr>(SymbolTable::getSymbolAttrName());
}

/// In one walk: renaming symbol by symbol would be quadratic.
static void renameReferences(ModuleOp module, const Renames &renames) {
  AttrTypeReplacer replacer;
  replacer.addReplacement([&](SymbolRefAttr reference) {
    if (StringAttr name = renames.lookup(reference.getRootReference()))
      reference = SymbolRefAttr::get(name, reference.getNestedReferences());
    return std::pair<Attribute, WalkResult>(reference, WalkResult::skip());
  });
  module.getBodyRegion().walk<WalkOrder::PreOrder>([&](Operation *op) {
    replacer.replaceElementsIn(op);
    return op->hasTrait<OpTrait::SymbolTable>() ? WalkResult::skip()
                                                : WalkResult::advance();
  });
}

OwningOpRef<ModuleOp> assay::report::replicate(ModuleOp module,
                                               int64_t copies) {
  DenseSet<StringAttr> taken;
  for (Operation &op : module.getOps())
    taken.insert(getName(op));
  OwningOpRef<ModuleOp> result = module.clone();
  uint64_t suffix = 0;
  for (int64_t i = 1; i < copies; ++i) {
    OwningOpRef<ModuleOp> copy = module.clone();
    Renames renames;
    for (Operation &op : llvm::make_early_inc_range(copy->getOps())) {
      if (isDeclaration(op)) {
        op.erase();
      } else if (StringAttr name = getName(op)) {
        StringAttr &fresh = renames[name];
        do
          fresh = StringAttr::get(op.getContext(),
                                  name.getValue() + "_" + Twine(++suffix));
        while (!taken.insert(fresh).second);
        SymbolTable::setSymbolName(&op, fresh);
      }
    }
    renameReferences(*copy, renames);
    result->getBody()->getOperations().splice(result->getBody()->end(),
                                              copy->getBody()->getOperations());
  }
  return result;
}

OwningOpRef<ModuleOp> assay::report::cutDown(ModuleOp module, int64_t divisor) {
  OwningOpRef<ModuleOp> result = module.clone();
  SmallVector<FunctionOpInterface> defined;
  for (auto function : result->getOps<FunctionOpInterface>())
    if (!function.isExternal())
      defined.push_back(function);
  auto dropped =
      llvm::drop_begin(defined, llvm::divideCeil(defined.size(), divisor));
  for (FunctionOpInterface function : dropped) {
    function.eraseBody();
    function.setPrivate();
  }
  DenseSet<StringAttr> used;
  result->walk([&](Operation *op) {
    op->getAttrDictionary().walk([&](SymbolRefAttr reference) {
      used.insert(reference.getRootReference());
    });
  });
  for (FunctionOpInterface function : dropped)
    if (!used.contains(function.getNameAttr()))
      function.erase();
  return result;
}

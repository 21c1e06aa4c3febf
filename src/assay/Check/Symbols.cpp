#include "assay/Check/Symbols.h"

#include "assay/Check/Check.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

using namespace mlir;

namespace assay {

void forEachTopLevelOp(ModuleOp module, function_ref<void(Operation *)> visit) {
  for (Operation &op : *module.getBody()) {
    auto inner = dyn_cast<ModuleOp>(op);
    if (!inner)
      visit(&op);
    else if (inner.isPublic())
      forEachTopLevelOp(inner, visit);
  }
}

static bool isEntryPoint(FunctionOpInterface function) {
  auto lowered = dyn_cast<LLVM::LLVMFuncOp>(function.getOperation());
  if (lowered && (lowered.getLinkage() == LLVM::Linkage::Internal ||
                  lowered.getLinkage() == LLVM::Linkage::Private))
    return false;
  return !function.isExternal() && SymbolTable::getSymbolVisibility(function) ==
                                       SymbolTable::Visibility::Public;
}

SmallVector<FunctionOpInterface> findEntryPoints(ModuleOp module,
                                                 const Facts &facts) {
  SmallVector<FunctionOpInterface> entries;
  forEachTopLevelOp(module, [&](Operation *op) {
    auto function = dyn_cast<FunctionOpInterface>(op);
    if (function && isEntryPoint(function) &&
        !facts.hasRole(op, OpRole::Script))
      entries.push_back(function);
  });
  return entries;
}

std::string pathOf(Operation *symbol, ModuleOp root) {
  auto name =
      symbol->getAttrOfType<StringAttr>(SymbolTable::getSymbolAttrName());
  std::string own = name ? name.str() : "";
  Operation *parent = symbol->getParentOp();
  return !parent || parent == root ? own : pathOf(parent, root) + "::" + own;
}

Operation *findCounterpart(Operation *symbol, ModuleOp root, ModuleOp other,
                           SymbolTableCollection &symbols) {
  if (symbol == root)
    return other;
  Operation *parent = symbol->getParentOp();
  Operation *scope = findCounterpart(parent, root, other, symbols);
  if (!scope || !scope->hasTrait<OpTrait::SymbolTable>())
    return nullptr;
  if (auto name = symbol->getAttrOfType<StringAttr>("sym_name"))
    return symbols.lookupSymbolIn(scope, name);
  // Modules without names correspond by their order.
  auto unnamed = [](Operation *in) {
    return llvm::filter_to_vector(
        in->getRegion(0).getOps<ModuleOp>(),
        [](ModuleOp inner) { return !inner.getName(); });
  };
  auto here = unnamed(parent), there = unnamed(scope);
  size_t position = llvm::find(here, dyn_cast<ModuleOp>(symbol)) - here.begin();
  return position < there.size() ? there[position] : nullptr;
}

ArrayRef<Operation *> SymbolGraph::namedBy(Operation *user) {
  auto [known, isNew] = edges.try_emplace(user);
  std::vector<Operation *> &named = known->second;
  if (!isNew)
    return named;
  user->walk([&](Operation *op) {
    // Looking into the attributes of every op would cost a tenth of a case.
    if (op->isRegistered() && !isa<SymbolUserOpInterface, CallOpInterface>(op))
      return;
    op->getAttrDictionary().walk<WalkOrder::PreOrder>([&](SymbolRefAttr name) {
      if (Operation *symbol = symbols.lookupNearestSymbolFrom(op, name))
        named.push_back(symbol);
      return WalkResult::skip();
    });
  });
  return named;
}

SymbolGraph::Reached SymbolGraph::reachedFrom(Operation *entry) {
  if (!constructorLists) {
    constructorLists.emplace();
    forEachTopLevelOp(module, [&](Operation *op) {
      if (isa<SymbolUserOpInterface>(op) && !isa<SymbolOpInterface>(op))
        constructorLists->push_back(op);
    });
  }
  Reached reached;
  reached.insert(entry);
  reached.insert_range(*constructorLists);
  for (size_t next = 0; next < reached.size(); ++next)
    reached.insert_range(namedBy(reached[next]));
  return reached;
}

uint64_t SymbolGraph::fingerprintFrom(Operation *entry) {
  // The data layout is among the attributes of the module.
  llvm::hash_code all =
      hash_value(entry->getParentOp()->getRawDictionaryAttrs());
  for (Operation *symbol : reachedFrom(entry)) {
    auto [known, isNew] = fingerprints.try_emplace(symbol);
    if (isNew)
      known->second = fingerprint(symbol);
    all = llvm::hash_combine(all, known->second);
  }
  return all;
}

} // namespace assay

#include "assay/Transforms/Common/Abi.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

using namespace mlir;

namespace assay {

Attribute findLinkage(Operation *function) {
  if (auto lowered = dyn_cast<LLVM::LLVMFuncOp>(function))
    return lowered.getLinkageAttr();
  if (Attribute linkage = function->getDiscardableAttr(linkageName))
    return linkage;
  return function->getDiscardableAttr("linkage");
}

/// The general way interns the attribute's name.
static StringRef getVisibility(Operation *op) {
  auto function = dyn_cast<func::FuncOp>(op);
  StringAttr visibility =
      function
          ? function.getSymVisibilityAttr()
          : op->getAttrOfType<StringAttr>(SymbolTable::getVisibilityAttrName());
  return visibility ? visibility.getValue() : "public";
}

bool isPublicFunction(Operation *function, bool hasSurroundings) {
  if (function->getDiscardableAttr(cInterfaceName))
    return true;
  // External linkage is the default, so it says nothing. Any other that is not
  // local lets the linker choose among definitions, which must then agree.
  auto given = dyn_cast_if_present<LLVM::LinkageAttr>(findLinkage(function));
  if (given && given.getLinkage() != LLVM::Linkage::External)
    return given.getLinkage() != LLVM::Linkage::Internal &&
           given.getLinkage() != LLVM::Linkage::Private;
  StringRef visibility = getVisibility(function);
  return visibility == "public" || (visibility == "nested" && hasSurroundings);
}

bool isMustTail(Operation *op) {
  if (auto call = dyn_cast<LLVM::CallOp>(op))
    return call.getTailCallKind() == LLVM::TailCallKind::MustTail;
  auto kind = dyn_cast_if_present<LLVM::TailCallKindAttr>(
      op->getDiscardableAttr("TailCallKind"));
  return kind && kind.getTailCallKind() == LLVM::TailCallKind::MustTail;
}

bool makesMustTailCall(FunctionOpInterface function) {
  return llvm::any_of(function.getFunctionBody(), [](Block &block) {
    if (block.empty() || block.back().getNumSuccessors() != 0)
      return false;
    Operation *last = block.back().getPrevNode();
    if (isa_and_present<LLVM::BitcastOp>(last))
      last = last->getPrevNode();
    return last && isMustTail(last);
  });
}

StringRef findMisplacedAttr(ArrayAttr arguments) {
  if (!arguments)
    return {};
  unsigned structReturns = 0, returned = 0, nests = 0;
  for (auto [position, entry] :
       llvm::enumerate(arguments.getAsRange<DictionaryAttr>())) {
    if (entry.contains("llvm.sret") && (position > 1 || ++structReturns > 1))
      return "llvm.sret must be on one of the first two arguments";
    if (entry.contains("llvm.inalloca") && position + 1 != arguments.size())
      return "llvm.inalloca must be on the last argument";
    returned += entry.contains(returnedName);
    nests += entry.contains("llvm.nest");
  }
  if (returned > 1 || nests > 1)
    return "llvm.returned and llvm.nest must each be on one argument";
  return {};
}

std::optional<int64_t> getNamedResult(NamedAttribute attribute) {
  static constexpr StringLiteral names[] = {"iree.abi.output",
                                            "tf.aliasing_output"};
  auto position = dyn_cast<IntegerAttr>(attribute.getValue());
  if (!position || !llvm::is_contained(names, attribute.getName().strref()))
    return std::nullopt;
  return position.getValue().trySExtValue();
}

ArrayAttr renumberResults(
    ArrayAttr arguments,
    function_ref<std::optional<int64_t>(size_t, int64_t)> renumber) {
  if (!arguments)
    return nullptr;
  SmallVector<Attribute> entries(arguments.getValue());
  for (auto [argument, entry] : llvm::enumerate(entries)) {
    for (NamedAttribute attribute : cast<DictionaryAttr>(entry)) {
      std::optional<int64_t> named = getNamedResult(attribute);
      if (!named)
        continue;
      NamedAttrList changed(cast<DictionaryAttr>(entry));
      Type type = cast<IntegerAttr>(attribute.getValue()).getType();
      if (std::optional<int64_t> now = renumber(argument, *named))
        changed.set(attribute.getName(), IntegerAttr::get(type, *now));
      else
        changed.erase(attribute.getName());
      entry = changed.getDictionary(arguments.getContext());
    }
  }
  return ArrayAttr::get(arguments.getContext(), entries);
}

Location withoutDebugScopes(Location loc) {
  if (auto named = dyn_cast<NameLoc>(loc))
    return NameLoc::get(named.getName(),
                        withoutDebugScopes(named.getChildLoc()));
  if (auto site = dyn_cast<CallSiteLoc>(loc))
    return CallSiteLoc::get(withoutDebugScopes(site.getCallee()),
                            withoutDebugScopes(site.getCaller()));
  auto fused = dyn_cast<FusedLoc>(loc);
  if (!fused)
    return loc;
  Attribute metadata = fused.getMetadata();
  if (isa_and_present<LLVM::DIScopeAttr>(metadata))
    metadata = nullptr;
  return FusedLoc::get(
      llvm::map_to_vector(fused.getLocations(), withoutDebugScopes), metadata,
      loc.getContext());
}

} // namespace assay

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

bool isInterposable(Operation *function) {
  using enum LLVM::Linkage;
  auto given = dyn_cast_if_present<LLVM::LinkageAttr>(findLinkage(function));
  return given && llvm::is_contained({Weak, Linkonce}, given.getLinkage());
}

static constexpr StringLiteral passthroughName = "passthrough";

/// The name in an entry of `passthrough`, which may be paired with a value.
static StringRef keyOf(Attribute entry) {
  if (auto pair = dyn_cast<ArrayAttr>(entry); pair && !pair.empty())
    entry = pair[0];
  auto key = dyn_cast<StringAttr>(entry);
  return key ? key.getValue() : "";
}

static ArrayRef<Attribute> passthroughOf(Operation *op) {
  auto entries = op->getAttrOfType<ArrayAttr>(passthroughName);
  return entries ? entries.getValue() : ArrayRef<Attribute>();
}

/// XLA describes the signature of `@main` on its module.
static bool isDescribedByModule(FunctionOpInterface function) {
  static constexpr StringLiteral prefixes[] = {
      "mhlo.cross_program_prefetches", "mhlo.input_output_alias", "mhlo.spmd_",
      "mhlo.xla_entry_computation_"};
  auto describesMain = [](NamedAttribute attribute) {
    return llvm::any_of(prefixes, [&](StringRef prefix) {
      return attribute.getName().strref().starts_with(prefix);
    });
  };
  return function.getName() == "main" && function->getParentOp() &&
         llvm::any_of(function->getParentOp()->getDiscardableAttrs(),
                      describesMain);
}

StringRef findPositionalUse(FunctionOpInterface function) {
  for (Attribute entry : passthroughOf(function)) {
    if (keyOf(entry) == "naked")
      return "it is naked, so its body finds its arguments by itself";
    if (keyOf(entry) == "allocsize")
      return "its allocsize names arguments by their positions";
  }
  if (isDescribedByModule(function))
    return "an attribute of its module describes its signature";
  return {};
}

void dropFromPassthrough(Operation *op, ArrayRef<StringLiteral> keys) {
  ArrayRef<Attribute> entries = passthroughOf(op);
  auto kept = llvm::filter_to_vector(entries, [&](Attribute entry) {
    return !llvm::is_contained(keys, keyOf(entry));
  });
  if (kept.size() != entries.size())
    op->setAttr(passthroughName, ArrayAttr::get(op->getContext(), kept));
}

void dropMemoryPromises(Operation *op) {
  static constexpr StringLiteral promises[] = {"argmemonly",
                                               "inaccessiblemem_or_argmemonly",
                                               "inaccessiblememonly",
                                               "memory",
                                               "nofree",
                                               "readnone",
                                               "readonly",
                                               "speculatable",
                                               "writeonly"};
  for (StringRef name : {"llvm.readnone", "memory_effects"})
    op->removeDiscardableAttr(name);
  if (auto function = dyn_cast<LLVM::LLVMFuncOp>(op))
    function.removeMemoryEffectsAttr();
  else if (auto call = dyn_cast<LLVM::CallOp>(op))
    call.removeMemoryEffectsAttr();
  dropFromPassthrough(op, promises);
}

bool isMustTail(Operation *op) {
  if (auto call = dyn_cast<LLVM::CallOp>(op))
    return call.getTailCallKind() == LLVM::TailCallKind::MustTail;
  auto kind = dyn_cast_if_present<LLVM::TailCallKindAttr>(
      op->getDiscardableAttr("TailCallKind"));
  return kind && kind.getTailCallKind() == LLVM::TailCallKind::MustTail;
}

// It need not come last: many ops, such as constants, become no instruction.
bool makesMustTailCall(FunctionOpInterface function) {
  return function.getFunctionBody()
      .walk([](Operation *op) {
        return isMustTail(op) ? WalkResult::interrupt() : WalkResult::advance();
      })
      .wasInterrupted();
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

bool isShardingList(Attribute sharding) {
  auto string = dyn_cast_if_present<StringAttr>(sharding);
  StringRef text = string ? string.strref().ltrim() : "";
  return text.consume_front("{") && text.ltrim().starts_with("{");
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

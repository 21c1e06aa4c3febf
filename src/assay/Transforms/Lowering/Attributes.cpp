#include "assay/Transforms/Lowering/Attributes.h"

#include "assay/Transforms/Common/Abi.h"
#include "assay/Transforms/Common/ValueAttrs.h"
#include "assay/Transforms/Lowering/Symbols.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

using namespace mlir;

namespace assay::lowering {

void copyDiscardableAttributes(Operation *from, Operation *to) {
  // A builder fills these in even when it is told nothing.
  static constexpr StringLiteral defaulted[] = {conventionName, "TailCallKind",
                                                "fastmathFlags", "linkage",
                                                "visibility_"};
  for (NamedAttribute attribute : from->getRawDictionaryAttrs()) {
    StringAttr name = attribute.getName();
    Attribute old = to->getAttr(name);
    if (old && !llvm::is_contained(defaulted, name.strref()))
      continue;
    to->setAttr(name, attribute.getValue());
    // A property becomes null when it is given the wrong kind of attribute.
    if (old && !to->getAttr(name))
      to->setAttr(name, old);
  }
}

void copyRemainingAttributes(Operation *from,
                             iterator_range<Block::iterator> emitted) {
  Operation *heir = nullptr;
  for (Operation &candidate : emitted)
    if (!heir || isMemoryEffectFree(heir) || !isMemoryEffectFree(&candidate))
      heir = &candidate;
  if (!heir)
    return;
  for (NamedAttribute attribute : from->getRawDictionaryAttrs()) {
    StringAttr name = attribute.getName();
    bool isPlaced =
        llvm::any_of(emitted, [&](Operation &op) { return op.hasAttr(name); });
    // One of a known dialect may be valid only where it was.
    if (!isPlaced && !attribute.getNameDialect() &&
        !llvm::is_contained(heir->getName().getAttributeNames(), name))
      heir->setDiscardableAttr(name, attribute.getValue());
  }
}

void markWithoutEffects(LLVM::LLVMFuncOp function) {
  auto none = LLVM::ModRefInfo::NoModRef;
  function.setMemoryEffectsAttr(LLVM::MemoryEffectsAttr::get(
      function.getContext(), {none, none, none, none, none, none}));
}

void adoptFunctionAttributes(LLVM::LLVMFuncOp function) {
  function->removeDiscardableAttr(variadicName);
  if (Attribute linkage = function->removeDiscardableAttr(linkageName))
    function.setLinkageAttr(cast<LLVM::LinkageAttr>(linkage));
  setLinkage(function, function.getLinkage());
  if (function->removeDiscardableAttr("llvm.readnone"))
    markWithoutEffects(function);
}

void dropStalePromises(FunctionType type, Convention convention,
                       Operation *lowered) {
  // The descriptor of an unranked memref is itself in memory.
  if (llvm::any_of(
          llvm::concat<const Type>(type.getInputs(), type.getResults()),
          llvm::IsaPred<UnrankedMemRefType>))
    dropMemoryPromises(lowered);
  // Its positions may be meant before the fields are spelt out, or after.
  if (convention != Convention::Bare &&
      llvm::any_of(type.getInputs(), llvm::IsaPred<BaseMemRefType>))
    dropFromPassthrough(lowered, {"allocsize"});
}

/// LLVM's own attributes describe one value, so a memref has them only as a
/// bare pointer.
static DictionaryAttr lowerEntry(LLVMEmitter &emitter, Type type,
                                 Convention convention, Attribute entry,
                                 bool mayBeReturned) {
  bool isDescriptor =
      isa<BaseMemRefType>(type) && convention != Convention::Bare;
  NamedAttrList kept;
  for (NamedAttribute attribute : cast<DictionaryAttr>(entry)) {
    StringRef name = attribute.getName();
    if (name.starts_with("llvm.")) {
      if (isDescriptor || (name == returnedName && !mayBeReturned))
        continue;
      if (auto pointee = dyn_cast<TypeAttr>(attribute.getValue()))
        if (Type lowered = emitter.convertType(pointee.getValue()))
          attribute.setValue(TypeAttr::get(lowered));
    }
    kept.push_back(attribute);
  }
  return kept.getDictionary(type.getContext());
}

void lowerPositionAttributes(LLVMEmitter &emitter, FunctionType type,
                             Convention convention, ArrayAttr arguments,
                             ArrayAttr results, Operation *to) {
  if (!arguments && !results)
    return;
  auto target = cast<ArgAndResultAttrsOpInterface>(to);
  OpBuilder &builder = emitter.getBuilder();
  // Several results become one struct, of which none of them speaks.
  Type result = type.getNumResults() == 1 ? type.getResult(0) : nullptr;
  if (arguments && arguments.size() == type.getNumInputs()) {
    SmallVector<Attribute> fields;
    Attribute none = builder.getDictionaryAttr({});
    for (auto [input, entry] : llvm::zip(type.getInputs(), arguments)) {
      fields.push_back(
          lowerEntry(emitter, input, convention, entry, input == result));
      fields.append(countFields(input, convention) - 1, none);
    }
    target.setArgAttrsAttr(builder.getArrayAttr(fields));
  }
  if (result && results && results.size() == 1)
    target.setResAttrsAttr(builder.getArrayAttr(
        lowerEntry(emitter, result, convention, results[0], false)));
  // On a type that LLVM does not have, such as `index`, none was verified.
  IRRewriter rewriter(builder);
  if (auto call = dyn_cast<LLVM::CallOp>(to))
    dropRejectedAttrs(rewriter, call,
                      builder.getFunctionType(call.getArgOperands().getTypes(),
                                              call.getResultTypes()));
  else
    dropRejectedAttrs(rewriter, cast<FunctionOpInterface>(to));
}

} // namespace assay::lowering

#include "assay/Transforms/Common/ValueAttrs.h"

#include "assay/Transforms/Common/Abi.h"
#include "assay/Transforms/Common/Rewriting.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/StringSwitch.h"

#include <thread>

using namespace mlir;

namespace assay {

static ArrayAttr
filterAttrs(ArrayAttr attrs,
            function_ref<bool(unsigned, NamedAttribute)> isKept) {
  if (!attrs)
    return nullptr;
  SmallVector<Attribute> entries;
  for (auto [position, entry] :
       llvm::enumerate(attrs.getAsRange<DictionaryAttr>())) {
    NamedAttrList kept;
    for (NamedAttribute attribute : entry)
      if (isKept(position, attribute))
        kept.push_back(attribute);
    entries.push_back(kept.getAttrs().size() == entry.size()
                          ? entry
                          : kept.getDictionary(attrs.getContext()));
  }
  return ArrayAttr::get(attrs.getContext(), entries);
}

ArrayAttr withoutAttr(ArrayAttr attrs, StringRef name) {
  return filterAttrs(attrs, [&](unsigned, NamedAttribute attribute) {
    return attribute.getName() != name;
  });
}

/// LLVM checks the width of a range, and MLIR does not.
static bool hasOtherWidth(NamedAttribute attribute, Type type) {
  auto range = dyn_cast<LLVM::ConstantRangeAttr>(attribute.getValue());
  return range && attribute.getName() == "llvm.range" &&
         LLVM::isCompatibleType(type) &&
         !getElementTypeOrSelf(type).isInteger(range.getLower().getBitWidth());
}

/// Asks of each attribute of `op` whether `function` could have it.
static void dropRejectedBy(RewriterBase &rewriter, Operation *op,
                           FunctionOpInterface function) {
  // The handler is the context's, so it lets other threads' diagnostics by.
  ScopedDiagnosticHandler silence(
      rewriter.getContext(), [own = std::this_thread::get_id()](Diagnostic &) {
        return success(std::this_thread::get_id() == own);
      });
  auto filter = [&](ArrayAttr attrs, ArrayRef<Type> types, auto verify) {
    return filterAttrs(attrs, [&](unsigned i, NamedAttribute attribute) {
      Dialect *dialect = attribute.getNameDialect();
      // On a call, only LLVM's have rules, and the array has any length.
      if (!dialect || i >= types.size() ||
          (op != function && !isa<LLVM::LLVMDialect>(dialect)))
        return true;
      return succeeded((dialect->*verify)(function, 0, i, attribute)) &&
             !hasOtherWidth(attribute, types[i]);
    });
  };
  auto holder = cast<ArgAndResultAttrsOpInterface>(op);
  setPositionAttrs(rewriter, op,
                   filter(holder.getArgAttrsAttr(), function.getArgumentTypes(),
                          &Dialect::verifyRegionArgAttribute),
                   filter(holder.getResAttrsAttr(), function.getResultTypes(),
                          &Dialect::verifyRegionResultAttribute));
}

void dropRejectedAttrs(RewriterBase &rewriter, FunctionOpInterface function) {
  if (function.getArgAttrsAttr() || function.getResAttrsAttr())
    dropRejectedBy(rewriter, function, function);
}

void dropRejectedAttrs(RewriterBase &rewriter, Operation *call,
                       FunctionType type) {
  auto holder = cast<ArgAndResultAttrsOpInterface>(call);
  if (!holder.getArgAttrsAttr() && !holder.getResAttrsAttr())
    return;
  // No dialect verifies those of a call, so a function stands in for it.
  OwningOpRef<func::FuncOp> standIn =
      func::FuncOp::create(call->getLoc(), "callee", type);
  dropRejectedBy(rewriter, call, *standIn);
}

namespace {
/// What an attribute decides about the passing of a value.
enum class Decision { Nothing, Extension, Place };
} // namespace

/// `inalloca` and `preallocated` ask more of a call than to be repeated.
static Decision getDecision(NamedAttribute attribute, Attribute entry) {
  // Beside `byval`, an alignment is that of the copy.
  if (attribute.getName() == alignName &&
      cast<DictionaryAttr>(entry).contains("llvm.byval"))
    return Decision::Place;
  return llvm::StringSwitch<Decision>(attribute.getName())
      .Cases({"llvm.signext", "llvm.zeroext"}, Decision::Extension)
      .Cases({"llvm.alignstack", "llvm.byref", "llvm.byval", "llvm.inreg",
              "llvm.nest", "llvm.sret"},
             Decision::Place)
      .Default(Decision::Nothing);
}

ArrayAttr getPassingAttrs(ArrayAttr attrs) {
  auto decides = [&](unsigned i, NamedAttribute attribute) {
    return getDecision(attribute, attrs[i]) != Decision::Nothing;
  };
  for (unsigned i = 0; attrs && i < attrs.size(); ++i)
    for (NamedAttribute attribute : cast<DictionaryAttr>(attrs[i]))
      if (decides(i, attribute))
        return filterAttrs(attrs, decides);
  return nullptr;
}

ArrayAttr withPassingAttrs(ArrayAttr own, ArrayAttr passing) {
  if (!passing)
    return own;
  if (!own || own.size() != passing.size())
    return passing;
  SmallVector<Attribute> entries;
  for (auto [entry, stated] :
       llvm::zip_equal(own.getAsRange<DictionaryAttr>(),
                       passing.getAsRange<DictionaryAttr>())) {
    auto isOverruled = [&](NamedAttribute attribute) {
      return llvm::any_of(stated, [&](NamedAttribute other) {
        return llvm::is_contained(
            {getDecision(attribute, entry), getDecision(attribute, stated)},
            getDecision(other, stated));
      });
    };
    NamedAttrList all(stated);
    for (NamedAttribute attribute : entry)
      if (!isOverruled(attribute))
        all.push_back(attribute);
    entries.push_back(all.getDictionary(own.getContext()));
  }
  auto both = ArrayAttr::get(own.getContext(), entries);
  return findMisplacedAttr(both).empty() ? both : passing;
}

void repeatPassingAttrs(Operation *call, Operation *callee) {
  auto from = cast<ArgAndResultAttrsOpInterface>(callee);
  auto to = cast<ArgAndResultAttrsOpInterface>(call);
  if (ArrayAttr arguments = getPassingAttrs(from.getArgAttrsAttr()))
    to.setArgAttrsAttr(arguments);
  if (ArrayAttr results = getPassingAttrs(from.getResAttrsAttr()))
    to.setResAttrsAttr(results);
}

} // namespace assay

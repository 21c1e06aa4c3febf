#include "assay/Transforms/Lowering/Names.h"

#include "assay/Transforms/Lowering/Symbols.h"
#include "mlir/IR/SymbolTable.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/TargetParser/Triple.h"

using namespace mlir;

namespace assay::lowering {

static StringAttr getName(Operation &op) {
  if (auto function = dyn_cast<func::FuncOp>(op))
    return function.getSymNameAttr();
  if (auto function = dyn_cast<LLVM::LLVMFuncOp>(op))
    return function.getSymNameAttr();
  return op.getAttrOfType<StringAttr>(SymbolTable::getSymbolAttrName());
}

/// libm names a function after the op, with an `f` for single precision.
static bool isLibmName(StringAttr name) {
  auto isMathOp = [&](StringRef stem) {
    return RegisteredOperationName::lookup(("math." + stem).str(),
                                           name.getContext())
        .has_value();
  };
  StringRef text = name;
  return text == "pow" || isMathOp(text) ||
         (text.consume_back("f") && isMathOp(text));
}

/// Whether lowered code may call a C function of this name, libm aside.
static bool isRuntimeName(StringRef name) {
  // LLVM calls the `mem` functions for its intrinsics, `fmod` for `frem`, and
  // the last four for loops and comparisons that do what they do.
  static constexpr StringLiteral functions[] = {
      "abort",       "aligned_alloc", "fmod",         "fmodf",
      "free",        "malloc",        "memcpy",       "memmove",
      "memrefCopy",  "memset",        "printApFloat", "printBF16",
      "printClose",  "printComma",    "printF16",     "printF32",
      "printF64",    "printI64",      "printNewline", "printOpen",
      "printString", "printU64",      "puts",         "bcmp",
      "memcmp",      "strlen",        "wcslen"};
  return llvm::is_contained(functions, name);
}

bool hasOwnMeaning(LLVM::LLVMFuncOp function) {
  ArrayAttr given = function.getPassthroughAttr();
  return given &&
         llvm::is_contained(
             given, StringAttr::get(function.getContext(), "nobuiltin"));
}

void keepOwnMeaning(LLVM::LLVMFuncOp function) {
  static const llvm::TargetLibraryInfoImpl library{llvm::Triple()};
  llvm::LibFunc known{};
  StringRef name = function.getSymName();
  if (!(library.getLibFunc(name, known) || isRuntimeName(name)) ||
      hasOwnMeaning(function))
    return;
  SmallVector<Attribute> all{
      StringAttr::get(function.getContext(), "nobuiltin")};
  if (ArrayAttr given = function.getPassthroughAttr())
    llvm::append_range(all, given);
  function.setPassthroughAttr(ArrayAttr::get(function.getContext(), all));
}

/// Whether a definition of this name is there for lowered code to call.
static bool isMeantForLoweredCode(StringRef name) {
  return name.starts_with(cInterfacePrefix) ||
         name.starts_with(allocatorPrefix);
}

/// Whether the lowered code may call a C function of this name, or LLVM keeps
/// the name for itself.
static bool isReservedName(StringAttr name, bool withMath) {
  StringRef text = name;
  return isRuntimeName(text) || text.starts_with(intrinsicPrefix) ||
         isMeantForLoweredCode(text) || (withMath && isLibmName(name));
}

bool isRenamable(Operation *symbol) {
  if (auto global = dyn_cast<memref::GlobalOp>(symbol))
    return global.isPrivate() && !global.isExternal();
  auto function = dyn_cast<func::FuncOp>(symbol);
  return function && function.isPrivate() && !function.isExternal() &&
         !isPublicFunction(function) &&
         !isMeantForLoweredCode(function.getSymName());
}

ReservedNames::ReservedNames(ModuleOp module, bool withMath) : module(module) {
  for (Operation &op : *module.getBody())
    if (StringAttr name = getName(op); name && isReservedName(name, withMath))
      symbols.push_back(&op);
}

bool ReservedNames::renamePrivate(RewriterBase &rewriter) {
  std::optional<SymbolTable> table;
  for (Operation *symbol : symbols) {
    StringAttr name = getName(*symbol);
    if (!isRenamable(symbol)) {
      taken.insert(name);
      auto function = dyn_cast<func::FuncOp>(symbol);
      if (function && !function.isExternal() && !isMeantForLoweredCode(name))
        ownFunctions.insert(name);
      continue;
    }
    if (!table)
      table.emplace(module);
    std::string fresh = "local." + name.str();
    while (table->lookup(fresh))
      fresh += '_';
    // If an unregistered op hides a use, the output does not verify.
    rewriter.modifyOpInPlace(module,
                             [&] { (void)table->rename(symbol, fresh); });
  }
  return table.has_value();
}

LogicalResult
ReservedNames::whileHidden(function_ref<LogicalResult()> patterns) {
  if (taken.empty())
    return patterns();
  // By name, since a pattern may replace the op.
  constexpr StringLiteral cover = "\1hidden ";
  for (Operation &op : *module.getBody())
    if (StringAttr name = getName(op); name && taken.contains(name))
      SymbolTable::setSymbolName(&op, (cover + name.strref()).str());
  LogicalResult result = patterns();
  for (Operation &op : *module.getBody())
    if (StringAttr name = getName(op); name && name.strref().starts_with(cover))
      SymbolTable::setSymbolName(&op, name.strref().drop_front(cover.size()));
  return result;
}

LogicalResult ReservedNames::mergeDeclarations(RewriterBase &rewriter) {
  DenseMap<Attribute, Operation *> byName;
  for (Operation &op : llvm::make_early_inc_range(*module.getBody())) {
    StringAttr name = getName(op);
    if (!name)
      continue;
    auto [entry, isNew] = byName.try_emplace(name, &op);
    if (isNew)
      continue;
    auto earlier = dyn_cast<LLVM::LLVMFuncOp>(entry->second);
    auto later = dyn_cast<LLVM::LLVMFuncOp>(op);
    if (!earlier || !later || ownFunctions.contains(name) ||
        earlier.getFunctionType() != later.getFunctionType() ||
        earlier.getCConv() != later.getCConv() ||
        (!earlier.isExternal() && !later.isExternal()))
      return emitError(op.getLoc())
             << "cannot lower to LLVM: the symbol " << name
             << " is also needed for a runtime function or a C interface";
    if (!earlier.isExternal())
      std::swap(earlier, later);
    entry->second = later;
    rewriter.eraseOp(earlier);
  }
  return success();
}

} // namespace assay::lowering

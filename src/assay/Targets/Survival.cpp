#include "assay/Targets/Survival.h"

#include "assay/Support/Walk.h"
#include "assay/Targets/Abi.h"
#include "assay/Targets/Firing.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;

namespace assay {

static bool hasChangedModule(const Transformation &done) {
  return done.run.status == PipelineRun::Succeeded && done.changed;
}

/// Whether `attribute` has the prefix of a dialect that nobody knows.
static bool isStrangers(NamedAttribute attribute) {
  return attribute.getName().strref().contains('.') &&
         !attribute.getNameDialect() && !namesResult(attribute);
}

static bool mustSurvive(Operation *op, NamedAttribute attribute) {
  if (attribute.getName() == "TailCallKind")
    return isa<LLVM::TailCallKindAttr>(attribute.getValue()) &&
           llvm::none_of(op->getOperandTypes(),
                         llvm::IsaPred<UnrankedMemRefType>);
  // The transforms' own marks come and go, and a symbol may be renamed.
  return isStrangers(attribute) && !isa<SymbolRefAttr>(attribute.getValue()) &&
         !attribute.getName().strref().starts_with("assay.");
}

static std::optional<NamedAttribute> alignmentOfStore(Operation *op) {
  if (!isa<memref::StoreOp, LLVM::StoreOp>(op) || !op->getAttr("alignment"))
    return std::nullopt;
  return NamedAttribute("alignment", op->getAttr("alignment"));
}

static Problem checkAttributesSurvive(const Transformation &done) {
  if (!hasChangedModule(done))
    return std::nullopt;
  llvm::MapVector<NamedAttribute, Operation *> missing;
  DominanceInfo dominance;
  ModuleOp(done.before).walk([&](Operation *op) {
    auto function = dyn_cast<func::FuncOp>(op);
    bool isLasting = (function && !function.isExternal()) ||
                     isa<func::CallOp, func::CallIndirectOp, func::ReturnOp,
                         memref::StoreOp, affine::AffineStoreOp>(op);
    for (NamedAttribute attribute : op->getRawDictionaryAttrs())
      if (isLasting && mustSurvive(op, attribute) &&
          firing::isReachable(op, dominance))
        missing[attribute] = op;
    if (auto alignment = alignmentOfStore(op);
        alignment && firing::isReachable(op, dominance))
      missing[*alignment] = op;
  });
  if (missing.empty())
    return std::nullopt;
  DenseSet<NamedAttribute> present;
  ModuleOp(done.after).walk([&](Operation *op) {
    present.insert_range(op->getRawDictionaryAttrs());
    if (auto alignment = alignmentOfStore(op))
      present.insert(*alignment);
    if (auto call = dyn_cast<LLVM::CallOp>(op))
      present.insert(
          {call.getTailCallKindAttrName(), call.getTailCallKindAttr()});
  });
  for (auto [attribute, op] : missing)
    if (!present.contains(attribute))
      return ("'" + op->getName().getStringRef() + "' has lost " +
              attribute.getName().strref())
          .str();
  return std::nullopt;
}

Invariant attributesSurvive() {
  return {"attributes-survive", checkAttributesSurvive};
}

static bool haveSameStrangers(ArrayAttr one, ArrayAttr other, size_t count) {
  return llvm::all_of(llvm::seq(count), [&](size_t i) {
    return llvm::equal(llvm::make_filter_range(attrsAt(one, i), isStrangers),
                       llvm::make_filter_range(attrsAt(other, i), isStrangers));
  });
}

/// A call from or to a function that a transform has added need not keep step.
static bool isAddedFunction(FunctionOpInterface function) {
  return function && (function.getName().starts_with("_mlir_ciface_") ||
                      function.getName().starts_with("__dps_"));
}

static bool isOutOfStep(CallOpInterface call, FunctionOpInterface callee) {
  if (isAddedFunction(callee) ||
      isAddedFunction(call->getParentOfType<FunctionOpInterface>()))
    return false;
  return !haveSameStrangers(call.getArgAttrsAttr(), callee.getArgAttrsAttr(),
                            callee.getNumArguments()) ||
         !haveSameStrangers(call.getResAttrsAttr(), callee.getResAttrsAttr(),
                            callee.getNumResults());
}

static Problem checkCallsKeepStep(const Transformation &done) {
  bool hasCallAttrs = findOp(done.before, [](Operation *op) {
    auto call = dyn_cast<CallOpInterface>(op);
    return call && (call.getArgAttrsAttr() || call.getResAttrsAttr());
  });
  if (!hasChangedModule(done) || !hasCallAttrs ||
      findDirectCall(done.before, isOutOfStep) ||
      !findDirectCall(done.after, isOutOfStep))
    return std::nullopt;
  return "a call no longer has the attributes of its callee";
}

Invariant callsKeepStep() { return {"calls-keep-step", checkCallsKeepStep}; }

/// The position in an argument's one attribute that names a result.
static std::optional<uint64_t> resultNamedBy(FunctionOpInterface function,
                                             size_t argument) {
  auto naming = llvm::filter_to_vector(
      attrsAt(function.getArgAttrsAttr(), argument), namesResult);
  if (naming.size() != 1)
    return std::nullopt;
  return cast<IntegerAttr>(naming[0].getValue()).getValue().getLimitedValue();
}

static constexpr StringLiteral pairPrefix = "probe.pair";

/// Marks each argument that names a result, and that result, with an attribute
/// that nothing else has. Says whether there were any.
static bool markNamedResults(ModuleOp module) {
  unsigned pairs = 0;
  auto unit = UnitAttr::get(module.getContext());
  for (auto &[path, function] : functionsOf(module))
    for (unsigned i = 0; i < function.getNumArguments(); ++i) {
      uint64_t named = resultNamedBy(function, i).value_or(UINT64_MAX);
      if (named >= function.getNumResults())
        continue;
      std::string mark = (pairPrefix + Twine(pairs++)).str();
      function.setArgAttr(i, mark, unit);
      function.setResultAttr(named, mark, unit);
    }
  return pairs > 0;
}

/// The arguments and the results that have one mark must pair off in order. If
/// they cannot, none of the arguments may name a result.
static bool namesMarkedResults(FunctionOpInterface function, StringAttr mark) {
  auto arguments = llvm::filter_to_vector(
      llvm::seq(function.getNumArguments()),
      [&](unsigned i) { return function.getArgAttr(i, mark); });
  auto results = llvm::filter_to_vector(
      llvm::seq(function.getNumResults()),
      [&](unsigned i) { return function.getResultAttr(i, mark); });
  // A result that has become an out-parameter has taken its mark along.
  bool canPairOff = arguments.size() == results.size();
  return llvm::all_of(llvm::seq(arguments.size()), [&](size_t i) {
    std::optional<uint64_t> named = resultNamedBy(function, arguments[i]);
    return canPairOff ? named == results[i] : !named;
  });
}

static Problem checkNamedResults(const Transformation &done) {
  if (!hasChangedModule(done) || !findOp(done.before, hasNamedResult))
    return std::nullopt;
  OwningOpRef<ModuleOp> marked = ModuleOp(done.before).clone();
  OwningOpRef<ModuleOp> after;
  if (markNamedResults(*marked))
    after = runOnCopy(*marked, done.pipeline);
  if (!after)
    return std::nullopt;
  for (auto &[path, function] : functionsOf(*after))
    for (unsigned i = 0; i < function.getNumArguments(); ++i)
      for (NamedAttribute mark : attrsAt(function.getArgAttrsAttr(), i))
        if (mark.getName().strref().starts_with(pairPrefix) &&
            !namesMarkedResults(function, mark.getName()))
          return "an argument of @" + path + " no longer names its result";
  return std::nullopt;
}

Invariant namedResultsFollow() {
  return {"named-results-follow", checkNamedResults};
}

/// The attributes of `op` that no transform can understand.
static SmallVector<Attribute> strangersOf(Operation *op) {
  SmallVector<Attribute> found;
  auto add = [&](ArrayRef<NamedAttribute> attrs) {
    for (NamedAttribute attribute : llvm::make_filter_range(attrs, isStrangers))
      found.push_back(attribute.getValue());
  };
  add(op->getRawDictionaryAttrs().getValue());
  if (!op->isRegistered() && op->getPropertiesAsAttribute())
    found.push_back(op->getPropertiesAsAttribute());
  if (auto holder = dyn_cast<ArgAndResultAttrsOpInterface>(op))
    for (ArrayAttr all : {holder.getArgAttrsAttr(), holder.getResAttrsAttr()})
      for (size_t i = 0; all && i < all.size(); ++i)
        add(attrsAt(all, i));
  return found;
}

static Problem checkMentionedFunctions(const Transformation &done) {
  if (!hasChangedModule(done))
    return std::nullopt;
  SmallVector<Operation *> mentioned;
  ModuleOp(done.before).walk([&](Operation *op) {
    for (Attribute attribute : strangersOf(op))
      attribute.walk<WalkOrder::PreOrder>([&](SymbolRefAttr name) {
        mentioned.push_back(SymbolTable::lookupNearestSymbolFrom(op, name));
        return WalkResult::skip();
      });
  });
  if (mentioned.empty())
    return std::nullopt;
  Functions after = functionsOf(done.after);
  for (auto &[path, old] : functionsOf(done.before))
    if (FunctionOpInterface now = after.lookup(path);
        now && llvm::is_contained(mentioned, old.getOperation()) &&
        now.getFunctionType() != old.getFunctionType())
      return "an attribute names @" + path + ", whose type has changed";
  return std::nullopt;
}

Invariant mentionedFunctionsStay() {
  return {"mentioned-functions-stay", checkMentionedFunctions};
}

} // namespace assay

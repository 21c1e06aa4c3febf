#include "assay/Targets/Invariants.h"

#include "assay/Check/Pipeline.h"
#include "assay/Support/Walk.h"
#include "assay/Targets/Abi.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/SymbolTable.h"

using namespace mlir;

namespace assay {

PassText passOf(const Transformation &done) {
  std::vector<std::string> elements = splitPipeline(done.pipeline);
  return PassText(elements.empty() ? "" : elements.front());
}

bool isSet(const PassText &pass, StringRef option, bool byDefault) {
  std::optional<std::string> value = pass.option(option);
  if (!value)
    return byDefault;
  return *value != "0" && !StringRef(*value).equals_insensitive("false");
}

Invariant onlyFor(StringRef pass, Invariant invariant) {
  return {std::move(invariant.name),
          [name = pass.str(), holds = std::move(invariant.check)](
              const Transformation &done) -> Problem {
            if (done.run.status != PipelineRun::Succeeded ||
                passOf(done).name != name)
              return std::nullopt;
            return holds(done);
          }};
}

OwningOpRef<ModuleOp> runOnCopy(ModuleOp module, StringRef pipeline,
                                std::string *errors) {
  std::string ignored;
  std::string &why = errors ? *errors : ignored;
  auto parsed = Pipeline::parse(pipeline, *module.getContext());
  if (!parsed) {
    why = llvm::toString(parsed.takeError());
    return nullptr;
  }
  OwningOpRef<ModuleOp> copy = module.clone();
  PipelineRun run = parsed->run(*copy);
  if (run.status == PipelineRun::Succeeded)
    return copy;
  why = run.errors;
  return nullptr;
}

OwningOpRef<ModuleOp> withDistinctLocations(ModuleOp module) {
  OwningOpRef<ModuleOp> copy = module.clone();
  auto file = StringAttr::get(module.getContext(), "numbered");
  unsigned line = 0;
  copy->walk([&](Operation *op) {
    op->setLoc(FileLineColLoc::get(file, ++line, 0));
    for (Region &region : op->getRegions())
      for (Block &block : region)
        for (BlockArgument argument : block.getArguments())
          argument.setLoc(FileLineColLoc::get(file, ++line, 0));
  });
  return copy;
}

static void collectFunctions(Operation *table, const std::string &prefix,
                             Functions &found) {
  for (Operation &op : table->getRegion(0).getOps()) {
    auto name = op.getAttrOfType<StringAttr>(SymbolTable::getSymbolAttrName());
    if (!name)
      continue;
    if (auto function = dyn_cast<FunctionOpInterface>(op))
      found.insert({prefix + name.str(), function});
    else if (op.hasTrait<OpTrait::SymbolTable>())
      collectFunctions(&op, prefix + name.str() + "::", found);
  }
}

Functions functionsOf(ModuleOp module) {
  Functions found;
  collectFunctions(module, "", found);
  return found;
}

Operation *
findDirectCall(ModuleOp module,
               function_ref<bool(CallOpInterface, FunctionOpInterface)> test) {
  SymbolTableCollection tables;
  return findOp(module, [&](Operation *op) {
    auto call = dyn_cast<CallOpInterface>(op);
    if (!call || !isa<SymbolRefAttr>(call.getCallableForCallee()))
      return false;
    auto callee = dyn_cast_if_present<FunctionOpInterface>(
        call.resolveCallableInTable(&tables));
    return callee && test(call, callee);
  });
}

SmallVector<Operation *> exitsOf(FunctionOpInterface function) {
  SmallVector<Operation *> exits;
  for (Block &block : function.getFunctionBody())
    if (!block.empty() && block.back().getNumSuccessors() == 0)
      exits.push_back(&block.back());
  return exits;
}

DenseMap<Operation *, SmallVector<Operation *>>
findPlainFunctions(ModuleOp module) {
  DenseMap<Operation *, SmallVector<Operation *>> calls, plain;
  DenseSet<StringAttr> mentioned;
  SymbolTableCollection tables;
  auto mention = [&](SymbolRefAttr name) {
    mentioned.insert(name.getLeafReference());
  };
  module.walk([&](Operation *op) {
    Operation *callee = nullptr;
    if (auto call = dyn_cast<func::CallOp>(op))
      callee = tables.lookupNearestSymbolFrom(op, call.getCalleeAttr());
    if (callee)
      calls[callee].push_back(op);
    for (NamedAttribute attribute : op->getAttrDictionary())
      if (!callee || attribute.getName() != "callee")
        attribute.getValue().walk(mention);
    if (!op->isRegistered() && op->getPropertiesAsAttribute())
      op->getPropertiesAsAttribute().walk(mention);
  });
  for (auto &[path, function] : functionsOf(module))
    if (isa<func::FuncOp>(*function) && !function.isExternal() &&
        !mentioned.contains(function.getNameAttr()) && !isPinned(function) &&
        llvm::all_of(exitsOf(function), llvm::IsaPred<func::ReturnOp>))
      plain[function] = calls.lookup(function);
  return plain;
}

ArrayRef<NamedAttribute> attrsAt(ArrayAttr attrs, size_t position) {
  if (!attrs || position >= attrs.size())
    return {};
  return cast<DictionaryAttr>(attrs[position]).getValue();
}

bool inherits(ArrayRef<NamedAttribute> now, ArrayRef<NamedAttribute> old) {
  return llvm::all_of(old, [&](NamedAttribute attribute) {
    return llvm::is_contained(now, attribute) || attribute.getNameDialect() ||
           namesResult(attribute);
  });
}

Invariant refusalKeepsIR() {
  return {"refusal-keeps-ir", [](const Transformation &done) -> Problem {
            if (done.run.status != PipelineRun::Failed)
              return std::nullopt;
            if (done.changed)
              return "the pass failed, but changed the module";
            if (done.run.errors.empty())
              return "the pass failed, and did not say why";
            return std::nullopt;
          }};
}

static Problem checkSecondRun(const Transformation &done) {
  if (done.run.status != PipelineRun::Succeeded || !done.changed)
    return std::nullopt;
  std::string errors;
  OwningOpRef<ModuleOp> again = runOnCopy(done.after, done.pipeline, &errors);
  if (!again)
    return "the pass fails on its own output\n" + errors;
  if (fingerprint(*again) != fingerprint(done.after))
    return "the pass changes its own output";
  return std::nullopt;
}

Invariant secondRunChangesNothing() {
  return {"second-run-changes-nothing", checkSecondRun};
}

static bool lacksLocation(Operation *op) {
  for (Region &region : op->getRegions())
    for (Block &block : region)
      for (BlockArgument argument : block.getArguments())
        if (isa<UnknownLoc>(argument.getLoc()))
          return true;
  return isa<UnknownLoc>(op->getLoc());
}

/// The input may have no locations, so the pass runs again on one that has.
static Problem checkLocations(const Transformation &done) {
  if (done.run.status != PipelineRun::Succeeded || !done.changed)
    return std::nullopt;
  OwningOpRef<ModuleOp> before = withDistinctLocations(done.before);
  OwningOpRef<ModuleOp> after = runOnCopy(*before, done.pipeline);
  if (!after)
    return "the pass fails once the locations are different";
  Problem problem;
  after->walk([&](Operation *op) {
    if (!problem && lacksLocation(op))
      problem = "'" + op->getName().getStringRef().str() +
                "' or one of its block arguments has no location";
  });
  Functions now = functionsOf(*after);
  for (auto &[path, old] : functionsOf(*before)) {
    // Such a declaration makes way for the C interface that it announces.
    bool isMerged =
        old.isExternal() && old.getName().starts_with("_mlir_ciface_");
    if (auto function = now.lookup(path);
        function && function.getLoc() != old.getLoc() && !isMerged)
      return "@" + path + " has lost its location";
  }
  return problem;
}

Invariant locationsSurvive() { return {"locations-survive", checkLocations}; }

} // namespace assay

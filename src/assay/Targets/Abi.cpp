#include "assay/Targets/Abi.h"

#include "assay/Support/Crashes.h"
#include "assay/Support/Walk.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/Diagnostics.h"
#include "mlir/Target/LLVMIR/Export.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"

using namespace mlir;

namespace assay {

bool isExported(FunctionOpInterface function) {
  using enum LLVM::Linkage;
  if (function->hasAttr("llvm.emit_c_interface"))
    return true;
  for (StringRef name : {"llvm.linkage", "linkage"})
    if (auto given = function->getAttrOfType<LLVM::LinkageAttr>(name);
        given && given.getLinkage() != External)
      return !llvm::is_contained({Internal, Private}, given.getLinkage());
  return function.isPublic();
}

bool namesResult(NamedAttribute attribute) {
  return isa<IntegerAttr>(attribute.getValue()) &&
         (attribute.getName() == "tf.aliasing_output" ||
          attribute.getName() == "iree.abi.output");
}

/// Whether an argument of a function or a call has such an attribute.
static bool hasArgumentAttr(Operation *op,
                            function_ref<bool(NamedAttribute)> test) {
  auto holder = dyn_cast<ArgAndResultAttrsOpInterface>(op);
  ArrayAttr attrs = holder ? holder.getArgAttrsAttr() : nullptr;
  return attrs && llvm::any_of(attrs.getAsRange<DictionaryAttr>(),
                               [&](DictionaryAttr entry) {
                                 return llvm::any_of(entry, test);
                               });
}

static bool hasMustTail(Operation *op) {
  auto kind = dyn_cast_if_present<LLVM::TailCallKindAttr>(
      op->getDiscardableAttr("TailCallKind"));
  return kind && kind.getTailCallKind() == LLVM::TailCallKind::MustTail;
}

bool hasNamedResult(Operation *op) { return hasArgumentAttr(op, namesResult); }

bool isPlaced(NamedAttribute attribute) {
  return llvm::is_contained(
      {"llvm.sret", "llvm.inalloca", "llvm.returned", "llvm.nest"},
      attribute.getName().strref());
}

bool hasPlacedAttribute(Operation *op) { return hasArgumentAttr(op, isPlaced); }

static bool isMustTail(Operation *op) {
  auto call = dyn_cast<LLVM::CallOp>(op);
  return call ? call.getTailCallKind() == LLVM::TailCallKind::MustTail
              : hasMustTail(op);
}

bool isEndOfMustTail(Operation *function, ArrayRef<Operation *> calls) {
  return findOp(function, isMustTail) || llvm::any_of(calls, isMustTail);
}

bool isPinned(Operation *function) {
  bool isPinnedByLLVM = false;
  if (Attribute entries = function->getAttr("passthrough"))
    entries.walk([&](StringAttr word) {
      isPinnedByLLVM |= word == "naked" || word == "allocsize";
    });
  return isPinnedByLLVM ||
         (SymbolTable::getSymbolName(function) == "main" &&
          function->getParentOp()->hasAttr("mhlo.input_output_alias"));
}

static Problem checkPinnedSignatures(const Transformation &done) {
  Functions after = functionsOf(done.after);
  for (auto &[path, old] : functionsOf(done.before)) {
    FunctionOpInterface now = after.lookup(path);
    if (!now || now.getFunctionType() == old.getFunctionType())
      continue;
    auto lowered = dyn_cast<LLVM::LLVMFuncOp>(*old);
    if (isPinned(old) || (lowered && lowered.isVarArg()))
      return "@" + path + " has changed its type";
    if (now.getResultTypes() != old.getResultTypes() &&
        llvm::any_of(exitsOf(old), [](Operation *exit) {
          return !exit->isRegistered() && exit->getNumOperands() > 0;
        }))
      return "an unknown op leaves @" + path + ", whose results have changed";
  }
  return std::nullopt;
}

Invariant pinnedSignaturesStay() {
  return {"pinned-signatures-stay", checkPinnedSignatures};
}

bool hasTiedSignature(Operation *function, ArrayRef<Operation *> calls) {
  auto pinsResult = [](Operation *op) {
    return hasArgumentAttr(op, [](NamedAttribute attribute) {
      return namesResult(attribute) || attribute.getName() == "llvm.returned";
    });
  };
  auto listsResults = [](Operation *call) {
    auto sharding = call->getAttrOfType<StringAttr>("mhlo.sharding");
    return sharding && sharding.strref().count('{') > 1;
  };
  return isEndOfMustTail(function, calls) || pinsResult(function) ||
         llvm::any_of(calls, pinsResult) || llvm::any_of(calls, listsResults);
}

/// Translates `module` and, one by one, the modules in it. Destroys them.
static Problem translate(ModuleOp module) {
  for (ModuleOp inner : llvm::make_early_inc_range(module.getOps<ModuleOp>())) {
    if (Problem problem = translate(inner))
      return problem;
    inner.erase();
  }
  std::string errors;
  llvm::raw_string_ostream stream(errors);
  ScopedDiagnosticHandler handler(module.getContext(), [&](Diagnostic &found) {
    if (found.getSeverity() == DiagnosticSeverity::Error)
      stream << found << '\n';
  });
  bool isValid = false;
  // It trusts the types of an intrinsic, which MLIR's verifier does not check.
  if (!survives([&] {
        llvm::LLVMContext context;
        std::unique_ptr<llvm::Module> translated = translateModuleToLLVMIR(
            module, context, "lowered", /*disableVerification=*/true);
        isValid = translated && !llvm::verifyModule(*translated, &stream);
      }))
    return "the translation to LLVM IR crashes";
  return isValid ? Problem() : errors;
}

Problem verifyAsLLVMIR(ModuleOp module) {
  OwningOpRef<ModuleOp> copy = module.clone();
  return translate(*copy);
}

/// The functions of `module` itself, with bodies that do nothing.
static OwningOpRef<ModuleOp> keepSignatures(ModuleOp module) {
  OwningOpRef<ModuleOp> outline = ModuleOp::create(module.getLoc());
  (*outline)->setDiscardableAttrs(module->getDiscardableAttrDictionary());
  OpBuilder builder(module.getContext());
  for (auto function : module.getOps<func::FuncOp>()) {
    builder.setInsertionPointToEnd(outline->getBody());
    auto copy = builder.cloneWithoutRegions(function);
    // Of another kind, upstream would make a property null.
    for (StringRef name : {"CConv", "linkage", "visibility_"})
      if (!isa_and_present<LLVM::CConvAttr, LLVM::LinkageAttr,
                           LLVM::VisibilityAttr>(copy->getAttr(name)))
        copy->removeAttr(name);
    if (function.isExternal())
      continue;
    builder.setInsertionPointToEnd(copy.addEntryBlock());
    LLVM::UnreachableOp::create(builder, function.getLoc());
  }
  return outline;
}

bool hasValidSignatures(ModuleOp module) {
  OwningOpRef<ModuleOp> upstream =
      runOnCopy(*keepSignatures(module), "convert-func-to-llvm");
  return upstream && !translate(*upstream) &&
         llvm::all_of(module.getOps<ModuleOp>(), hasValidSignatures);
}

static constexpr StringLiteral passingNames[] = {"llvm.signext", "llvm.zeroext",
                                                 "llvm.inreg",   "llvm.byval",
                                                 "llvm.sret",    "llvm.nest"};

/// Upstream misplaces a memref's attributes, and keeps a `returned` that LLVM
/// rejects, so only those that decide how a scalar is passed are compared.
static bool passAlike(ArrayAttr ours, ArrayAttr theirs, size_t position) {
  NamedAttrList one(attrsAt(ours, position)), other(attrsAt(theirs, position));
  return llvm::all_of(passingNames, [&](StringRef name) {
    return one.get(name) == other.get(name);
  });
}

static Problem compareAbi(LLVM::LLVMFuncOp ours, LLVM::LLVMFuncOp theirs) {
  if (ours.getFunctionType() != theirs.getFunctionType())
    return "type";
  if (ours.getCConv() != theirs.getCConv())
    return "calling convention";
  if (ours.getTargetFeaturesAttr() != theirs.getTargetFeaturesAttr())
    return "target features";
  // Upstream may make a C interface local, and leaves its types unconverted.
  if (ours.getSymName().starts_with("_mlir_ciface_"))
    return std::nullopt;
  if (ours.getLinkage() != theirs.getLinkage())
    return "linkage";
  // Upstream leaves a local symbol a visibility, which LLVM rejects.
  bool isLocal = ours.getLinkage() == LLVM::Linkage::Internal ||
                 ours.getLinkage() == LLVM::Linkage::Private;
  if (!isLocal && ours.getVisibility_() != theirs.getVisibility_())
    return "visibility";
  if (ours.getSection() != theirs.getSection())
    return "section";
  for (size_t i = 0; i < ours.getNumArguments(); ++i)
    if (!passAlike(ours.getArgAttrsAttr(), theirs.getArgAttrsAttr(), i))
      return "attributes of argument " + std::to_string(i);
  if (!passAlike(ours.getResAttrsAttr(), theirs.getResAttrsAttr(), 0))
    return "attributes of the result";
  return std::nullopt;
}

static Problem checkAbi(const Transformation &done) {
  if (!done.changed)
    return std::nullopt;
  PassText pass = passOf(done);
  OwningOpRef<ModuleOp> outline = keepSignatures(done.before);
  if (isSet(pass, "emit-c-interface", false))
    for (auto function : outline->getOps<func::FuncOp>())
      if (isExported(function) && !function->hasAttr("func.varargs"))
        function->setAttr("llvm.emit_c_interface",
                          UnitAttr::get(function.getContext()));
  OwningOpRef<ModuleOp> upstream = runOnCopy(
      *outline,
      "convert-func-to-llvm{index-bitwidth=" +
          pass.option("index-bitwidth").value_or("0") +
          " use-bare-ptr-memref-call-conv=" +
          (isSet(pass, "use-bare-ptr-memref-call-conv", false) ? "true}"
                                                               : "false}"));
  if (!upstream)
    return std::nullopt;
  SymbolTable lowered(done.after);
  for (auto theirs : upstream->getOps<LLVM::LLVMFuncOp>()) {
    // One that has made way for a runtime function is under another name.
    auto ours = lowered.lookup<LLVM::LLVMFuncOp>(theirs.getSymName());
    if (!ours || lowered.lookup(("local." + theirs.getSymName()).str()))
      continue;
    if (Problem part = compareAbi(ours, theirs))
      return "@" + ours.getSymName().str() +
             " differs from upstream's in its " + *part;
  }
  return std::nullopt;
}

Invariant abiIsUpstreams() { return {"abi-is-upstreams", checkAbi}; }

/// Whether the array of a `call` has all that its `callee`'s says of passing.
static bool repeatsPassing(ArrayAttr call, ArrayAttr callee) {
  for (size_t i = 0; callee && i < callee.size(); ++i)
    for (NamedAttribute stated : attrsAt(callee, i))
      if (llvm::is_contained(passingNames, stated.getName().strref()) &&
          !llvm::is_contained(attrsAt(call, i), stated))
        return false;
  return true;
}

static Problem checkCallsPassAsDeclared(const Transformation &done) {
  if (done.run.status != PipelineRun::Succeeded || !done.changed)
    return std::nullopt;
  Functions before = functionsOf(done.before);
  DenseSet<Operation *> made;
  for (auto &[path, now] : functionsOf(done.after)) {
    FunctionOpInterface old = before.lookup(path);
    if ((now.getArgAttrsAttr() || now.getResAttrsAttr()) &&
        (!old || (old->getName() != now->getName() && !now.isExternal())))
      made.insert(now);
  }
  auto passesOtherwise = [&](CallOpInterface call, FunctionOpInterface callee) {
    if (!made.contains(callee) || isMustTail(call))
      return false;
    return !repeatsPassing(call.getArgAttrsAttr(), callee.getArgAttrsAttr()) ||
           !repeatsPassing(call.getResAttrsAttr(), callee.getResAttrsAttr());
  };
  if (made.empty() || !findDirectCall(done.after, passesOtherwise))
    return std::nullopt;
  return "a call does not pass a value as its callee takes it";
}

Invariant callsPassAsDeclared() {
  return {"calls-pass-as-declared", checkCallsPassAsDeclared};
}

static Attribute subprogramOf(Operation *op) {
  if (isa<UnknownLoc, FileLineColRange>(op->getLoc()))
    return nullptr;
  auto fused =
      op->getLoc()->findInstanceOf<FusedLocWith<LLVM::DISubprogramAttr>>();
  return fused ? fused.getMetadata() : nullptr;
}

/// Whether `op` has something that LLVM has rules for and MLIR does not check.
static bool concernsLLVM(Operation *op) {
  return subprogramOf(op) || isa<LLVM::LLVMFuncOp>(op) || hasMustTail(op) ||
         hasPlacedAttribute(op);
}

static bool hasMisplacedAttribute(FunctionOpInterface function) {
  unsigned count = function.getNumArguments();
  return llvm::any_of(llvm::seq(count), [&](unsigned i) {
    bool isResult = llvm::equal(function.getResultTypes(),
                                function.getArgumentTypes().slice(i, 1));
    return (function.getArgAttr(i, "llvm.sret") && i > 1) ||
           (function.getArgAttr(i, "llvm.inalloca") && i + 1 != count) ||
           (function.getArgAttr(i, "llvm.returned") && !isResult);
  });
}

/// Whether `call` has the type of `caller`, which returns just its results.
static bool isInTailPosition(Operation *call, FunctionOpInterface caller) {
  auto exit = dyn_cast_if_present<func::ReturnOp>(call->getNextNode());
  return exit && llvm::equal(exit.getOperands(), call->getResults()) &&
         llvm::equal(cast<CallOpInterface>(call).getArgOperands().getTypes(),
                     caller.getArgumentTypes());
}

Problem findBrokenRule(ModuleOp module) {
  DenseSet<Attribute> subprograms;
  for (auto &[path, function] : functionsOf(module)) {
    Attribute own = subprogramOf(function);
    if (own && !subprograms.insert(own).second)
      return "@" + path + " shares its DISubprogram";
    if (findOp(function, [&](Operation *op) {
          return subprogramOf(op) && subprogramOf(op) != own;
        }))
      return "an op of @" + path + " is in the debug scope of another function";
    if (hasMisplacedAttribute(function))
      return "an attribute of @" + path + " stands where LLVM rejects it";
    if (findOp(function, [&](Operation *op) {
          return isa<CallOpInterface>(op) && hasMustTail(op) &&
                 !isInTailPosition(op, function);
        }))
      return "a musttail call in @" + path + " is no longer a tail call";
  }
  return std::nullopt;
}

/// Two lowerings cost more than the rest of a check, so most modules are
/// spared.
static Problem checkValidForLLVM(const Transformation &done) {
  if (done.run.status != PipelineRun::Succeeded || !done.changed ||
      !findOp(done.before, concernsLLVM))
    return std::nullopt;
  if (Problem problem = findBrokenRule(done.after);
      problem && !findBrokenRule(done.before))
    return problem;
  constexpr StringLiteral lowering = "assay-lower-to-llvm";
  OwningOpRef<ModuleOp> before = runOnCopy(done.before, lowering);
  if (!before || translate(*before))
    return std::nullopt;
  std::string errors;
  OwningOpRef<ModuleOp> after = runOnCopy(done.after, lowering, &errors);
  return after ? translate(*after) : "it no longer lowers\n" + errors;
}

Invariant staysValidForLLVM() {
  return {"stays-valid-for-llvm", checkValidForLLVM};
}

} // namespace assay

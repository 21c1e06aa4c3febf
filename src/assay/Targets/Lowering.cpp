#include "assay/Support/Walk.h"
#include "assay/Targets/Invariants.h"
#include "assay/Targets/Targets.h"
#include "mlir/IR/Diagnostics.h"
#include "mlir/IR/SymbolTable.h"
#include "mlir/Target/LLVMIR/Export.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"

using namespace mlir;

namespace assay {

static constexpr StringLiteral lowerPass = "assay-lower-to-llvm";

static bool isLLVM(Operation *op) {
  return op->getName().getDialectNamespace() == "llvm";
}

static Problem noCastLeft(const Transformation &done) {
  if (findOp(done.after,
             [](Operation *op) { return isa<UnrealizedConversionCastOp>(op); }))
    return "a builtin.unrealized_conversion_cast is left";
  return std::nullopt;
}

static Problem allLLVMDialect(const Transformation &done) {
  if (Operation *op = findOp(done.after, [](Operation *op) {
        return !isLLVM(op) && !isa<ModuleOp>(op);
      }))
    return ("'" + op->getName().getStringRef() + "' is left").str();
  return std::nullopt;
}

static Problem findLostSymbol(ModuleOp before, ModuleOp after) {
  SymbolTable symbols(after);
  for (auto old : before.getOps<SymbolOpInterface>()) {
    // A declaration may be merged with that of a runtime function.
    if (isa<ModuleOp>(old) || old.isDeclaration())
      continue;
    if (!symbols.lookup(old.getNameAttr()))
      return ("@" + old.getName() + " is gone").str();
  }
  for (auto [old, now] :
       llvm::zip(before.getOps<ModuleOp>(), after.getOps<ModuleOp>()))
    if (Problem problem = findLostSymbol(old, now))
      return problem;
  return std::nullopt;
}

static Problem symbolsSurvive(const Transformation &done) {
  return findLostSymbol(done.before, done.after);
}

/// Renames the private symbols of `before` that have made way, in `after`, for
/// a runtime function.
static void renameAlike(ModuleOp before, ModuleOp after) {
  SymbolTable old(before), now(after);
  for (auto symbol : before.getOps<SymbolOpInterface>()) {
    if (isa<ModuleOp>(symbol) || !symbol.isPrivate())
      continue;
    std::string name = ("local." + symbol.getName()).str();
    while (old.lookup(name))
      name += '_';
    if (now.lookup(name))
      (void)old.rename(symbol, name);
  }
  for (auto [inner, lowered] :
       llvm::zip(before.getOps<ModuleOp>(), after.getOps<ModuleOp>()))
    renameAlike(inner, lowered);
}

/// Lets an invariant that pairs symbols by name follow the renamed ones.
static Invariant acrossRenaming(Invariant invariant) {
  invariant.check = [check = invariant.check](const Transformation &done) {
    OwningOpRef<ModuleOp> renamed = ModuleOp(done.before).clone();
    renameAlike(*renamed, done.after);
    Transformation paired = done;
    paired.before = *renamed;
    return check(paired);
  };
  return invariant;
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
  llvm::LLVMContext context;
  std::unique_ptr<llvm::Module> translated = translateModuleToLLVMIR(
      module, context, "lowered", /*disableVerification=*/true);
  if (!translated || llvm::verifyModule(*translated, &stream))
    return errors;
  return std::nullopt;
}

/// Whether translating `op` may fail, or take very long, however it is lowered:
/// what is written in LLVM's own terms is passed on unchecked, and a splat is
/// spelt out.
static bool mayNotTranslate(Operation *op) {
  constexpr int64_t maxElements = 1 << 20;
  auto isRisky = [](NamedAttribute attribute) {
    StringRef name = attribute.getName();
    if (auto elements = dyn_cast<ElementsAttr>(attribute.getValue()))
      return elements.getNumElements() > maxElements ||
             !isa<DenseIntOrFPElementsAttr>(elements);
    return name.starts_with("llvm.") && name != "llvm.emit_c_interface" &&
           name != "llvm.noundef";
  };
  return isLLVM(op) || op->getAttrDictionary()
                           .walk([&](DictionaryAttr attributes) {
                             return llvm::any_of(attributes, isRisky)
                                        ? WalkResult::interrupt()
                                        : WalkResult::advance();
                           })
                           .wasInterrupted();
}

static Problem translatesToLLVMIR(const Transformation &done) {
  if (findOp(done.before, mayNotTranslate))
    return std::nullopt;
  OwningOpRef<ModuleOp> copy = ModuleOp(done.after).clone();
  return translate(*copy);
}

/// A narrower index would change what the program computes.
static std::string choosePipeline(ModuleOp, Choices &choices) {
  PassText pass(lowerPass);
  for (const char *option :
       {"use-aligned-alloc=true", "emit-c-interface=true", "index-bitwidth=64"})
    if (choices.chance(25))
      pass.options.emplace_back(option);
  return pass.str();
}

Target loweringTarget() {
  using enum Feature;
  Target target{"lowering", {lowerPass.str()}};
  target.profile.set({MemRefs}, 100)
      .set({Views, DynamicShapes}, 70)
      .set({Tensors, Linalg, Dma, MapLayouts}, 0);
  target.choosePipeline = choosePipeline;
  target.invariants = {
      refusalKeepsIR(),
      onlyFor(lowerPass, {"no-cast-left", noCastLeft}),
      onlyFor(lowerPass, {"all-llvm-dialect", allLLVMDialect}),
      onlyFor(lowerPass, acrossRenaming({"symbols-survive", symbolsSurvive})),
      onlyFor(lowerPass, {"translates-to-llvm-ir", translatesToLLVMIR}),
      secondRunChangesNothing(),
      acrossRenaming(locationsSurvive())};
  return target;
}

} // namespace assay

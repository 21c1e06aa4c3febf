#include "assay/Support/Walk.h"
#include "assay/Targets/Abi.h"
#include "assay/Targets/Decoration.h"
#include "assay/Targets/Firing.h"
#include "assay/Targets/Hooks.h"
#include "assay/Targets/Invariants.h"
#include "assay/Targets/LoweringHints.h"
#include "assay/Targets/LoweringOrigins.h"
#include "assay/Targets/LoweringRoutes.h"
#include "assay/Targets/Survival.h"
#include "assay/Targets/Targets.h"
#include "assay/Transforms/Lowering/LowerToLLVM.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/SymbolTable.h"
#include "mlir/Target/LLVMIR/TypeToLLVM.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/IR/LLVMContext.h"

using namespace mlir;

namespace assay {

static constexpr StringLiteral lowerPass = "assay-lower-to-llvm";
static constexpr StringLiteral bareOption = "use-bare-ptr-memref-call-conv";

static bool isLLVM(Operation *op) {
  return op->getName().getDialectNamespace() == "llvm";
}

/// Whether `op` is of a dialect that is a target in its own right.
static bool isForeignTarget(Operation *op) {
  return llvm::is_contained({"nvvm", "omp", "ptr", "rocdl"},
                            op->getName().getDialectNamespace());
}

static Problem noCastLeft(const Transformation &done) {
  if (findOp(done.after,
             [](Operation *op) { return isa<UnrealizedConversionCastOp>(op); }))
    return "a builtin.unrealized_conversion_cast is left";
  return std::nullopt;
}

static Problem allLLVMDialect(const Transformation &done) {
  if (Operation *op = findOp(done.after, [](Operation *op) {
        return !isLLVM(op) && !isForeignTarget(op) && !isa<ModuleOp>(op);
      }))
    return ("'" + op->getName().getStringRef() + "' is left").str();
  return std::nullopt;
}

static bool isPartial(const Transformation &done) {
  return isSet(passOf(done), "partial", false);
}

/// Lets an invariant pass over an output that `partial` has left unfinished.
static Invariant onceFinished(Invariant invariant) {
  invariant.check = [check = invariant.check](const Transformation &done) {
    if (done.run.status == PipelineRun::Succeeded && isPartial(done) &&
        allLLVMDialect(done))
      return Problem();
    return check(done);
  };
  return invariant;
}

static Problem checkPartialLeavesLittle(const Transformation &done) {
  if (!isPartial(done) || !allLLVMDialect(done))
    return std::nullopt;
  PassText whole = passOf(done);
  llvm::erase_if(whole.options, [](StringRef option) {
    return option.split('=').first == "partial";
  });
  OwningOpRef<ModuleOp> lowered = runOnCopy(done.before, whole.str());
  Transformation finished = done;
  finished.after = lowered ? *lowered : done.after;
  if (allLLVMDialect(finished))
    return std::nullopt;
  return "without `partial` all is lowered, and with it " +
         *allLLVMDialect(done);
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
    bool hasRenamed = findOp(done.after, [](Operation *op) {
      auto symbol = dyn_cast<SymbolOpInterface>(op);
      return symbol && !isa<ModuleOp>(op) &&
             symbol.getName().starts_with("local.");
    });
    if (!hasRenamed)
      return check(done);
    OwningOpRef<ModuleOp> renamed = ModuleOp(done.before).clone();
    renameAlike(*renamed, done.after);
    Transformation paired = done;
    paired.before = *renamed;
    return check(paired);
  };
  return invariant;
}

/// Whether translating `op` may fail, or take very long, however it is lowered:
/// what is written in LLVM's own terms is passed on unchecked, and a splat is
/// spelt out.
static bool mayNotTranslate(Operation *op) {
  constexpr int64_t maxElements = 1 << 20;
  auto isRisky = [&](NamedAttribute attribute) {
    StringRef name = attribute.getName();
    if (auto elements = dyn_cast<ElementsAttr>(attribute.getValue()))
      return elements.getNumElements() > maxElements ||
             !isa<DenseIntOrFPElementsAttr>(elements);
    return name.starts_with("llvm.") &&
           !isa<ModuleOp, func::FuncOp, func::CallOp>(op);
  };
  return isLLVM(op) || isForeignTarget(op) ||
         llvm::any_of(op->getAttrDictionary(), isRisky);
}

static Problem translatesToLLVMIR(const Transformation &done) {
  if (findOp(done.before, mayNotTranslate))
    return std::nullopt;
  Problem problem = verifyAsLLVMIR(done.after);
  // The input itself may have attributes or debug scopes that LLVM rejects.
  if (problem &&
      (findBrokenRule(done.before) || !hasValidSignatures(done.before)))
    return std::nullopt;
  return problem;
}

/// How often each function of `module` itself is called, but by a C interface.
static llvm::StringMap<unsigned> countCalls(ModuleOp module) {
  llvm::StringMap<unsigned> counts;
  for (auto caller : module.getOps<FunctionOpInterface>())
    if (!caller.getName().starts_with("_mlir_ciface_"))
      caller.walk([&](CallOpInterface call) {
        if (auto name = dyn_cast<SymbolRefAttr>(call.getCallableForCallee()))
          ++counts[name.getLeafReference()];
      });
  return counts;
}

static Problem checkNoNewCalls(const Transformation &done) {
  llvm::StringMap<unsigned> before = countCalls(done.before),
                            after = countCalls(done.after);
  for (auto function : ModuleOp(done.before).getOps<func::FuncOp>())
    if (StringRef name = function.getName();
        !function.isExternal() && !name.starts_with("_mlir_") &&
        after.lookup(name) > before.lookup(name))
      return ("@" + name + " is taken for a runtime function").str();
  return std::nullopt;
}

/// The distance between two elements of `type` under the layout of `module`.
static uint64_t strideInBytes(Type type, ModuleOp module) {
  auto text = module->getAttrOfType<StringAttr>("llvm.data_layout");
  if (!text) {
    DataLayout layout(module);
    return llvm::alignTo(layout.getTypeSize(type).getFixedValue(),
                         layout.getTypeABIAlignment(type));
  }
  llvm::LLVMContext context;
  return llvm::DataLayout(text).getTypeAllocSize(
      LLVM::TypeToLLVMIRTranslator(context).translateType(type));
}

/// The bytes that each call of an allocator asks for, where that is a constant.
static DenseMap<Location, uint64_t> findRequestedBytes(ModuleOp module) {
  DenseMap<Location, uint64_t> requests;
  module.walk([&](LLVM::CallOp call) {
    bool allocates = call.getCallee() && call.getCallee()->ends_with("alloc");
    if (APInt bytes;
        allocates && !call.getArgOperands().empty() &&
        matchPattern(call.getArgOperands().back(), m_ConstantInt(&bytes)))
      requests[call.getLoc()] = bytes.getLimitedValue();
  });
  return requests;
}

/// The interpreter has one layout, so it cannot see this.
static Problem checkAllocationSizes(const Transformation &done) {
  ModuleOp root = done.before;
  if (!root->hasAttr("llvm.data_layout") && !root.getDataLayoutSpec())
    return std::nullopt;
  OwningOpRef<ModuleOp> before = withDistinctLocations(root);
  OwningOpRef<ModuleOp> after = runOnCopy(*before, done.pipeline);
  if (!after)
    return std::nullopt;
  DenseMap<Location, uint64_t> requests = findRequestedBytes(*after);
  bool isTooSmall = findOp(*before, [&](Operation *op) {
    auto alloc = dyn_cast<memref::AllocOp>(op);
    if (!alloc || !requests.contains(op->getLoc()) ||
        op->getParentOfType<ModuleOp>() != *before)
      return false;
    MemRefType type = alloc.getType();
    Type element = type.getElementType();
    bool isPlain =
        type.hasStaticShape() && type.getLayout().isIdentity() &&
        (element.isSignlessInteger(16) || element.isSignlessInteger(32) ||
         element.isSignlessInteger(64) || element.isF32() || element.isF64());
    // A narrow index may wrap a large size.
    constexpr int64_t mostElements = 1 << 10;
    return isPlain && type.getNumElements() <= mostElements &&
           requests[op->getLoc()] <
               type.getNumElements() * strideInBytes(element, root);
  });
  return isTooSmall ? "an allocation is smaller than its elements are in the "
                      "data layout"
                    : Problem();
}

/// Whether each memref that crosses a call has a static shape and no layout. To
/// MLIR, the strides before a size of 0 are dynamic.
static bool takesBarePointers(ModuleOp module) {
  auto needsDescriptor = [](Type type) {
    auto memref = dyn_cast<MemRefType>(type);
    if (!memref)
      return isa<BaseMemRefType>(type);
    return !memref.hasStaticShape() || !memref.getLayout().isIdentity() ||
           ShapedType::isDynamicShape(memref.getStridesAndOffset().first);
  };
  return !findOp(module, [&](Operation *op) {
    auto function = dyn_cast<func::FuncOp>(op);
    if (function)
      return llvm::any_of(function.getArgumentTypes(), needsDescriptor) ||
             llvm::any_of(function.getResultTypes(), needsDescriptor);
    return isa<func::CallIndirectOp>(op) &&
           (llvm::any_of(op->getOperandTypes(), needsDescriptor) ||
            llvm::any_of(op->getResultTypes(), needsDescriptor));
  });
}

static Problem checkLoweringFires(const Transformation &done) {
  if (done.run.status != PipelineRun::Failed ||
      passOf(done).option("index-bitwidth").value_or("64") != "64" ||
      (isSet(passOf(done), bareOption, false) &&
       !takesBarePointers(done.before)) ||
      !firing::mustBeLowered(done.before))
    return std::nullopt;
  return "a module of listed ops and types is declined\n" + done.run.errors;
}

/// Upstream's patterns would give the right answer too, only several times as
/// slowly.
static Problem checkDirectRoute(const Transformation &done) {
  uint64_t excused = 0;
  ModuleOp(done.before).walk([&](Operation *op) {
    excused += !firing::mustBeDirect(op);
  });
  OwningOpRef<ModuleOp> copy = ModuleOp(done.before).clone();
  ScopedDiagnosticHandler quiet(copy->getContext(), [](Diagnostic &) {});
  IRRewriter rewriter(copy->getContext());
  FailureOr<LoweringStatistics> counts =
      lowerToLLVM(rewriter, *copy, {.partial = isPartial(done)});
  if (failed(counts) || counts->upstreamOps <= excused)
    return std::nullopt;
  return "an op that has a direct rule goes to upstream's patterns";
}

/// Whether `op` may break the promise of `force-32bit-vector-indices`.
static bool mayHaveHugeScalableBound(Operation *op) {
  auto isScalable = [](Type type) {
    auto vector = dyn_cast<VectorType>(type);
    return vector && vector.isScalable();
  };
  return isa<vector::CreateMaskOp, VectorTransferOpInterface>(op) &&
         (llvm::any_of(op->getOperandTypes(), isScalable) ||
          llvm::any_of(op->getResultTypes(), isScalable));
}

/// A narrower index would change what the program computes, and the program
/// does not keep the promise of `use-vector-alignment`.
static std::string choosePipeline(ModuleOp module, Choices &choices) {
  PassText pass(lowerPass);
  // Some invariants lower the module in another way, which has no options.
  if (choices.chance(20))
    return pass.str();
  for (const char *option :
       {"use-aligned-alloc=true", "emit-c-interface=true", "index-bitwidth=64",
        "use-generic-functions=true", "reassociate-fp-reductions=true"})
    if (choices.chance(25))
      pass.options.emplace_back(option);
  if (choices.chance(25) && !findOp(module, mayHaveHugeScalableBound))
    pass.options.emplace_back("force-32bit-vector-indices=true");
  bool hasUnknownOp = findOp(module, [](Operation *op) {
    return !op->isRegistered() ||
           op->getName().getDialectNamespace() == "assay";
  });
  if (choices.chance(hasUnknownOp ? 80 : 10))
    pass.options.emplace_back("partial=true");
  if (choices.chance(takesBarePointers(module) ? 40 : 2))
    pass.options.push_back((bareOption + "=true").str());
  auto chooseAmong = [&](StringRef option, ArrayRef<StringRef> values) {
    if (choices.chance(40))
      pass.options.push_back(
          (option + "=" + values[choices.below(values.size())]).str());
  };
  chooseAmong("vector-contract-lowering",
              {"outerproduct", "parallelarith", "llvmintr"});
  chooseAmong("vector-transpose-lowering",
              {"shuffle1d", "shuffle16x16", "llvmintr"});
  return pass.str();
}

Target loweringTarget() {
  using enum Feature;
  Target target{"lowering", {lowerPass.str()}};
  target.profile.set({MemRefs}, 100)
      .set({Views, DynamicShapes}, 70)
      .set({Tensors, Linalg, Dma, MapLayouts}, 0);
  target.choosePipeline = choosePipeline;
  using namespace decoration;
  decorateWith(target, {{mutateFreely, 8},
                        {addLowerableKernels, 70},
                        {addForeignSignature, 25},
                        {addUnlowerable, 3},
                        {takeRuntimeName, 12},
                        {addTailRelay, 6},
                        {addProperties, 45},
                        {addPassingAttributes, 30},
                        {addOddLowerables, 50},
                        {addOddUnlowerable, 20},
                        {addTags, 30},
                        {addAlignedAccesses, 20},
                        {addOpaqueOps, 6},
                        {addDebugScopes, 25},
                        {addDataLayout, 12},
                        {addBulk, 1}});
  target.invariants = {
      refusalKeepsIR(),
      onlyFor(lowerPass, onceFinished({"no-cast-left", noCastLeft})),
      onlyFor(lowerPass, onceFinished({"all-llvm-dialect", allLLVMDialect})),
      onlyFor(lowerPass,
              {"partial-leaves-only-the-unknown", checkPartialLeavesLittle}),
      onlyFor(lowerPass, acrossRenaming({"symbols-survive", symbolsSurvive})),
      onlyFor(lowerPass,
              onceFinished({"translates-to-llvm-ir", translatesToLLVMIR})),
      onlyFor(lowerPass, abiIsUpstreams()),
      onlyFor(lowerPass, acrossRenaming({"no-new-calls", checkNoNewCalls})),
      onlyFor(lowerPass, {"sizes-follow-the-layout", checkAllocationSizes}),
      {"fires-where-promised", checkLoweringFires},
      onlyFor(lowerPass, {"direct-where-promised", checkDirectRoute}),
      onlyFor(lowerPass, onceFinished(hintsArrive())),
      onlyFor(lowerPass, onceFinished(propertiesArrive())),
      onlyFor(lowerPass, onceFinished(codeIsLean())),
      onlyFor(lowerPass, patternsAgree()),
      onlyFor(lowerPass, loweringHooksAgree()),
      threadsAgree(),
      attributesSurvive(),
      callsKeepStep(),
      callsPassAsDeclared(),
      onceFinished(secondRunChangesNothing()),
      acrossRenaming(locationsSurvive())};
  return target;
}

} // namespace assay

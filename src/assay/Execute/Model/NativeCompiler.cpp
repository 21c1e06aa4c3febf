#include "assay/Check/Symbols.h"
#include "assay/Execute/HostEngine.h"
#include "assay/Execute/Model/HostCall.h"
#include "assay/Execute/Model/Kernels.h"
#include "assay/Execute/Model/NativeFunction.h"
#include "assay/Execute/Model/Perturb.h"
#include "assay/Interpreter/VectorScale.h"
#include "assay/Support/Files.h"
#include "assay/Support/Source.h"
#include "assay/Support/Text.h"
#include "assay/Support/Walk.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/DialectResourceBlobManager.h"
#include "llvm-c/Core.h"
#include "llvm-c/Transforms/PassBuilder.h"
#include "llvm/IR/Module.h"

using namespace mlir;

namespace assay {

ModuleOp topModuleOf(Operation *op) {
  while (op->getParentOp())
    op = op->getParentOp();
  return cast<ModuleOp>(op);
}

static llvm::Error cannot(const Twine &what) {
  return makeError("the JIT cannot " + abbreviate(what.str(), 400));
}

/// What the entry point never runs need not be lowered, nor even lowerable.
static void eraseUnreached(ModuleOp module, Operation *entry) {
  SymbolTableCollection symbols;
  SymbolGraph::Reached reached =
      SymbolGraph(module, symbols).reachedFrom(entry);
  for (Operation &op : llvm::make_early_inc_range(*module.getBody())) {
    bool isReached = llvm::any_of(
        reached, [&](Operation *symbol) { return op.isAncestor(symbol); });
    if (isa<FunctionOpInterface, ModuleOp>(op) && !isReached)
      op.erase();
  }
}

static llvm::Error runPasses(StringRef passes, ModuleOp module) {
  auto pipeline = Pipeline::parse(passes, *module.getContext());
  if (!pipeline)
    return cannot("lower it: " + llvm::toString(pipeline.takeError()));
  if (PipelineRun run = pipeline->run(module);
      run.status != PipelineRun::Succeeded)
    return cannot("lower it: " + run.pass + ": " + firstLine(run.errors));
  return llvm::Error::success();
}

static bool hasTensors(ModuleOp module) {
  return findOp(module, [](Operation *op) {
    return llvm::any_of(op->getOperandTypes(), llvm::IsaPred<TensorType>);
  });
}

llvm::Error NativeCompiler::lower(ModuleOp module) {
  if (!options.lowerWith.empty())
    if (auto error = runPasses(options.lowerWith, module))
      return error;
  // LLVM aborts on them, on most machines.
  if (dependsOnVectorScale(module))
    return cannot("take scalable vectors");
  decomposeAggregates(module);
  std::optional<SmallVector<StringAttr>> kernels;
  for (const std::string &pass : splitPipeline(facts.loweringOf(module))) {
    if (!kernels && !hasTensors(module)) {
      interchangeContractions(module);
      kernels = outlineKernels(module);
    }
    if (auto error = runPasses(pass, module))
      return error;
  }
  for (auto function : module.getOps<LLVM::LLVMFuncOp>())
    if (kernels && llvm::is_contained(*kernels, function.getSymNameAttr())) {
      function.setNoInline(true);
      function.setLinkage(LLVM::Linkage::Internal);
    }
  return llvm::Error::success();
}

const char *NativeCompiler::copyToHost(Attribute value, bool isConstant) {
  if (const char *known = isConstant ? constants.lookup(value) : nullptr)
    return known;
  std::optional<Array> array = arrayOf(value);
  if (!array)
    return nullptr;
  constexpr llvm::Align page = llvm::Align::Constant<4096>();
  char *copy = static_cast<char *>(memory.Allocate(array->bytes.size(), page));
  llvm::copy(array->bytes, copy);
  if (isConstant)
    constants[value] = copy;
  return copy;
}

// LLVM would take seconds and gigabytes to emit the weights of a model.
llvm::StringMap<const char *>
NativeCompiler::moveGlobalsToHost(ModuleOp module) {
  constexpr int64_t leastElements = 1024;
  llvm::StringMap<const char *> moved;
  for (auto global :
       llvm::make_early_inc_range(module.getOps<LLVM::GlobalOp>())) {
    auto value =
        dyn_cast_if_present<DenseElementsAttr>(global.getValueOrNull());
    if (!value || value.size() < leastElements ||
        isa<VectorType>(withoutArrays(global.getType())))
      continue;
    if (const char *address = copyToHost(value, global.getConstant())) {
      moved[global.getSymName()] = address;
      global.erase();
    }
  }
  module.walk([&](LLVM::AddressOfOp op) {
    if (const char *address = moved.lookup(op.getGlobalName())) {
      OpBuilder builder(op);
      op.replaceAllUsesWith(
          makeHostPointer(builder, op.getLoc(), op.getType(), address));
      op.erase();
    }
  });
  return moved;
}

/// Blocks start on a line, and what `malloc` gives starts this far into one. So
/// it is never more aligned than was promised, and runs repeat.
static constexpr size_t line = 128, skew = alignof(std::max_align_t);

static void *allocateAligned(size_t alignment, size_t size) {
  // A small overrun reads the fill, and does no damage.
  constexpr size_t margin = 64;
  alignment = std::max(alignment, line);
  size = llvm::alignTo(size + margin, alignment);
  void *memory = std::aligned_alloc(alignment, size);
  if (!memory)
    llvm::report_bad_alloc_error("out of memory");
  return std::memset(memory, hostState().fill, size);
}

static void *allocate(size_t size) {
  return static_cast<char *>(allocateAligned(line, size + skew)) + skew;
}

static void release(char *memory) {
  bool isSkewed = reinterpret_cast<uintptr_t>(memory) % line == skew;
  std::free(isSkewed ? memory - skew : memory);
}

static double readStoppedClock() { return 0; }
static void probe(int64_t number, int64_t rank, const char *descriptor) {
  hostState().onProbe(number, rank, descriptor);
}

/// What stands in for a declaration, so that runs are repeatable; or null.
static void *standInFor(StringRef name) {
  if (name.starts_with(probePrefix))
    return reinterpret_cast<void *>(probe);
  return llvm::StringSwitch<void *>(name)
      .Case("malloc", reinterpret_cast<void *>(allocate))
      .Case("free", reinterpret_cast<void *>(release))
      .Case("aligned_alloc", reinterpret_cast<void *>(allocateAligned))
      .Cases({"rtclock", "_mlir_ciface_rtclock"},
             reinterpret_cast<void *>(readStoppedClock))
      .Default(nullptr);
}

/// Renames those, or LLVM would know that new memory holds nothing.
static llvm::StringMap<void *> renameStandIns(llvm::Module &module) {
  llvm::StringMap<void *> standIns;
  for (llvm::Function &function : module)
    if (void *address = function.isDeclaration()
                            ? standInFor(function.getName())
                            : nullptr) {
      function.setName("assay.host." + std::to_string(standIns.size()));
      standIns[function.getName()] = address;
    }
  return standIns;
}

static llvm::Error optimize(llvm::Module &module) {
  auto host = llvm::orc::JITTargetMachineBuilder::detectHost();
  auto machine = host ? host->createTargetMachine() : host.takeError();
  if (!machine)
    return machine.takeError();
  LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
  LLVMPassBuilderOptionsSetLoopUnrolling(options, false);
  LLVMErrorRef error = LLVMRunPasses(
      llvm::wrap(&module), "default<O2>",
      reinterpret_cast<LLVMTargetMachineRef>(machine->get()), options);
  LLVMDisposePassBuilderOptions(options);
  return llvm::unwrap(error);
}

static llvm::Expected<std::unique_ptr<ExecutionEngine>>
makeEngine(ModuleOp module) {
  llvm::StringMap<void *> standIns;
  auto transform = [&](llvm::Module *translated) {
    standIns = renameStandIns(*translated);
    return optimize(*translated);
  };
  auto engine = compileForHost(module, llvm::CodeGenOptLevel::Less, transform);
  if (!engine)
    return engine;
  (*engine)->registerSymbols([&](llvm::orc::MangleAndInterner intern) {
    llvm::orc::SymbolMap symbols;
    for (const auto &[name, address] : standIns)
      symbols[intern(name)] = {llvm::orc::ExecutorAddr::fromPtr(address),
                               llvm::JITSymbolFlags::Exported};
    return symbols;
  });
  return engine;
}

static bool hasElidedConstant(Operation *op) {
  return llvm::any_of(op->getAttrDictionary(), [](NamedAttribute attribute) {
    auto resource = dyn_cast<DenseResourceElementsAttr>(attribute.getValue());
    return resource && !resource.getRawHandle().getBlob();
  });
}

/// The variables beside `original` that other modules can read.
static std::vector<PublicGlobal>
findPublicVariables(FunctionOpInterface original) {
  std::vector<PublicGlobal> globals =
      findPublicGlobals(original->getParentOfType<ModuleOp>());
  std::erase_if(globals, [&](const PublicGlobal &global) {
    return global.isConstant ||
           global.op->getParentOp() != original->getParentOp() ||
           !ArrayType::of(global.type);
  });
  return globals;
}

/// A copy of the module around `function`, with no more than that needs.
static OwningOpRef<ModuleOp> copyFor(Operation *function,
                                     ArrayRef<Probe> probes) {
  IRMapping mapping;
  OwningOpRef<ModuleOp> copy =
      cast<ModuleOp>(function->getParentOp()->clone(mapping));
  if (!probes.empty())
    addProbes(probes, mapping, *copy);
  eraseUnreached(*copy, mapping.lookup(function));
  return copy;
}

static llvm::Expected<Bridge>
bridgeTo(ModuleOp lowered, FunctionOpInterface original, const Remap *remap) {
  auto actual = lowered.lookupSymbol<LLVM::LLVMFuncOp>(original.getName());
  if (!actual)
    return cannot("lower @" + original.getName());
  std::string problem;
  std::optional<Bridge> bridge =
      Bridge::derive(original, actual, remap, problem);
  if (!bridge)
    return cannot("call it: " + problem);
  if (std::string obstacle = findHostObstacle(*bridge); !obstacle.empty())
    return cannot(obstacle);
  return *bridge;
}

llvm::Expected<std::unique_ptr<NativeFunction>>
NativeCompiler::compile(FunctionOpInterface original, ModuleOp module,
                        Instruments instruments) {
  ModuleOp top = topModuleOf(original);
  SymbolTableCollection symbols;
  Operation *actual = findCounterpart(original, top, module, symbols);
  if (!actual || !isa<ModuleOp>(actual->getParentOp()))
    return cannot("find @" + original.getName());
  auto made = std::make_unique<NativeFunction>();
  made->probes = instruments.probes;
  ModuleOp copy = *(made->lowered = copyFor(actual, instruments.probes));
  if (findOp(copy, hasElidedConstant))
    return cannot(
        "run a constant whose data was elided; --draw-weights gives it some");
  if (instruments.perturbsRoundings &&
      options.floats.mode != FloatOptions::Mode::Rounding)
    markFixedRoundings(copy);
  if (auto error = lower(copy))
    return error;
  auto remap = options.remaps.find(pathOf(original, top));
  bool isRemapped = module != top && remap != options.remaps.end();
  if (auto error =
          bridgeTo(copy, original, isRemapped ? &remap->second : nullptr)
              .moveInto(made->bridge))
    return error;
  if (instruments.perturbsRoundings)
    perturbOpenRoundings(copy, &hostState().roundingSeed);
  llvm::StringMap<const char *> moved = moveGlobalsToHost(copy);
  if (auto error = makeEngine(copy).moveInto(made->engine))
    return error;
  if (auto error =
          made->engine->lookupPacked(original.getName()).moveInto(made->packed))
    return cannot("link it, as when it calls an external function: " +
                  llvm::toString(std::move(error)));
  for (const PublicGlobal &global : findPublicVariables(original)) {
    StringRef name = SymbolTable::getSymbolName(global.op);
    llvm::Expected<const void *> address = moved.lookup(name);
    if (address && !*address)
      address = made->engine->lookup(name);
    if (!address)
      return cannot("read @" + name + ": " +
                    llvm::toString(address.takeError()));
    made->variables.emplace_back(global, static_cast<const char *>(*address));
  }
  return made;
}

} // namespace assay

#include "assay/Check/Leaves.h"
#include "assay/Check/Pipeline.h"
#include "assay/Execute/Engine.h"
#include "assay/Execute/HostEngine.h"
#include "assay/Interpreter/PackedLanes.h"
#include "assay/Registry/Registry.h"
#include "assay/Support/Text.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

#if LLVM_ADDRESS_SANITIZER_BUILD
#include <sanitizer/lsan_interface.h>
#endif

using namespace mlir;

namespace assay {
namespace {
class JitEngine final : public Engine {
public:
  explicit JitEngine(const Facts &facts) : facts(facts) {}
  llvm::Expected<std::vector<std::string>> run(FunctionOpInterface entry,
                                               raw_ostream &) override;

private:
  const Facts &facts;
};
} // namespace

static llvm::Error invoke(ExecutionEngine &engine, StringRef name,
                          void *result) {
#if LLVM_ADDRESS_SANITIZER_BUILD
  // What the program leaks is no leak of ours.
  __lsan::ScopedDisabler disabler;
#endif
  return engine.invokePacked(name, result);
}

/// A scalar, complex number or vector in the host's memory.
static Datum readHost(const char *address, const Format &format) {
  if (format.kind == Format::Scalar) {
    APInt value(format.storeSize * 8, 0);
    llvm::LoadIntFromMemory(value, reinterpret_cast<const uint8_t *>(address),
                            format.storeSize);
    return Datum::ofInteger(value.trunc(format.scalar.width));
  }
  if (hasPackedLanes(format))
    return unpackLanes(format, [&](uint64_t i) {
      return Datum::ofIndex(static_cast<uint8_t>(address[i]));
    });
  std::vector<Datum> fields(*elementCount(format.shape));
  for (auto [i, field] : llvm::enumerate(fields))
    field = readHost(address + format.offsetOf(i), format.field(i));
  return Datum::ofAggregate(format.shape, std::move(fields));
}

/// The contents of the memref whose descriptor is at `address`.
static Datum readHostBuffer(const char *address, ShapedType type,
                            Formats &formats) {
  const auto *words = reinterpret_cast<const int64_t *>(address);
  int64_t rank = type.hasRank() ? type.getRank() : words[0];
  if (!type.hasRank())
    words = reinterpret_cast<const int64_t *>(words[1]);
  View view;
  view.offset = words[2];
  view.sizes.assign(words + 3, words + 3 + rank);
  view.strides.assign(words + 3 + rank, words + 3 + 2 * rank);
  const Format &element = formats[type.getElementType()];
  std::vector<Datum> elements;
  forEachIndex(view.sizes, [&](ArrayRef<int64_t> indices) {
    elements.push_back(
        readHost(reinterpret_cast<const char *>(
                     words[1] + view.position(indices) * element.size),
                 element));
    return true;
  });
  return Datum::ofAggregate(view.sizes, std::move(elements));
}

static llvm::Error cannot(const Twine &what) {
  return llvm::make_error<RunError>(RunError::Engine, "the JIT cannot " + what);
}

static llvm::Error lower(ModuleOp module, const Facts &facts) {
  auto pipeline =
      Pipeline::parse(facts.loweringOf(module), *module.getContext());
  if (!pipeline)
    return cannot("lower this module: " + llvm::toString(pipeline.takeError()));
  PipelineRun run = pipeline->run(module);
  if (run.status != PipelineRun::Succeeded)
    return cannot("lower this module: " + run.pass + ": " +
                  firstLine(run.errors));
  return llvm::Error::success();
}

llvm::Expected<std::vector<std::string>>
JitEngine::run(FunctionOpInterface entry, raw_ostream &) {
  OwningOpRef<ModuleOp> module = entry->getParentOfType<ModuleOp>().clone();
  if (auto error = lower(*module, facts))
    return error;
  auto lowered = module->lookupSymbol<LLVM::LLVMFuncOp>(entry.getName());
  if (!lowered)
    return cannot("lower @" + entry.getName());
  auto engine = compileForHost(*module, llvm::CodeGenOptLevel::None);
  if (!engine)
    return engine.takeError();

  Formats formats;
  Types types = leavesOf(entry.getResultTypes());
  const Format &returned = formats[lowered.getFunctionType().getReturnType()];
  std::vector<char> storage(returned.size + returned.alignment);
  void *result = reinterpret_cast<void *>(
      llvm::alignAddr(storage.data(), llvm::Align(returned.alignment)));
  if (auto error = invoke(**engine, entry.getName(), result))
    return cannot("call @" + entry.getName() + ": " +
                  llvm::toString(std::move(error)));
  std::fflush(stdout);

  std::vector<std::string> lines;
  for (auto [i, type] : llvm::enumerate(types)) {
    const char *address = static_cast<char *>(result) +
                          (types.size() > 1 ? returned.offsetOf(i) : 0);
    Datum value;
    if (isObservable(type))
      value = isShaped(type)
                  ? readHostBuffer(address, cast<ShapedType>(type), formats)
                  : readHost(address, formats[type]);
    lines.push_back(formatLeaf(value, type));
  }
  return lines;
}

std::unique_ptr<Engine> makeJitEngine(const Registry &registry) {
  return std::make_unique<JitEngine>(registry.facts());
}

} // namespace assay

#include "bench/Harness.h"

#include "assay/Registration/Registration.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"
#include "llvm/Support/MemoryBuffer.h"

#include <fstream>
#include <malloc.h>

using namespace mlir;

namespace assay::bench {

std::unique_ptr<MLIRContext> makeContext() {
  DialectRegistry registry;
  registerDialects(registry);
  return std::make_unique<MLIRContext>(registry,
                                       MLIRContext::Threading::DISABLED);
}

static double residentHighWaterMark() {
  auto status = llvm::MemoryBuffer::getFileAsStream("/proc/self/status");
  uint64_t kibibytes = 0;
  if (status) {
    StringRef rest = (*status)->getBuffer().split("VmHWM:").second.ltrim();
    rest.consumeInteger(10, kibibytes);
  }
  return kibibytes * 1024.0;
}

/// How far resident memory rises while `work` runs.
static double peakBytes(function_ref<void()> work) {
  malloc_trim(0);
  std::ofstream("/proc/self/clear_refs") << 5; // Resets the high-water mark.
  double before = residentHighWaterMark();
  work();
  return residentHighWaterMark() - before;
}

static double countOps(Operation *root) {
  double count = 0;
  root->walk([&](Operation *) { ++count; });
  return count;
}

static void reportRate(benchmark::State &state, Operation *input) {
  state.counters["ops/s"] = {countOps(input),
                             benchmark::Counter::kIsIterationInvariantRate};
  state.SetComplexityN(state.range(0));
}

static void timePipeline(benchmark::State &state, Workload workload,
                         const std::string &pipeline) {
  auto context = makeContext();
  auto input =
      parseSourceString<ModuleOp>(workload(state.range(0)), context.get());
  PassManager passes(context.get(), ModuleOp::getOperationName(),
                     OpPassManager::Nesting::Implicit);
  passes.enableVerifier(false);
  if (!input || failed(parsePassPipeline(pipeline, passes)))
    return state.SkipWithError("the workload or the pipeline does not parse");

  OwningOpRef<ModuleOp> module = input->clone();
  bool ok = true;
  state.counters["peak_bytes"] =
      peakBytes([&] { ok = succeeded(passes.run(*module)); });
  if (!ok || failed(verify(*module)))
    return state.SkipWithError("the pipeline failed");
  state.counters["ops_out"] = countOps(*module);

  for (auto iteration : state) {
    state.PauseTiming();
    module = nullptr;
    module = input->clone();
    state.ResumeTiming();
    benchmark::DoNotOptimize(passes.run(*module));
  }
  reportRate(state, *input);
}

static void timeParser(benchmark::State &state, Workload workload) {
  auto context = makeContext();
  std::string text = workload(state.range(0));
  ParserConfig config(context.get(), /*verifyAfterParse=*/false);
  auto module = parseSourceString<ModuleOp>(text, config);
  if (!module)
    return state.SkipWithError("the workload does not parse");
  for (auto iteration : state) {
    state.PauseTiming();
    module = nullptr;
    state.ResumeTiming();
    module = parseSourceString<ModuleOp>(text, config);
  }
  reportRate(state, *module);
}

static void setSizes(benchmark::internal::Benchmark *added,
                     const std::vector<int64_t> &sizes) {
  added->Unit(benchmark::kMillisecond);
  for (int64_t size : sizes)
    added->Arg(size);
  if (sizes.size() > 1)
    added->Complexity();
}

void addPipeline(const std::string &name, Workload workload,
                 const std::string &pipeline,
                 const std::vector<int64_t> &sizes) {
  setSizes(benchmark::RegisterBenchmark(name.c_str(), timePipeline, workload,
                                        pipeline),
           sizes);
}

void addParser(const std::string &name, Workload workload,
               const std::vector<int64_t> &sizes) {
  setSizes(benchmark::RegisterBenchmark(name.c_str(), timeParser, workload),
           sizes);
}

} // namespace assay::bench

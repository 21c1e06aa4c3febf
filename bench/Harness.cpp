#include "bench/Harness.h"

#include "assay/Check/Pipeline.h"
#include "assay/Registration/Registration.h"
#include "assay/Report/Measure.h"
#include "assay/Report/Statistics.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Pass/PassRegistry.h"
#include "llvm/Support/Regex.h"

#include <malloc.h>
#include <sys/resource.h>

using namespace mlir;

namespace assay::bench {

std::unique_ptr<MLIRContext> makeContext() {
  DialectRegistry registry;
  registerDialects(registry);
  return std::make_unique<MLIRContext>(registry,
                                       MLIRContext::Threading::DISABLED);
}

static double secondsOfEndedChildren() {
  rusage usage{};
  getrusage(RUSAGE_CHILDREN, &usage);
  return usage.ru_utime.tv_sec + usage.ru_stime.tv_sec +
         (usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) * 1e-6;
}

/// ci/bench has callgrind count the instructions inside this, by its name.
LLVM_ATTRIBUTE_NOINLINE static void runCounted(function_ref<void()> work) {
  work();
  benchmark::ClobberMemory(); // Rules out a tail call.
}

Meter::Meter(benchmark::State &state, int64_t size)
    : state(state), size(size),
      calibration(std::make_unique<report::Calibration>()) {}

Meter::~Meter() {
  if (!calibrated.empty())
    state.counters[report::Calibration::counter.str()] =
        report::median(calibrated);
}

void Meter::weigh(function_ref<void()> work) {
  state.counters["peak_bytes"] = report::peakBytes(work);
}

void Meter::time(function_ref<void()> work, function_ref<void()> prepare) {
  state.PauseTiming();
  if (prepare)
    prepare();
  if (calibrated.empty())
    calibration->start();
  double ofChildren = secondsOfEndedChildren();
  state.ResumeTiming();
  double begin = report::readClock(CLOCK_THREAD_CPUTIME_ID);
  runCounted(work);
  double seconds = report::readClock(CLOCK_THREAD_CPUTIME_ID) - begin;
  state.PauseTiming();
  seconds += secondsOfEndedChildren() - ofChildren;
  state.SetIterationTime(seconds);
  calibrated.push_back(seconds / calibration->during(seconds));
  state.ResumeTiming();
}

void Meter::countOps(double ops) {
  state.counters["ops/s"] = {ops,
                             benchmark::Counter::kIsIterationInvariantRate};
}

benchmark::internal::Benchmark *add(const std::string &name,
                                    std::function<void(Meter &)> body,
                                    const std::vector<int64_t> &sizes) {
  const char *slowed = std::getenv("ASSAY_BENCH_SLOWED");
  bool isSlowed = slowed && llvm::Regex(slowed).match(name);
  auto *added = benchmark::RegisterBenchmark(
      name.c_str(),
      [body = std::move(body), isSlowed](benchmark::State &state) {
        int64_t size = state.range(0);
        Meter meter(state, isSlowed ? size + size / 5 : size);
        body(meter);
        state.SetComplexityN(size);
      });
  added->Unit(benchmark::kMillisecond);
  for (int64_t size : sizes)
    added->Arg(size);
  return sizes.size() > 1 ? added->Complexity() : added;
}

static double countOps(Operation *root) {
  double count = 0;
  root->walk([&](Operation *) { ++count; });
  return count;
}

/// Nests each pass where it can run, as the commands do.
static llvm::Error parsePasses(StringRef text, PassManager &passes) {
  auto pipeline = Pipeline::parse(text, *passes.getContext());
  if (!pipeline)
    return pipeline.takeError();
  FailureOr<OpPassManager> parsed = parsePassPipeline(pipeline->stockText());
  if (failed(parsed))
    return llvm::createStringError("the pipeline does not parse");
  static_cast<OpPassManager &>(passes) = std::move(*parsed);
  passes.enableVerifier(false);
  return llvm::Error::success();
}

/// By size, the peak of each run that takes half a second. Such a run is no
/// faster for a warm-up, so it is weighed in the first repetition only.
using SlowPeaks = std::map<int64_t, double>;

static void weighUnlessSlow(Meter &meter, function_ref<void()> work,
                            SlowPeaks &peaks) {
  constexpr double slowSeconds = 0.5;
  benchmark::Counter &peak = meter.state.counters["peak_bytes"];
  if (peaks.contains(meter.size)) {
    peak = peaks[meter.size];
    return;
  }
  double begin = report::readClock(CLOCK_THREAD_CPUTIME_ID);
  meter.weigh(work);
  if (report::readClock(CLOCK_THREAD_CPUTIME_ID) - begin > slowSeconds)
    peaks[meter.size] = peak;
}

static void timePipeline(Meter &meter, Workload workload, StringRef pipeline,
                         SlowPeaks &peaks) {
  benchmark::State &state = meter.state;
  auto context = makeContext();
  auto input = parseSourceString<ModuleOp>(workload(meter.size), context.get());
  if (!input)
    return state.SkipWithError("the workload does not parse");
  PassManager passes(context.get());
  if (llvm::Error error = parsePasses(pipeline, passes))
    return state.SkipWithError(llvm::toString(std::move(error)).c_str());

  OwningOpRef<ModuleOp> module = input->clone();
  bool ok = true;
  auto run = [&] { ok = succeeded(passes.run(*module)); };
  weighUnlessSlow(meter, run, peaks);
  for (auto iteration : state)
    meter.time(run, [&] {
      module = nullptr;
      // As in a compiler's run, the pass then meets a heap with no spare pages.
      // Otherwise only the large sizes would pay for theirs.
      malloc_trim(0);
      module = input->clone();
    });
  if (!ok || failed(verify(*module)))
    return state.SkipWithError("the pipeline failed");
  state.counters["ops_out"] = countOps(*module);
  meter.countOps(countOps(*input));
}

static void timeParser(Meter &meter, Workload workload) {
  auto context = makeContext();
  std::string text = workload(meter.size);
  ParserConfig config(context.get(), /*verifyAfterParse=*/false);
  OwningOpRef<ModuleOp> module;
  auto parse = [&] { module = parseSourceString<ModuleOp>(text, config); };
  meter.weigh(parse);
  if (!module)
    return meter.state.SkipWithError("the workload does not parse");
  for (auto iteration : meter.state)
    meter.time(parse, [&] { module = nullptr; });
  meter.countOps(countOps(*module));
}

benchmark::internal::Benchmark *addPipeline(const std::string &name,
                                            Workload workload,
                                            const std::string &pipeline,
                                            const std::vector<int64_t> &sizes) {
  return add(
      name,
      [=, peaks = SlowPeaks()](Meter &meter) mutable {
        timePipeline(meter, workload, pipeline, peaks);
      },
      sizes);
}

void addParser(const std::string &name, Workload workload,
               const std::vector<int64_t> &sizes) {
  add(name, [=](Meter &meter) { timeParser(meter, workload); }, sizes);
}

} // namespace assay::bench

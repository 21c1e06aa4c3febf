#include "assay/Report/Commands.h"
#include "assay/Report/Compare.h"
#include "assay/Report/Statistics.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassInstrumentation.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/FormatVariadic.h"

#include <ctime>
#include <thread>

using namespace mlir;
namespace json = llvm::json;

namespace assay::report {
namespace {

/// A repetition runs the pipeline again and again for at least this long.
constexpr double minRepetitionSeconds = 0.02;
/// Ends the doubling for a workload that does not grow.
constexpr int64_t maxSize = 1 << 20;
constexpr StringLiteral wholePipeline = "total";

struct Seconds {
  double real = 0;
  double cpu = 0;

  static double read(clockid_t clock) {
    timespec time{};
    clock_gettime(clock, &time);
    return time.tv_sec + time.tv_nsec * 1e-9;
  }
  static Seconds now() {
    return {read(CLOCK_MONOTONIC), read(CLOCK_THREAD_CPUTIME_ID)};
  }
  void addSince(Seconds start) {
    Seconds end = now();
    real += end.real - start.real;
    cpu += end.cpu - start.cpu;
  }
};

/// Adds up the time in each pass. One that runs others is charged for them.
class PassClock : public PassInstrumentation {
public:
  void runBeforePass(Pass *pass, Operation *) override {
    // The passes that only descend into nested ops have no argument.
    if (!running && !pass->getArgument().empty()) {
      running = pass;
      start = Seconds::now();
    }
  }
  void runAfterPass(Pass *pass, Operation *) override {
    if (pass == running) {
      spent[pass].addSince(start);
      running = nullptr;
    }
  }

  /// In the order in which the passes first ran.
  llvm::MapVector<Pass *, Seconds> spent;

private:
  Pass *running = nullptr;
  Seconds start;
};

struct Repetition {
  int64_t iterations;
  /// For one iteration.
  Seconds seconds;
};

struct Measurement {
  int64_t size;
  int64_t ops;
  std::vector<Repetition> repetitions;

  double getFastest() const {
    double fastest = repetitions.front().seconds.cpu;
    for (const Repetition &repetition : repetitions)
      fastest = std::min(fastest, repetition.seconds.cpu);
    return fastest;
  }
};

/// For each pass and for the whole pipeline, by ascending size.
using Curves = llvm::MapVector<std::string, std::vector<Measurement>,
                               llvm::StringMap<unsigned>>;

class PipelineTimer {
public:
  PipelineTimer(const BenchOptions &options, MLIRContext &context)
      : options(options), passes(&context, ModuleOp::getOperationName()) {
    auto owned = std::make_unique<PassClock>();
    clock = owned.get();
    passes.addInstrumentation(std::move(owned));
    passes.enableVerifier(false);
  }

  LogicalResult parse(raw_ostream &err) {
    StringRef text = StringRef(options.pipeline).trim();
    if (text.starts_with("builtin.module(") && text.consume_back(")"))
      text = text.split('(').second;
    return parsePassPipeline(text, passes, err);
  }

  llvm::Expected<Curves> measure(const Workload &workload, raw_ostream &err);

private:
  LogicalResult repeat(ModuleOp input, Measurement blank, Curves &curves);
  bool isLargeEnough(ArrayRef<Measurement> totals) const;

  const BenchOptions &options;
  PassManager passes;
  PassClock *clock;
};

} // namespace

/// Adds one repetition to the curves.
LogicalResult PipelineTimer::repeat(ModuleOp input, Measurement blank,
                                    Curves &curves) {
  for (auto &[pass, seconds] : clock->spent)
    seconds = {};
  Seconds total;
  int64_t iterations = 0;
  double end = Seconds::now().real + minRepetitionSeconds;
  do {
    OwningOpRef<ModuleOp> module = input.clone();
    Seconds start = Seconds::now();
    if (failed(passes.run(*module)))
      return failure();
    total.addSince(start);
    bool isFirst = ++iterations == 1 && curves.empty();
    if (isFirst && failed(verify(*module)))
      return failure();
  } while (Seconds::now().real < end);

  auto add = [&](const std::string &name, Seconds seconds) {
    std::vector<Measurement> &curve = curves[name];
    if (curve.empty() || curve.back().size != blank.size)
      curve.push_back(blank);
    curve.back().repetitions.push_back(
        {iterations, {seconds.real / iterations, seconds.cpu / iterations}});
  };
  llvm::StringMap<int> occurrences{{wholePipeline, 1}};
  for (auto &[pass, seconds] : clock->spent) {
    int nth = ++occurrences[pass->getArgument()];
    if (seconds.real > 0)
      add(pass->getArgument().str() + (nth > 1 ? "#" + llvm::itostr(nth) : ""),
          seconds);
  }
  add(wholePipeline.str(), total);
  return success();
}

bool PipelineTimer::isLargeEnough(ArrayRef<Measurement> totals) const {
  if (!options.sizes.empty())
    return totals.size() == options.sizes.size();
  const Measurement &last = totals.back();
  double excess = std::max(last.getFastest() / options.maxSeconds,
                           double(last.ops) / options.maxOps);
  // Growth needs three sizes, but not at any price.
  return excess >= (totals.size() < 3 ? 20 : 1) || last.size >= maxSize;
}

llvm::Expected<Curves> PipelineTimer::measure(const Workload &workload,
                                              raw_ostream &err) {
  Curves curves;
  for (size_t step = 0;; ++step) {
    int64_t size =
        options.sizes.empty() ? int64_t(1) << step : options.sizes[step];
    auto error = [&](StringRef what) {
      return llvm::createStringError(workload.name + ", size " + Twine(size) +
                                     ": " + what);
    };
    OwningOpRef<ModuleOp> input = workload.make(size);
    if (!input || failed(verify(*input)))
      return error("there is no valid module");
    int64_t ops = 0;
    input->walk([&](Operation *) { ++ops; });
    // The very first run also loads dialects and builds patterns.
    Curves warmUp;
    for (unsigned i = step > 0; i <= options.repetitions; ++i)
      if (failed(repeat(*input, {size, ops}, i == 0 ? warmUp : curves)))
        return error("the pipeline failed, or its output is invalid");
    const std::vector<Measurement> &totals = curves[wholePipeline.str()];
    err << llvm::formatv("{0}, size {1}: {2} ops, {3}\n", workload.name, size,
                         ops, formatSeconds(totals.back().getFastest()));
    if (isLargeEnough(totals))
      return curves;
  }
}

static void addEntries(json::Array &entries, const std::string &family,
                       int64_t familyIndex, ArrayRef<Measurement> curve) {
  for (auto [instance, measurement] : llvm::enumerate(curve)) {
    std::string name = toUtf8(family) + "/" + llvm::itostr(measurement.size);
    for (auto [i, repetition] : llvm::enumerate(measurement.repetitions))
      entries.push_back(json::Object{
          {"name", name},
          {"run_name", name},
          {"family_index", familyIndex},
          {"per_family_instance_index", instance},
          {"run_type", "iteration"},
          {"repetitions", measurement.repetitions.size()},
          {"repetition_index", i},
          {"threads", 1},
          {"iterations", repetition.iterations},
          {"real_time", repetition.seconds.real * 1e3},
          {"cpu_time", repetition.seconds.cpu * 1e3},
          {"time_unit", "ms"},
          {"ops", measurement.ops},
          {"ops/s", measurement.ops / std::max(repetition.seconds.cpu, 1e-9)}});
  }
}

/// Prints a line for each pass, and says whether any is superlinear.
static bool printGrowth(StringRef workload, const Curves &curves,
                        raw_ostream &err) {
  bool superlinear = false;
  for (const auto &[pass, curve] : curves) {
    std::optional<Growth> growth =
        fitGrowth(llvm::map_to_vector(curve, [](const Measurement &point) {
          return Timing{double(point.ops), point.getFastest()};
        }));
    err << llvm::formatv("  {0,-36} {1,9}", pass,
                         formatSeconds(curve.back().getFastest()));
    if (growth)
      err << llvm::formatv("  grows as n^{0:F2}", growth->exponent);
    err << "\n";
    if (growth && growth->superlinear && pass != wholePipeline) {
      err << "warning: '" << pass << "' is superlinear on " << workload << "\n";
      superlinear = true;
    }
  }
  return superlinear;
}

static StringRef findMisuse(const BenchOptions &options) {
  if (StringRef(options.pipeline).trim().empty() || options.workloads.empty())
    return "a pipeline and something to run it on are needed";
  if (options.repetitions == 0 || !(options.maxSeconds > 0) ||
      options.maxOps <= 0)
    return "repetitions and limits must be positive";
  int64_t previous = 0;
  for (int64_t size : options.sizes)
    if (size <= std::exchange(previous, size) || size > maxSize)
      return "sizes must ascend, from 1 to at most 1048576";
  return {};
}

int bench(const BenchOptions &options, MLIRContext &context, raw_ostream &out,
          raw_ostream &err) {
  if (StringRef misuse = findMisuse(options); !misuse.empty())
    return fail(misuse, err);
  context.disableMultithreading();
  ScopedDiagnosticHandler errorsOnly(&context, [&](Diagnostic &diagnostic) {
    if (diagnostic.getSeverity() == DiagnosticSeverity::Error)
      err << diagnostic.getLocation() << ": error: " << diagnostic << "\n";
  });
  json::Array entries;
  int64_t families = 0;
  bool superlinear = false;
  for (const Workload &workload : options.workloads) {
    PipelineTimer timer(options, context);
    if (failed(timer.parse(err)))
      return fail("the pipeline does not parse", err);
    llvm::Expected<Curves> curves = timer.measure(workload, err);
    if (!curves)
      return fail(curves.takeError(), err);
    superlinear |= printGrowth(workload.name, *curves, err);
    for (const auto &[pass, curve] : *curves)
      addEntries(entries, workload.name + "/" + pass, families++, curve);
  }
  json::Value document = json::Object{
      {"context",
       json::Object{{"date", currentDate()},
                    {"executable", "assay bench"},
                    {"num_cpus", std::thread::hardware_concurrency()},
                    {"machine", describeThisMachine()},
                    {"pipeline", toUtf8(options.pipeline)}}},
      {"benchmarks", std::move(entries)}};
  out << llvm::formatv("{0:2}\n", document);
  return superlinear && options.failOnSuperlinear;
}

} // namespace assay::report

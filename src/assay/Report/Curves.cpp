#include "assay/Report/Curves.h"

#include "assay/Report/Wording.h"
#include "assay/Support/Source.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassInstrumentation.h"
#include "mlir/Pass/PassRegistry.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;

namespace assay::report {
namespace {

/// A repetition runs the pipeline again and again for at least this long.
constexpr double minRepetitionSeconds = 0.02;

/// Adds up the time in each pass. One that runs others is charged for them.
class PassClock : public PassInstrumentation {
public:
  explicit PassClock(const BenchOptions &options) : options(options) {}

  void runBeforePass(Pass *pass, Operation *) override {
    // The passes that only descend into nested ops have no argument.
    if (!running && !pass->getArgument().empty()) {
      if (options.beforePass)
        options.beforePass(pass->getArgument());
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
  void runAfterPassFailed(Pass *pass, Operation *op) override {
    if (pass == running)
      failedPass = pass->getArgument();
    runAfterPass(pass, op);
  }

  /// In the order in which the passes first ran.
  llvm::MapVector<Pass *, Seconds> spent;
  StringRef failedPass;

private:
  const BenchOptions &options;
  Pass *running = nullptr;
  Seconds start;
};

class PipelineTimer {
public:
  PipelineTimer(const BenchOptions &options, MLIRContext &context)
      : options(options), passes(&context, ModuleOp::getOperationName()) {
    auto owned = std::make_unique<PassClock>(options);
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
  llvm::Error repeat(ModuleOp input, Measurement blank, bool isFirst,
                     Curves &curves);
  llvm::Error measureAt(ModuleOp input, int64_t size, Curves &curves);
  bool addParts(ModuleOp whole, Curves &curves);
  bool isLargeEnough(ArrayRef<Measurement> totals) const;

  const BenchOptions &options;
  PassManager passes;
  PassClock *clock;
  Calibration calibration;
  bool isWarm = false;
};

} // namespace

/// Adds one repetition to the curves. The first of a module also finds the peak
/// of memory, and verifies the output.
llvm::Error PipelineTimer::repeat(ModuleOp input, Measurement blank,
                                  bool isFirst, Curves &curves) {
  for (auto &[pass, seconds] : clock->spent)
    seconds = {};
  Seconds total;
  int64_t iterations = 0;
  calibration.start();
  double end = Seconds::now().real + minRepetitionSeconds;
  do {
    OwningOpRef<ModuleOp> module = input.clone();
    bool ok = false;
    auto run = [&] {
      Seconds start = Seconds::now();
      ok = succeeded(passes.run(*module));
      total.addSince(start);
    };
    bool isChecked = ++iterations == 1 && isFirst;
    if (isChecked)
      blank.peakBytes = peakBytes(run);
    else
      run();
    if (!ok)
      return llvm::createStringError(
          clock->failedPass.empty() ? Twine("the pipeline failed")
                                    : "'" + clock->failedPass + "' failed");
    if (isChecked && failed(verify(*module)))
      return llvm::createStringError("the pipeline's output is invalid");
  } while (Seconds::now().real < end);

  double unit = calibration.during(total.cpu);
  auto add = [&](const std::string &name, Seconds seconds) {
    std::vector<Measurement> &curve = curves[name];
    if (curve.empty() || isFirst)
      curve.push_back(blank);
    curve.back().repetitions.push_back(
        {iterations,
         {seconds.real / iterations, seconds.cpu / iterations},
         unit});
  };
  llvm::StringMap<int> occurrences{{wholePipeline, 1}};
  for (auto &[pass, seconds] : clock->spent) {
    int nth = ++occurrences[pass->getArgument()];
    if (seconds.real > 0)
      add(pass->getArgument().str() + (nth > 1 ? "#" + llvm::itostr(nth) : ""),
          seconds);
  }
  add(wholePipeline.str(), total);
  return llvm::Error::success();
}

llvm::Error PipelineTimer::measureAt(ModuleOp input, int64_t size,
                                     Curves &curves) {
  if (!input || failed(verify(input)))
    return llvm::createStringError("there is no valid module");
  Measurement blank{size, int64_t(1 + countOps(input))};
  // The very first run also loads dialects and builds patterns.
  if (Curves warmUp; !std::exchange(isWarm, true))
    if (llvm::Error error = repeat(input, blank, true, warmUp))
      return error;
  for (unsigned i = 0; i < options.repetitions; ++i)
    if (llvm::Error error = repeat(input, blank, i == 0, curves))
      return error;
  return llvm::Error::success();
}

/// Puts a quarter and a half of `whole` before it in the curves, if it divides
/// and the pipeline takes its parts.
bool PipelineTimer::addParts(ModuleOp whole, Curves &curves) {
  ScopedDiagnosticHandler quiet(whole.getContext(), [](Diagnostic &) {});
  Curves parts;
  for (int64_t divisor : {4, 2}) {
    OwningOpRef<ModuleOp> part = cutDown(whole, divisor);
    if (countOps(*part) * divisor > 1.5 * countOps(whole) ||
        llvm::errorToBool(measureAt(*part, 0, parts)))
      return false;
  }
  for (auto &[pass, curve] : curves)
    curve.insert(curve.begin(), parts[pass].begin(), parts[pass].end());
  return true;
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
    OwningOpRef<ModuleOp> input = workload.make(size);
    if (llvm::Error error = measureAt(input.get(), size, curves))
      return llvm::createStringError(workload.name + ", size " + Twine(size) +
                                     ": " + toString(std::move(error)));
    const std::vector<Measurement> &totals = curves[wholePipeline.str()];
    double seconds = totals.back().getFastest();
    err << llvm::formatv("{0}, size {1}: {2} ops, {3}\n", workload.name, size,
                         totals.back().ops, formatSeconds(seconds));
    if (options.sizes.empty() && step == 0 && seconds >= options.maxSeconds &&
        addParts(*input, curves)) {
      err << workload.name << ": growth is from a quarter and a half of it\n";
      return curves;
    }
    if (isLargeEnough(totals))
      return curves;
  }
}

llvm::Expected<Curves> measureCurves(const BenchOptions &options,
                                     const Workload &workload,
                                     MLIRContext &context, raw_ostream &err) {
  PipelineTimer timer(options, context);
  if (failed(timer.parse(err)))
    return llvm::createStringError("the pipeline does not parse");
  return timer.measure(workload, err);
}

} // namespace assay::report

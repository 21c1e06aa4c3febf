#include "assay/Report/Curves.h"
#include "assay/Report/Wording.h"
#include "assay/Support/Text.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

#include <thread>

using namespace mlir;
namespace json = llvm::json;

namespace assay::report {

/// In calibrated time, so that a slow spell of the machine does not look like
/// growth.
static std::optional<Growth> fitCurve(ArrayRef<Measurement> curve) {
  double unit = curve.back().getFastest() / curve.back().getCalibrated();
  return fitGrowth(llvm::map_to_vector(curve, [&](const Measurement &point) {
    return Timing{double(point.ops), point.getCalibrated() * unit};
  }));
}

static void addEntries(json::Array &entries, const std::string &family,
                       int64_t familyIndex, ArrayRef<Measurement> curve) {
  std::optional<Growth> growth = fitCurve(curve);
  curve = curve.drop_while([](const Measurement &m) { return m.size == 0; });
  for (auto [instance, measurement] : llvm::enumerate(curve)) {
    std::string name = asUTF8(family) + "/" + llvm::itostr(measurement.size);
    for (auto [i, repetition] : llvm::enumerate(measurement.repetitions)) {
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
          {Calibration::counter, repetition.getCalibrated()},
          {"ops", measurement.ops},
          {"ops/s", measurement.ops / std::max(repetition.seconds.cpu, 1e-9)}});
      json::Object &entry = *entries.back().getAsObject();
      if (growth)
        entry["exponent"] = growth->exponent;
      if (StringRef(family).rsplit('/').second == wholePipeline)
        entry["peak_bytes"] = measurement.peakBytes;
    }
  }
}

namespace {
/// What the growth of the passes comes to, from best to worst.
enum class Scaling { Unknown, Fine, Superlinear };
} // namespace

/// Prints a line for each pass.
static Scaling printGrowth(StringRef workload, const Curves &curves,
                           raw_ostream &err) {
  Scaling scaling = Scaling::Unknown;
  for (const auto &[pass, curve] : curves) {
    std::optional<Growth> growth = fitCurve(curve);
    err << llvm::formatv("  {0,-36} {1,9}", pass,
                         formatSeconds(curve.back().getFastest()));
    if (!growth) {
      err << "  growth unknown: the sizes span too little\n";
      continue;
    }
    err << llvm::formatv("  grows as n^{0:F2}\n", growth->exponent);
    scaling = std::max(scaling, Scaling::Fine);
    if (growth->superlinear && pass != wholePipeline) {
      err << "warning: '" << pass << "' is superlinear on " << workload << "\n";
      scaling = Scaling::Superlinear;
    }
  }
  return scaling;
}

static void printRun(json::Array entries, StringRef pipeline,
                     raw_ostream &out) {
  json::Value document = json::Object{
      {"context",
       json::Object{{"date", currentDate()},
                    {"executable", "assay bench"},
                    {"num_cpus", std::thread::hardware_concurrency()},
                    {"machine", describeThisMachine()},
                    {"pipeline", asUTF8(pipeline)}}},
      {"benchmarks", std::move(entries)}};
  out << llvm::formatv("{0:2}\n", document);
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
  Scaling scaling = Scaling::Unknown;
  int status = 0;
  for (const Workload &workload : options.workloads) {
    llvm::Expected<Curves> curves =
        measureCurves(options, workload, context, err);
    if (!curves) {
      status = fail(curves.takeError(), err);
      continue;
    }
    scaling = std::max(scaling, printGrowth(workload.name, *curves, err));
    for (const auto &[pass, curve] : *curves)
      addEntries(entries, workload.name + "/" + pass, families++, curve);
  }
  if (!entries.empty())
    printRun(std::move(entries), options.pipeline, out);
  if (status != 0 || !options.failOnSuperlinear)
    return status;
  return scaling == Scaling::Unknown ? 3 : scaling == Scaling::Superlinear;
}

} // namespace assay::report

#include "Expect.h"
#include "assay/Report/Commands.h"
#include "assay/Support/Files.h"

using namespace assay;
using namespace mlir;

namespace released {

static void useBench() {
  Module module = parse(subtraction);
  EXPECT(countNamed(*report::replicate(*module, 3), "func.func") == 6);
  EXPECT(countNamed(*report::cutDown(*module, 2), "func.return") == 1);
  report::Workload workload{
      "w", [&](int64_t size) { return report::replicate(*module, size); }};
  EXPECT(workload.name == "w" && workload.make(1));
  std::string started, json;
  report::BenchOptions options{
      "cse", {workload}, {1, 2}, 0.25,
      1000,  1,          false,  [&](StringRef pass) { started = pass; }};
  EXPECT(options.pipeline == "cse" && options.workloads.size() == 1 &&
         options.sizes.size() == 2 && options.maxSeconds == 0.25 &&
         options.maxOps == 1000 && options.repetitions == 1 &&
         !options.failOnSuperlinear && options.beforePass);
  llvm::raw_string_ostream out(json);
  EXPECT(report::bench(options, context(), out, llvm::nulls()) == 0);
  EXPECT(started == "cse" && StringRef(json).contains("w/cse/2"));
}

static void useHistory() {
  std::string text;
  llvm::raw_string_ostream out(text);
  report::RecordOptions record{
      stored("runs/same.json"), "history", "c0ffee", "m", {}};
  EXPECT(record.results == stored("runs/same.json") &&
         record.history == "history" && record.commit == "c0ffee" &&
         record.machine == "m" && record.callgrind.empty());
  EXPECT(report::record(record, out, llvm::nulls()) == 0);
  EXPECT(!fails(readFile(StringRef(text).trim())));

  report::Thresholds thresholds{0.2, 0.03, 0.04};
  EXPECT(thresholds.time == 0.2 && thresholds.instructions == 0.03 &&
         thresholds.alpha == 0.04);
  report::GateOptions gate{"r", {stored("history")}, thresholds, false};
  EXPECT(gate.run == "r" && gate.baseline.size() == 1 &&
         gate.thresholds.time == 0.2 && !gate.acrossMachines);
  gate.run = stored("runs/same.json");
  EXPECT(report::gate(gate, out, llvm::nulls()) == 0);
  gate.run = stored("runs/slower.json");
  EXPECT(report::gate(gate, out, llvm::nulls()) == 1);

  report::LatestRunOptions latest{{stored("history")}};
  EXPECT(latest.paths.size() == 1);
  for (auto *command : {report::ratios, report::growth, report::lnt}) {
    text.clear();
    EXPECT(command(latest, out, llvm::nulls()) == 0);
    EXPECT(StringRef(text).contains("widgets"));
  }
  report::ReportOptions page{{stored("history")}, "site"};
  EXPECT(page.paths.size() == 1 && page.outputFolder == "site");
  EXPECT(report::report(page, out, llvm::nulls()) == 0);
  EXPECT(StringRef(cantFail(readFile("site/index.html"))).contains("widgets"));
}

static void runReportProgram() {
  registerSamplePasses();
  useBench();
  useHistory();
}

static const Main mainOfReport(runReportProgram);

} // namespace released

// The interpreter, the generator, a whole case and the reducer. Those that
// start processes are timed by the clock on the wall, start-up included.

#include "assay/Campaign/Summary.h"
#include "assay/Execute/Run.h"
#include "assay/Reduce/FailureReducer.h"
#include "assay/Reduce/Reduce.h"
#include "assay/Registration/Registration.h"
#include "assay/Registry/Registry.h"
#include "assay/Support/Clock.h"
#include "assay/Support/Files.h"
#include "bench/Machinery/Commands.h"
#include "mlir/Parser/Parser.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;

namespace assay::bench {

/// A thousand times `rounds` iterations of load, multiply, add and store.
static std::string loopWorkload(int64_t rounds) {
  return R"(func.func @main() -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = arith.constant 1000 : index
  %rounds = arith.constant )" +
         std::to_string(rounds) + R"( : index
  %z = arith.constant 1 : i32
  %k = arith.constant 31 : i32
  %m = memref.alloca() : memref<1000xi32>
  scf.for %i = %c0 to %n step %c1 { memref.store %z, %m[%i] : memref<1000xi32> }
  %r = scf.for %j = %c0 to %rounds step %c1 iter_args(%a = %z) -> i32 {
    %s = scf.for %i = %c0 to %n step %c1 iter_args(%b = %a) -> i32 {
      %v = memref.load %m[%i] : memref<1000xi32>
      %w = arith.muli %b, %k : i32
      %x = arith.addi %w, %v : i32
      memref.store %x, %m[%i] : memref<1000xi32>
      scf.yield %x : i32
    }
    scf.yield %s : i32
  }
  return %r : i32
})";
}

/// Each iteration of the inner loop runs four ops and a yield.
static double stepsOfLoop(int64_t rounds) { return 5000.0 * rounds; }

static const Environment &environment() {
  static Registry registry;
  static Environment shared = [] {
    addBuiltIns(registry);
    registerDialects(registry.dialects());
    return Environment::of(registry);
  }();
  return shared;
}

static void interpret(Meter &meter) {
  auto context = environment().makeContext();
  auto module =
      parseSourceString<ModuleOp>(loopWorkload(meter.size), context.get());
  std::string problem;
  auto run = [&] {
    problem = llvm::toString(
        runFunction(*environment().tables, *module, {}, llvm::nulls())
            .takeError());
  };
  meter.weigh(run);
  if (!problem.empty())
    return meter.state.SkipWithError(problem.c_str());
  for (auto iteration : meter.state)
    meter.time(run);
  meter.countOps(stepsOfLoop(meter.size));
}

static void timeLoopCommand(Meter &meter, const std::string &command,
                            const std::string &input) {
  for (auto iteration : meter.state) {
    ShellRun run;
    meter.time([&] { run = runShell(command, input, 60); });
    if (!run.errors.empty())
      return meter.state.SkipWithError(run.errors.c_str());
  }
  meter.countOps(stepsOfLoop(meter.size));
}

static void runWithAssay(Meter &meter) {
  timeLoopCommand(meter, assayTool() + " run -", loopWorkload(meter.size));
}

static void runWithLli(Meter &meter) {
  ShellRun lowered =
      runShell(stockTool("mlir-opt") +
                   " --convert-scf-to-cf --convert-to-llvm"
                   " --reconcile-unrealized-casts | " +
                   stockTool("mlir-translate") + " --mlir-to-llvmir",
               loopWorkload(meter.size), 60);
  timeLoopCommand(meter, stockTool("lli") + " -force-interpreter",
                  lowered.output);
}

/// Each iteration draws the same programs, of about `size` ops, and hands them
/// to `use`.
static void timePrograms(Meter &meter, function_ref<void(const Case &)> use) {
  constexpr uint64_t programs = 50;
  auto context = environment().makeContext();
  Target target{.passes = {"cse"}};
  target.profile.size = meter.size;
  uint64_t ops = 0;
  auto run = [&] {
    ops = 0;
    for (uint64_t index = 0; index < programs; ++index) {
      Case drawn = drawCase(*environment().tables, *context, target,
                            Choices::fromSeed(0, index));
      ops += countOps(*drawn.module);
      use(drawn);
    }
  };
  meter.weigh(run);
  for (auto iteration : meter.state)
    meter.time(run);
  meter.countOps(ops);
}

static void generatePrograms(Meter &meter) {
  timePrograms(meter, [](const Case &) {});
}

static void checkPrograms(Meter &meter) {
  CheckOptions options;
  options.fuel = generatedFuel;
  timePrograms(meter, [&](const Case &drawn) {
    checkCase(*environment().tables, drawn, options);
  });
}

/// The command itself, so that its start-up, its trial and its defaults count.
static void runCampaign(Meter &meter, unsigned jobs) {
  SmallString<128> folder;
  if (llvm::sys::fs::createUniqueDirectory("assay-bench", folder))
    return meter.state.SkipWithError("cannot make a temporary folder");
  llvm::scope_exit remove(
      [&] { (void)llvm::sys::fs::remove_directories(folder); });
  std::string command =
      llvm::formatv("{0} fuzz --pipeline cse --cases {1} --jobs {2} --out {3}",
                    assayTool(), meter.size, jobs, shellQuote(folder));
  for (auto iteration : meter.state) {
    ShellRun run;
    meter.time([&] { run = runShell(command, "", 60); });
    if (run.status != 0)
      return meter.state.SkipWithError(run.errors.c_str());
  }
  auto summary = Summary::read(folder, environment());
  if (!summary)
    return meter.state.SkipWithError(
        llvm::toString(summary.takeError()).c_str());
  meter.countOps(summary->ops);
  meter.state.counters["mean_ops"] = double(summary->ops) / meter.size;
}

/// A process for each case, which only transforms it. A sample is timed.
static void runCasesWithOpt(Meter &meter) {
  constexpr uint64_t sample = 10;
  auto context = environment().makeContext();
  std::vector<std::string> texts;
  texts.reserve(sample);
  for (uint64_t index = 0; index < sample; ++index)
    texts.push_back(printIR(
        *llvm::cantFail(ProgramSource{{0, index}}.make(*context, environment()))
             .module));
  double scale = double(meter.size) / sample;
  for (auto iteration : meter.state) {
    double seconds = 0;
    meter.time([&] {
      seconds -= steadySeconds();
      for (const std::string &text : texts)
        runShell(stockTool("mlir-opt") + " --cse", text, 60);
      seconds += steadySeconds();
    });
    meter.state.SetIterationTime(seconds * scale);
    meter.calibrated.back() *= scale;
  }
}

/// Canonicalization forgets that the first cast truncates.
static Failure paddedFailure(int64_t size) {
  std::string padding;
  for (int64_t i = 0; i < size; ++i)
    padding +=
        llvm::formatv("%v{0} = arith.addi %v{1}, %a : index\n", i + 1, i);
  return {"func.func @main(%a: index) -> index {\n"
          "%narrow = arith.index_cast %a : index to i8\n"
          "%v0 = arith.index_cast %narrow : i8 to index\n" +
              padding + "return %v" + std::to_string(size) + " : index\n}",
          {"canonicalize"}};
}

/// The peak is that of the parent, which makes the edits.
static void reducePadded(Meter &meter) {
  Failure original = paddedFailure(meter.size);
  if (!FailureReducer(environment()).reproduce(original))
    return meter.state.SkipWithError("this MLIR does not have the fault");
  auto run = [&] {
    Failure failure = original;
    FailureReducer(environment()).reduce(failure);
  };
  meter.weigh(run);
  for (auto iteration : meter.state)
    meter.time(run);
  meter.countOps(meter.size);
}

static const Registration machinery([] {
  auto campaign = [](unsigned jobs) {
    return [jobs](Meter &meter) { runCampaign(meter, jobs); };
  };
  add("interpret/assay", interpret, {10, 100, 1000});
  add("interpret-loop/assay", runWithAssay, {1000})->UseRealTime();
  add("interpret-loop/lli", runWithLli, {1000})->UseRealTime();
  add("generate/assay", generatePrograms, {30, 95, 300});
  add("case/assay", checkPrograms, {30, 95, 300});
  add("campaign/assay", campaign(1), {3000})->UseRealTime();
  add("campaign/mlir-opt", runCasesWithOpt, {3000})->UseManualTime();
  add("campaign-two-jobs/assay", campaign(2), {3000})->UseRealTime();
  add("reduce/assay", reducePadded, {100, 300, 1000})->UseRealTime();
});

} // namespace assay::bench

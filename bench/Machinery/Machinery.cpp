// The interpreter, the generator, a whole case and the reducer. Their peers are
// processes, so those that have one are timed by the clock on the wall.

#include "assay/Execute/Run.h"
#include "assay/Execute/Shell.h"
#include "assay/Reduce/Reduce.h"
#include "assay/Registration/Registration.h"
#include "assay/Support/Config.h"
#include "assay/Support/Files.h"
#include "bench/Harness.h"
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

static std::string stockTool(const char *name) {
  return shellQuote(std::string(mlirToolsDir) + "/" + name);
}

/// Times a command, start-up included, as its users meet it.
static void timeCommand(benchmark::State &state, const std::string &command,
                        const std::string &input) {
  for (auto iteration : state)
    if (ShellRun run = runShell(command, input, 60); !run.errors.empty())
      return state.SkipWithError(run.errors.c_str());
}

static void runWithAssay(benchmark::State &state) {
  std::string self = llvm::sys::fs::getMainExecutable(nullptr, nullptr);
  timeCommand(state,
              shellQuote(self.substr(0, self.rfind('/')) + "/assay") + " run -",
              loopWorkload(state.range(0)));
}

static void runWithLli(benchmark::State &state) {
  ShellRun lowered =
      runShell(stockTool("mlir-opt") +
                   " --convert-scf-to-cf --convert-to-llvm"
                   " --reconcile-unrealized-casts | " +
                   stockTool("mlir-translate") + " --mlir-to-llvmir",
               loopWorkload(state.range(0)), 60);
  timeCommand(state, stockTool("lli") + " -force-interpreter", lowered.output);
}

static Job caseOfCse(uint64_t index) {
  Job job;
  job.subject.pipeline = "cse";
  job.usesChoices = true;
  job.index = index;
  return job;
}

static const Environment &environment() {
  static DialectRegistry registry;
  static Environment shared = [] {
    registerDialects(registry);
    return Environment{&registry};
  }();
  return shared;
}

static void generatePrograms(benchmark::State &state) {
  auto context = environment().makeContext();
  Target target;
  target.profile.size = state.range(0);
  uint64_t index = 0, ops = 0;
  for (auto iteration : state)
    ops += countOps(
        *drawCase(*context, target, Choices::fromSeed(0, index++)).module);
  state.counters["ops/s"] = {static_cast<double>(ops),
                             benchmark::Counter::kIsRate};
}

static void runCases(benchmark::State &state, unsigned jobs) {
  for (auto iteration : state) {
    int64_t index = 0;
    Pool(environment(), jobs)
        .run(
            [&] {
              return index < state.range(0) ? std::optional(caseOfCse(index++))
                                            : std::nullopt;
            },
            8, [](Job &, Result &) { return true; });
  }
}

/// A process for each case, which only transforms it. A sample is timed.
static void runCasesWithOpt(benchmark::State &state) {
  constexpr uint64_t sample = 20;
  auto context = environment().makeContext();
  for (auto iteration : state) {
    double seconds = 0;
    for (uint64_t index = 0; index < sample; ++index) {
      std::string text = printIR(
          *llvm::cantFail(makeCase(caseOfCse(index), *context, {})).module);
      seconds -= steadySeconds();
      runShell(stockTool("mlir-opt") + " --cse", text, 60);
      seconds += steadySeconds();
    }
    state.SetIterationTime(seconds * state.range(0) / sample);
  }
}

static void reducePadded(benchmark::State &state) {
  std::string padding;
  for (int64_t i = 0; i < state.range(0); ++i)
    padding +=
        llvm::formatv("%v{0} = arith.addi %v{1}, %a : index\n", i + 1, i);
  // Canonicalization forgets that the first cast truncates.
  Failure original{"func.func @main(%a: index) -> index {\n"
                   "%narrow = arith.index_cast %a : index to i8\n"
                   "%v0 = arith.index_cast %narrow : i8 to index\n" +
                       padding + "return %v" + std::to_string(state.range(0)) +
                       " : index\n}",
                   {"canonicalize"}};
  Reducer reducer(environment());
  if (!reducer.reproduce(original))
    return state.SkipWithError("this MLIR does not have the fault");
  for (auto iteration : state) {
    Failure failure = original;
    reducer.reduce(failure);
  }
}

static const Registration machinery([] {
  auto add = [](const char *name, auto... how) {
    return benchmark::RegisterBenchmark(name, how...)
        ->Unit(benchmark::kMillisecond);
  };
  add("interpret-loop/assay", runWithAssay)->Arg(1000)->UseRealTime();
  add("interpret-loop/lli", runWithLli)->Arg(1000)->UseRealTime();
  add("generate/assay", generatePrograms)->Arg(30)->Arg(95)->Arg(300);
  add("campaign/assay", runCases, 1U)->Arg(1000)->UseRealTime();
  add("campaign/mlir-opt", runCasesWithOpt)->Arg(1000)->UseManualTime();
  add("campaign-two-jobs/assay", runCases, 2U)->Arg(1000)->UseRealTime();
  add("reduce/assay", reducePadded)->Arg(100)->Arg(1000)->UseRealTime();
});

} // namespace assay::bench

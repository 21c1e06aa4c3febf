// Times the lowering on files of one's own: beside upstream's fastest pipeline
// for each, or on several threads beside one.

#include "assay/Transforms/Lowering/Passes.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/Verifier.h"
#include "mlir/InitAllDialects.h"
#include "mlir/InitAllExtensions.h"
#include "mlir/InitAllPasses.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/ThreadPool.h"

#include <cmath>
#include <ctime>
#include <malloc.h>

using namespace mlir;
namespace cl = llvm::cl;

namespace {

cl::list<std::string> files(cl::Positional, cl::OneOrMore,
                            cl::desc("<files of buffers>"));
cl::opt<unsigned> rounds("rounds", cl::init(5),
                         cl::desc("Runs of each side; the fastest counts"));
cl::opt<unsigned> threads("jobs", cl::init(1),
                          cl::desc("Threads; above 1, the peer is one thread"));

constexpr llvm::StringLiteral ours = "assay-lower-to-llvm";

/// A stock pass that may have to run before `convert-to-llvm`, and the
/// dialects that can make it necessary.
struct Preparation {
  StringRef pass;
  SmallVector<StringRef, 4> dialects;
};

const Preparation preparations[] = {
    {"convert-vector-to-scf", {"vector"}},
    {"expand-strided-metadata", {"memref"}},
    {"lower-affine", {"affine", "memref", "vector"}},
    {"convert-scf-to-cf", {"scf", "affine", "vector"}},
    {"convert-complex-to-standard", {"complex"}},
    {"arith-expand", {"arith"}},
    {"convert-vector-to-llvm", {"vector", "affine"}},
    {"convert-math-to-libm", {"math"}}};

double readClock(clockid_t clock) {
  timespec now{};
  clock_gettime(clock, &now);
  return static_cast<double>(now.tv_sec) +
         static_cast<double>(now.tv_nsec) * 1e-9;
}

/// A pipeline, and the least time that it has taken.
class Side {
public:
  Side(MLIRContext *context, StringRef pipeline) : passes(context) {
    if (failed(parsePassPipeline(pipeline, passes)))
      llvm::reportFatalUsageError("no such pipeline: " + pipeline);
    passes.enableVerifier(false);
  }

  /// Lowers a copy of `input`. Null if that fails.
  OwningOpRef<ModuleOp> run(ModuleOp input) {
    clockid_t clock = threads > 1 ? CLOCK_MONOTONIC : CLOCK_THREAD_CPUTIME_ID;
    // As in a compiler's run, the pass meets a heap with no spare pages.
    malloc_trim(0);
    OwningOpRef<ModuleOp> module = input.clone();
    double start = readClock(clock), used = readClock(CLOCK_PROCESS_CPUTIME_ID);
    if (failed(passes.run(*module)))
      return nullptr;
    seconds = std::min(seconds, readClock(clock) - start);
    work = std::min(work, readClock(CLOCK_PROCESS_CPUTIME_ID) - used);
    return module;
  }

  double seconds = INFINITY;
  /// The processor time of all threads.
  double work = INFINITY;

private:
  PassManager passes;
};

llvm::StringSet<> findDialects(ModuleOp module) {
  llvm::StringSet<> dialects;
  module.walk([&](Operation *op) {
    if (!isa<ModuleOp>(op))
      dialects.insert(op->getName().getDialectNamespace());
  });
  return dialects;
}

bool lowersAll(ModuleOp input, StringRef pipeline) {
  OwningOpRef<ModuleOp> output = Side(input.getContext(), pipeline).run(input);
  if (!output)
    return false;
  llvm::StringSet<> dialects = findDialects(*output);
  return dialects.size() == dialects.count("llvm") &&
         succeeded(verify(*output));
}

std::string makePipeline(ArrayRef<StringRef> passes, bool withRollback) {
  std::string text;
  for (StringRef pass : passes)
    text += pass.str() + ",";
  return text + "convert-to-llvm{allow-pattern-rollback=" +
         (withRollback ? "1" : "0") + "},reconcile-unrealized-casts";
}

/// Upstream's pipeline without each pass that `input` can do without; empty if
/// it does not lower `input`.
std::string findPeer(ModuleOp input) {
  llvm::StringSet<> dialects = findDialects(input);
  SmallVector<StringRef> passes;
  for (const Preparation &step : preparations)
    if (llvm::any_of(step.dialects,
                     [&](StringRef name) { return dialects.contains(name); }))
      passes.push_back(step.pass);
  for (bool withRollback : {false, true}) {
    if (lowersAll(input, makePipeline({}, withRollback)))
      return makePipeline({}, withRollback);
    if (!lowersAll(input, makePipeline(passes, withRollback)))
      continue;
    for (StringRef pass : SmallVector<StringRef>(passes)) {
      SmallVector<StringRef> fewer = passes;
      llvm::erase(fewer, pass);
      if (!fewer.empty() && lowersAll(input, makePipeline(fewer, withRollback)))
        passes = fewer;
    }
    return makePipeline(passes, withRollback);
  }
  return "";
}

/// What any lowering must do: make the ops of the output, and erase the input.
double timeFloor(ModuleOp input, ModuleOp output) {
  malloc_trim(0);
  ModuleOp erased = input.clone();
  double start = readClock(CLOCK_THREAD_CPUTIME_ID);
  OwningOpRef<ModuleOp> made = output.clone();
  erased.erase();
  return readClock(CLOCK_THREAD_CPUTIME_ID) - start;
}

/// How many times as fast as upstream ours is: zero if it declines, and nothing
/// if upstream does.
std::optional<double> compareWithUpstream(ModuleOp input) {
  std::string pipeline = findPeer(input);
  if (pipeline.empty()) {
    llvm::outs() << "upstream does not lower it\n";
    return std::nullopt;
  }
  if (!lowersAll(input, ours)) {
    llvm::outs() << "declined\n";
    return 0;
  }
  Side assay(input.getContext(), ours), peer(input.getContext(), pipeline);
  double floor = INFINITY;
  for (unsigned round = 0; round < rounds; ++round) {
    peer.run(input);
    floor = std::min(floor, timeFloor(input, *assay.run(input)));
  }
  llvm::outs() << llvm::formatv(
      "{0:F2} times as fast, {1:F3} ms, floor {2:F3} ms, peer {3}\n",
      peer.seconds / assay.seconds, assay.seconds * 1e3, floor * 1e3, pipeline);
  return peer.seconds / assay.seconds;
}

std::string print(const OwningOpRef<ModuleOp> &module) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  if (module)
    module.get().print(
        stream, OpPrintingFlags().enableDebugInfo().printGenericOpForm());
  return text;
}

/// How many times as fast as one thread several are: zero if they fail, or give
/// another output. `shared` is `input` in a context with threads.
double compareWithOneThread(ModuleOp input, ModuleOp shared) {
  Side one(input.getContext(), ours), several(shared.getContext(), ours);
  std::string expected = print(one.run(input));
  if (expected.empty() || print(several.run(shared)) != expected) {
    llvm::outs() << (expected.empty() ? "declined\n" : "the outputs differ\n");
    return 0;
  }
  for (unsigned round = 1; round < rounds; ++round) {
    one.run(input);
    several.run(shared);
  }
  llvm::outs() << llvm::formatv(
      "{0:F2} times as fast, {1:F3} ms, {2:F2} times the processor time\n",
      one.seconds / several.seconds, several.seconds * 1e3,
      several.work / one.work);
  return one.seconds / several.seconds;
}

std::optional<double> measure(StringRef file, const DialectRegistry &registry) {
  llvm::outs() << file << ": ";
  MLIRContext context(registry, MLIRContext::Threading::DISABLED);
  context.allowUnregisteredDialects();
  OwningOpRef<ModuleOp> input = parseSourceFile<ModuleOp>(file, &context);
  if (!input) {
    llvm::outs() << "it does not parse\n";
    return 0;
  }
  if (threads < 2) {
    ScopedDiagnosticHandler quiet(&context, [](Diagnostic &) {});
    return compareWithUpstream(*input);
  }
  llvm::DefaultThreadPool pool(llvm::hardware_concurrency(threads));
  MLIRContext withThreads(registry, MLIRContext::Threading::DISABLED);
  withThreads.setThreadPool(pool);
  withThreads.allowUnregisteredDialects();
  return compareWithOneThread(*input,
                              *parseSourceFile<ModuleOp>(file, &withThreads));
}

} // namespace

int main(int argc, char **argv) {
  cl::ParseCommandLineOptions(argc, argv, "Times assay-lower-to-llvm\n");
  DialectRegistry registry;
  registerAllDialects(registry);
  registerAllExtensions(registry);
  registerAllPasses();
  assay::registerLoweringPasses();
  rounds = std::max<unsigned>(rounds, 1);
  double logarithms = 0, worst = INFINITY;
  unsigned count = 0;
  for (const std::string &file : files) {
    if (std::optional<double> ratio = measure(file, registry)) {
      logarithms += std::log(*ratio);
      worst = std::min(worst, *ratio);
      ++count;
    }
    llvm::outs().flush();
  }
  if (count == 0)
    return 1;
  llvm::outs() << llvm::formatv(
      "{0} files: geometric mean {1:F2}, worst {2:F2}\n", count,
      std::exp(logarithms / count), worst);
  return worst == 0;
}

// The harnesses whose inputs are the generator's choices.

#include "Session.h"
#include "assay/Execute/CaseBytes.h"
#include "assay/Execute/Observer.h"
#include "assay/Execute/Peers.h"
#include "assay/Support/Files.h"
#include "mlir/Tools/Plugins/PassPlugin.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/SHA1.h"
#include "llvm/Support/xxhash.h"

#include <cstdlib>

using namespace mlir;

// The linker defines these around the compiler's counters, if there are any.
// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" [[gnu::weak]] uint8_t __start___sancov_cntrs[],
    __stop___sancov_cntrs[];
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

namespace assay::fuzz {

/// libFuzzer clears these before each input, and reads them as coverage.
[[gnu::used,
  gnu::section("__libfuzzer_extra_counters")]] static uint8_t counters[1 << 14];

namespace {
/// How many ops there are of each name and parent's name, by a stable hash.
using Census = DenseMap<uint64_t, int64_t>;
} // namespace

static void count(ModuleOp module, int64_t weight, Census &census) {
  auto hashOf = [](Operation *op) {
    return op ? llvm::xxh3_64bits(op->getName().getStringRef()) : 0;
  };
  module.walk([&](Operation *op) {
    census[hashOf(op) * 31 + hashOf(op->getParentOp())] += weight;
  });
}

/// Tells libFuzzer which ops appeared and vanished. That and the patterns are
/// all that it can see of a pass that is not instrumented.
static void countChanges(ModuleOp before, ModuleOp after) {
  Census census;
  count(before, -1, census);
  count(after, 1, census);
  for (auto [key, change] : census) {
    uint8_t &counter = counters[(key * 2 + (change > 0)) % std::size(counters)];
    counter = std::min<int64_t>(counter + std::abs(change), UINT8_MAX);
  }
}

static void countPatterns(const PatternWatcher &watcher) {
  Feedback feedback;
  watcher.report(feedback);
  for (const PatternUse &pattern : feedback.patterns)
    counters[(eventOf(pattern) + (pattern.fired > 0)) % std::size(counters)] =
        std::clamp<uint64_t>(pattern.fired, 1, UINT8_MAX);
}

/// A large program runs more of a pass's edges more often, which libFuzzer
/// takes for progress, so the corpus would fill with the slowest. These are
/// kept only for code that nothing else runs.
static bool isCostly(const Case &drawn, const Outcome &outcome) {
  constexpr uint64_t mostOps = 120;
  return countOps(*drawn.module) > mostOps ||
         outcome.why.code == Reason::OutOfFuel;
}

/// Whether the last input has run an edge of instrumented code that none ran
/// before. Where nothing is counted, any may have.
static bool hasReachedNewCode() {
  ArrayRef<uint8_t> edges(__start___sancov_cntrs, __stop___sancov_cntrs);
  static llvm::BitVector reached(edges.size());
  size_t before = reached.count();
  for (auto [edge, count] : llvm::enumerate(edges))
    if (count > 0)
      reached.set(edge);
  return edges.empty() || reached.count() > before;
}

/// One short run and a quarter of the invariants, since each program is tried
/// in many variations. None forks, which under ASan costs ten times all the
/// rest.
static Outcome checkBriefly(const Registry &registry, const Case &drawn,
                            CheckOptions options, uint64_t lot) {
  constexpr uint64_t oneIn = 4;
  SkippedPeers skipped;
  options.runs = 1;
  options.edgeRuns = 0;
  options.fuel = 1 << 12;
  llvm::erase_if(options.invariants,
                 [&](const Invariant &) { return lot++ % oneIn != 0; });
  return check(registry, *drawn.module, drawn.pipeline, options);
}

namespace {
struct Checked {
  Outcome outcome;
  bool isNews = false;
};
} // namespace

/// A campaign's whole check is for a case that reaches new code, as an artifact
/// does when it is run again, and for a few of the others.
static Checked checkAsDeserved(const Registry &registry, const Case &drawn,
                               const CheckOptions &given, uint64_t lot) {
  constexpr uint64_t oneIn = 64;
  CheckOptions options =
      withTarget(registry, given, drawn.pipeline, *drawn.module);
  Outcome outcome = checkBriefly(registry, drawn, options, lot / oneIn);
  bool isNews = hasReachedNewCode();
  if (outcome.isFinding() || (!isNews && lot % oneIn != 0))
    return {outcome, isNews};
  outcome = check(registry, *drawn.module, drawn.pipeline, options);
  return {outcome, hasReachedNewCode() || isNews};
}

/// Checks the cases of `target`, with `pipeline` if that is not empty.
/// `reduceFlags` make `assay reduce` draw the same case.
static Harness programHarness(Session &session, const Target &target,
                              const std::string &pipeline,
                              const std::string &reduceFlags) {
  // A crash leaves no chance to say so afterwards.
  llvm::errs() << "To reduce an artifact: assay reduce ARTIFACT " << reduceFlags
               << "\n";
  auto test = [&session, target, pipeline, reduceFlags](StringRef input) {
    ArrayRef<uint8_t> bytes = llvm::arrayRefFromStringRef(input);
    Case drawn =
        drawCase(session.registry, session.nextContext(), target, bytes);
    if (!pipeline.empty())
      drawn.pipeline = pipeline;
    CheckOptions options = session.environment.options;
    options.fuel = generatedFuel;
    std::optional<PatternWatcher> watcher;
    if (!pipeline.empty()) {
      watcher.emplace(*drawn.module->getContext(), PatternFilter());
      options.onTransformed = [&](ModuleOp after) {
        countPatterns(*watcher);
        countChanges(*drawn.module, after);
      };
    }
    // A pass that is not instrumented gives no sign of what deserves a check.
    auto [outcome, isNews] =
        pipeline.empty()
            ? checkAsDeserved(session.registry, drawn, options,
                              llvm::xxh3_64bits(bytes))
            : Checked{check(session.registry, *drawn.module, pipeline,
                            withTarget(session.registry, options, pipeline,
                                       *drawn.module))};
    if (outcome.isFinding())
      fail(drawn.pipeline + ": " + outcome.describe() +
           "\nTo reduce it: assay reduce crash-" +
           llvm::toHex(llvm::SHA1::hash(bytes), /*LowerCase=*/true) + " " +
           reduceFlags);
    return isCostly(drawn, outcome) && !isNews ? Admission::Reject
                                               : Admission::Keep;
  };
  // A byte for each feature, and one for the size.
  return {test,
          pipelineBytes + session.registry.grammar().features().size() + 1};
}

Harness targetHarness(Session &session, const Target &target) {
  return programHarness(session, target, "", "--target " + target.name);
}

Harness pipelineHarness(Session &session) {
  using llvm::sys::Process;
  std::string pipeline = Process::GetEnv("ASSAY_PIPELINE").value_or("cse");
  std::string flags = "--artifact --pipeline " + shellQuote(pipeline);
  if (auto path = Process::GetEnv("ASSAY_PASS_PLUGIN")) {
    llvm::ExitOnError("ASSAY_PASS_PLUGIN: ", 2)(PassPlugin::load(*path))
        .registerPassRegistryCallbacks();
    flags += " --load-pass-plugin " + shellQuote(*path);
  }
  llvm::ExitOnError("ASSAY_PIPELINE: ", 2)(
      Pipeline::parse(pipeline, session.nextContext()).takeError());
  return programHarness(session, Target{"", {}, Profile::general()}, pipeline,
                        flags);
}

} // namespace assay::fuzz

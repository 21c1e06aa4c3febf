#include "props/Support/TargetProperty.h"

#include "assay/Reduce/Shrink.h"
#include "props/Support/Testing.h"

#include <rapidcheck.h>
#include <rapidcheck/detail/Configuration.h>

#include <sstream>

using namespace mlir;

namespace assay::test {

static Outcome checkAgainst(const Target &target, ModuleOp module,
                            const std::string &pipeline) {
  CheckOptions options;
  PassText pass(pipeline);
  if (splitPipeline(pipeline).size() == 1 &&
      llvm::is_contained(target.passes, pass.name)) {
    options.invariants = target.invariants;
    if (target.remaps)
      options.remaps = target.remaps(pass, module);
  }
  return check(registry(), module, pipeline, options);
}

/// The smallest program found that fails as `drawn` does, and how it fails.
static std::string describeReduced(const Target &target, Case &drawn,
                                   Outcome outcome) {
  unsigned triesLeft = 3000;
  shrinkModule(drawn.module, [&](const std::string &text) {
    if (--triesLeft == 0)
      return Tried::GiveUp;
    Outcome tried = checkAgainst(target, *parse(text), drawn.pipeline);
    if (!tried.isFinding() || tried.kind != outcome.kind)
      return Tried::Rejected;
    outcome = std::move(tried);
    return Tried::StillFails;
  });
  return outcome.describe() + "\n// PIPELINE: " + drawn.pipeline + "\n" +
         print(*drawn.module);
}

void checkTarget(const Target &target, unsigned cases, double leastCompared,
                 double leastChanged) {
  unsigned compared = 0, changed = 0;
  auto property = [&] {
    // Shrinking the IR gets further than shrinking the bytes would.
    uint64_t seed = *rc::gen::noShrink(
        rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<uint64_t>()));
    Case drawn =
        drawCase(registry(), context(), target, Choices::fromSeed(seed));
    Outcome outcome = checkAgainst(target, *drawn.module, drawn.pipeline);
    if (outcome.isFinding())
      RC_FAIL("seed " + std::to_string(seed) + ": " +
              describeReduced(target, drawn, outcome));
    compared += outcome.compared;
    changed += outcome.changed;
  };
  rc::detail::TestParams parameters = rc::detail::configuration().testParams;
  parameters.maxSuccess = static_cast<int>(cases);
  rc::detail::TestResult result = rc::detail::checkTestable(
      property, rc::detail::TestMetadata{target.name, target.name}, parameters);

  std::ostringstream message;
  rc::detail::printResultMessage(result, message);
  INFO(target.name << " with RC_PARAMS=seed=" << parameters.seed << "\n"
                   << message.str());
  REQUIRE(result.is<rc::detail::SuccessResult>());
  CHECK(compared >= leastCompared * cases);
  CHECK(changed >= leastChanged * cases);
}

std::string listBrokenInvariants(const Target &target, StringRef pipeline,
                                 StringRef before, StringRef after) {
  OwningOpRef<ModuleOp> old = parse(before), now = parse(after);
  PipelineRun run;
  RefinementOptions options;
  bool changed = fingerprint(*old) != fingerprint(*now);
  Transformation done{*old, *now, pipeline, run, changed, options, &oracle()};
  std::string broken;
  for (const Invariant &invariant : target.invariants)
    if (invariant.check(done))
      broken += invariant.name + "\n";
  return broken;
}

} // namespace assay::test

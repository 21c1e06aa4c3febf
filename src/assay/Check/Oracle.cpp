#include "assay/Check/Oracle.h"

#include "assay/Check/FailureSignature.h"
#include "assay/Check/PassWords.h"
#include "assay/Support/Text.h"
#include "mlir/IR/OwningOpRef.h"

using namespace mlir;

namespace assay {

Outcome Transformation::compareWith(ModuleOp other,
                                    const RefinementOptions &how) const {
  if (oracle->onInvariantRun)
    oracle->onInvariantRun(true);
  Outcome outcome = oracle->compare(before, other, CheckOptions{how});
  if (oracle->onInvariantRun)
    oracle->onInvariantRun(false);
  return outcome;
}

static Outcome describeInvalidIR(const PipelineRun &run) {
  std::string message = firstLine(run.errors);
  // What follows a colon is particular to the program.
  std::string gist = gistOfMessage(StringRef(message).split(':').first);
  Outcome invalid =
      Outcome::finding(Kind::InvalidIR, {Reason::FailsToVerify, gist}, message);
  invalid.pass = run.pass;
  invalid.changed = invalid.fired = true;
  return invalid;
}

static std::string lastPassOf(const Transformation &done) {
  auto steps = splitPipeline(done.pipeline);
  return done.run.pass.empty() && !steps.empty() ? PassText(steps.back()).name
                                                 : done.run.pass;
}

/// An invariant may run the pass again, and so is on the pass's clock. That
/// stops while it interprets, and then starts anew.
static std::optional<Outcome> findBrokenInvariant(Transformation done,
                                                  const CheckOptions &options) {
  Oracle timed = *done.oracle;
  if (options.onPass)
    timed.onInvariantRun = [&](bool isInterpreting) {
      options.onPass(isInterpreting ? "" : lastPassOf(done));
    };
  done.oracle = &timed;
  for (const Invariant &invariant : options.invariants)
    if (auto problem = invariant.check(done)) {
      Outcome broken = Outcome::finding(
          Kind::Invariant, {Reason::BreaksInvariant, invariant.name},
          invariant.name + ": " + firstLine(*problem));
      broken.details = StringRef(*problem).split('\n').second;
      return broken;
    }
  return std::nullopt;
}

/// Compares the two modules once `options.lowerWith` has run on both.
static Outcome compareLowered(const Transformation &done,
                              const CheckOptions &options) {
  ModuleOp before = done.before, after = done.after;
  auto lowering = Pipeline::parse(options.lowerWith, *before.getContext());
  if (!lowering)
    return Outcome::inconclusive({Reason::BadPipeline},
                                 llvm::toString(lowering.takeError()));
  OwningOpRef<ModuleOp> old = before.clone(), now = after.clone();
  for (ModuleOp side : {*old, *now})
    if (PipelineRun run = lowering->run(side);
        run.status != PipelineRun::Succeeded)
      return Outcome::inconclusive({Reason::BadPipeline},
                                   "--lower-with failed: " +
                                       firstLine(run.errors));
  return done.oracle->compare(*old, done.changed ? *now : *old, options);
}

static bool freesBuffers(const Transformation &done) {
  return llvm::any_of(passesNamedIn(done.pipeline), [&](StringRef pass) {
    return done.oracle->facts.hasTrait(pass, PassTrait::FreesBuffers);
  });
}

static Outcome judgeValid(const Transformation &done, CheckOptions options) {
  if (auto broken = findBrokenInvariant(done, options))
    return *broken;
  if (options.onPass)
    options.onPass("");
  if (done.run.status == PipelineRun::Failed)
    return {Verdict::Declined, Kind::None,
            done.run.errors.empty() ? "the pass failed, and did not say why"
                                    : firstLine(done.run.errors)};
  if (options.leaks == CheckOptions::Leaks::Auto && freesBuffers(done))
    options.leaks = CheckOptions::Leaks::On;
  if (!options.lowerWith.empty())
    return compareLowered(done, options);
  return done.oracle->compare(done.before,
                              done.changed ? done.after : done.before, options);
}

Outcome Oracle::judge(ModuleOp before, ModuleOp after, StringRef name,
                      const PipelineRun &run,
                      const CheckOptions &options) const {
  if (run.status == PipelineRun::LeftInvalidIR)
    return describeInvalidIR(run);
  bool succeeded = run.status == PipelineRun::Succeeded;
  // A pass that fails may leave anything behind, so look only if asked to.
  bool changed = (succeeded || !options.invariants.empty()) &&
                 fingerprint(before) != fingerprint(after);
  if (succeeded && options.onTransformed)
    options.onTransformed(after);
  Outcome outcome =
      judgeValid({before, after, name, run, changed, options, this}, options);
  outcome.pass = run.pass;
  outcome.changed = succeeded && changed;
  outcome.fired =
      outcome.changed && fingerprint(before, true) != fingerprint(after, true);
  return outcome;
}

Outcome Oracle::check(ModuleOp module, StringRef text,
                      const CheckOptions &options) const {
  auto pipeline = Pipeline::parse(text, *module.getContext());
  if (!pipeline)
    return Outcome::inconclusive({Reason::BadPipeline},
                                 llvm::toString(pipeline.takeError()));
  OwningOpRef<ModuleOp> after = module.clone();
  PipelineRun run = pipeline->run(*after, options.onPass);
  return judge(module, *after, text, run, options);
}

} // namespace assay

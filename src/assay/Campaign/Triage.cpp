#include "assay/Campaign/Triage.h"

#include "assay/Campaign/Obstacles.h"
#include "assay/Campaign/OutputFolder.h"
#include "assay/Execute/CrashReport.h"
#include "assay/Registry/Registry.h"
#include "assay/Support/Diff.h"

using namespace mlir;

namespace assay {

static ReduceOptions
reduceOptionsFor(const CampaignOptions &options,
                 const std::function<bool()> &isInterrupted) {
  // A fixed number of cases must give fixed findings, so there it is attempts
  // that run out.
  return {.seconds = options.cases == UINT64_MAX ? 12.0 : 120.0,
          .attempts = paceOf(options.subject).attempts,
          .isInterrupted = isInterrupted};
}

Triage::Triage(const CampaignOptions &options, const Environment &environment,
               std::vector<Finding> known,
               const std::function<bool()> &isInterrupted)
    : options(options), environment(environment),
      reducer(environment, reduceOptionsFor(options, isInterrupted)),
      diagnoser(environment, isInterrupted),
      known(std::move(known), environment,
            reduceOptionsFor(options, isInterrupted)),
      precedents(diagnoser, options.incidentalFolders), scratch(environment) {}

static std::set<std::string> firedPatternsOf(const Feedback &feedback) {
  std::set<std::string> names;
  for (const PatternUse &pattern : feedback.patterns)
    if (pattern.fired)
      names.insert(pattern.name);
  return names;
}

llvm::Expected<Sighting> Triage::examine(const Request &request,
                                         const Answer &answer) {
  auto context = scratch.lease();
  auto made = makeCase(request, *context, environment);
  if (!made)
    return made.takeError();
  Subject subject =
      storeSubject(std::get<CheckTask>(request.task).subject, *made);
  Sighting sighting{{{printIR(*made->module), subject, answer.outcome}}};
  Finding &failure = sighting.failure;
  failure.ops = tellingOps(*made->module, environment.tables->facts());
  if (failure.outcome.pass.empty())
    reducer.isolatePass(failure);

  Feedback feedback = answer.feedback;
  if (failure.subject.pipeline != subject.pipeline) {
    failure.survey(environment, *context);
    feedback = diagnoser.watch(failure).feedback;
  }
  failure.firstOps = failure.ops;
  sighting.labels = diagnoser.labelsOf(failure, feedback);
  sighting.dropped = feedback.dropped;
  sighting.isMasked = hasMaskedOp(*made->module);
  if (failure.outcome.kind != Kind::Crash)
    sighting.patterns = firedPatternsOf(feedback);
  return sighting;
}

/// Runs a failure again, and sets how often it fails. False for an accident.
bool Triage::confirm(Finding &failure) {
  Failure again = failure;
  if (reducer.reproduce(again)) {
    // What a worker said that had run many cases is less to be trusted.
    static_cast<Failure &>(failure) = again;
    if (failure.outcome.pass.empty())
      reducer.isolatePass(failure);
    return true;
  }
  if (options.isInterrupted && options.isInterrupted())
    return true;
  // The campaign's own sighting is the one failure.
  failure.failures = 1;
  failure.tries = again.tries + 1;
  return !mayBeAccident(failure.outcome);
}

Causes::Place Triage::place(Finding reduced, const Cause &cause) {
  reduced.cause = cause.key();
  reduced.pattern = shortNameOf(cause.variant.pattern);
  if (const Finding *same = known.match(cause, reduced.subject)) {
    OpSet firstOps = std::move(reduced.firstOps);
    reduced = *same;
    reduced.text = withoutHeader(reduced.text);
    reduced.firstOps = std::move(firstOps);
  }
  reduced.isKnown |= cause.variant.pattern == foldingPattern &&
                     keepsTo(options.incidentalFolders, reduced);
  reduced.file = OutputFolder::placeOf(reduced);
  return causes.add(cause, reduced);
}

Causes::Place Triage::reduceAndPlace(const Sighting &sighting,
                                     const Request &request, bool isInWarmUp) {
  Finding failure = sighting.failure;
  if (!confirm(failure))
    return {};
  // However small it became, it would count for the same finding.
  Cause erratic(failure.outcome, {.isFlaky = true});
  bool isForegone =
      failure.isFlaky() && (causes.findExplaining(erratic, /*isKnown=*/false) ||
                            known.match(erratic, failure.subject));
  if (!isForegone && (failure.failures > 1 || !failure.isFlaky()))
    reducer.reduce(failure, &request);
  failure.survey(environment, *scratch.lease());
  Cause cause = diagnoser.diagnose(failure);
  cause.variant.firstCase = request.id;
  Causes::Place found = place(std::move(failure), cause);
  if (isInWarmUp)
    precedents.add(sighting, cause, found);
  return found;
}

void Triage::addOutput(Finding &finding) {
  bool hasOutput = finding.outcome.compared ||
                   finding.outcome.kind == Kind::Invariant ||
                   finding.outcome.kind == Kind::InvalidIR;
  if (!hasOutput)
    return;
  Answer again = diagnoser.watch(finding, {}, /*wantsAfter=*/true);
  if (!again.after.empty())
    finding.diff = diffLines(finding.text, again.after);
  finding.invalidIR = again.feedback.invalidIR;
}

std::vector<std::string> Triage::findFixed() {
  std::vector<std::string> passes = passNamesOf(options.subject.pipeline);
  for (const std::string &target : options.targets)
    llvm::append_range(passes, findTarget(*environment.tables, target)->passes);
  return known.findFixed([&](const Finding &finding) {
    if (finding.subject.isTool() || options.subject.isTool())
      return finding.subject.command == options.subject.command;
    return llvm::is_contained(passes, finding.outcome.pass);
  });
}

} // namespace assay

#include "assay/Campaign/Campaign.h"

#include "assay/Campaign/FindingFolder.h"
#include "assay/Campaign/FixedFindings.h"
#include "assay/Campaign/ForeignFailures.h"
#include "assay/Campaign/Progress.h"
#include "assay/Campaign/Triage.h"
#include "assay/Execute/SandboxPool.h"
#include "assay/Support/Clock.h"
#include "assay/Support/Diff.h"
#include "assay/Support/Files.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace assay {

namespace {
/// Runs the cases of a plan, and hands their failures on.
class Campaign {
public:
  Campaign(const CampaignOptions &options, const Environment &environment,
           ArrayRef<Finding> known, raw_ostream &log)
      : options(options), environment(environment), known(known),
        plan(options, environment), foreign(options, environment, plan),
        triage(options, environment, known),
        folder(options.folder, environment), progress(log) {}

  Expected<Summary> run();

private:
  bool record(const Request &request, const Result &result);
  Error recordFailure(const Request &request, const Outcome &outcome);
  /// Tells the triage what fails for other shards before case `index`.
  Error catchUp(uint64_t index);
  /// Stores and announces a finding whose first case is `index`.
  Error publish(Finding &finding, uint64_t index);
  /// Reports and saves now and then, and says whether to go on.
  bool tick();
  void save();
  /// The first error ends the campaign.
  void note(Error error);
  bool isInterrupted() const {
    return options.isInterrupted && options.isInterrupted();
  }

  const CampaignOptions &options;
  const Environment &environment;
  ArrayRef<Finding> known;
  double start = steadySeconds(), lastSave = start;
  CasePlan plan;
  ForeignFailures foreign;
  Triage triage;
  FindingFolder folder;
  Progress progress;
  Summary summary;
  uint64_t fired = 0;
  bool hasNewFinding = false;
  std::optional<std::string> firstError;
};
} // namespace

void Campaign::note(Error error) {
  if (error)
    firstError = firstError.value_or(toString(std::move(error)));
}

bool Campaign::record(const Request &request, const Result &result) {
  const Outcome &outcome = result.outcome;
  Tally &tally = summary.tallies[plan.tallyOf(request.id)];
  ++tally.cases;
  tally.compared += outcome.compared;
  tally.changed += outcome.changed;
  fired += outcome.fired || outcome.isFinding();
  summary.ops += result.ops;
  for (StringRef name : split(result.opNames, '\n'))
    if (!name.empty())
      ++summary.opCounts[name.str()];
  if (outcome.isFinding())
    note(recordFailure(request, outcome));
  else if (!outcome.compared)
    countReason(summary.reasons,
                nameOf(outcome.verdict).str() + ": " + outcome.reason);
  return tick() && !(options.stopsAtFirst && hasNewFinding);
}

Error Campaign::catchUp(uint64_t index) {
  for (const auto &[request, outcome] :
       foreign.takeBefore(index, [&] { return tick(); })) {
    if (!tick())
      break;
    auto failure = triage.examine(request, outcome);
    if (!failure)
      return failure.takeError();
    if (!triage.placeUnreduced(*failure, request.id))
      triage.reduceAndPlace(*failure, request);
  }
  return Error::success();
}

Error Campaign::recordFailure(const Request &request, const Outcome &outcome) {
  auto failure = triage.examine(request, outcome);
  if (!failure)
    return failure.takeError();
  if (foreign.mayPrecede(request.id)) {
    if (auto error = folder.storeDraft(*failure))
      return error;
    if (auto error = catchUp(request.id))
      return error;
  }
  Causes::Place place = triage.placeUnreduced(*failure, request.id);
  if (!place) {
    if (auto error = folder.storeDraft(*failure))
      return error;
    place = triage.reduceAndPlace(*failure, request);
  }
  place.countCases(1);
  if (place.finding->count == 1)
    if (auto error = publish(*place.finding, request.id))
      return error;
  folder.dropDraft(*place.finding);
  return Error::success();
}

static void addDiff(Finding &finding, const Environment &environment) {
  bool hasValidOutput =
      finding.outcome.compared || finding.outcome.kind == Kind::Invariant;
  if (!hasValidOutput)
    return;
  Result again =
      Sandbox(environment).run(recheck(finding, /*wantsAfter=*/true));
  if (!again.after.empty())
    finding.diff = diffLines(finding.text, again.after);
}

Error Campaign::publish(Finding &finding, uint64_t index) {
  if (!finding.isKnown)
    addDiff(finding, environment);
  if (auto error = folder.store(finding))
    return error;
  ++summary.tallies[plan.tallyOf(index)].findings;
  hasNewFinding |= !finding.isKnown;
  progress.announce(finding, options.folder);
  save();
  return Error::success();
}

bool Campaign::tick() {
  double now = steadySeconds();
  summary.seconds = now - start;
  progress.update(summary);
  constexpr double secondsBetweenSaves = 5;
  if (now - lastSave > secondsBetweenSaves)
    save();
  return !firstError && summary.seconds < options.seconds && !isInterrupted();
}

void Campaign::save() {
  lastSave = steadySeconds();
  summary.findings = triage.findings();
  note(summary.write(options.folder));
}

Expected<Summary> Campaign::run() {
  summary.seed = options.seed;
  summary.tallies = plan.emptyTallies();
  uint64_t next = 0;
  SandboxPool(environment, options.jobs)
      .run(
          [&] {
            return plan.next(next, options.cases, CasePlan::Owner::ThisShard);
          },
          paceOf(options.subject).batchSize,
          [&](Request &request, Result &result) {
            return record(request, result);
          },
          [&] { return tick(); });
  summary.seconds = steadySeconds() - start;
  summary.fixed = findFixed(known, options, environment);
  raw_ostream &log = progress.clear();
  save();
  if (firstError)
    return makeError(*firstError);
  if (fired == 0 && summary.total().cases > 0 && !isInterrupted())
    log << "warning: the pipeline never changed a program, but for moving its "
           "constants, so this campaign shows little. Give it --seeds that it "
           "does change.\n";
  return summary;
}

Expected<Summary> runCampaign(const CampaignOptions &options,
                              const Environment &environment,
                              raw_ostream &log) {
  auto known = readKnownFindings(options.known, environment);
  if (!known)
    return known.takeError();
  if (auto error = prepareFolder(options.folder))
    return error;
  return Campaign(options, environment, *known, log).run();
}

} // namespace assay

#include "assay/Campaign/Campaign.h"

#include "assay/Campaign/CasePlan.h"
#include "assay/Campaign/CorpusFolder.h"
#include "assay/Campaign/Counting.h"
#include "assay/Campaign/OutputFolder.h"
#include "assay/Campaign/Progress.h"
#include "assay/Campaign/ToolProbe.h"
#include "assay/Campaign/Triage.h"
#include "assay/Execute/SandboxPool.h"
#include "assay/Support/Clock.h"
#include "assay/Support/Files.h"

using namespace llvm;

namespace assay {

namespace {
/// Runs the cases of a plan, and hands their failures on.
class Campaign {
public:
  Campaign(const CampaignOptions &options, const Environment &environment,
           std::vector<Finding> known, OutputFolder &folder, raw_ostream &log)
      : options(options), environment(environment), plan(options, environment),
        pool(environment, options.jobs, plan.window()),
        triage(options, environment, std::move(known),
               [this] { return pollInTriage(); }),
        folder(folder), progress(log),
        summary(startSummary(options, plan.emptyTallies())) {}

  Expected<Summary> run(OpSet leftOut);

private:
  std::optional<Request> next();
  bool record(const Request &request, Answer &answer);
  /// Finds out where a failure counts, and counts it if it is this shard's.
  Error recordFailure(const Request &request, Answer &answer);
  Error countFailure(Causes::Place place, uint64_t index);
  /// Reports and saves now and then, and says whether to go on.
  bool tick();
  const Summary &currentSummary();
  void saveCorpus();
  Provenance::Ending ending() const;
  /// The first error ends the campaign.
  void note(Error error);
  bool isInterrupted() const {
    return options.isInterrupted && options.isInterrupted();
  }
  /// Triage needs one processor, so the search goes on with the others. Says
  /// whether triage is to stop.
  bool pollInTriage() {
    pool.keepBusy();
    return isInterrupted();
  }

  const CampaignOptions &options;
  const Environment &environment;
  double start = steadySeconds(), lastSave = start;
  CasePlan plan;
  SandboxPool pool;
  Triage triage;
  OutputFolder &folder;
  Progress progress;
  Summary summary;
  bool hasNewFinding = false, hasHung = false;
  std::optional<std::string> firstError;
};
} // namespace

void Campaign::note(Error error) {
  if (error)
    firstError = firstError.value_or(toString(std::move(error)));
}

// A pass that hangs often would use up the campaign. So after one hang a timed
// campaign waits less long, though a failure is confirmed with all the time.
std::optional<Request> Campaign::next() {
  std::optional<Request> request = plan.next();
  if (request && hasHung && options.cases == UINT64_MAX &&
      options.seeds.empty() && !options.subject.isTool())
    request->passSeconds = std::min(environment.passSeconds,
                                    paceOf(options.subject).reductionSeconds);
  return request;
}

bool Campaign::record(const Request &request, Answer &answer) {
  if (answer.outcome.isFinding())
    note(recordFailure(request, answer));
  hasHung |= answer.outcome.why.code == Reason::TimedOut;
  if (plan.isCounted(request.id))
    countCase(summary, plan.tallyOf(request.id), answer);
  plan.record(std::move(answer));
  return tick() && !(options.stopsAtFirst && hasNewFinding);
}

Error Campaign::recordFailure(const Request &request, Answer &answer) {
  auto sighting = triage.examine(request, answer);
  if (!sighting)
    return sighting.takeError();
  uint64_t index = request.id;
  if (Causes::Place place =
          triage.placeUnreduced(*sighting, plan.isInWarmUp(index)))
    return countFailure(place, index);

  if (auto error = folder.storeDraft(sighting->failure, index))
    return error;
  if (auto error = folder.store(currentSummary()))
    return error;
  Causes::Place place =
      triage.reduceAndPlace(*sighting, request, plan.isInWarmUp(index));
  // Whether it is known cannot be told in haste, so it stays a draft.
  if (isInterrupted() && !options.known.empty()) {
    progress.clear() << "an unreduced failure is in " << options.folder << "/"
                     << OutputFolder::placeOf(sighting->failure) << "\n";
    return Error::success();
  }
  if (!place)
    answer.outcome =
        Outcome::inconclusive("killed or held up once, and never again");
  else if (auto error = countFailure(place, index))
    return error;
  return folder.dropDraft(currentSummary());
}

Error Campaign::countFailure(Causes::Place place, uint64_t index) {
  if (!plan.isCounted(index))
    return Error::success();
  place.countCases(1);
  Finding &finding = *place.finding;
  if (finding.count > 1)
    return Error::success();
  if (!finding.isKnown)
    triage.addOutput(finding);
  ++summary.tallies[plan.tallyOf(index)].findings;
  hasNewFinding |= !finding.isKnown;
  progress.announce(finding, options.folder);
  return folder.store(finding);
}

const Summary &Campaign::currentSummary() {
  summary.findings = triage.findings();
  return summary;
}

void Campaign::saveCorpus() {
  if (!options.corpusFolder.empty() && plan.search())
    note(addToCorpus(options.corpusFolder, plan.search()->corpus()));
}

bool Campaign::tick() {
  double now = steadySeconds();
  summary.seconds = now - start;
  progress.update(summary);
  constexpr double secondsBetweenSaves = 5;
  if (now - lastSave > secondsBetweenSaves) {
    lastSave = now;
    note(folder.store(currentSummary()));
  }
  return !firstError && summary.seconds < options.seconds && !isInterrupted();
}

Provenance::Ending Campaign::ending() const {
  using enum Provenance::Ending;
  if (plan.isDone() || (options.stopsAtFirst && hasNewFinding))
    return Finished;
  if (isInterrupted() || firstError)
    return Stopped;
  return options.cases == UINT64_MAX ? Finished : OutOfTime;
}

Expected<Summary> Campaign::run(OpSet leftOut) {
  summary.leftOut = std::move(leftOut);
  note(folder.store(summary));
  size_t share =
      std::max<size_t>(plan.window() / (size_t(2) * options.jobs), 1);
  pool.run(
      [&] { return next(); },
      std::min<size_t>(paceOf(options.subject).batchSize, share),
      [&](Request &request, Answer &answer) { return record(request, answer); },
      [&] { return tick(); });
  summary.seconds = steadySeconds() - start;
  saveCorpus();
  if (!isInterrupted())
    summary.fixed = triage.findFixed();
  summary.provenance.ending = ending();
  progress.clear();
  note(folder.store(currentSummary()));
  if (firstError)
    return makeError(*firstError);
  return summary;
}

Expected<Summary> runCampaign(const CampaignOptions &options,
                              const Environment &environment,
                              raw_ostream &log) {
  auto known = readKnownFindings(options.known, environment);
  if (!known)
    return known.takeError();
  OutputFolder folder(options.folder, environment);
  if (auto error = folder.open(log))
    return error;
  CampaignOptions settled = options;
  if (!options.corpusFolder.empty())
    append_range(settled.corpus,
                 readCorpus(options.corpusFolder, environment, log));
  OpSet leftOut = fitProfileToTool(settled, environment);
  return Campaign(settled, environment, std::move(*known), folder, log)
      .run(std::move(leftOut));
}

} // namespace assay

#include "assay/Campaign/Campaign.h"

#include "assay/Campaign/Learn.h"
#include "assay/Campaign/Triage.h"
#include "assay/Execute/Child.h"
#include "assay/Support/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace assay {
namespace {
class Campaign {
public:
  Campaign(const CampaignOptions &options, const Environment &environment,
           raw_ostream &log)
      : options(options), environment(environment), log(log),
        triage(options, environment) {}

  Expected<Summary> run();

private:
  void plan();
  Job jobFor(uint64_t index) const;
  /// The next case from `index` to `end` that is this shard's, or that is not.
  std::optional<Job> nextJob(uint64_t &index, uint64_t end, bool isOwn) const;
  /// Tells the triage what fails for other shards in its opening, before
  /// `index`.
  Error catchUp(uint64_t index);
  bool isBehind(uint64_t index) const;
  bool recordFailure(const Job &job, const Outcome &outcome);
  bool record(const Job &job, const Result &result);
  /// Reports progress now and then, and says whether to go on.
  bool tick();
  bool save();
  /// Whether all is well so far. The first error ends the campaign.
  bool succeeds(Error error);

  const CampaignOptions &options;
  const Environment &environment;
  raw_ostream &log;
  /// Case `i` goes to tally `i % tallies`, in round `i / tallies`.
  Summary summary;
  Triage triage;
  Profile profile = Profile::general();
  uint64_t nextIndex = 0, nextForeign = 0, fired = 0;
  std::deque<std::pair<uint64_t, Outcome>> foreignFailures;
  double start = steadySeconds(), lastReport = start, lastSave = start;
  std::optional<std::string> failure;
};
} // namespace

void Campaign::plan() {
  summary.seed = options.seed;
  const std::string &name = options.subject.name();
  if (!name.empty())
    summary.tallies.push_back({name, name});
  else
    for (const std::string &target : options.targets)
      summary.tallies.push_back(
          {target, join(findTarget(target)->passes, " ")});
  if (name.empty() || !options.seeds.empty())
    return;
  const Target *owner = options.targets.empty()
                            ? findTargetOf(options.subject.pipeline)
                            : findTarget(options.targets[0]);
  profile = owner ? owner->profile : learnProfile(options, environment);
}

Job Campaign::jobFor(uint64_t index) const {
  uint64_t width = summary.tallies.size();
  Job job = generatedJob(options.subject, profile, options.seed, index);
  if (options.subject.name().empty())
    job.target = options.targets[job.index % width];
  if (!options.seeds.empty())
    job.source = options.seeds[job.index / width % options.seeds.size()];
  // One round in 17, which is prime so that every shard has its share.
  job.wantsOpCounts = job.index / width % 17 == 0;
  return job;
}

std::optional<Job> Campaign::nextJob(uint64_t &index, uint64_t end,
                                     bool isOwn) const {
  for (uint64_t width = summary.tallies.size(); index < end; ++index)
    if ((index / width % options.shards == options.shard) == isOwn)
      return jobFor(index++);
  return std::nullopt;
}

bool Campaign::isBehind(uint64_t index) const {
  return options.shards > 1 && triage.opening != UINT64_MAX &&
         (nextForeign < std::min(index, triage.opening) ||
          (!foreignFailures.empty() && foreignFailures.front().first < index));
}

Error Campaign::catchUp(uint64_t index) {
  // Doubling, since each pool starts its processes afresh.
  uint64_t end = std::min(
      {std::max(index, 2 * nextForeign), triage.opening, options.cases});
  if (nextForeign < std::min(index, end))
    Pool(environment, options.jobs)
        .run([&] { return nextJob(nextForeign, end, /*isOwn=*/false); },
             batchSizeFor(options.subject),
             [&](Job &job, Result &result) {
               if (result.outcome.isFinding())
                 foreignFailures.emplace_back(job.index, result.outcome);
               return tick();
             });
  for (; !foreignFailures.empty() && tick(); foreignFailures.pop_front()) {
    const auto &[foreign, outcome] = foreignFailures.front();
    if (foreign > index)
      break;
    if (auto error = triage.addForeign(jobFor(foreign), outcome))
      return error;
  }
  return Error::success();
}

bool Campaign::succeeds(Error error) {
  if (error)
    failure = toString(std::move(error));
  return !failure;
}

bool Campaign::record(const Job &job, const Result &result) {
  const Outcome &outcome = result.outcome;
  Tally &tally = summary.tallies[job.index % summary.tallies.size()];
  ++tally.cases;
  tally.compared += outcome.compared;
  tally.changed += outcome.changed;
  fired += outcome.fired || outcome.isFinding();
  summary.ops += result.ops;
  for (StringRef name : split(result.opNames, '\n'))
    if (!name.empty())
      ++summary.opCounts[name.str()];
  if (outcome.isFinding())
    return recordFailure(job, outcome);
  if (!outcome.compared)
    countReason(summary.reasons,
                nameOf(outcome.verdict).str() + ": " + outcome.reason);
  return tick();
}

bool Campaign::recordFailure(const Job &job, const Outcome &outcome) {
  // Left until now, so that a shard in which nothing fails never pays for it.
  auto toHere = [&] { return catchUp(job.index); };
  auto first =
      triage.add(job, outcome,
                 isBehind(job.index) ? function_ref<Error()>(toHere) : nullptr);
  if (!first)
    return succeeds(first.takeError());
  if (const Finding *finding = *first) {
    ++summary.tallies[job.index % summary.tallies.size()].findings;
    summary.findings = triage.findings();
    log << (log.is_displayed() ? "\r\033[K" : "")
        << formatv("{0} in {1}, {2} ops: {3}/{4}{5}\n",
                   nameOf(finding->outcome.kind),
                   finding->outcome.pass.empty() ? "the tool"
                                                 : finding->outcome.pass,
                   finding->opCount, options.folder, finding->file,
                   finding->isKnown ? " (known)" : "");
    lastSave = 0;
    if (options.stopsAtFirst && !finding->isKnown)
      return false;
  }
  return tick();
}

bool Campaign::tick() {
  double now = steadySeconds();
  summary.seconds = now - start;
  if (now - lastReport >
      (log.is_displayed() ? 0.2 : 2 + summary.seconds / 20)) {
    lastReport = now;
    Tally sum = summary.total();
    log << (log.is_displayed() ? "\r\033[K" : "")
        << formatv("{0:F0} s: {1} cases ({2:F0}/s), {3} compared, {4} changed, "
                   "{5} findings",
                   summary.seconds, sum.cases, sum.cases / summary.seconds,
                   sum.compared, sum.changed, sum.findings)
        << (log.is_displayed() ? "" : "\n");
  }
  constexpr double secondsBetweenSaves = 5;
  if (now - lastSave > secondsBetweenSaves) {
    lastSave = now;
    save();
  }
  return !failure && summary.seconds < options.seconds &&
         !(options.isInterrupted && options.isInterrupted());
}

bool Campaign::save() {
  summary.findings = triage.findings();
  return succeeds(summary.write(options.folder));
}

Expected<Summary> Campaign::run() {
  if (auto error = triage.readKnown())
    return error;
  if (auto error = prepareFolder(options.folder))
    return error;
  plan();
  Pool(environment, options.jobs)
      .run([&] { return nextJob(nextIndex, options.cases, /*isOwn=*/true); },
           batchSizeFor(options.subject),
           [&](Job &job, Result &result) { return record(job, result); },
           [&] { return tick(); });
  summary.seconds = steadySeconds() - start;
  summary.fixed = triage.findFixed();
  log << (log.is_displayed() ? "\r\033[K" : "");
  if (!save())
    return makeError(*failure);
  bool wasInterrupted = options.isInterrupted && options.isInterrupted();
  if (fired == 0 && summary.total().cases > 0 && !wasInterrupted)
    log << "warning: the pipeline never changed a program, but for moving its "
           "constants, so this campaign shows little. Give it --seeds that it "
           "does change.\n";
  return summary;
}

Expected<Summary> runCampaign(const CampaignOptions &options,
                              const Environment &environment,
                              raw_ostream &log) {
  return Campaign(options, environment, log).run();
}

} // namespace assay

#include "assay/Campaign/Counting.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Chrono.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/xxhash.h"

#include <random>

using namespace llvm;

namespace assay {

/// A hash of all that decides which cases there are.
static std::string idOf(const CampaignOptions &options) {
  std::string all =
      formatv("{0}\n{1:$[ ]}\n{2} {3} {4} {5} {6} {7}", options.subject.name(),
              make_range(options.targets.begin(), options.targets.end()),
              options.seed, options.cases, options.shards, options.seeds.size(),
              options.variesOptions, options.schedule.value_or("none"));
  const Mechanisms &on = options.mechanisms;
  all +=
      formatv(" +{0} -{1} {2} {3} {4} {5}", join(options.profile.enabled, ","),
              join(options.profile.disabled, ","), on.programs, on.kernels,
              on.feedback, on.mutation);
  return utohexstr(xxh3_64bits(all), /*LowerCase=*/true, 16);
}

Summary startSummary(const CampaignOptions &options,
                     std::vector<Tally> tallies) {
  std::random_device entropy;
  sys::UtcTime<std::chrono::seconds> now = sys::toUtcTime(std::time(nullptr));
  Summary summary{.seed = options.seed, .tallies = std::move(tallies)};
  summary.unusedSeeds = options.unusedSeeds;
  summary.provenance = {
      .id = idOf(options),
      .parts = {formatv("{0:x-8}{1:x-8}", entropy(), entropy())},
      .shards = options.shards,
      .shardsPresent = {options.shard},
      // Until it says otherwise: a kill leaves it no chance to.
      .ending = Provenance::Ending::Stopped,
      .date = formatv("{0:%Y-%m-%dT%H:%M:%SZ}", now),
      .commit = options.commit,
      .plugins = options.plugins};
  return summary;
}

void countCase(Summary &summary, size_t position, const Answer &answer) {
  const Outcome &outcome = answer.outcome;
  const Feedback &feedback = answer.feedback;
  bool hasFired = feedback.fired || outcome.isFinding();
  bool hasVerdict = outcome.isFinding() || outcome.verdict == Verdict::Pass;
  bool isRefused = outcome.verdict == Verdict::Declined ||
                   outcome.why.code == Reason::UnreadableOutput;
  bool isProved = outcome.evidence == Evidence::Proved;
  bool isBounded = outcome.evidence == Evidence::Bounded;
  summary.tallies[position].add(
      {.cases = 1,
       .compared = outcome.compared,
       .changed = outcome.changed,
       .fired = hasFired,
       .judged = hasFired && hasVerdict,
       .refused = isRefused && !hasFired,
       .asked = isProved || isBounded || !outcome.evidenceNote.empty(),
       .proved = isProved,
       .bounded = isBounded});
  summary.ops += answer.ops;
  for (StringRef name : split(answer.opNames, '\n'))
    if (!name.empty())
      ++summary.opCounts[name.str()];
  for (const PatternUse &use : feedback.patterns) {
    PatternCount &count = summary.patterns[use.name];
    count.tried += use.tried;
    count.fired += use.fired;
  }
  summary.actedOn.insert(feedback.actedOn.begin(), feedback.actedOn.end());
  if (!outcome.isFinding() && !outcome.compared)
    countReason(summary.reasons,
                nameOf(outcome.verdict).str() + ": " + outcome.reason);
}

} // namespace assay

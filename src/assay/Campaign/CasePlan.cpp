#include "assay/Campaign/CasePlan.h"

#include "assay/Registry/Registry.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace assay {

/// Enough to keep some thirty workers busy, and a multiple of the usual numbers
/// of shards.
static constexpr uint64_t lanes = 240;

static uint64_t warmUpOf(const CampaignOptions &options, bool searches) {
  if (options.cases == UINT64_MAX || !options.corpusFolder.empty())
    return UINT64_MAX;
  // A search needs a few turns for each op. A cause that a sixteenth of the
  // cases miss is rare enough for each of its failures to be reduced.
  return std::clamp<uint64_t>(options.cases / 16, searches ? 4096 : 256, 32768);
}

CasePlan::CasePlan(const CampaignOptions &options,
                   const Environment &environment)
    : options(options), favourites(lanes) {
  const Registry &registry = *environment.tables;
  const std::string &name = options.subject.name();
  const Target *owner = options.targets.empty()
                            ? findTargetOf(registry, options.subject.pipeline)
                            : findTarget(registry, options.targets[0]);
  if (!options.seedPipelines.empty())
    tallies.push_back({"the seeds' own pipelines"});
  else if (!name.empty())
    tallies.push_back({name, name});
  else
    for (const std::string &target : options.targets)
      tallies.push_back(
          {target, join(findTarget(registry, target)->passes, " ")});

  bool hasSubject = !name.empty() || !options.seedPipelines.empty();
  if (hasSubject && (!owner || !options.seeds.empty()))
    guide.emplace(options, registry);
  else if (hasSubject)
    profile = owner->profile;
  warmUp = warmUpOf(options, guide.has_value());
  for (uint64_t lane = 0; lane < lanes; ++lane)
    nextProofs.push_back(lane * options.proofs.oneIn);
  skipOthers();
}

bool CasePlan::isCounted(uint64_t index) const {
  uint64_t round = guide && isShared() ? index % lanes : index / tallies.size();
  return round % options.shards == options.shard;
}

uint64_t CasePlan::lag() const {
  if (isShared())
    return lanes;
  return options.shards *
         std::max<uint64_t>(lanes, uint64_t(2) * options.jobs *
                                       paceOf(options.subject).batchSize);
}

size_t CasePlan::window() const {
  if (!guide)
    return 1 << 14;
  // A search that need not repeat goes on during a reduction, with what it
  // knows.
  constexpr size_t runAhead = 4;
  return std::max<size_t>(
      lag() / options.shards * (options.cases == UINT64_MAX ? runAhead : 1), 1);
}

Request CasePlan::targetCase(uint64_t index) const {
  ChoiceBytes choices{options.seed, index};
  Request request{.task = CheckTask{loadSubject(options.subject)}};
  if (index / tallies.size() % options.proofs.oneIn == 0)
    std::get<CheckTask>(request.task).proofEffort = options.proofs.effort;
  if (profile) {
    request.source = ProgramSource{choices, *profile};
    return request;
  }
  const std::string &target = options.targets[tallyOf(index)];
  uint64_t round = index / tallies.size();
  if (options.seeds.empty())
    request.source = ProgramSource{choices, target};
  else
    request.source = MutantSource{options.seeds[round % options.seeds.size()],
                                  choices, target};
  return request;
}

// A lane rests only once the solver has been asked. So a subject that seldom
// fires has most such cases proved, and no subject more than its share.
bool CasePlan::mayProve(uint64_t index, const Draw &drawn) const {
  return index >= nextProofs[index % lanes] &&
         !std::holds_alternative<ProgramSource>(drawn.source);
}

void CasePlan::catchUp(uint64_t index) {
  for (; answered > 0 && running.front().index + lag() <= index; --answered) {
    const auto &[earlier, drawn, answer] = running.front();
    if (mayProve(earlier, drawn) && answer->feedback.fired)
      nextProofs[earlier % lanes] = earlier + lanes * options.proofs.oneIn;
    if (isInWarmUp(earlier))
      guide->learn(earlier, drawn, *answer);
    else if (std::optional<Specimen> news = guide->asNews(drawn, *answer))
      favourites[earlier % lanes] = std::move(news);
    running.pop_front();
  }
}

Request CasePlan::searchedCase(uint64_t index) {
  catchUp(index);
  constexpr uint64_t lengthOfLineage = 32;
  std::optional<Specimen> &favourite = favourites[index % lanes];
  if (index / lanes % lengthOfLineage == 0)
    favourite.reset();
  Draw drawn = guide->draw(index, favourite ? &*favourite : nullptr);
  Request request{
      drawn.source,
      CheckTask{loadSubject({drawn.pipeline, options.subject.command})}};
  request.avoided = guide->avoidedIn(index);
  request.wantsTraits = isInWarmUp(index);
  if (options.schedule)
    request.schedule = Schedule{*options.schedule, {~options.seed, index}};
  if (mayProve(index, drawn))
    std::get<CheckTask>(request.task).proofEffort = options.proofs.effort;
  running.push_back({index, std::move(drawn)});
  return request;
}

void CasePlan::skipOthers() {
  auto isRun = [&](uint64_t index) {
    return isCounted(index) || (isShared() && isInWarmUp(index));
  };
  while (nextIndex < options.cases && !isRun(nextIndex))
    ++nextIndex;
}

std::optional<Request> CasePlan::next() {
  if (nextIndex >= options.cases)
    return std::nullopt;
  uint64_t index = nextIndex++;
  skipOthers();
  ++outstanding;
  Request request = guide ? searchedCase(index) : targetCase(index);
  std::get<CheckTask>(request.task).watch.emplace();
  // One round in 17, which is prime so that every shard has its share.
  request.wantsOpNames = index / tallies.size() % 17 == 0;
  request.id = index;
  return request;
}

void CasePlan::record(Answer answer) {
  --outstanding;
  if (guide)
    running[answered++].answer = std::move(answer);
}

} // namespace assay

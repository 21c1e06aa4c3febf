#include "assay/Campaign/CasePlan.h"

#include "assay/Campaign/WarmUp.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace assay {

CasePlan::CasePlan(const CampaignOptions &options,
                   const Environment &environment)
    : options(options) {
  const Registry &registry = *environment.tables;
  const std::string &name = options.subject.name();
  if (name.empty()) {
    for (const std::string &target : options.targets)
      tallies.push_back(
          {target, join(findTarget(registry, target)->passes, " ")});
    return;
  }
  tallies.push_back({name, name});
  if (!options.seeds.empty())
    return;
  const Target *owner = options.targets.empty()
                            ? findTargetOf(registry, options.subject.pipeline)
                            : findTarget(registry, options.targets[0]);
  profile = owner ? owner->profile : learnProfile(options, environment);
}

Request CasePlan::requestFor(uint64_t index) const {
  uint64_t round = index / tallies.size();
  ChoiceBytes choices{options.seed, index};
  TestSubject subject = loadSubject(options.subject);
  std::optional<std::string> target;
  if (std::holds_alternative<DrawnSubject>(subject))
    target = options.targets[tallyOf(index)];

  // One round in 17, which is prime so that every shard has its share.
  Request request{
      .task = CheckTask{subject}, .wantsOpNames = round % 17 == 0, .id = index};
  if (!options.seeds.empty())
    request.source = MutantSource{options.seeds[round % options.seeds.size()],
                                  choices, target};
  else if (target)
    request.source = ProgramSource{choices, *target};
  else
    request.source = ProgramSource{choices, profile};
  return request;
}

std::optional<Request> CasePlan::next(uint64_t &index, uint64_t end,
                                      Owner owner) const {
  for (; index < end; ++index) {
    bool isOurs = index / tallies.size() % options.shards == options.shard;
    if (isOurs == (owner == Owner::ThisShard))
      return requestFor(index++);
  }
  return std::nullopt;
}

// A cause that a sixteenth of the cases miss is rare enough for each of its
// failures to be reduced: under six, on average.
uint64_t sharedPrefixOf(const CampaignOptions &options) {
  if (options.cases == UINT64_MAX || options.stopsAtFirst)
    return UINT64_MAX;
  return std::clamp<uint64_t>(options.cases / 16, 256, 8192);
}

} // namespace assay

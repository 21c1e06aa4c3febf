#include "assay/Campaign/Archive.h"

#include "llvm/ADT/SetVector.h"

#include <cmath>

using namespace llvm;

namespace assay {

void Archive::admit(Niche &niche,
                    const std::shared_ptr<const Specimen> &specimen,
                    bool hasNewCorner, Dice &dice) {
  constexpr size_t mostMembers = 32;
  auto &members = niche.members;
  bool isSmallest = members.empty() || specimen->ops < members[0]->ops;
  // Some are taken for no reason, so that members drift away from one another
  // in what no signal shows.
  bool drifts = !isSmallest && specimen->ops <= 2 * members[0]->ops + 8 &&
                dice.below(members.size()) < 2;
  if (!isSmallest && !hasNewCorner && !drifts)
    return;
  auto &place = members.size() < mostMembers
                    ? members.emplace_back()
                    : members[1 + dice.below(mostMembers - 1)];
  place = specimen;
  if (isSmallest)
    std::swap(place, members[0]);
}

void Archive::add(const Signals &events, const Signals &corners,
                  const std::shared_ptr<const Specimen> &specimen, Dice &dice) {
  for (uint64_t event : events) {
    Niche &niche = niches[event];
    ++niche.hits;
    if (niche.isRetired || !specimen)
      continue;
    size_t known = niche.corners.size();
    niche.corners.insert_range(corners);
    if (niche.members.empty())
      inhabited.push_back(event);
    admit(niche, specimen, niche.corners.size() > known, dice);
  }
}

bool Archive::isNews(const Signals &events, const Signals &corners) const {
  return any_of(events, [&](uint64_t event) {
    auto niche = niches.find(event);
    return niche == niches.end() || any_of(corners, [&](uint64_t corner) {
             return !niche->second.corners.contains(corner);
           });
  });
}

double Archive::rarityOf(const Signals &events) const {
  double rarity = 0;
  for (uint64_t event : events)
    if (auto niche = niches.find(event);
        niche != niches.end() && !niche->second.isRetired)
      rarity = std::max(rarity, 1 / std::sqrt(niche->second.hits));
  return rarity;
}

void Archive::retire(uint64_t event) {
  Niche &niche = niches[event];
  if (!niche.members.empty())
    std::erase(inhabited, event);
  niche = {.isRetired = true};
}

const Specimen *Archive::pick(Dice &dice) const {
  if (inhabited.empty())
    return nullptr;
  const Niche &one = niches.at(inhabited[dice.below(inhabited.size())]),
              &other = niches.at(inhabited[dice.below(inhabited.size())]);
  const auto &members = (one.hits <= other.hits ? one : other).members;
  return members[dice.below(members.size())].get();
}

std::vector<const Specimen *> Archive::smallest() const {
  SetVector<const Specimen *> all;
  for (uint64_t event : inhabited)
    all.insert(niches.at(event).members[0].get());
  return {all.begin(), all.end()};
}

} // namespace assay

#include "assay/Report/Peers.h"

#include "assay/Report/Statistics.h"

using namespace llvm;

namespace assay::report {

double Pairing::getSpeedup() const {
  return median(peer->seconds) / median(ours->seconds);
}

std::vector<Pairing> pairWithPeers(const Run &run) {
  using Entry = decltype(run.benchmarks)::value_type;
  std::map<std::pair<StringRef, std::optional<int64_t>>,
           SmallVector<const Entry *>>
      groups;
  for (const Entry &entry : run.benchmarks)
    if (!entry.second.hasFailed())
      groups[{entry.second.subject, entry.second.size}].push_back(&entry);
  std::vector<Pairing> pairings;
  for (auto &[key, group] : groups) {
    llvm::sort(group, [](const Entry *lhs, const Entry *rhs) {
      return median(lhs->second.seconds) < median(rhs->second.seconds);
    });
    for (const Entry *ours : group)
      for (const Entry *peer : group)
        if (ours->second.variant == ourVariant &&
            peer->second.variant != ourVariant)
          pairings.push_back(
              {ours->first, peer->first, &ours->second, &peer->second});
  }
  return pairings;
}

} // namespace assay::report

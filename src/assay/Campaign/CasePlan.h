#ifndef ASSAY_CAMPAIGN_CASEPLAN_H
#define ASSAY_CAMPAIGN_CASEPLAN_H

#include "assay/Campaign/Campaign.h"
#include "assay/Execute/Request.h"

namespace assay {

/// Which case has which number, and which shard runs it. Case `i` goes to tally
/// `i % width`, in round `i / width`.
class CasePlan {
public:
  /// Runs the warm-up, if the subject has no profile of its own.
  CasePlan(const CampaignOptions &options, const Environment &environment);

  /// One for each target, or one for the subject, with nothing counted.
  const std::vector<Tally> &emptyTallies() const { return tallies; }
  size_t tallyOf(uint64_t index) const { return index % tallies.size(); }

  /// Its id is `index`.
  Request requestFor(uint64_t index) const;
  enum class Owner { ThisShard, OtherShards };
  /// The next case of `owner` from `index` to `end`. Moves `index` past it.
  std::optional<Request> next(uint64_t &index, uint64_t end, Owner owner) const;

private:
  const CampaignOptions &options;
  std::vector<Tally> tallies;
  Profile profile = Profile::general();
};

/// How many cases, from the first, make up the shared prefix: those whose
/// failures every shard takes into account, whoever owns them. UINT64_MAX where
/// the campaign's length is not fixed, and nothing repeats anyway.
uint64_t sharedPrefixOf(const CampaignOptions &options);

} // namespace assay

#endif // ASSAY_CAMPAIGN_CASEPLAN_H

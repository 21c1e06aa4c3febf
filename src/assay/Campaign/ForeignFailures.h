#ifndef ASSAY_CAMPAIGN_FOREIGNFAILURES_H
#define ASSAY_CAMPAIGN_FOREIGNFAILURES_H

#include "assay/Campaign/CasePlan.h"

#include <deque>

namespace assay {

/// The failures that other shards have in the shared prefix. They are looked
/// for on demand, so that a shard in which nothing fails never pays for them.
class ForeignFailures {
public:
  struct Failed {
    Request request;
    Outcome outcome;
  };

  ForeignFailures(const CampaignOptions &options,
                  const Environment &environment, const CasePlan &plan);

  /// Whether some before case `index` may have yet to be taken.
  bool mayPrecede(uint64_t index) const;
  /// Takes those before case `index`, in order. Stops looking when `goOn` says.
  std::vector<Failed> takeBefore(uint64_t index,
                                 llvm::function_ref<bool()> goOn);

private:
  const CampaignOptions &options;
  const Environment &environment;
  const CasePlan &plan;
  /// The cases to look at end here. Those from `next` on have not been run.
  uint64_t end, next = 0;
  std::deque<Failed> found;
};

} // namespace assay

#endif // ASSAY_CAMPAIGN_FOREIGNFAILURES_H

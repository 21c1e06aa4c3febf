#include "assay/Campaign/ForeignFailures.h"

#include "assay/Execute/SandboxPool.h"

namespace assay {

ForeignFailures::ForeignFailures(const CampaignOptions &options,
                                 const Environment &environment,
                                 const CasePlan &plan)
    : options(options), environment(environment), plan(plan) {
  uint64_t prefix = sharedPrefixOf(options);
  bool mustAgree = options.shards > 1 && prefix != UINT64_MAX;
  end = mustAgree ? std::min(prefix, options.cases) : 0;
}

bool ForeignFailures::mayPrecede(uint64_t index) const {
  return next < std::min(index, end) ||
         (!found.empty() && found.front().request.id < index);
}

std::vector<ForeignFailures::Failed>
ForeignFailures::takeBefore(uint64_t index, llvm::function_ref<bool()> goOn) {
  // Doubling, since each pool starts its processes afresh.
  uint64_t stop = std::min(std::max(index, 2 * next), end);
  if (next < std::min(index, end))
    SandboxPool(environment, options.jobs)
        .run(
            [&] { return plan.next(next, stop, CasePlan::Owner::OtherShards); },
            paceOf(options.subject).batchSize,
            [&](Request &request, Result &result) {
              if (result.outcome.isFinding())
                found.push_back({request, result.outcome});
              return goOn();
            });
  std::vector<Failed> taken;
  for (; !found.empty() && found.front().request.id < index; found.pop_front())
    taken.push_back(std::move(found.front()));
  return taken;
}

} // namespace assay

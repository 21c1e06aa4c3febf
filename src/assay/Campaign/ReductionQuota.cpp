#include "assay/Campaign/ReductionQuota.h"

#include "assay/Campaign/CasePlan.h"
#include "llvm/Support/xxhash.h"

namespace assay {

ReduceOptions reduceOptionsFor(const CampaignOptions &options) {
  // A fixed number of cases must give fixed findings, so there it is attempts
  // that run out.
  return {.seconds = options.cases == UINT64_MAX ? 12.0 : 120.0,
          .attempts = paceOf(options.subject).attempts,
          .isInterrupted = options.isInterrupted};
}

ReductionQuota::ReductionQuota(const CampaignOptions &options)
    : cases(options.cases), sharedPrefix(sharedPrefixOf(options)) {}

bool ReductionQuota::isAmongFirst(const FailureSignature &signature,
                                  uint64_t index) {
  return index < sharedPrefix && used[signature].failures++ < alwaysReduced;
}

bool ReductionQuota::admits(const FailureSignature &signature, uint64_t index) {
  constexpr uint64_t mostReductions = 12,
                     spare = mostReductions - alwaysReduced;
  uint64_t &unexplained = used[signature].unexplained;
  if (index < sharedPrefix)
    return unexplained++ < spare;
  if (unexplained <= spare)
    return true;
  // About as many again, of the failures that the prefix makes likely.
  uint64_t oneIn = 1 + unexplained * (cases / sharedPrefix) / mostReductions;
  return llvm::xxh3_64bits(std::to_string(index)) % oneIn == 0;
}

} // namespace assay

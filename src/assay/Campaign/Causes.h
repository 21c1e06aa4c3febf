#ifndef ASSAY_CAMPAIGN_CAUSES_H
#define ASSAY_CAMPAIGN_CAUSES_H

#include "assay/Campaign/Cause.h"

#include <deque>

namespace assay {

/// Groups variants, which come in the order of their first cases. Each joins
/// the finding of the earliest one that explains it. So what starts a finding
/// in a whole campaign starts one in its shard too, and merging needs no
/// program that the shards did not keep.
class Causes {
public:
  /// A variant of a finding, or null.
  struct Place {
    explicit operator bool() const { return finding != nullptr; }
    void countCases(uint64_t cases) const {
      finding->count += cases;
      finding->variants[variant].count += cases;
    }

    Finding *finding = nullptr;
    size_t variant = 0;
  };

  /// Counts no case. `first` is the finding that it starts if it joins none.
  /// Causes that are known and those that are not stay apart.
  Place add(const Cause &cause, const Finding &first);
  /// The earliest variant that explains `cause`.
  Place findExplaining(const Cause &cause, bool isKnown) const;

  /// The number of findings.
  size_t size() const { return findings.size(); }
  /// The findings for which any case counts.
  std::vector<Finding> counted() const;

private:
  Finding &start(const Finding &first);

  std::deque<Finding> findings;
  std::vector<std::pair<Cause, Place>> variants;
};

} // namespace assay

#endif // ASSAY_CAMPAIGN_CAUSES_H

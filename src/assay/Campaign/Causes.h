#ifndef ASSAY_CAMPAIGN_CAUSES_H
#define ASSAY_CAMPAIGN_CAUSES_H

#include "assay/Campaign/Finding.h"
#include "assay/Check/FailureSignature.h"

#include <deque>

namespace assay {

/// The variant that a reduced failure is of.
Variant variantOf(const Finding &reduced, uint64_t firstCase,
                  uint64_t count = 0);

/// Groups variants, which come in the order of their first cases. Each joins
/// the finding of the earliest one that is open to others (`Variant::attracts`)
/// and has the same cause. If whether a variant is open is the same in every
/// shard, then what starts a finding in the whole campaign starts one in its
/// shard too. So merging needs no program that the shards did not keep.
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

  /// Counts no case. `first` has the variant's signature, and is the finding
  /// that it starts if it joins none.
  Place add(Variant variant, const Finding &first);

  /// Of the variants that are open and were seen before `end`: the earliest
  /// that explains `instance`, and the earliest that has the cause of
  /// `reduced`.
  Place findExplaining(const Finding &instance, uint64_t end);
  Place findSameCause(const Finding &reduced, uint64_t end = UINT64_MAX);
  /// The earliest variant that has the signature of `outcome`.
  Place findFirst(const Outcome &outcome);

  /// The number of findings.
  size_t size() const { return findings.size(); }
  /// The findings for which any case counts.
  std::vector<Finding> counted() const;

private:
  struct Entry {
    /// Has what `Finding::explains` reads, and no more.
    Finding shape;
    Place place;
    const Variant &variant() const {
      return place.finding->variants[place.variant];
    }
  };

  Finding &start(const Finding &first);
  Place findOpen(const Outcome &outcome, uint64_t end,
                 llvm::function_ref<bool(const Finding &)> matches);

  std::deque<Finding> findings;
  std::map<FailureSignature, std::vector<Entry>> bySignature;
};

} // namespace assay

#endif // ASSAY_CAMPAIGN_CAUSES_H

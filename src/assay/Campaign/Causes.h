#ifndef ASSAY_CAMPAIGN_CAUSES_H
#define ASSAY_CAMPAIGN_CAUSES_H

#include "assay/Campaign/Finding.h"

#include <deque>

namespace assay {

/// A failure's pass, kind and gist. Only failures of one message are grouped.
std::string messageOf(const Outcome &outcome);

/// The variant that a reduced failure is of.
Variant variantOf(const Finding &reduced, uint64_t firstCase,
                  uint64_t count = 0);

/// Groups variants, which come in the order of their first cases. Each joins
/// the finding of the earliest that has the same cause, whether or not that one
/// is the finding's first. So what starts a finding in a whole campaign starts
/// one in its shard too, and merging shards needs no program that they did not
/// keep.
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

  /// Counts no case. `first` has the variant's message, and is the finding that
  /// it starts if it joins none.
  Place add(Variant variant, const Finding &first);

  /// The earliest variant that explains `instance`, of those seen before `end`.
  Place findExplaining(const Finding &instance, uint64_t end);
  /// The earliest variant that has the message of `outcome`.
  Place findFirst(const Outcome &outcome);

  /// The number of findings.
  size_t size() const { return findings.size(); }
  /// The findings for which any case counts.
  std::vector<Finding> counted() const;

private:
  struct Entry {
    /// Has what `Finding::explains` reads, and no more.
    Finding shape;
    uint64_t firstCase;
    Place place;
  };

  Finding &start(const Finding &first);

  std::deque<Finding> findings;
  std::map<std::string, std::vector<Entry>> byMessage;
};

} // namespace assay

#endif // ASSAY_CAMPAIGN_CAUSES_H

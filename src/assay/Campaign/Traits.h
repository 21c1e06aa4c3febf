#ifndef ASSAY_CAMPAIGN_TRAITS_H
#define ASSAY_CAMPAIGN_TRAITS_H

#include "assay/Campaign/Finding.h"

namespace assay {

/// What is left in a reduced failure, and so is likely to be needed for it. Two
/// faults of one pattern or of one rewrite differ in this.
struct Traits {
  /// Reducing may slip from one fault to another. So if the `original` is small
  /// already, the odd types and maps are taken from that.
  Traits(const Failure &original, const Failure &reduced,
         const Environment &environment);

  /// Whether `other` has all of these ops, and just these oddities.
  bool fits(const Traits &other) const {
    return oddities == other.oddities && std::ranges::includes(other.ops, ops);
  }

  OpSet ops;
  /// The pass's options, the hazard, poison or the verifier's complaint, and
  /// the types and maps that are not the simplest.
  OpSet oddities;
};

} // namespace assay

#endif // ASSAY_CAMPAIGN_TRAITS_H

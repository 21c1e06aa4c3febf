// The likeness of findings by their ops.

#include "assay/Campaign/Cause.h"

namespace assay {

bool Finding::isLike(const Outcome &other) const {
  return FailureSignature(outcome) == FailureSignature(other);
}

bool Finding::explains(const Outcome &other, const OpSet &otherOps) const {
  return isLike(other) && (isSameStack(stackOf(outcome), stackOf(other)) ||
                           std::ranges::includes(otherOps, ops));
}

bool Finding::hasSameCause(const Finding &other) const {
  return explains(other.outcome, other.ops) || other.explains(outcome, ops);
}

} // namespace assay

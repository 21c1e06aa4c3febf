// The cause of a failure in a user's own module.

#ifndef ASSAY_CAMPAIGN_ATTRIBUTION_H
#define ASSAY_CAMPAIGN_ATTRIBUTION_H

#include "assay/Campaign/KnownFindings.h"

namespace assay {

struct Attribution {
  /// The pattern to blame, if there is one.
  std::string pattern = {};
  /// Whether known findings explain all that goes wrong.
  bool isKnown = false;
};

/// The pass of `failure` must have been isolated.
Attribution attribute(Failure failure, KnownFindings &known,
                      const Environment &environment);

} // namespace assay

#endif // ASSAY_CAMPAIGN_ATTRIBUTION_H

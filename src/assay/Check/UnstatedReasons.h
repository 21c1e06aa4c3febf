#ifndef ASSAY_CHECK_UNSTATEDREASONS_H
#define ASSAY_CHECK_UNSTATEDREASONS_H

#include "assay/Check/Outcome.h"

namespace assay {

/// The reason of a finding that has only words: one that was stored without a
/// `WHY`, or that a user's code made. It reads the wording of those files,
/// which is frozen, so today's messages are free to change.
Reason inferReason(const Outcome &finding);

} // namespace assay

#endif // ASSAY_CHECK_UNSTATEDREASONS_H

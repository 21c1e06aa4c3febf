// The coverage of plugins that were compiled with
// `-fsanitize-coverage=inline-8bit-counters`.

#ifndef ASSAY_EXECUTE_PLUGINCOUNTERS_H
#define ASSAY_EXECUTE_PLUGINCOUNTERS_H

#include "assay/Execute/Feedback.h"

namespace assay {

/// A signal for each edge that has run since the last call.
Signals takePluginCoverage();

} // namespace assay

#endif // ASSAY_EXECUTE_PLUGINCOUNTERS_H

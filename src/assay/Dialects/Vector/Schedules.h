#ifndef ASSAY_DIALECTS_VECTOR_SCHEDULES_H
#define ASSAY_DIALECTS_VECTOR_SCHEDULES_H

#include "assay/Registry/Schedules.h"

namespace assay {

/// Hoisting, and the sets of lowering patterns.
void addVectorSchedules(Schedules &schedules);

} // namespace assay

#endif // ASSAY_DIALECTS_VECTOR_SCHEDULES_H

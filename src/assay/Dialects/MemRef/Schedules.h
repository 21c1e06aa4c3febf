#ifndef ASSAY_DIALECTS_MEMREF_SCHEDULES_H
#define ASSAY_DIALECTS_MEMREF_SCHEDULES_H

#include "assay/Registry/Schedules.h"

namespace assay {

/// Multi-buffering, and the sets of patterns on views.
void addMemRefSchedules(Schedules &schedules);

} // namespace assay

#endif // ASSAY_DIALECTS_MEMREF_SCHEDULES_H

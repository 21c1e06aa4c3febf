#ifndef ASSAY_DIALECTS_SCF_SCHEDULES_H
#define ASSAY_DIALECTS_SCF_SCHEDULES_H

#include "assay/Registry/Schedules.h"

namespace assay {

/// Unrolling, peeling, pipelining and their like, for affine loops too.
void addScfSchedules(Schedules &schedules);

} // namespace assay

#endif // ASSAY_DIALECTS_SCF_SCHEDULES_H

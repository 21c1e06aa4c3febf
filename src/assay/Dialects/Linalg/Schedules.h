#ifndef ASSAY_DIALECTS_LINALG_SCHEDULES_H
#define ASSAY_DIALECTS_LINALG_SCHEDULES_H

#include "assay/Registry/Schedules.h"

namespace assay {

/// Tiling, fusion, padding, packing, vectorization and their like.
void addLinalgSchedules(Schedules &schedules);
/// What those leave to their user.
void addLinalgScheduleConditions(Schedules &schedules);

} // namespace assay

#endif // ASSAY_DIALECTS_LINALG_SCHEDULES_H

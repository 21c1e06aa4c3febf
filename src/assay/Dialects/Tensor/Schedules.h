#ifndef ASSAY_DIALECTS_TENSOR_SCHEDULES_H
#define ASSAY_DIALECTS_TENSOR_SCHEDULES_H

#include "assay/Registry/Schedules.h"

namespace assay {

/// The sets of patterns on slices, reshapes and pads.
void addTensorSchedules(Schedules &schedules);

} // namespace assay

#endif // ASSAY_DIALECTS_TENSOR_SCHEDULES_H

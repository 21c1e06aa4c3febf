#ifndef ASSAY_EXECUTE_RATIONING_H
#define ASSAY_EXECUTE_RATIONING_H

#include "assay/Execute/Job.h"

namespace assay {

/// About what a mutant's run may cost every time, in elements or steps.
inline constexpr uint64_t cheapRun = 1 << 14;

/// Whether `job` is a mutant that is too large to run this time. A run on a
/// million elements costs as much as 500 usual cases, so a few such seeds would
/// take all of a campaign. The pipeline and the verifier still see every one.
bool sitsOut(const Job &job, mlir::ModuleOp module);

} // namespace assay

#endif // ASSAY_EXECUTE_RATIONING_H

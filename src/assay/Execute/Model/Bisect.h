#ifndef ASSAY_EXECUTE_MODEL_BISECT_H
#define ASSAY_EXECUTE_MODEL_BISECT_H

#include "assay/Check/Outcome.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace assay {

/// Two stages of a pipeline: the last that is known to be right, and the first
/// that is known to be wrong. None between them could be judged.
struct Boundary {
  size_t right, wrong;
};

/// Bisects the stages from 0, which is right, to `last`, which is wrong.
Boundary bisectStages(size_t last, llvm::function_ref<Verdict(size_t)> judge);

} // namespace assay

#endif // ASSAY_EXECUTE_MODEL_BISECT_H

#ifndef ASSAY_REDUCE_MODELREDUCER_H
#define ASSAY_REDUCE_MODELREDUCER_H

#include "assay/Reduce/Reduce.h"

namespace assay {

/// Does what the flags for models ask, before an ordinary reduction. With
/// compiled code that is to find the pass at fault, to cut out the ops around
/// the place where the runs diverge, and to shrink their sizes until the
/// interpreter can take over.
///
/// `failure` comes from `file`. `environment` is kept such that `failure` shows
/// in it. True if an ordinary reduction should go on from there. Otherwise
/// `failure` is as small as it gets, or its outcome is no finding.
bool narrowModel(Failure &failure, llvm::StringRef file,
                 Environment &environment, const ReduceOptions &options);

} // namespace assay

#endif // ASSAY_REDUCE_MODELREDUCER_H

// Layouts for argument buffers that expose code which takes a dynamic offset
// for 0, or dynamic strides for dense ones.

#ifndef ASSAY_CHECK_GAPS_H
#define ASSAY_CHECK_GAPS_H

#include "assay/Interpreter/Datum.h"

namespace assay {

/// `type`, with a dynamic offset that is not 0 and dynamic strides that leave
/// gaps between elements of `sizes`. A large buffer stays as it is.
mlir::BaseMemRefType withGaps(mlir::BaseMemRefType type,
                              llvm::ArrayRef<int64_t> sizes);

/// Whether the buffers for some inputs get gaps, as two in three do. The inputs
/// decide, so that both sides and every replay agree.
bool wantsGaps(uint64_t hashOfInputs);

} // namespace assay

#endif // ASSAY_CHECK_GAPS_H

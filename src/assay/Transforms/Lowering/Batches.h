// Spreads work on a module's children over the context's threads.

#ifndef ASSAY_TRANSFORMS_LOWERING_BATCHES_H
#define ASSAY_TRANSFORMS_LOWERING_BATCHES_H

#include "mlir/IR/Operation.h"
#include "mlir/IR/Threading.h"

#include <vector>

namespace assay::lowering {

/// To wake the threads takes as long as to survey some dozens of functions, or
/// to lower some hundreds of ops.
constexpr size_t leastChildrenForThreads = 256, leastOpsForThreads = 2000;

/// Cuts `ops` into runs, and gives the result of `work` for each, in order.
/// There is one run unless `inParallel`.
template <typename Result, typename Work>
std::vector<Result> mapBatches(mlir::MLIRContext *context,
                               llvm::ArrayRef<mlir::Operation *> ops,
                               bool inParallel, Work work) {
  // Enough that a thread with large functions does not keep the others waiting.
  constexpr size_t batchesPerThread = 16;
  size_t count = 1;
  if (inParallel)
    count = std::min(ops.size(), batchesPerThread * context->getNumThreads());
  std::vector<Result> results(count);
  mlir::parallelFor(context, 0, count, [&](size_t batch) {
    size_t begin = ops.size() * batch / count;
    size_t end = ops.size() * (batch + 1) / count;
    work(ops.slice(begin, end - begin), results[batch]);
  });
  return results;
}

} // namespace assay::lowering

#endif // ASSAY_TRANSFORMS_LOWERING_BATCHES_H

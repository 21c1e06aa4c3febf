// Which results have their memory to themselves.

#ifndef ASSAY_TRANSFORMS_DPS_ALIASING_H
#define ASSAY_TRANSFORMS_DPS_ALIASING_H

#include "assay/Transforms/Common/CallIndex.h"
#include "assay/Transforms/Dps/Flow.h"
#include "llvm/ADT/SmallBitVector.h"

#include <vector>

namespace assay::dps {

/// The tensor results that may be computed directly in their buffers, which is
/// what `restrict` allows empty-tensor elimination to do. Not so where two
/// results may come from one `tensor.empty`, or where one `tensor.empty` may
/// stand for two tensors at once because it is in a loop.
llvm::SmallBitVector
findInPlaceResults(llvm::ArrayRef<mlir::Operation *> returns, unsigned count,
                   Flow &flow);

/// `bytes`, or what an allocation of `buffer` that states no alignment has, if
/// that is more: a stated one takes its place.
mlir::IntegerAttr getAtLeastUsualAlignment(uint64_t bytes, mlir::Type buffer);

/// A memref result that is always a new allocation which nothing else reaches.
struct Fresh {
  mlir::IntegerAttr alignment;
  /// The allocation, if there is just one, it runs once in each call, and any
  /// buffer of its type would do as well.
  mlir::Operation *onlyAllocation = nullptr;
};

/// What a caller needs to know about a function's memrefs.
struct Ownership {
  llvm::SmallVector<std::optional<Fresh>, 1> results;
  /// The arguments that are neither kept, returned nor freed.
  llvm::SmallBitVector borrowed;
  /// Those of them that may have to be more aligned than their elements.
  llvm::SmallBitVector needsAlignment;
};

class OwnershipAnalysis {
public:
  OwnershipAnalysis(CallIndex &index, Flow &flow)
      : index(index), flow(flow), published(index.functions().size()) {}

  Ownership analyze(const FunctionUses &uses,
                    llvm::ArrayRef<mlir::Operation *> returns);

  /// Lets the analysis of callers see what `analyze` found.
  void publish(const FunctionUses &uses, Ownership ownership) {
    published[uses.id] = std::move(ownership);
  }

private:
  std::optional<Fresh> findFresh(const FunctionUses &uses,
                                 llvm::ArrayRef<mlir::Operation *> returns,
                                 unsigned position);
  std::optional<Fresh>
  getAllocation(mlir::Value value, const FunctionUses &uses, unsigned position);
  bool escapes(llvm::ArrayRef<mlir::Value> roots,
               llvm::function_ref<bool(mlir::OpOperand &)> isAllowed);
  bool onlyAccesses(mlir::OpOperand &use);
  bool mayNeedAlignment(mlir::OpOperand &use);

  CallIndex &index;
  Flow &flow;
  std::vector<Ownership> published;
};

} // namespace assay::dps

#endif // ASSAY_TRANSFORMS_DPS_ALIASING_H

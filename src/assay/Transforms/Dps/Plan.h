// All that is decided about a function before any IR changes.

#ifndef ASSAY_TRANSFORMS_DPS_PLAN_H
#define ASSAY_TRANSFORMS_DPS_PLAN_H

#include "assay/Transforms/Dps/Dps.h"
#include "assay/Transforms/Dps/Sizes.h"

namespace assay::dps {

/// Marks both halves of a split function, which are not split again.
inline constexpr llvm::StringLiteral markName = "assay.dps";

struct ResultPlan {
  enum class Kind {
    /// Returned as it was.
    Kept,
    /// Allocated by the wrapper, and passed to the core.
    OutParameter,
    /// A tensor that the core returns in a buffer of its own.
    CoreAllocated,
  };
  Kind kind = Kind::Kept;
  /// What the wrapper returns.
  mlir::Type type;
  Shape dynamicSizes;
  mlir::IntegerAttr alignment;
  bool mayComputeInPlace = false;
  /// An allocation that the out-parameter replaces, so that nothing is copied.
  mlir::Operation *allocation = nullptr;
};

struct Plan {
  const FunctionUses *uses = nullptr;
  llvm::SmallVector<mlir::Operation *, 1> returns;
  llvm::SmallVector<ResultPlan, 1> results;
};

/// Carries out the plans of one run.
class Splitter {
public:
  Splitter(mlir::RewriterBase &rewriter, CallIndex &index,
           const DpsOptions &options);

  /// Splits the function of `plan`, and leaves its calls as they are.
  void split(const Plan &plan);

  /// Makes the calls of all split functions agree with their wrappers.
  void updateCallers();

private:
  class Split;

  mlir::RewriterBase &rewriter;
  CallIndex &index;
  const DpsOptions &options;
  /// Every function needs these, and interning is a large part of a split.
  mlir::DictionaryAttr none, coreMark, wrapperMark, outMark;
  llvm::SmallVector<const FunctionUses *, 0> retyped;
};

} // namespace assay::dps

#endif // ASSAY_TRANSFORMS_DPS_PLAN_H

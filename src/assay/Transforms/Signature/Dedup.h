// The two analyses behind `dedupArguments`.

#ifndef ASSAY_TRANSFORMS_SIGNATURE_DEDUP_H
#define ASSAY_TRANSFORMS_SIGNATURE_DEDUP_H

#include "assay/Transforms/Common/CallIndex.h"
#include "assay/Transforms/Signature/Signature.h"

#include <vector>

namespace assay::signature {

/// What may be done to one function, and the map found for it.
struct Candidate {
  /// Null if the function must stay as it is.
  FunctionUses *uses = nullptr;
  /// Empty if the results must stay as they are.
  llvm::SmallVector<mlir::Operation *, 1> returns;
  SignatureMap map;
};

/// A candidate for each function of an index, by its id.
class Candidates {
public:
  explicit Candidates(CallIndex &index)
      : index(index), all(index.functions().size()) {}

  /// The candidate that `op` calls, if any.
  Candidate *calledBy(mlir::Operation *op) { return get(index.getCallee(op)); }

  /// The candidate whose results may change and that `op` returns from, if any.
  Candidate *leftBy(mlir::Operation *op);

  /// The candidate of which `value` is an argument, if any.
  Candidate *entered(mlir::Value value);

  auto active() {
    return llvm::make_filter_range(
        all, [](const Candidate &candidate) { return candidate.uses; });
  }

  Candidate &operator[](const FunctionUses &uses) { return all[uses.id]; }
  size_t size() const { return all.size(); }

private:
  Candidate *get(FunctionUses *uses) {
    return uses && all[uses->id].uses ? &all[uses->id] : nullptr;
  }

  CallIndex &index;
  std::vector<Candidate> all;
};

/// Sets each map to merge all that is always equal. Changes no IR.
void findEqualPositions(Candidates &candidates);

/// Sets each map to drop all that nothing needs. Changes no IR.
void findDeadPositions(mlir::Operation *root, Candidates &candidates);

/// Erases the ops and block arguments that `values` flow into. They must all
/// be dead, and no longer reach a call or a return.
void eraseDeadUsers(mlir::RewriterBase &rewriter,
                    llvm::SmallVector<mlir::Value> values);

} // namespace assay::signature

#endif // ASSAY_TRANSFORMS_SIGNATURE_DEDUP_H

// The two analyses behind `dedupArguments`.

#ifndef ASSAY_TRANSFORMS_SIGNATURE_DEDUP_H
#define ASSAY_TRANSFORMS_SIGNATURE_DEDUP_H

#include "assay/Transforms/Common/CallIndex.h"
#include "assay/Transforms/Signature/Signature.h"
#include "llvm/ADT/SmallBitVector.h"

#include <vector>

namespace assay::signature {

/// What may be done to one function, and the map found for it.
struct Candidate {
  FunctionUses *uses = nullptr;
  /// Empty if the results must stay as they are.
  llvm::SmallVector<mlir::Operation *, 1> returns;
  SignatureMap map;
  llvm::SmallBitVector liveResults;
};

/// The functions that may change, in one group of those that exchange values.
class Candidates {
public:
  explicit Candidates(CallIndex &index)
      : index(index), places(index.functions().size(), absent) {}

  Candidate &add(FunctionUses &uses);
  void clear();

  /// The candidate that `op` calls, if any.
  Candidate *calledBy(mlir::Operation *op) { return get(index.getCallee(op)); }

  /// The candidate whose results may change and that `op` returns from, if any.
  Candidate *leftBy(mlir::Operation *op);

  /// The candidate of which `value` is an argument, if any.
  Candidate *entered(mlir::Value value);

  llvm::MutableArrayRef<Candidate> active() { return all; }

private:
  static constexpr unsigned absent = ~0U;

  Candidate *get(FunctionUses *uses) {
    return uses && places[uses->id] != absent ? &all[places[uses->id]]
                                              : nullptr;
  }

  CallIndex &index;
  std::vector<Candidate> all;
  /// Where each function of the index is in `all`.
  std::vector<unsigned> places;
};

/// Sets each map to merge all that is always equal. Changes no IR.
void findEqualPositions(Candidates &candidates);

/// Sets each map to drop all that nothing needs. Changes no IR. `homes` hold
/// the bodies and the calls of all candidates.
void findDeadPositions(llvm::ArrayRef<mlir::Operation *> homes,
                       Candidates &candidates);

/// Erases the ops and block arguments that `values` flow into. They must all
/// be dead, and no longer reach a call or a return.
void eraseDeadUsers(mlir::RewriterBase &rewriter,
                    llvm::SmallVector<mlir::Value> values);

} // namespace assay::signature

#endif // ASSAY_TRANSFORMS_SIGNATURE_DEDUP_H

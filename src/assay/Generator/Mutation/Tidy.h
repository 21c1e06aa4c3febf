// What keeps a module small and observable over many generations of edits.

#ifndef ASSAY_GENERATOR_MUTATION_TIDY_H
#define ASSAY_GENERATOR_MUTATION_TIDY_H

#include "mlir/IR/BuiltinOps.h"
#include "llvm/ADT/DenseSet.h"

namespace assay::mutation {

/// Cleans up after an edit of one function.
class Tidier {
public:
  /// To be made before the edit.
  explicit Tidier(mlir::Operation *function);

  /// Returns from the function what nothing uses, while there is room and
  /// `keepsOrphans`, and erases what else the edit has left dead. Then drops
  /// the arguments, results and declarations that say nothing.
  void tidy(bool keepsOrphans) const;

private:
  mlir::Operation *function;
  /// The author's own dead ops may be what a pass is tested on.
  llvm::DenseSet<mlir::Operation *> unusedBefore;
};

/// How large a module is, in each way in which it could grow without end.
struct Extent {
  static Extent of(mlir::ModuleOp module);
  /// Whether, in each way, it is either still small or no larger than `before`.
  bool isWithinBounds(const Extent &before) const;

  /// Of the largest function, of the longest signature and of the largest type.
  uint64_t ops = 0, parameters = 0, elements = 0;
};

} // namespace assay::mutation

#endif // ASSAY_GENERATOR_MUTATION_TIDY_H

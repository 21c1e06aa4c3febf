// Combining values by the name of an op, for reductions and atomic updates.

#ifndef ASSAY_INTERPRETER_OPS_REDUCTIONS_H
#define ASSAY_INTERPRETER_OPS_REDUCTIONS_H

#include "assay/Interpreter/Machine.h"
#include "mlir/Dialect/Arith/IR/Arith.h"

namespace assay {

/// Applies the binary op called `name` to two scalars of `type`.
Datum combine(Machine &machine, llvm::StringRef name, const Datum &lhs,
              const Datum &rhs, ScalarType type);

/// The binary op behind a kind of atomic update or reduction; empty to assign.
llvm::StringRef combinerOf(mlir::arith::AtomicRMWKind kind);

/// Bounds how much the order of a reduction's terms can change its result.
class OpenOrder {
public:
  /// `combiner` names the op that combines two terms, if a single op does.
  OpenOrder(llvm::StringRef combiner, mlir::Type type);

  void addTerm(const Datum &term);
  /// Taints `result`, which the terms gave in some order.
  void taint(Datum &result) const;

private:
  enum Kind { Exact, Sum, Product, Unknown };

  Kind kind = Exact;
  ScalarType type;
  double terms = 0;
  /// Bounds on the magnitude of what any of the terms combine to. `least` is
  /// kept for products, and leaves zeros out.
  double most = 0, least = 1;
};

/// Folds the lanes of `vector` with the op called `combiner`, from `start` if
/// there is one, into a scalar of `type`.
std::optional<Datum> reduce(Machine &machine, llvm::StringRef combiner,
                            const Datum &vector, const Datum *start,
                            mlir::Type type);

} // namespace assay

#endif // ASSAY_INTERPRETER_OPS_REDUCTIONS_H

// Combining values, for reductions and atomic updates.

#ifndef ASSAY_DIALECTS_COMMON_REDUCTIONS_H
#define ASSAY_DIALECTS_COMMON_REDUCTIONS_H

#include "assay/Interpreter/Lane.h"
#include "mlir/Dialect/Arith/IR/Arith.h"

namespace assay::dialects {

/// A binary op on scalars of one type. Without a kernel, it gives `rhs`.
struct Combiner {
  Datum operator()(Machine &machine, const Datum &lhs, const Datum &rhs) const {
    return kernel ? applyKernel(machine, kernel, type, {lhs, rhs}, flags) : rhs;
  }

  Kernel kernel;
  ScalarType type;
  unsigned flags = 0;
};

/// The binary op behind a kind of atomic update or reduction; null to assign.
Kernel kernelOf(mlir::arith::AtomicRMWKind kind);

/// Whether the kind of combination called `kind` is one for values of `type`.
/// Not every verifier asks.
bool isKindFor(llvm::StringRef kind, ScalarType type);

enum class TermOrder { Fixed, Open };

/// Folds `terms`, of which there is at least one.
std::optional<Datum> reduceTerms(Machine &machine, const Combiner &combine,
                                 std::vector<Datum> terms, TermOrder order);

} // namespace assay::dialects

#endif // ASSAY_DIALECTS_COMMON_REDUCTIONS_H

// Seeing the arrays that a compiled model computes on its way.

#ifndef ASSAY_EXECUTE_MODEL_PROBES_H
#define ASSAY_EXECUTE_MODEL_PROBES_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/IRMapping.h"

namespace assay {

/// An array at a point of a function's outermost block: a tensor that an op
/// gives, a buffer that it writes, or an argument.
struct Probe {
  /// Null for an argument.
  mlir::Operation *op;
  /// A buffer is never a view of another.
  mlir::Value value;
};

/// Those of the functions in `module`, in the order of its text.
std::vector<Probe> findProbes(mlir::ModuleOp module);

/// The buffer of which `value` is a view, or else `value`.
mlir::Value rootOf(mlir::Value value);

/// The values from outside `op` that it, or anything in it, uses.
llvm::SmallVector<mlir::Value> inputsOf(mlir::Operation *op);

/// The names of the functions that `addProbes` calls start with this. Each
/// takes the position of a probe, and an unranked buffer.
inline constexpr llvm::StringLiteral probePrefix = "assay.probe.";

/// Adds a call for each of `probes` to `copy`, to which `mapping` leads.
void addProbes(llvm::ArrayRef<Probe> probes, const mlir::IRMapping &mapping,
               mlir::ModuleOp copy);

} // namespace assay

#endif // ASSAY_EXECUTE_MODEL_PROBES_H

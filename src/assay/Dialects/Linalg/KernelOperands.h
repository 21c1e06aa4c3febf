// Fits the operands of a structured op to its indexing maps.

#ifndef ASSAY_DIALECTS_LINALG_KERNELOPERANDS_H
#define ASSAY_DIALECTS_LINALG_KERNELOPERANDS_H

#include "assay/Generator/KernelWriter.h"

namespace assay::gen {

/// The loops of a structured op, and how its operands are indexed.
struct Structure {
  /// Those of the inputs, and then those of the outputs.
  llvm::SmallVector<mlir::AffineMap> maps;
  unsigned outputs = 1;
  unsigned elements = element::number;
  /// Whether the op reads what its outputs hold.
  bool readsOutputs = false;
  /// Whether operands may differ in their elements, which the op converts.
  bool converts = false;
};

/// An operand for each map, of sizes that agree. One comes first and may be
/// anything of its rank. An input whose map has no result is often a scalar.
Values pickOperands(KernelWriter &k, const Structure &structure);

/// Builds `draft`, which has its operands, with a result for each of `outputs`
/// that is a tensor and with an empty region.
mlir::Operation *makeStructured(OpDraft &draft, mlir::ValueRange outputs);

/// Builds a named op, and the region that its name stands for.
mlir::Operation *makeNamed(KernelWriter &k, OpDraft &draft,
                           mlir::ValueRange outputs);

/// A `linalg.fill` of a `tensor.empty`.
mlir::Value filledTensor(KernelWriter &k, mlir::RankedTensorType type,
                         llvm::ArrayRef<int64_t> extents);

/// Fills the region of `op` with code that uses most of its inputs.
void writePayload(KernelWriter &k, mlir::Operation *op, unsigned outputs,
                  bool reduces);

/// Whether the ops of this kernel that can convert their inputs do so.
bool mixesElements(KernelWriter &k);

} // namespace assay::gen

#endif // ASSAY_DIALECTS_LINALG_KERNELOPERANDS_H

// Moving the lanes of vectors, for `vector` and `llvm`.

#ifndef ASSAY_DIALECTS_COMMON_LANES_H
#define ASSAY_DIALECTS_COMMON_LANES_H

#include "assay/Interpreter/Frame.h"

namespace assay::dialects {

/// The lanes of a vector, or a scalar as the only one.
llvm::ArrayRef<Datum> lanesOf(Frame &frame, mlir::Value value);
/// Sets `result` to `lanes`, arranged as its type says.
bool giveLanes(Frame &frame, mlir::Value result, std::vector<Datum> lanes);

/// The bits of `lanes`, the first lowest, cut into lanes of another width.
/// What is left over is filled with zeros.
std::vector<Datum> recut(llvm::ArrayRef<Datum> lanes, unsigned from,
                         unsigned to);

Step decodeBitcast(mlir::Operation *op, Decoder &code);
Step decodeStep(mlir::Operation *op, Decoder &code);
Step decodeInterleave(mlir::Operation *op, Decoder &code);
/// Its two halves are two results, or the fields of one.
Step decodeDeinterleave(mlir::Operation *op, Decoder &code);

/// `position` counts in units of `vscale` if the part is scalable. The result
/// is poison if the part does not fit.
bool insertSubvector(mlir::Operation *op, Frame &frame, mlir::Value part,
                     mlir::Value whole, uint64_t position);
bool extractSubvector(mlir::Operation *op, Frame &frame, mlir::Value whole,
                      uint64_t position);

/// Visits the lanes that `mask` turns on, in order. Stops when `visit` does.
/// It is undefined if a vector of `op` has another shape.
bool forEachActiveLane(mlir::Operation *op, Frame &frame, mlir::Value mask,
                       llvm::function_ref<bool(size_t)> visit);

} // namespace assay::dialects

#endif // ASSAY_DIALECTS_COMMON_LANES_H

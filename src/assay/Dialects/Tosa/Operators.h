// What the semantics of TOSA's operators share.
//
// The specification has two kinds of precondition. A failed ERROR_IF is
// undefined here. A failed REQUIRE on one element makes that element poison,
// so that the others are still compared, unless it is a divisor or an index.

#ifndef ASSAY_DIALECTS_TOSA_OPERATORS_H
#define ASSAY_DIALECTS_TOSA_OPERATORS_H

#include "assay/Interpreter/Semantics.h"

namespace assay::dialects::operators {

/// Whether an operator has a meaning on unsigned types. The specification's
/// arithmetic is all signed.
enum class Signs { SignedOnly, Any };

bool isUnsigned(mlir::Type type);

/// `run`, for operands that are neither poison nor empty and whose element
/// types have a meaning.
Step guard(mlir::Operation *op, Signs signs, Step run);

template <typename Op>
void addOperator(Semantics &table, bool (*run)(Op, Frame &),
                 Attributes attributes = {}, Signs signs = Signs::SignedOnly) {
  auto decode = [=](mlir::Operation *op, Decoder &) {
    return guard(op, signs, [=](Frame &frame) { return run(Op(op), frame); });
  };
  table.add(Op::getOperationName(), decode, attributes);
}

/// Ends the run as undefined unless `holds`. `what` should have held.
bool expect(Machine &machine, bool holds, const llvm::Twine &what);
/// The same, for the ranks of the first operands, whose types may be unranked.
bool expectRanks(mlir::Operation *op, Frame &frame,
                 llvm::ArrayRef<size_t> ranks);
/// The same, for the zero point of a tensor, which only `i8` may have.
bool expectZeroPoint(Machine &machine, const Datum &zeroPoint, ScalarType type);

/// The numbers of a `!tosa.shape`.
Shape shapeIn(Frame &frame, mlir::Value shape);

/// `indices` must be within `tensor`.
inline const Datum &at(const Aggregate &tensor,
                       llvm::ArrayRef<int64_t> indices) {
  return tensor.elements[*linearize(indices, tensor.shape)];
}

/// Sets `result` to a tensor of `shape`, which must suit its type, whose
/// elements are `element` of their indices and take `cost` more steps each.
/// `element` may end the run.
bool tabulate(Frame &frame, mlir::Value result, llvm::ArrayRef<int64_t> shape,
              llvm::function_ref<Datum(llvm::ArrayRef<int64_t>)> element,
              uint64_t cost = 0);

/// Sets `result` to `tensor`, which must suit its type.
bool give(Frame &frame, mlir::Value result, const Datum &tensor);

} // namespace assay::dialects::operators

#endif // ASSAY_DIALECTS_TOSA_OPERATORS_H

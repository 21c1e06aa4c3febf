#ifndef ASSAY_INTERPRETER_AFFINECODE_H
#define ASSAY_INTERPRETER_AFFINECODE_H

#include "assay/Interpreter/Datum.h"
#include "mlir/IR/AffineMap.h"

namespace assay {

/// An affine map, decoded for evaluation. Inputs are its dimensions followed
/// by its symbols. Arithmetic wraps, as it does on `index`.
class AffineCode {
public:
  explicit AffineCode(mlir::AffineMap map);

  /// Appends the results. False if a divisor or modulus is not positive.
  bool evaluate(llvm::ArrayRef<int64_t> inputs, Shape &results) const;

  /// The shape of a box at the origin that holds the image of a box of `sizes`.
  /// Nothing if the image may have negative or unbounded indices.
  std::optional<Shape> boundingBox(llvm::ArrayRef<int64_t> sizes,
                                   llvm::ArrayRef<int64_t> symbols) const;

  /// Whether each result is a constant plus multiples of the inputs.
  bool isLinear() const { return linear; }

private:
  struct Node {
    mlir::AffineExprKind kind;
    /// Operands, as positions in `nodes`.
    unsigned lhs, rhs;
    /// A constant, or the position of an input.
    int64_t value;
  };

  unsigned append(mlir::AffineExpr expr, unsigned dimensions);

  /// Operands come before their users.
  llvm::SmallVector<Node, 4> nodes;
  llvm::SmallVector<unsigned, 4> roots;
  bool linear = true;
};

} // namespace assay

#endif // ASSAY_INTERPRETER_AFFINECODE_H

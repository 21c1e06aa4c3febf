// Which dynamic sizes of a function's results follow from its arguments.

#ifndef ASSAY_TRANSFORMS_DPS_SIZES_H
#define ASSAY_TRANSFORMS_DPS_SIZES_H

#include "assay/Transforms/Common/CallIndex.h"
#include "assay/Transforms/Dps/Flow.h"
#include "mlir/IR/Builders.h"
#include "llvm/ADT/BitVector.h"

#include <map>
#include <vector>

namespace assay::dps {

/// An expression of a function's arguments. Equal ones have one address, and
/// none refers to an op, so they outlive any rewrite.
struct Size {
  enum class Kind { Constant, Argument, Dimension, Operation };
  Kind kind;
  /// The constant, or the position of the argument.
  int64_t number = 0;
  int64_t dimension = 0;
  /// What to rebuild an operation from.
  std::optional<mlir::OperationName> name;
  mlir::DictionaryAttr attributes;
  mlir::Type type;
  llvm::SmallVector<const Size *, 2> operands;
  unsigned nodes = 1;
  /// Whether some part is undefined for some arguments, as a division is.
  bool mayTrap = false;
};

/// One size for each dimension, null where it is not known.
using Shape = llvm::SmallVector<const Size *, 2>;

/// Whether the program may end at `op`, or in it if it is a declaration. It may
/// then be the guard of a later op that traps. An op of unknown effects may.
bool mayEndProgram(mlir::Operation *op);

class SizeAnalysis {
public:
  /// `guards` are all the ops under the root of `index` that may end the
  /// program.
  SizeAnalysis(CallIndex &index, Flow &flow,
               llvm::ArrayRef<mlir::Operation *> guards);

  /// The shape of each result, given the function's returns.
  llvm::SmallVector<Shape, 1>
  analyze(const FunctionUses &uses, llvm::ArrayRef<mlir::Operation *> returns);

  /// Lets the analysis of callers see what `analyze` found.
  void publish(const FunctionUses &uses, llvm::SmallVector<Shape, 1> shapes) {
    published[uses.id] = std::move(shapes);
  }

  /// What to allocate for a size of the function that was last analyzed. The
  /// wrapper does that before a guard can refuse a negative one.
  const Size *makeSafe(const Size *size);

  /// Computes `size` from a function's `arguments`.
  static mlir::Value build(mlir::OpBuilder &builder, mlir::Location loc,
                           const Size *size, mlir::ValueRange arguments);

private:
  /// A dimension of a shaped value or, with `itself`, a scalar.
  using Query = std::pair<mlir::Value, int64_t>;
  static constexpr int64_t itself = -1;

  const Size *intern(Size size);
  const Size *meet(const Size *first, const Size *second) const;
  template <typename OpType>
  const Size *combine(const Size *first, const Size *second);
  const Size *evaluate(Query query);
  const Size *evaluate(mlir::OpFoldResult size);
  bool appendEquals(Query query, llvm::SmallVectorImpl<Query> &equals);
  const Size *compute(Query query);
  const Size *computeScalar(mlir::Operation *op);
  const Size *computeDimension(mlir::OpResult result, int64_t dimension);
  const Size *computeReshaped(mlir::Operation *op, int64_t dimension);
  const Size *computeReturned(mlir::OpResult result, int64_t dimension);
  const Size *substitute(const Size *size, mlir::ValueRange arguments);

  CallIndex &index;
  Flow &flow;
  std::vector<llvm::SmallVector<Shape, 1>> published;
  /// The functions in which, or in whose callees, the program may end.
  llvm::BitVector guarded;
  std::map<llvm::SmallVector<uintptr_t, 8>, Size> interned;
  /// Stands for the size of a recursive call until that is known.
  const Size anything{Size::Kind::Constant};

  const FunctionUses *current = nullptr;
  llvm::SmallVector<Shape, 1> assumed;
  bool usedAssumption = false;
  llvm::DenseMap<Query, const Size *> answers;
  unsigned depth = 0;
};

} // namespace assay::dps

#endif // ASSAY_TRANSFORMS_DPS_SIZES_H

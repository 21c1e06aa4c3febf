// The attributes of arguments and results that cannot simply go to each leaf:
// those that name a position, and those that describe a tuple leaf by leaf.

#ifndef ASSAY_TRANSFORMS_TUPLES_LEAFATTRS_H
#define ASSAY_TRANSFORMS_TUPLES_LEAFATTRS_H

#include "assay/Transforms/Tuples/TupleTypes.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace assay::tuples {

/// Why the attributes of `function` would not stay true of its leaves; empty if
/// they would.
llvm::StringRef findAttrObstacle(mlir::func::FuncOp function,
                                 TupleTypes &types);

/// Which of LLVM's rules the attributes of the leaves that `call` passes would
/// break; empty if none.
llvm::StringRef findMisplacedLeafAttr(mlir::CallOpInterface call,
                                      TupleTypes &types);

/// Whether an `arg_attrs` or `res_attrs` array has any such attribute.
bool dependsOnGrouping(mlir::ArrayAttr attrs);

/// Such an array for the leaves of `whole`, where each has its own share of
/// what describes its tuple. What cannot be shared out is removed.
mlir::ArrayAttr shareAmongLeaves(mlir::ArrayAttr attrs, mlir::TypeRange whole,
                                 TupleTypes &types);

/// An op's own sharding lists the leaves of all its results, and so still holds
/// once they are flat, unless just one is left. This is for such an op.
void shardAsOneLeaf(mlir::Operation *op);

/// Makes the leaves of the arguments of `whole` name leaves of its results. A
/// tuple that names a tuple does so leaf by leaf, or not at all.
mlir::ArrayAttr nameLeafResults(mlir::ArrayAttr leafAttrs,
                                mlir::FunctionType whole, TupleTypes &types);

} // namespace assay::tuples

#endif // ASSAY_TRANSFORMS_TUPLES_LEAFATTRS_H

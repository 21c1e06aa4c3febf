// MLIR's verifiers mostly compare the least sizes of vectors, and not whether
// they scale. So they take ops that mean nothing once vscale is above 1.

#include "assay/Transforms/Lowering/Obstacles.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;

namespace assay::lowering {

/// Only the last dimension of a type that LLVM has can scale.
static bool scales(Type type) {
  auto vector = dyn_cast<VectorType>(type);
  return vector && vector.isScalable();
}

static bool scalesAsItsRows(Type part, VectorType whole, int64_t indices) {
  return scales(part) == (scales(whole) && indices < whole.getRank());
}

/// Whether its vectors agree on one dimension that scales. Upstream's patterns
/// unroll all reductions but the last, and drop one whose least size is 1.
static bool scalesOneWay(vector::ContractionOp op) {
  SmallVector<AffineMap> maps = op.getIndexingMapsArray();
  std::optional<unsigned> scaled;
  int64_t least = 0;
  for (auto [map, type] : llvm::zip(maps, op->getOperandTypes()))
    if (scales(type)) {
      scaled = map.getDimPosition(map.getNumResults() - 1);
      least = cast<VectorType>(type).getShape().back();
    }
  if (!scaled)
    return true;
  for (auto [map, type] : llvm::zip(maps, op->getOperandTypes()))
    if (scales(type) ? map.getDimPosition(map.getNumResults() - 1) != *scaled
                     : map.isFunctionOfDim(*scaled))
      return false;
  return (*scaled + 1 == maps[0].getNumDims() && least > 1) ||
         maps.back().isFunctionOfDim(*scaled);
}

static bool keepsRowsOrParts(vector::ShapeCastOp op) {
  if (!scales(op.getType()))
    return true;
  int64_t from = op.getSourceVectorType().getShape().back(),
          to = op.getType().getShape().back();
  return from % to == 0 || to % from == 0;
}

/// Whether `part`, at `start`, may end within `whole` at some `vscale`.
static bool mayFit(VectorType part, int64_t start, VectorType whole) {
  return start >= 0 &&
         (!scales(part) || start <= whole.getDimSize(0) - part.getDimSize(0));
}

Obstacle checkScaling(Operation *op) {
  using namespace vector;
  bool isFine =
      TypeSwitch<Operation *, bool>(op)
          .Case([](ExtractOp extract) {
            return scalesAsItsRows(extract.getType(),
                                   extract.getSourceVectorType(),
                                   extract.getNumIndices());
          })
          .Case([](InsertOp insert) {
            return scalesAsItsRows(insert.getValueToStoreType(),
                                   insert.getDestVectorType(),
                                   insert.getNumIndices());
          })
          .Case([](TransposeOp transpose) {
            bool isScalable = scales(transpose.getType());
            return scales(transpose.getSourceVectorType()) == isScalable &&
                   (!isScalable || transpose.getPermutation().back() + 1 ==
                                       transpose.getType().getRank());
          })
          .Case([](BitCastOp cast) {
            return scales(cast.getSourceVectorType()) == scales(cast.getType());
          })
          .Case([](ScalableExtractOp extract) {
            return mayFit(extract.getResultVectorType(), extract.getPos(),
                          extract.getSourceVectorType());
          })
          .Case([](ScalableInsertOp insert) {
            return mayFit(insert.getSourceVectorType(), insert.getPos(),
                          insert.getDestVectorType());
          })
          .Case(scalesOneWay)
          .Case(keepsRowsOrParts)
          .Default(true);
  return isFine ? "" : "it does not keep to the rows of its scalable vectors";
}

} // namespace assay::lowering

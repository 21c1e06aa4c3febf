// The ops of `vector` that verify, and yet have no meaning or no lowering.

#include "assay/Transforms/Lowering/Obstacles.h"
#include "assay/Transforms/Lowering/TargetLayout.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;

namespace assay::lowering {

static Obstacle checkContraction(vector::ContractionOp product) {
  AffineMap result = product.getIndexingMapsArray().back();
  for (auto [dim, kind] : llvm::enumerate(product.getIteratorTypesArray()))
    if (result.isFunctionOfDim(dim) != (kind == vector::IteratorType::parallel))
      return "the dimensions of its result are not the parallel ones";
  return {};
}

/// The verifier has taken an `index` to be as wide as the data layout says.
static Obstacle checkBitCast(vector::BitCastOp op,
                             const LLVMTypeConverter &converter) {
  auto bitsOf = [&](VectorType type) -> int64_t {
    Type lane = converter.convertType(type.getElementType());
    return lane.isIntOrFloat()
               ? lane.getIntOrFloatBitWidth() * type.getNumElements()
               : 0;
  };
  int64_t from = bitsOf(op.getSourceVectorType()), to = bitsOf(op.getType());
  if (from != 0 && to != 0 && from != to)
    return "its vectors differ in size at this width of an index";
  return {};
}

/// LLVM pads each row of a vector to a power of two, and packs odd lanes.
static Obstacle checkTypeCast(vector::TypeCastOp op,
                              const LLVMTypeConverter &converter) {
  auto vector = dyn_cast<VectorType>(op.getType().getElementType());
  Type element = op.getMemRefType().getElementType();
  if (!vector || isa<VectorType>(element))
    return {};
  bool hasSeveralRows = vector.getRank() > 1 || op.getType().getRank() > 0;
  bool hasPaddedRows = hasSeveralRows && vector.getRank() > 0 &&
                       !llvm::isPowerOf2_64(vector.getShape().back());
  Type lane = converter.convertType(element);
  if (hasPaddedRows ||
      (lane.isIntOrFloat() && !hasNoPadding(converter.getDataLayout(), lane)))
    return "LLVM does not lay the vector out as the memref is";
  return {};
}

/// A masked access goes lane by lane through all its vectors. The verifiers
/// do not compare every one of them, nor whether they scale.
static Obstacle checkLanes(Operation *access) {
  SmallVector<VectorType, 5> masks;
  for (Value value :
       llvm::concat<Value>(access->getOperands(), access->getResults()))
    if (auto vector = dyn_cast<VectorType>(value.getType()))
      masks.push_back(vector.clone(IntegerType::get(access->getContext(), 1)));
  return llvm::all_equal(masks) ? "" : "its vectors do not have the same lanes";
}

/// The verifier compares only the ranks.
static Obstacle checkInserted(vector::InsertOp op) {
  auto part = dyn_cast<VectorType>(op.getValueToStoreType());
  ArrayRef<int64_t> whole = op.getDestVectorType().getShape();
  if (part && part.getShape() != whole.take_back(part.getRank()))
    return "its value does not have the shape of its place";
  return {};
}

/// The verifier does not look at what an empty mask yields.
static Obstacle checkYielded(vector::MaskOp op) {
  return op.getMaskBlock()->back().getOperandTypes() == op.getResultTypes()
             ? ""
             : "it yields other types than those of its results";
}

/// The verifier passes over a dimension that does not exist.
static Obstacle checkReduced(vector::MultiDimReductionOp op) {
  uint64_t rank = op.getSourceVectorType().getRank();
  return llvm::all_of(op.getReductionDims(),
                      [&](uint64_t dim) { return dim < rank; })
             ? ""
             : "it reduces a dimension that its vector does not have";
}

/// The verifier compares only the shapes.
static Obstacle checkScan(vector::ScanOp op) {
  return op.getInitialValueType().getElementType() ==
                 op.getSourceType().getElementType()
             ? ""
             : "it starts from another type than that of its lanes";
}

Obstacle checkVectorOp(Operation *op, const LLVMTypeConverter &converter) {
  Obstacle obstacle =
      TypeSwitch<Operation *, Obstacle>(op)
          .Case([&](vector::TypeCastOp cast) {
            return checkTypeCast(cast, converter);
          })
          .Case([&](vector::BitCastOp cast) {
            return checkBitCast(cast, converter);
          })
          .Case<vector::ExpandLoadOp, vector::CompressStoreOp>(
              [](auto access) -> Obstacle {
                return access.getVectorType().getRank() == 1
                           ? checkLanes(access)
                           : "it has a meaning for one dimension only";
              })
          .Case<vector::GatherOp, vector::ScatterOp, vector::MaskedLoadOp,
                vector::MaskedStoreOp>(checkLanes)
          .Case<vector::ContractionOp>(checkContraction)
          .Case<vector::InsertOp>(checkInserted)
          .Case<vector::MaskOp>(checkYielded)
          .Case<vector::MultiDimReductionOp>(checkReduced)
          .Case<vector::ScanOp>(checkScan)
          .Default(Obstacle());
  return obstacle.empty() ? checkScaling(op) : obstacle;
}

} // namespace assay::lowering

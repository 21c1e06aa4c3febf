#include "assay/Dialects/Linalg/Schedules.h"

#include "mlir/Analysis/SliceAnalysis.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Interfaces/TilingInterface.h"
#include "mlir/Interfaces/ValueBoundsOpInterface.h"
#include "mlir/Interfaces/ViewLikeInterface.h"

using namespace mlir;
using linalg::LinalgOp;
using utils::IteratorType;

namespace assay {

static SmallVector<int64_t> listOf(Operation *step, StringRef name) {
  if (auto dense = step->getAttrOfType<DenseI64ArrayAttr>(name))
    return SmallVector<int64_t>(dense.asArrayRef());
  auto array = step->getAttrOfType<ArrayAttr>(name);
  return array ? extractFromIntegerArrayAttr<int64_t>(array)
               : SmallVector<int64_t>();
}

static Value underlyingBuffer(Value buffer) {
  while (auto view = buffer.getDefiningOp<ViewLikeOpInterface>())
    buffer = view.getViewSource();
  return buffer;
}

static bool overlapsOtherOperand(LinalgOp op, OpOperand &init) {
  auto overlaps = [&](OpOperand &other) {
    bool isSameElement =
        other.get() == init.get() && op.getNumReductionLoops() == 0 &&
        op.getMatchingIndexingMap(&other) == op.getMatchingIndexingMap(&init);
    return &other != &init && !isSameElement &&
           underlyingBuffer(other.get()) == underlyingBuffer(init.get());
  };
  return isa<BaseMemRefType>(init.get().getType()) &&
         llvm::any_of(op->getOpOperands(), overlaps);
}

/// Whether the loops that `op` calls parallel are so.
static bool isTrulyParallel(LinalgOp op) {
  SmallVector<unsigned> parallel;
  op.getParallelDims(parallel);
  for (OpOperand &init : op.getDpsInitsMutable()) {
    AffineMap map = op.getMatchingIndexingMap(&init);
    auto isWrittenAlong = [&](unsigned loop) {
      return map.isFunctionOfDim(loop);
    };
    if (!map.isProjectedPermutation(/*allowZeroInResults=*/true) ||
        !llvm::all_of(parallel, isWrittenAlong) ||
        overlapsOtherOperand(op, init))
      return false;
  }
  return llvm::all_of(*op.getBlock(), [](Operation &inner) {
    return isMemoryEffectFree(&inner);
  });
}

/// The one op that folds each element into output `position`, or null.
static Operation *combinerOf(LinalgOp op, unsigned position) {
  SmallVector<Operation *> combiners;
  bool isReduction =
      matchReduction(op.getRegionOutputArgs(), position, combiners) &&
      combiners.size() == 1;
  return isReduction ? combiners[0] : nullptr;
}

static bool reducesInAnyOrder(LinalgOp op) {
  return llvm::all_of(llvm::seq(op.getNumDpsInits()), [&](int64_t position) {
    Operation *combiner = combinerOf(op, position);
    return combiner && combiner->hasTrait<OpTrait::IsCommutative>();
  });
}

/// Tiles and interchanges keep the order of a single reduction loop, unless a
/// size is negative.
static bool canBeReordered(const Application &at) {
  auto isNegative = [](int64_t size) {
    return ShapedType::isStatic(size) && size < 0;
  };
  for (StringRef name : {"static_sizes", "static_tile_sizes",
                         "static_num_threads", "tile_sizes", "num_threads"})
    if (llvm::any_of(listOf(at.step, name), isNegative))
      return false;
  auto op = dyn_cast<LinalgOp>(at.target);
  return !op || (isTrulyParallel(op) &&
                 (op.getNumReductionLoops() <= 1 || reducesInAnyOrder(op)));
}

/// Whether one of the loops that `sizes` tile or pad is a reduction.
static bool touchesReduction(Operation *target, ArrayRef<int64_t> sizes) {
  auto tileable = dyn_cast<TilingInterface>(target);
  if (!tileable)
    return false;
  for (auto [size, kind] : llvm::zip(sizes, tileable.getLoopIteratorTypes()))
    if (size != 0 && kind == IteratorType::reduction)
      return true;
  return false;
}

static bool tilesOnlyParallelLoops(const Application &at) {
  for (StringRef name : {"static_num_threads", "static_tile_sizes"})
    if (touchesReduction(at.target, listOf(at.step, name)))
      return false;
  return at.step->getNumOperands() == 1 && canBeReordered(at);
}

static bool canBeFused(const Application &at) {
  auto isSoundProducer = [&](Value operand) {
    Operation *producer = operand.getDefiningOp();
    return !producer || canBeReordered({at.step, producer, nullptr});
  };
  if (!llvm::all_of(at.target->getOperands(), isSoundProducer))
    return false;
  return at.step->getAttr("use_forall") ? tilesOnlyParallelLoops(at)
                                        : canBeReordered(at);
}

/// Whether `value` is 0 wherever a reduction loop of `op` runs into zeros.
static bool vanishesInPadding(Value value, LinalgOp op) {
  if (Operation *maker = value.getDefiningOp())
    return isa<arith::MulIOp, arith::MulFOp, arith::ExtSIOp, arith::ExtUIOp,
               arith::ExtFOp>(maker) &&
           llvm::all_of(maker->getOperands(), [&](Value operand) {
             return vanishesInPadding(operand, op);
           });
  auto argument = cast<BlockArgument>(value);
  if (argument.getOwner() != op.getBlock())
    return false;
  AffineMap map = op.getIndexingMapsArray()[argument.getArgNumber()];
  SmallVector<unsigned> reductions;
  op.getReductionDims(reductions);
  return map.isProjectedPermutation() &&
         llvm::all_of(reductions,
                      [&](unsigned loop) { return map.isFunctionOfDim(loop); });
}

static bool isZeroNeutral(LinalgOp op) {
  Operation *sum = op.getNumDpsInits() == 1 ? combinerOf(op, 0) : nullptr;
  return isa_and_present<arith::AddIOp, arith::AddFOp>(sum) &&
         llvm::all_of(sum->getOperands(), [&](Value term) {
           return term == op.getRegionOutputArgs()[0] ||
                  vanishesInPadding(term, op);
         });
}

static bool padsWithZeros(Operation *step) {
  auto values = step->getAttrOfType<ArrayAttr>("padding_values");
  return !values || llvm::all_of(values, [](Attribute value) {
    return matchPattern(value, m_Zero()) ||
           matchPattern(value, m_AnyZeroFloat());
  });
}

/// The body runs on the padding too, and a reduction takes that in. `padded` is
/// not 0 for each loop that gets longer.
static bool ignoresPadding(const Application &at, ArrayRef<int64_t> padded) {
  auto op = dyn_cast<LinalgOp>(at.target);
  if (!op || !canBeReordered(at))
    return false;
  if (llvm::count(padded, 0) == std::ssize(padded))
    return true;
  // A read from outside may be at an index that the padding has moved.
  auto isHarmless = [](Operation &inner) {
    return isPure(&inner) &&
           llvm::none_of(inner.getOperandTypes(), llvm::IsaPred<ShapedType>);
  };
  if (!llvm::all_of(*op.getBlock(), isHarmless))
    return false;
  return !touchesReduction(op, padded) ||
         (padsWithZeros(at.step) && isZeroNeutral(op));
}

static SmallVector<int64_t> everyLoopOf(Operation *target) {
  auto op = dyn_cast<LinalgOp>(target);
  return SmallVector<int64_t>(op ? op.getNumLoops() : 0, 1);
}

static bool canBePaddedAnywhere(const Application &at) {
  return ignoresPadding(at, everyLoopOf(at.target));
}

static bool canBePadded(const Application &at) {
  SmallVector<int64_t> loops = listOf(at.step, "padding_dimensions");
  SmallVector<int64_t> padded = everyLoopOf(at.target);
  for (auto [loop, isPadded] : llvm::enumerate(padded))
    isPadded = loops.empty() || llvm::is_contained(loops, int64_t(loop));
  return !at.step->getAttr("use_prescribed_tensor_shapes") &&
         ignoresPadding(at, padded);
}

static bool canBePaddedToSizes(const Application &at) {
  // Sizes that are no multiples would have to cover the loops.
  return at.step->getAttr("pad_to_multiple_of") &&
         ignoresPadding(at, listOf(at.step, "static_padding_sizes"));
}

static bool canBePacked(const Application &at) {
  auto op = dyn_cast<LinalgOp>(at.target);
  if (!op)
    return false;
  SmallVector<int64_t> padded = listOf(at.step, "static_packed_sizes");
  for (auto [size, trips] : llvm::zip(padded, op.getStaticLoopRanges()))
    if (size > 0 && ShapedType::isStatic(trips) && trips % size == 0)
      size = 0;
  return ignoresPadding(at, padded);
}

static bool isCovered(LinalgOp op, unsigned loop, int64_t size) {
  Value operand;
  unsigned dim = 0;
  if (failed(op.mapIterationSpaceDimToOperandDim(loop, operand, dim)))
    return false;
  FailureOr<int64_t> bound = ValueBoundsConstraintSet::computeConstantBound(
      presburger::BoundType::UB, {operand, dim}, nullptr, /*closedUB=*/true);
  return succeeded(bound) && *bound <= size;
}

static bool hasOnlyStaticShapes(Operation *op) {
  auto isStatic = [](Type type) {
    auto shaped = dyn_cast<ShapedType>(type);
    return !shaped || shaped.hasStaticShape();
  };
  return llvm::all_of(op->getOperandTypes(), isStatic) &&
         llvm::all_of(op->getResultTypes(), isStatic);
}

/// For a pack or an unpack, `sizes` are those of the packed tensor.
static bool keepsInnerTiles(Operation *op, ArrayRef<int64_t> sizes) {
  auto fits = [&](ShapedType packed, size_t tiles) {
    return std::ssize(sizes) == packed.getRank() &&
           sizes.take_back(tiles) == packed.getShape().take_back(tiles);
  };
  if (auto pack = dyn_cast<linalg::PackOp>(op))
    return fits(pack.getDestType(), pack.getInnerDimsPos().size());
  auto unpack = dyn_cast<linalg::UnPackOp>(op);
  return !unpack ||
         fits(unpack.getSourceType(), unpack.getInnerDimsPos().size());
}

// The transform compares vector sizes with static shapes only.
static bool canBeVectorized(const Application &at) {
  if (at.step->getAttr("assume_dynamic_dims_match_vec_sizes") ||
      !canBeReordered(at))
    return false;
  SmallVector<int64_t> sizes = listOf(at.step, "static_vector_sizes");
  if (llvm::any_of(sizes, [](int64_t size) { return size <= 0; }))
    return false;
  auto op = dyn_cast<LinalgOp>(at.target);
  if (!op)
    return sizes.empty() || (hasOnlyStaticShapes(at.target) &&
                             keepsInnerTiles(at.target, sizes));
  return llvm::all_of(llvm::enumerate(sizes), [&](auto size) {
    return isCovered(op, size.index(), size.value());
  });
}

static bool canAllBeVectorized(const Application &at) {
  return !at.target
              ->walk([&](LinalgOp op) {
                return WalkResult(success(canBeReordered({at.step, op, {}})));
              })
              .wasInterrupted();
}

static bool canBePromoted(const Application &at) {
  auto full = at.step->getAttrOfType<ArrayAttr>("use_full_tile_buffers");
  bool usesFullTiles =
      at.step->getAttr("use_full_tiles_by_default") || (full && !full.empty());
  return usesFullTiles ? canBePaddedAnywhere(at) : canBeReordered(at);
}

void addLinalgScheduleConditions(Schedules &schedules) {
  schedules.addCondition(
      {"structured.tile_using_for", "structured.interchange",
       "structured.split", "structured.scalarize", "structured.split_reduction",
       "structured.tile_reduction_using_for",
       "structured.tile_reduction_using_forall",
       "structured.fuse_into_containing_op", "structured.pack_transpose"},
      canBeReordered);
  schedules.addCondition({"structured.tile_using_forall"},
                         tilesOnlyParallelLoops);
  schedules.addCondition({"structured.fuse"}, canBeFused);
  schedules.addCondition({"structured.pad"}, canBePadded);
  schedules.addCondition({"structured.pad_tiling_interface"},
                         canBePaddedToSizes);
  schedules.addCondition({"structured.pack"}, canBePacked);
  schedules.addCondition({"structured.pack_greedily"}, canBePaddedAnywhere);
  schedules.addCondition({"structured.vectorize"}, canBeVectorized);
  schedules.addCondition({"structured.vectorize_children_and_apply_patterns"},
                         canAllBeVectorized);
  schedules.addCondition({"structured.promote"}, canBePromoted);
  schedules.addCondition({"structured.replace", "structured.winograd_conv2d"},
                         Schedules::never);
}

} // namespace assay

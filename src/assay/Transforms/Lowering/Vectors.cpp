#include "assay/Transforms/Lowering/Vectors.h"

#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "llvm/ADT/MapVector.h"

#include <numeric>

using namespace mlir;

namespace assay::lowering {

VectorType getRowType(LLVMEmitter &emitter, VectorType type) {
  Type lowered = emitter.convertType(type);
  while (auto array = dyn_cast<LLVM::LLVMArrayType>(lowered))
    lowered = array.getElementType();
  return cast<VectorType>(lowered);
}

int64_t countRows(VectorType type) {
  ArrayRef<int64_t> shape = type.getShape();
  return shape.size() < 2 ? 1 : ShapedType::getNumElements(shape.drop_back());
}

Position locateRow(ArrayRef<int64_t> shape, int64_t number) {
  Position position(std::max<size_t>(shape.size(), 1) - 1);
  for (size_t dim = position.size(); dim-- > 0; number /= shape[dim])
    position[dim] = number % shape[dim];
  return position;
}

bool hasFixedVectors(Operation *op) {
  auto isScalable = [](Type type) {
    auto vector = dyn_cast<VectorType>(type);
    return vector && vector.isScalable();
  };
  return llvm::none_of(op->getOperandTypes(), isScalable) &&
         llvm::none_of(op->getResultTypes(), isScalable);
}

bool isMasked(Operation *op) {
  return isa_and_present<vector::MaskOp>(op->getParentOp());
}

Lane Lanes::atOffset(int64_t offset) const {
  int64_t length = shape.empty() ? 1 : shape.back();
  return {rows[offset / length], offset % length};
}

Lane Lanes::at(ArrayRef<int64_t> position) const {
  int64_t offset = 0;
  for (auto [index, size] : llvm::zip_equal(position, shape))
    offset = offset * size + index;
  return atOffset(offset);
}

namespace {
using Mask = SmallVector<int32_t, 16>;
/// The lanes of a new row that one old row provides.
using Places = SmallVector<int32_t, 4>;
constexpr int32_t poisonLane = -1;
} // namespace

static int32_t countLanes(Value row) {
  return static_cast<int32_t>(cast<VectorType>(row.getType()).getDimSize(0));
}

/// Has `mask` take the lanes for `places` from the operand of a shuffle whose
/// first lane has the number `first`.
static void choose(Mask &mask, const Places &places, ArrayRef<Lane> lanes,
                   int32_t first) {
  for (int32_t place : places)
    mask[place] = first + static_cast<int32_t>(lanes[place].number);
}

static Value shuffleOne(Build &build, Value row, const Mask &mask) {
  bool staysInPlace = std::ssize(mask) == countLanes(row);
  for (auto [place, lane] : llvm::enumerate(mask))
    staysInPlace &= lane == poisonLane || lane == static_cast<int32_t>(place);
  if (staysInPlace)
    return row;
  return build.shuffle(row, build.emitter.getPoison(row.getType()), mask);
}

/// Puts the lanes that `source` provides into `row`.
static Value blend(Build &build, Value row, Value source, const Places &places,
                   ArrayRef<Lane> lanes) {
  if (places.size() == 1) {
    Value lane = build.extractLane(source, lanes[places[0]].number);
    return build.insertLane(row, lane, int64_t{places[0]});
  }
  int32_t count = countLanes(row);
  Mask mask(count, poisonLane);
  choose(mask, places, lanes, 0);
  Value placed = shuffleOne(build, source, mask);
  std::iota(mask.begin(), mask.end(), 0);
  for (int32_t place : places)
    mask[place] += count;
  return build.shuffle(row, placed, mask);
}

static Value assembleRow(Build &build, VectorType type, ArrayRef<Lane> lanes) {
  llvm::SmallMapVector<Value, Places, 4> byRow;
  for (auto [place, lane] : llvm::enumerate(lanes))
    if (lane.row)
      byRow[lane.row].push_back(static_cast<int32_t>(place));
  ArrayRef<std::pair<Value, Places>> sources = byRow.getArrayRef();
  if (sources.empty())
    return build.emitter.getPoison(type);

  Value row = sources[0].first;
  Mask mask(lanes.size(), poisonLane);
  choose(mask, sources[0].second, lanes, 0);
  bool hasPartner =
      sources.size() > 1 && sources[1].first.getType() == row.getType();
  if (hasPartner) {
    choose(mask, sources[1].second, lanes, countLanes(row));
    row = build.shuffle(row, sources[1].first, mask);
  } else {
    row = shuffleOne(build, row, mask);
  }
  for (const auto &[source, places] : sources.drop_front(hasPartner ? 2 : 1))
    row = blend(build, row, source, places, lanes);
  return row;
}

/// Whether `lanes` are one column of a square of at least 4 by 4 lanes, whose
/// side is a power of two.
static bool isColumnOfSquare(ArrayRef<Lane> lanes) {
  auto isInColumn = [&](Lane lane) {
    return lane.row && lane.number == lanes[0].number &&
           countLanes(lane.row) == std::ssize(lanes);
  };
  return lanes.size() >= 4 && llvm::isPowerOf2_64(lanes.size()) &&
         lanes[0].row != lanes[1].row && llvm::all_of(lanes, isInColumn);
}

namespace {
/// Transposes a square of n rows in n log n shuffles, where to move each lane
/// by itself takes n * n. Each step swaps the blocks beside the diagonal, in
/// squares of twice the side of the step before.
class Transposer {
public:
  explicit Transposer(Build &build) : build(build) {}

  /// Columns of one square share their shuffles.
  Value getColumn(ArrayRef<Lane> lanes) {
    auto rows =
        llvm::map_to_vector<4>(lanes, [](Lane lane) { return lane.row; });
    if (rows != square) {
      square = std::move(rows);
      known.clear();
    }
    return getRow(static_cast<int32_t>(lanes[0].number),
                  static_cast<int32_t>(lanes.size()));
  }

private:
  /// A row, once each square of this `side` has been transposed in its place.
  Value getRow(int32_t number, int32_t side) {
    if (side == 1)
      return square[number];
    if (Value row = known.lookup({number, side}))
      return row;
    int32_t half = side / 2, count = static_cast<int32_t>(square.size());
    Value upper = getRow(number & ~half, half),
          lower = getRow(number | half, half);
    Mask mask;
    for (int32_t lane : llvm::seq(count))
      mask.push_back((lane & half ? count : 0) + (lane & ~half) +
                     (number & half));
    return known[{number, side}] = build.shuffle(upper, lower, mask);
  }

  Build &build;
  Rows square;
  DenseMap<std::pair<int32_t, int32_t>, Value> known;
};
} // namespace

Rows arrangeLanes(Build &build, VectorType type,
                  function_ref<Lane(ArrayRef<int64_t>)> sourceOf) {
  VectorType rowType = getRowType(build.emitter, type);
  SmallVector<Lane, 16> lanes(rowType.getDimSize(0));
  Transposer transposer(build);
  Rows rows;
  for (int64_t number : llvm::seq(countRows(type))) {
    Position position = locateRow(type.getShape(), number);
    position.push_back(0);
    if (type.isScalable()) {
      rows.push_back(sourceOf(position).row);
      continue;
    }
    for (Lane &lane : lanes) {
      lane = sourceOf(ArrayRef(position).take_front(type.getRank()));
      ++position.back();
    }
    rows.push_back(isColumnOfSquare(lanes)
                       ? transposer.getColumn(lanes)
                       : assembleRow(build, rowType, lanes));
  }
  return rows;
}

Value getMaskBelow(Build &build, IndexValue bound, int64_t count) {
  LLVMEmitter &emitter = build.emitter;
  OpBuilder &types = emitter.getBuilder();
  if (bound.isConstant()) {
    SmallVector<bool, 16> lanes;
    for (int64_t lane : llvm::seq(count))
      lanes.push_back(lane < bound.getConstant());
    return emitter.getConstant(DenseElementsAttr::get(
        VectorType::get(count, types.getI1Type()), lanes));
  }
  // Lanes of 32 bits are the fastest to compare, and a clamped bound fits.
  if (emitter.getIndexType().getWidth() > 32)
    bound = emitter.max(emitter.min(bound, count), 0);
  Value narrow = emitter.castInteger(bound.getValue(), types.getI32Type(),
                                     /*isSigned=*/true);
  auto type = VectorType::get(count, types.getI32Type());
  Value steps = build.steps(type);
  return build.compare(LLVM::ICmpPredicate::slt, steps,
                       build.splat(narrow, type));
}

} // namespace assay::lowering

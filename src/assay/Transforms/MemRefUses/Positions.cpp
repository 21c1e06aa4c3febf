#include "assay/Transforms/MemRefUses/Positions.h"

#include "assay/Transforms/MemRefUses/IndexMaps.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "llvm/Support/CheckedArithmetic.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;

namespace assay::memrefs {

using llvm::AddressRange;

namespace {
/// Iterations of a loop nest that are followed one by one.
constexpr int64_t maxFollowed = 1 << 14;
/// How many `affine.apply` ops an index is followed through.
constexpr int maxApplyDepth = 4;
/// Values of loop indices. Without it, they range over their loops.
using Iteration = DenseMap<Value, int64_t>;

/// A loop, as what it does to a position.
struct Repetition {
  int64_t distance;
  int64_t count;
};
} // namespace

int64_t Loop::getTripCount() const {
  std::optional<int64_t> last = getConstantIntValue(end);
  std::optional<int64_t> span = last ? llvm::checkedSub(*last, start) : last;
  return span > 0 ? llvm::divideCeilSigned(*span, step) : 0;
}

static OpFoldResult getBound(AffineMap map, ValueRange operands) {
  if (map.isSingleConstant())
    return getAsIndexOpFoldResult(map.getContext(),
                                  map.getSingleConstantResult());
  if (map.getNumResults() == 1 && operands.size() == 1 &&
      isa<AffineDimExpr, AffineSymbolExpr>(map.getResult(0)))
    return resolveSize(operands.front());
  return {};
}

static bool countsAsSigned(scf::ForOp loop) {
  return !loop.getUnsignedCmp() ||
         (getConstantIntValue(loop.getLowerBound()) >= 0 &&
          getConstantIntValue(loop.getUpperBound()) >= 0);
}

SmallVector<Loop, 1> getLoops(Operation *op) {
  SmallVector<Loop, 1> loops;
  bool areKnown = true;
  auto add = [&](OpFoldResult start, OpFoldResult end,
                 std::optional<int64_t> step) {
    areKnown &= start && end && getConstantIntValue(start) && step > 0;
    if (areKnown)
      loops.push_back({op->getRegion(0).getArgument(loops.size()),
                       *getConstantIntValue(start), end, *step});
  };
  auto addScf = [&](Value start, Value end, Value step) {
    add(resolveSize(start), resolveSize(end),
        getConstantIntValue(resolveSize(step)));
  };
  if (auto loop = dyn_cast<affine::AffineForOp>(op))
    add(getBound(loop.getLowerBoundMap(), loop.getLowerBoundOperands()),
        getBound(loop.getUpperBoundMap(), loop.getUpperBoundOperands()),
        loop.getStepAsInt());
  else if (auto loop = dyn_cast<affine::AffineParallelOp>(op))
    for (auto [i, step] : llvm::enumerate(loop.getSteps()))
      add(getBound(loop.getLowerBoundMap(i), loop.getLowerBoundsOperands()),
          getBound(loop.getUpperBoundMap(i), loop.getUpperBoundsOperands()),
          step);
  else if (auto loop = dyn_cast<scf::ForOp>(op); loop && countsAsSigned(loop))
    addScf(loop.getLowerBound(), loop.getUpperBound(), loop.getStep());
  else if (auto loop = dyn_cast<scf::ParallelOp>(op))
    for (auto [start, end, step] :
         llvm::zip(loop.getLowerBound(), loop.getUpperBound(), loop.getStep()))
      addScf(start, end, step);
  if (!areKnown)
    loops.clear();
  return loops;
}

static SmallVector<MaybeRange> getRanges(AffineMap map, ValueRange operands,
                                         const Iteration *iteration, int depth);

static MaybeRange getRangeOf(Value value, const Iteration *iteration,
                             int depth) {
  if (iteration && iteration->contains(value))
    return pointRange(iteration->at(value));
  if (auto constant = getConstantIntValue(resolveSize(value)))
    return pointRange(constant);
  if (auto apply = value.getDefiningOp<affine::AffineApplyOp>();
      apply && depth < maxApplyDepth)
    return getRanges(apply.getMap(), apply.getOperands(), iteration, depth + 1)
        .front();
  for (const Loop &loop : getLoops(value.getParentBlock()->getParentOp()))
    if (!iteration && loop.index == value && loop.getTripCount() != 0)
      return Range{loop.start,
                   loop.start + (loop.getTripCount() - 1) * loop.step};
  return std::nullopt;
}

static SmallVector<MaybeRange> getRanges(AffineMap map, ValueRange operands,
                                         const Iteration *iteration,
                                         int depth) {
  auto inputs = llvm::map_to_vector(operands, [&](Value operand) {
    return getRangeOf(operand, iteration, depth);
  });
  return llvm::map_to_vector(map.getResults(), [&](AffineExpr result) {
    return getRange(result, inputs, map.getNumDims());
  });
}

/// For a read, positions that enclose it: a range for each row, unless there
/// are very many. For a write in a given `iteration`, exactly its positions.
/// None if they are unknown.
static Positions getPositions(const Access &access, MemRefType type,
                              const Iteration *iteration) {
  std::optional<int64_t> length = access.getLength();
  if (!length || !type.hasStaticShape() || type.getNumElements() == 0)
    return {};
  // The first and the last element of each range.
  SmallVector<std::pair<uint64_t, uint64_t>, 1> spans{{0, 0}};
  for (auto [range, size] :
       llvm::zip(getRanges(access.map, access.getIndexOperands(), iteration, 0),
                 type.getShape())) {
    if (iteration && (!range || range->min != range->max))
      return {};
    // An index that is out of bounds is undefined, so it may be clamped.
    Range known = range.value_or(Range{0, size - 1});
    uint64_t low = std::clamp<int64_t>(known.min, 0, size - 1);
    uint64_t high = std::clamp<int64_t>(known.max, 0, size - 1);
    bool splits = high - low + 1 < uint64_t(size) &&
                  spans[0].second - spans[0].first < maxFollowed / spans.size();
    for (auto [first, last] : std::exchange(spans, {}))
      for (uint64_t row = first; row <= (splits ? last : first); ++row)
        spans.emplace_back(row * size + low,
                           (splits ? row : last) * size + high);
  }
  return llvm::map_to_vector<1>(spans, [&](auto span) {
    return AddressRange(span.first, std::min<uint64_t>(span.second + *length,
                                                       type.getNumElements()));
  });
}

Positions getRead(const Access &access, MemRefType type) {
  return getPositions(access, type, nullptr);
}

static OpFoldResult getSize(Value buffer, unsigned dim) {
  auto type = cast<MemRefType>(buffer.getType());
  if (!type.isDynamicDim(dim))
    return getAsIndexOpFoldResult(type.getContext(), type.getDimSize(dim));
  return resolveSize(
      buffer.getDefiningOp()->getOperand(type.getDynamicDimIndex(dim)));
}

/// Whether `access` is a transfer as long as `buffer`. It can only start at 0.
static bool spansBuffer(const Access &access, Value buffer) {
  if (access.kind != Access::Kind::Transfer || access.map.getNumResults() != 1)
    return false;
  OpFoldResult run = access.getTransferRun();
  return run && isEqualConstantIntOrValue(run, getSize(buffer, 0));
}

/// Whether `nest` is one loop over the whole of each dimension of `buffer`.
static bool fillsBuffer(const Access &access, Value buffer,
                        ArrayRef<Loop> nest) {
  auto type = cast<MemRefType>(buffer.getType());
  if (access.getLength() != 1 || int64_t(nest.size()) != type.getRank())
    return false;
  llvm::SmallDenseSet<Value> seen;
  for (auto [i, result] : llvm::enumerate(access.map.getResults())) {
    auto dim = dyn_cast<AffineDimExpr>(result);
    Value index = dim ? access.getIndexOperands()[dim.getPosition()] : Value();
    const Loop *loop = llvm::find_if(
        nest, [&](const Loop &candidate) { return candidate.index == index; });
    if (loop == nest.end() || !seen.insert(index).second || loop->start != 0 ||
        loop->step != 1 ||
        !isEqualConstantIntOrValue(loop->end, getSize(buffer, i)))
      return false;
  }
  return true;
}

static bool isLinearExpr(AffineExpr expr) {
  auto binary = dyn_cast<AffineBinaryOpExpr>(expr);
  if (!binary)
    return true;
  if (expr.getKind() == AffineExprKind::Add)
    return isLinearExpr(binary.getLHS()) && isLinearExpr(binary.getRHS());
  return expr.getKind() == AffineExprKind::Mul &&
         isa<AffineConstantExpr>(binary.getRHS()) &&
         isLinearExpr(binary.getLHS());
}

/// `run` and its copies at each combination of the `repetitions`; none if they
/// are too many, or do not all lie among the first `size` positions.
static Positions repeatRun(AddressRange run,
                           MutableArrayRef<Repetition> repetitions,
                           int64_t size) {
  int64_t start = run.start(), length = run.size(), room = size - length;
  for (auto &[distance, count] : repetitions) {
    if (distance != 0 && count - 1 > room / std::abs(distance))
      return {};
    start += std::min<int64_t>(distance, 0) * (count - 1);
    distance = std::abs(distance);
    room -= distance * (count - 1);
  }
  if (start < 0 || start > room)
    return {};
  llvm::sort(repetitions, [](Repetition a, Repetition b) {
    return a.distance < b.distance;
  });
  SmallVector<int64_t> starts{start};
  for (auto [distance, count] : repetitions) {
    if (distance <= length) {
      length += distance * (count - 1);
      continue;
    }
    int64_t known = starts.size();
    if (count > maxFollowed / known)
      return {};
    for (int64_t i = known; i < known * count; ++i)
      starts.push_back(starts[i - known] + distance);
  }
  llvm::sort(starts);
  return llvm::map_to_vector<1>(starts, [&](int64_t first) {
    return AddressRange(first, first + length);
  });
}

/// Adds the values from which indices are computed, and says whether the
/// indices are linear in them.
static bool collectInputs(AffineMap map, ValueRange operands,
                          DenseSet<Value> &inputs, int depth = 0) {
  bool isLinear = llvm::all_of(map.getResults(), isLinearExpr);
  for (Value operand : operands) {
    auto apply = operand.getDefiningOp<affine::AffineApplyOp>();
    if (apply && depth < maxApplyDepth)
      isLinear &=
          collectInputs(apply.getMap(), apply.getOperands(), inputs, depth + 1);
    else
      inputs.insert(operand);
  }
  return isLinear;
}

/// Follows each iteration of `nest`.
static Positions enumerateWrites(const Access &access, MemRefType type,
                                 ArrayRef<Loop> nest) {
  int64_t count = 1;
  for (const Loop &loop : nest) {
    if (loop.getTripCount() > maxFollowed / count)
      return {};
    count *= loop.getTripCount();
  }
  Positions written;
  Iteration iteration;
  for (int64_t n = 0; n < count; ++n) {
    int64_t rest = n;
    for (const Loop &loop : nest) {
      iteration[loop.index] =
          loop.start + rest % loop.getTripCount() * loop.step;
      rest /= loop.getTripCount();
    }
    Positions positions = getPositions(access, type, &iteration);
    if (positions.empty())
      break;
    written.append(positions);
  }
  llvm::sort(written);
  return written;
}

/// With linear indices, one step of each loop shows how all its steps move the
/// write. Had either left the buffer, the program would be undefined.
static Positions extrapolateWrites(const Access &access, MemRefType type,
                                   ArrayRef<Loop> nest) {
  Iteration iteration;
  for (const Loop &loop : nest)
    iteration[loop.index] = loop.start;
  Positions first = getPositions(access, type, &iteration);
  if (first.empty())
    return {};
  SmallVector<Repetition> repetitions;
  for (const Loop &loop : nest) {
    if (loop.getTripCount() == 1)
      continue;
    llvm::SaveAndRestore step(iteration[loop.index], loop.start + loop.step);
    Positions second = getPositions(access, type, &iteration);
    if (second.empty())
      return {};
    repetitions.push_back(
        {int64_t(second[0].start() - first[0].start()), loop.getTripCount()});
  }
  return repeatRun(first[0], repetitions, type.getNumElements());
}

Positions getWritten(const Access &access, Value buffer, ArrayRef<Loop> nest) {
  if (fillsBuffer(access, buffer, nest) ||
      (nest.empty() && spansBuffer(access, buffer)))
    return {everything};
  DenseSet<Value> inputs;
  bool isLinear = collectInputs(access.map, access.getIndexOperands(), inputs);
  SmallVector<Loop> moving;
  for (const Loop &loop : nest) {
    if (loop.getTripCount() == 0)
      return {};
    if (inputs.contains(loop.index))
      moving.push_back(loop);
  }
  auto type = cast<MemRefType>(buffer.getType());
  return isLinear ? extrapolateWrites(access, type, moving)
                  : enumerateWrites(access, type, moving);
}

} // namespace assay::memrefs

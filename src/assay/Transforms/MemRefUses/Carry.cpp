// Replays one iteration in program order. Each block records what has certainly
// been written in it so far, and a read must be covered by the blocks around
// it. Reads are overestimated, and writes underestimated.

#include "assay/Transforms/MemRefUses/Carry.h"

#include "assay/Transforms/MemRefUses/Access.h"
#include "assay/Transforms/MemRefUses/IndexMaps.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "llvm/ADT/AddressRanges.h"
#include "llvm/Support/CheckedArithmetic.h"

#include <map>

using namespace mlir;
using llvm::AddressRange;

namespace assay::memrefs {
namespace {

/// Iterations of a loop nest that are tried one by one.
constexpr int64_t maxEnumerated = 1 << 14;
/// How many `affine.apply` ops an index is followed through.
constexpr int maxApplyDepth = 4;
/// Row-major positions that include every element, whatever the sizes.
const AddressRange everything(0, UINT64_MAX);

/// A loop over indices, with a constant start and step.
struct Loop {
  Value index;
  int64_t start;
  OpFoldResult end;
  int64_t step;

  /// 0 if unknown.
  int64_t getTripCount() const {
    std::optional<int64_t> last = getConstantIntValue(end);
    std::optional<int64_t> span = last ? llvm::checkedSub(*last, start) : last;
    return span > 0 ? llvm::divideCeilSigned(*span, step) : 0;
  }
};

/// An access's map and operands: equal names are the same element.
using ElementName = SmallVector<const void *>;

/// Consecutive elements, from one that is known by name only.
struct NamedRun {
  ElementName start;
  int64_t length;
};

using Positions = SmallVector<AddressRange, 1>;

struct Written {
  llvm::AddressRanges positions;
  /// The longest run from each element.
  std::map<ElementName, int64_t> runs;
};

/// A read by `op`, or a write that is complete once `op` has run. That of a
/// conditional is what both its arms write.
struct Event {
  Operation *op;
  bool isWrite;
  Positions positions;
  std::optional<NamedRun> run;
};

/// Values of loop indices. Without it, they range over their loops.
using Iteration = DenseMap<Value, int64_t>;

} // namespace

static OpFoldResult getBound(AffineMap map, ValueRange operands) {
  if (map.isSingleConstant())
    return getAsIndexOpFoldResult(map.getContext(),
                                  map.getSingleConstantResult());
  if (map.getNumResults() == 1 && operands.size() == 1 &&
      isa<AffineDimExpr, AffineSymbolExpr>(map.getResult(0)))
    return resolveSize(operands.front());
  return {};
}

/// The loops that `op` is. None unless all have a constant start and step.
static SmallVector<Loop, 1> getLoops(Operation *op) {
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
  else if (auto loop = dyn_cast<scf::ForOp>(op); loop && !loop.getUnsignedCmp())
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
    bool splits =
        high - low + 1 < uint64_t(size) &&
        spans[0].second - spans[0].first < maxEnumerated / spans.size();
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

static std::optional<NamedRun> getNamedRun(const Access &access) {
  std::optional<int64_t> length = access.getLength();
  if (!length)
    return std::nullopt;
  NamedRun run{{access.map.getAsOpaquePointer()}, *length};
  for (Value operand : access.getIndexOperands())
    run.start.push_back(operand.getAsOpaquePointer());
  return run;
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

/// The positions that a write certainly reaches in one run of `nest`.
static Positions getWritten(const Access &access, Value buffer,
                            ArrayRef<Loop> nest) {
  if (fillsBuffer(access, buffer, nest) ||
      (nest.empty() && spansBuffer(access, buffer)))
    return {everything};
  int64_t count = 1;
  for (const Loop &loop : nest) {
    if (loop.getTripCount() == 0 || loop.getTripCount() > maxEnumerated / count)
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
    auto positions =
        getPositions(access, cast<MemRefType>(buffer.getType()), &iteration);
    if (positions.empty())
      break;
    written.append(positions);
  }
  llvm::sort(written);
  return written;
}

static void addEvents(OpOperand &use, Operation *loop,
                      std::vector<Event> &events) {
  Operation *op = use.getOwner();
  auto type = cast<MemRefType>(use.get().getType());
  AddressRange all = type.hasStaticShape()
                         ? AddressRange(0, type.getNumElements())
                         : everything;
  if (isa<memref::CopyOp>(op))
    events.push_back({op, use.getOperandNumber() == 1, {all}});
  std::optional<Access> access = getAccess(use);
  if (access && access->reads) {
    Positions read = getPositions(*access, type, nullptr);
    events.push_back({op, false, read.empty() ? Positions{all} : read,
                      getNamedRun(*access)});
  }
  if (!access || !access->writes)
    return;
  SmallVector<Loop> nest;
  events.push_back(
      {op, true, getWritten(*access, use.get(), nest), getNamedRun(*access)});
  while ((op = op->getParentOp()) != loop) {
    SmallVector<Loop, 1> around = getLoops(op);
    if (around.empty())
      break;
    nest.append(around);
    events.push_back({op, true, getWritten(*access, use.get(), nest)});
  }
}

static bool isCovered(const Event &read, ArrayRef<const Written *> scopes) {
  for (const Written *scope : scopes)
    if (read.run)
      if (auto written = scope->runs.find(read.run->start);
          written != scope->runs.end() && written->second >= read.run->length)
        return true;
  for (AddressRange wanted : read.positions)
    for (uint64_t next = wanted.start(); next < wanted.end();) {
      uint64_t before = next;
      for (const Written *scope : scopes)
        if (auto range = scope->positions.getRangeThatContains(next))
          next = range->end();
      if (next == before)
        return false;
    }
  return true;
}

static bool hasTwoArms(Operation *op) {
  return isa<scf::IfOp, affine::AffineIfOp>(op) && !op->getRegion(1).empty();
}

/// Adds what both arms of the conditional `op` have written to its own block.
static void joinArms(Operation *op, DenseMap<Block *, Written> &written) {
  Written first = written.lookup(&op->getRegion(0).front());
  Written second = written.lookup(&op->getRegion(1).front());
  Written &here = written[op->getBlock()];
  for (size_t i = 0, j = 0;
       i < first.positions.size() && j < second.positions.size();) {
    AddressRange a = first.positions[i], b = second.positions[j];
    if (a.intersects(b))
      here.positions.insert(
          {std::max(a.start(), b.start()), std::min(a.end(), b.end())});
    ++(a.end() < b.end() ? i : j);
  }
  for (const auto &[start, length] : first.runs)
    if (auto same = second.runs.find(start); same != second.runs.end())
      here.runs[start] =
          std::max(here.runs[start], std::min(length, same->second));
}

Operation *findCarriedRead(Value buffer, Operation *loop,
                           const PostOrder &order) {
  std::vector<Event> events;
  for (OpOperand &use : buffer.getUses())
    addEvents(use, loop, events);
  DenseSet<Operation *> around;
  for (size_t i = 0, count = events.size(); i < count; ++i)
    for (Operation *op = events[i].op->getParentOp();
         op != loop && around.insert(op).second; op = op->getParentOp())
      if (hasTwoArms(op))
        events.push_back({op, true});
  llvm::sort(events, [&](const Event &lhs, const Event &rhs) {
    return std::pair(order.at(lhs.op), lhs.isWrite) <
           std::pair(order.at(rhs.op), rhs.isWrite);
  });

  DenseMap<Block *, Written> written;
  for (const Event &event : events) {
    if (hasTwoArms(event.op)) {
      joinArms(event.op, written);
      continue;
    }
    if (event.isWrite) {
      Written &here = written[event.op->getBlock()];
      for (AddressRange positions : event.positions)
        here.positions.insert(positions);
      if (event.run) {
        int64_t &longest = here.runs[event.run->start];
        longest = std::max(longest, event.run->length);
      }
      continue;
    }
    SmallVector<const Written *> scopes;
    for (Operation *op = event.op; op != loop; op = op->getParentOp())
      if (auto found = written.find(op->getBlock()); found != written.end())
        scopes.push_back(&found->second);
    if (!isCovered(event, scopes))
      return event.op;
  }
  return nullptr;
}

} // namespace assay::memrefs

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

/// A `for` loop over indices, with a constant start and step.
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

struct Written {
  llvm::AddressRanges positions;
  /// The longest run from each element.
  std::map<ElementName, int64_t> runs;
};

/// A read by `op`, or a write that is complete once `op` has run.
struct Event {
  Operation *op;
  bool isWrite;
  SmallVector<AddressRange, 1> positions;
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

static std::optional<Loop> getLoop(Operation *op) {
  OpFoldResult start;
  OpFoldResult end;
  std::optional<int64_t> step;
  if (auto loop = dyn_cast<affine::AffineForOp>(op)) {
    start = getBound(loop.getLowerBoundMap(), loop.getLowerBoundOperands());
    end = getBound(loop.getUpperBoundMap(), loop.getUpperBoundOperands());
    step = loop.getStepAsInt();
  } else if (auto loop = dyn_cast<scf::ForOp>(op);
             loop && !loop.getUnsignedCmp()) {
    start = resolveSize(loop.getLowerBound());
    end = resolveSize(loop.getUpperBound());
    step = getConstantIntValue(resolveSize(loop.getStep()));
  }
  if (!start || !end || !getConstantIntValue(start) || step.value_or(0) <= 0)
    return std::nullopt;
  return Loop{op->getRegion(0).getArgument(0), *getConstantIntValue(start), end,
              *step};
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
  std::optional<Loop> loop = getLoop(value.getParentBlock()->getParentOp());
  if (iteration || !loop || loop->index != value || loop->getTripCount() == 0)
    return std::nullopt;
  return Range{loop->start,
               loop->start + (loop->getTripCount() - 1) * loop->step};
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

/// For a read, positions that enclose it. For a write in a given `iteration`,
/// exactly its positions. Nothing if they are unknown.
static std::optional<AddressRange> getPositions(const Access &access,
                                                MemRefType type,
                                                const Iteration *iteration) {
  std::optional<int64_t> length = access.getLength();
  if (!length || !type.hasStaticShape() || type.getNumElements() == 0)
    return std::nullopt;
  uint64_t first = 0;
  uint64_t last = 0;
  for (auto [range, size] :
       llvm::zip(getRanges(access.map, access.getIndexOperands(), iteration, 0),
                 type.getShape())) {
    if (iteration && (!range || range->min != range->max))
      return std::nullopt;
    // An index that is out of bounds is undefined, so it may be clamped.
    Range known = range.value_or(Range{0, size - 1});
    first = first * size + std::clamp<int64_t>(known.min, 0, size - 1);
    last = last * size + std::clamp<int64_t>(known.max, 0, size - 1);
  }
  return AddressRange(
      first, std::min<uint64_t>(last + *length, type.getNumElements()));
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
static SmallVector<AddressRange, 1>
getWritten(const Access &access, Value buffer, ArrayRef<Loop> nest) {
  if (fillsBuffer(access, buffer, nest) ||
      (nest.empty() && spansBuffer(access, buffer)))
    return {everything};
  int64_t count = 1;
  for (const Loop &loop : nest) {
    if (loop.getTripCount() == 0 || loop.getTripCount() > maxEnumerated / count)
      return {};
    count *= loop.getTripCount();
  }
  SmallVector<AddressRange, 1> written;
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
    if (!positions)
      break;
    written.push_back(*positions);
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
  if (access && access->reads)
    events.push_back({op,
                      false,
                      {getPositions(*access, type, nullptr).value_or(all)},
                      getNamedRun(*access)});
  if (!access || !access->writes)
    return;
  SmallVector<Loop> nest;
  events.push_back(
      {op, true, getWritten(*access, use.get(), nest), getNamedRun(*access)});
  while ((op = op->getParentOp()) != loop) {
    std::optional<Loop> around = getLoop(op);
    if (!around)
      break;
    nest.push_back(*around);
    events.push_back({op, true, getWritten(*access, use.get(), nest)});
  }
}

static bool isCovered(const Event &read, ArrayRef<const Written *> scopes) {
  for (const Written *scope : scopes)
    if (read.run)
      if (auto written = scope->runs.find(read.run->start);
          written != scope->runs.end() && written->second >= read.run->length)
        return true;
  uint64_t next = read.positions.front().start();
  while (next < read.positions.front().end()) {
    uint64_t before = next;
    for (const Written *scope : scopes)
      if (auto range = scope->positions.getRangeThatContains(next))
        next = range->end();
    if (next == before)
      return false;
  }
  return true;
}

Operation *findCarriedRead(Value buffer, Operation *loop,
                           const PostOrder &order) {
  std::vector<Event> events;
  for (OpOperand &use : buffer.getUses())
    addEvents(use, loop, events);
  llvm::sort(events, [&](const Event &lhs, const Event &rhs) {
    return std::pair(order.at(lhs.op), lhs.isWrite) <
           std::pair(order.at(rhs.op), rhs.isWrite);
  });

  DenseMap<Block *, Written> written;
  for (const Event &event : events) {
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

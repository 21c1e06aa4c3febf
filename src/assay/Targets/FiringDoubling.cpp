// Which buffers must be doubled.

#include "assay/Targets/Firing.h"
#include "assay/Targets/SmallBuffers.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"

#include <set>

using namespace mlir;

namespace assay::firing {

namespace {
/// Runs the stores of loop nests with constant bounds, for where they write.
class NestRunner {
public:
  explicit NestRunner(Value buffer) : buffer(buffer) {}
  void run(Operation *op);
  /// Whether all that `read` may see has been written.
  bool covers(Operation *read) const;

private:
  void runBlock(Block &block);
  void runLoop(LoopLikeOpInterface loop, unsigned level);
  void runBothArms(Operation *conditional);
  void runStore(Operation *store);
  std::optional<Point> evaluate(AffineMap map, ValueRange operands) const;
  std::optional<Point> placeOf(Operation *access) const;
  bool isInBounds(const Point &place) const;

  Value buffer;
  DenseMap<Value, int64_t> counters;
  std::set<Point> written;
  DenseMap<Operation *, bool> hasPlace;
  int64_t stepsLeft = 16 * visitLimit;
  /// Nothing is promised of a program that stores out of bounds.
  bool hasStrayed = false;
};
} // namespace

void NestRunner::runBlock(Block &block) {
  for (Operation &op : block)
    run(&op);
}

/// The start, end and step of one counter of `loop`; -1 for what is unknown.
static std::array<int64_t, 3> boundsOf(LoopLikeOpInterface loop,
                                       unsigned level) {
  if (auto nest = dyn_cast<affine::AffineParallelOp>(*loop)) {
    auto constant = [](AffineMap map) {
      return map.isSingleConstant() ? map.getSingleConstantResult() : -1;
    };
    return {constant(nest.getLowerBoundMap(level)),
            constant(nest.getUpperBoundMap(level)), nest.getSteps()[level]};
  }
  auto constant = [&](std::optional<SmallVector<OpFoldResult>> all) {
    return all ? getConstantIntValue((*all)[level]).value_or(-1) : -1;
  };
  return {constant(loop.getLoopLowerBounds()),
          constant(loop.getLoopUpperBounds()), constant(loop.getLoopSteps())};
}

void NestRunner::runLoop(LoopLikeOpInterface loop, unsigned level) {
  Block &body = loop->getRegion(0).front();
  if (level == body.getNumArguments() - loop.getRegionIterArgs().size())
    return level == 0 ? void() : runBlock(body);
  auto [lower, upper, step] = boundsOf(loop, level);
  if (lower < 0 || step < 1 || std::max(upper, step) > visitLimit)
    return;
  for (int64_t counter = lower; counter < upper && --stepsLeft > 0;
       counter += step) {
    counters[body.getArgument(level)] = counter;
    runLoop(loop, level + 1);
  }
  counters.erase(body.getArgument(level));
}

void NestRunner::runBothArms(Operation *conditional) {
  if (conditional->getRegion(1).empty())
    return;
  std::set<Point> first = written;
  runBlock(conditional->getRegion(0).front());
  std::swap(first, written);
  runBlock(conditional->getRegion(1).front());
  std::erase_if(written,
                [&](const Point &place) { return !first.contains(place); });
}

/// An operand is a constant, a counter, or one `affine.apply` of those.
std::optional<Point> NestRunner::evaluate(AffineMap map,
                                          ValueRange operands) const {
  Point dims;
  for (Value operand : operands) {
    int64_t value =
        counters.lookup_or(operand, getConstantIntValue(operand).value_or(-1));
    auto apply = operand.getDefiningOp<affine::AffineApplyOp>();
    if (apply &&
        llvm::all_of(apply.getOperands(), llvm::IsaPred<BlockArgument>))
      value =
          evaluate(apply.getMap(), apply.getOperands()).value_or(Point{-1})[0];
    if (value < 0)
      return std::nullopt;
    dims.push_back(value);
  }
  return imageOf(map, dims);
}

/// The element of a load or a store, if it is known.
std::optional<Point> NestRunner::placeOf(Operation *access) const {
  ValueRange indices =
      access->getOperands().drop_front(isElementStore(access) ? 2 : 1);
  auto map = access->getAttrOfType<AffineMapAttr>("map");
  return evaluate(map ? map.getValue()
                      : AffineMap::getMultiDimIdentityMap(indices.size(),
                                                          access->getContext()),
                  indices);
}

bool NestRunner::isInBounds(const Point &place) const {
  return llvm::equal(place, cast<MemRefType>(buffer.getType()).getShape(),
                     std::less<>());
}

void NestRunner::runStore(Operation *store) {
  std::optional<Point> place = placeOf(store);
  // A place that is known only at some counters is negative or huge at others.
  hasStrayed |= hasPlace.try_emplace(store, place.has_value()).first->second !=
                place.has_value();
  if (place) {
    hasStrayed |= !isInBounds(*place);
    written.insert(*place);
  }
}

void NestRunner::run(Operation *op) {
  --stepsLeft;
  if (isa<affine::AffineForOp, affine::AffineParallelOp, scf::ForOp,
          scf::ParallelOp>(op))
    return runLoop(cast<LoopLikeOpInterface>(op), 0);
  if (isa<affine::AffineIfOp, scf::IfOp>(op) && counters.empty())
    return runBothArms(op);
  if (isElementStore(op) && op->getOperand(1) == buffer)
    runStore(op);
}

bool NestRunner::covers(Operation *read) const {
  if (hasStrayed)
    return false;
  std::optional<Point> place =
      isElementLoad(read) ? placeOf(read) : std::nullopt;
  if (place)
    return written.contains(*place);
  return std::ssize(written) ==
         cast<MemRefType>(buffer.getType()).getNumElements();
}

/// Whether `user` runs within an iteration of `loop`, and can be told which.
static bool runsInIterationOf(Operation *user, Operation *loop) {
  if (!loop->isProperAncestor(user) ||
      (isa<scf::ForOp>(loop) && isa<affine::AffineDialect>(user->getDialect())))
    return false;
  for (Operation *around = user->getParentOp(); around != loop;
       around = around->getParentOp())
    if (!isa<scf::ForOp, scf::IfOp, scf::ParallelOp, affine::AffineForOp,
             affine::AffineIfOp, affine::AffineParallelOp>(around))
      return false;
  return true;
}

/// Whether an earlier store in the block of `load` has just its indices.
static bool followsItsStore(Operation *load) {
  for (Operation *op = load->getPrevNode(); op; op = op->getPrevNode())
    if (isElementStore(op) && op->getAttr("map") == load->getAttr("map") &&
        llvm::equal(op->getOperands().drop_front(), load->getOperands()))
      return true;
  return false;
}

/// Whether `body` has written what `read` sees when it comes to it.
static bool isWrittenBefore(Operation *read, Value buffer, Block &body) {
  NestRunner runner(buffer);
  for (Operation &op : llvm::make_range(
           body.begin(), body.findAncestorOpInBlock(*read)->getIterator())) {
    if (isa<memref::CopyOp>(op) && op.getOperand(1) == buffer)
      return true;
    runner.run(&op);
  }
  return runner.covers(read);
}

bool mustBeDoubled(Operation *allocation) {
  if (!allocatedType(allocation).getLayout().isIdentity() ||
      allocation->hasAttr("assay.remap") ||
      allocation->hasAttr("assay.double_buffered") ||
      !isSmall(allocatedType(allocation)) ||
      !llvm::all_of(allocation->getUses(), isPlainUse))
    return false;
  Value buffer = allocation->getResult(0);
  auto accesses = llvm::filter_to_vector(
      buffer.getUsers(),
      std::not_fn(
          llvm::IsaPred<memref::DeallocOp, memref::DimOp, memref::RankOp>));
  auto reads = llvm::filter_to_vector(accesses, [&](Operation *access) {
    return !isElementStore(access) && access->getOperand(0) == buffer;
  });
  if (reads.empty())
    return false;
  Operation *loop = allocation->getBlock()->findAncestorOpInBlock(*reads[0]);
  if (!isa_and_present<affine::AffineForOp, scf::ForOp>(loop))
    return false;
  auto isInLoop = [&](Operation *op) { return runsInIterationOf(op, loop); };
  auto isCovered = [&](Operation *read) {
    return (isElementLoad(read) && followsItsStore(read)) ||
           isWrittenBefore(read, buffer, loop->getRegion(0).front());
  };
  return llvm::all_of(accesses, isInLoop) && llvm::all_of(reads, isCovered);
}

} // namespace assay::firing

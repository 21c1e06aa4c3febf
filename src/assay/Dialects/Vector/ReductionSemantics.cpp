// The ops of `vector` that reduce or contract, and the mask around them.

#include "assay/Dialects/Common/FloatKernels.h"
#include "assay/Dialects/Common/IntegerKernels.h"
#include "assay/Dialects/Common/Reductions.h"
#include "assay/Dialects/Common/Regions.h"
#include "assay/Dialects/Vector/Semantics.h"
#include "assay/Interpreter/Tracker.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;

namespace assay::dialects {

Value enclosingMask(Operation *op) {
  auto masking = dyn_cast<vector::MaskOp>(op->getParentOp());
  return masking ? masking.getMask() : Value();
}

std::optional<bool> isLaneOn(Frame &frame, Value mask, size_t lane) {
  if (!mask)
    return true;
  const Datum &bit = frame[mask].aggregate().elements[lane];
  if (!frame.machine.steer(bit, "a mask"))
    return std::nullopt;
  return bit.bits != 0;
}

// The op within heeds the mask by itself. Only the pass-through is left to do.
static bool runMask(vector::MaskOp op, Frame &frame) {
  if (!Arm(op.getMaskRegion(), frame.code).run(frame))
    return false;
  if (!op.getPassthru())
    return true;
  // The verifier does not ask that the mask has the lanes of the result.
  auto read = dyn_cast_if_present<vector::TransferReadOp>(op.getMaskableOp());
  auto lanes = dyn_cast<VectorType>(op.getPassthru().getType());
  if (op.getNumResults() != 1 || op.getResult(0).getType() != lanes ||
      (read && !read.getPermutationMap().isMinorIdentity()) ||
      lanes.clone(op.getMask().getType().getElementType()) !=
          op.getMask().getType())
    return frame.machine.unsupported("a pass-through that fits no mask");
  for (auto [i, lane, other] :
       llvm::enumerate(frame[op.getResult(0)].ownAggregate().elements,
                       frame[op.getPassthru()].aggregate().elements)) {
    auto isOn = isLaneOn(frame, op.getMask(), i);
    if (!isOn)
      return false;
    if (!*isOn)
      lane = other;
  }
  return true;
}

static Kernel kernelOf(vector::CombiningKind kind, bool isFloat) {
  using enum vector::CombiningKind;
  switch (kind) {
  case ADD:
    return isFloat ? kernels::addf : kernels::addi;
  case MUL:
    return isFloat ? kernels::mulf : kernels::muli;
  case AND:
    return kernels::andi;
  case OR:
    return kernels::ori;
  case XOR:
    return kernels::xori;
  case MINUI:
    return kernels::minui;
  case MINSI:
    return kernels::minsi;
  case MAXUI:
    return kernels::maxui;
  case MAXSI:
    return kernels::maxsi;
  case MINNUMF:
    return kernels::minnumf;
  case MAXNUMF:
    return kernels::maxnumf;
  case MINIMUMF:
    return kernels::minimumf;
  case MAXIMUMF:
    return kernels::maximumf;
  }
  llvm_unreachable("no such kind");
}

/// What combines values of `op`'s result type in the way of `kind`.
static Combiner combinerOf(Operation *op, Frame &frame,
                           vector::CombiningKind kind) {
  ScalarType type = frame.code.scalarType(op->getResultTypes()[0]);
  return {kernelOf(kind, type.semantics), type, flagsOf(op)};
}

/// What a reduction of no lanes gives.
static Datum identityOf(vector::CombiningKind kind, ScalarType type) {
  using enum vector::CombiningKind;
  switch (kind) {
  case MUL:
    return type.semantics ? Datum::ofFloat(1, type) : Datum::ofIndex(1);
  case AND:
  case MINUI:
    return Datum::ofInteger(APInt::getAllOnes(type.width));
  case MINSI:
    return Datum::ofInteger(APInt::getSignedMaxValue(type.width));
  case MAXSI:
    return Datum::ofInteger(APInt::getSignedMinValue(type.width));
  case ADD:
  case OR:
  case XOR:
  case MAXUI:
    return {0, type.semantics ? uint8_t(Inexact) : uint8_t(0)};
  default:
    // Of the least or greatest float, it may be an infinity, a limit or NaN.
    return {0, Arbitrary};
  }
}

static bool runReduction(vector::ReductionOp op, Frame &frame) {
  std::vector<Datum> terms;
  if (op.getAcc())
    terms.push_back(frame[op.getAcc()]);
  for (auto [i, lane] :
       llvm::enumerate(frame[op.getVector()].aggregate().elements)) {
    auto isOn = isLaneOn(frame, enclosingMask(op), i);
    if (!isOn)
      return false;
    if (*isOn)
      terms.push_back(lane);
  }
  Combiner combine = combinerOf(op, frame, op.getKind());
  if (terms.empty())
    terms.push_back(identityOf(op.getKind(), combine.type));
  // Even a lone term may be added to +0, which an open sum allows for.
  if (terms.size() == 1 && combine.kernel == kernels::addf)
    terms.push_back(Datum::ofFloat(-0.0, combine.type));
  return frame.set(
      op.getDest(),
      reduceTerms(frame.machine, combine, std::move(terms), TermOrder::Open));
}

namespace {
/// A scalar or vector that is indexed by the points of an iteration space.
class IndexedLanes {
public:
  /// `dims` has the dimension of the space for each of `value`'s own.
  IndexedLanes(Frame &frame, Value value, ArrayRef<unsigned> dims)
      : held(&frame[value]), dims(dims),
        isVector(isa<VectorType>(value.getType())),
        type(frame.code.scalarType(value.getType())) {}

  /// The lane at `point`, extended to `wider`.
  Datum read(ArrayRef<int64_t> point, ScalarType wider) const {
    const Datum &lane =
        isVector ? held->aggregate().elements[positionOf(point)] : *held;
    if (type == wider)
      return lane;
    if (wider.semantics)
      return Datum::ofFloat(lane.real(type), wider, lane.taint);
    return resized(lane, type.width, wider.width);
  }
  Datum &operator[](ArrayRef<int64_t> point) {
    return isVector ? held->ownAggregate().elements[positionOf(point)] : *held;
  }

private:
  int64_t positionOf(ArrayRef<int64_t> point) const {
    int64_t position = 0;
    for (auto [dim, size] : llvm::zip(dims, held->aggregate().shape))
      position = position * size + point[dim];
    return position;
  }

  Datum *held;
  SmallVector<unsigned, 4> dims;
  bool isVector;
  ScalarType type;
};
} // namespace

using TermAt = function_ref<Datum(ArrayRef<int64_t>)>;

/// Gives `op`'s accumulator, whose dimensions are `kept`, combined in any order
/// with the term at each point of `space` that is not masked off.
template <typename Op>
static bool accumulateOver(Op op, Frame &frame, ArrayRef<int64_t> space,
                           ArrayRef<unsigned> kept, TermAt termAt) {
  Machine &machine = frame.machine;
  if (!machine.spend(elementCount(space).value_or(INT64_MAX)))
    return false;
  frame[op->getResult(0)] = frame[op.getAcc()];
  IndexedLanes result(frame, op->getResult(0), kept);
  Combiner combine = combinerOf(op, frame, op.getKind());
  if (!isKindFor(stringifyEnum(op.getKind()), combine.type))
    return machine.unsupported("a reduction of a kind for other types");
  Roundings::OpenScope anyOrder(machine.roundings);
  size_t next = 0;
  return forEachIndex(
      space, [&, mask = enclosingMask(op)](ArrayRef<int64_t> point) {
        auto isOn = isLaneOn(frame, mask, next++);
        if (isOn == true)
          result[point] = combine(machine, result[point], termAt(point));
        // A term that is left out may be added as +0, as an open sum allows.
        else if (isOn && combine.kernel == kernels::addf)
          result[point] = combine(machine, result[point],
                                  Datum::ofFloat(-0.0, combine.type));
        return isOn.has_value();
      });
}

static SmallVector<unsigned, 4> firstDims(size_t count) {
  return llvm::to_vector<4>(llvm::seq<unsigned>(count));
}

static bool runMultiReduction(vector::MultiDimReductionOp op, Frame &frame) {
  // The definition is silent on a reduction over no dimension. Upstream's
  // folder, its tests and its lowering all give the source.
  if (op.getReductionDims().empty())
    return frame.set(op.getResult(), frame[op.getSource()]);
  ArrayRef<int64_t> space = op.getSourceVectorType().getShape();
  if (llvm::any_of(op.getReductionDims(),
                   [&](uint64_t dim) { return dim >= space.size(); }))
    return frame.machine.undefined(Hazard::OutOfBounds,
                                   "out of bounds: no such dimension");
  IndexedLanes source(frame, op.getSource(), firstDims(space.size()));
  SmallVector<unsigned, 4> kept = firstDims(space.size());
  llvm::erase_if(kept, [&](unsigned dim) { return op.isReducedDim(dim); });
  ScalarType type = frame.code.scalarType(op.getType());
  return accumulateOver(op, frame, space, kept, [&](ArrayRef<int64_t> point) {
    return source.read(point, type);
  });
}

static SmallVector<unsigned, 4> dimsOf(AffineMap map) {
  return llvm::map_to_vector<4>(
      llvm::seq(map.getNumResults()),
      [&](unsigned i) { return map.getDimPosition(i); });
}

static bool runContract(vector::ContractionOp op, Frame &frame) {
  SmallVector<AffineMap, 4> maps = op.getIndexingMapsArray();
  for (auto [dim, kind] : llvm::enumerate(op.getIteratorTypesArray()))
    if (maps[2].isFunctionOfDim(dim) !=
        (kind == vector::IteratorType::parallel))
      return frame.machine.unsupported(
          "a result whose dimensions are not the parallel ones");
  Shape space(maps[0].getNumDims(), 1);
  for (auto [map, operand] : llvm::zip(maps, op->getOperands().take_front(2)))
    for (auto [dim, size] :
         llvm::zip(dimsOf(map), frame[operand].aggregate().shape))
      space[dim] = size;
  IndexedLanes lhs(frame, op.getLhs(), dimsOf(maps[0]));
  IndexedLanes rhs(frame, op.getRhs(), dimsOf(maps[1]));
  Combiner multiply = combinerOf(op, frame, vector::CombiningKind::MUL);
  if (!multiply.type.semantics != !ScalarType::of(op.getLhsType()).semantics)
    return frame.machine.unsupported("vector.contract of integers and floats");
  return accumulateOver(
      op, frame, space, dimsOf(maps[2]), [&](ArrayRef<int64_t> point) {
        return multiply(frame.machine, lhs.read(point, multiply.type),
                        rhs.read(point, multiply.type));
      });
}

static bool runOuterProduct(vector::OuterProductOp op, Frame &frame) {
  ArrayRef<int64_t> space = op.getResultVectorType().getShape();
  IndexedLanes lhs(frame, op.getLhs(), {0U}), rhs(frame, op.getRhs(), {1U});
  Combiner multiply = combinerOf(op, frame, vector::CombiningKind::MUL);
  auto productAt = [&](ArrayRef<int64_t> point) {
    return multiply(frame.machine, lhs.read(point, multiply.type),
                    rhs.read(point, multiply.type));
  };
  if (op.getAcc())
    return accumulateOver(op, frame, space, firstDims(space.size()), productAt);
  if (!frame.set(op.getResult(), frame.machine.makeAggregate(space, {})))
    return false;
  // A lane that is masked off has nothing to be left as.
  size_t next = 0;
  std::vector<Datum> &lanes = frame[op.getResult()].ownAggregate().elements;
  return forEachIndex(space, [&](ArrayRef<int64_t> point) {
    auto isOn = isLaneOn(frame, enclosingMask(op), next);
    lanes[next++] = isOn == true ? productAt(point) : Datum::poison();
    return isOn.has_value();
  });
}

// The definition leaves two things to upstream's tests: an inclusive scan does
// not use its initial value, and the second result is the first one's last
// slice.
static bool runScan(vector::ScanOp op, Frame &frame) {
  if (op.getInitialValueType().getElementType() !=
      op.getSourceType().getElementType())
    return frame.machine.unsupported("a scan that starts from another type");
  const Aggregate &source = frame[op.getSource()].aggregate();
  size_t length = source.shape[op.getReductionDim()];
  size_t stride = rowMajorStrides(source.shape)[op.getReductionDim()];
  std::vector<Datum> &lanes =
      (frame[op.getDest()] = frame[op.getSource()]).ownAggregate().elements;
  Datum &last = frame[op.getAccumulatedValue()] = frame[op.getInitialValue()];
  Combiner combine = combinerOf(op, frame, op.getKind());
  Roundings::OpenScope anyOrder(frame.machine.roundings);
  for (auto [i, lane] : llvm::enumerate(lanes)) {
    Datum &sum =
        last.ownAggregate().elements[i / stride / length * stride + i % stride];
    if (i / stride % length > 0)
      sum = combine(frame.machine, sum,
                    source.elements[op.getInclusive() ? i : i - stride]);
    else if (op.getInclusive())
      sum = lane;
    lane = sum;
  }
  return frame.machine.spend(lanes.size());
}

void addVectorReductionSemantics(Semantics &table) {
  table.add(runMask);
  table.add(runReduction, {.modelled = "kind fastmath"});
  table.add(runMultiReduction, {.modelled = "kind reduction_dims"});
  table.add(runContract, {.modelled = "kind indexing_maps iterator_types"});
  table.add(runOuterProduct, {.modelled = "kind"});
  table.add(runScan, {.modelled = "kind reduction_dim inclusive"});
}

} // namespace assay::dialects

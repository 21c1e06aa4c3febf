#include "assay/Dialects/Affine/Semantics.h"

#include "assay/Dialects/Common/ElementAccess.h"
#include "assay/Dialects/Common/Reductions.h"
#include "assay/Dialects/Common/Regions.h"
#include "assay/Dialects/Common/ValueSteps.h"
#include "assay/Interpreter/AffineCode.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/IR/IntegerSet.h"
#include "llvm/Support/CheckedArithmetic.h"

using namespace mlir;
using namespace mlir::affine;

namespace assay::dialects {

/// The value of `expr`, whose divisors are positive. Nothing if it overflows.
static std::optional<int64_t>
evaluateExactly(AffineExpr expr, ArrayRef<int64_t> inputs, unsigned dims) {
  if (auto constant = dyn_cast<AffineConstantExpr>(expr))
    return constant.getValue();
  if (auto dimension = dyn_cast<AffineDimExpr>(expr))
    return inputs[dimension.getPosition()];
  if (auto symbol = dyn_cast<AffineSymbolExpr>(expr))
    return inputs[dims + symbol.getPosition()];
  auto binary = cast<AffineBinaryOpExpr>(expr);
  auto lhs = evaluateExactly(binary.getLHS(), inputs, dims),
       rhs = evaluateExactly(binary.getRHS(), inputs, dims);
  if (!lhs || !rhs)
    return std::nullopt;
  switch (expr.getKind()) {
  case AffineExprKind::Add:
    return llvm::checkedAdd(*lhs, *rhs);
  case AffineExprKind::Mul:
    return llvm::checkedMul(*lhs, *rhs);
  case AffineExprKind::Mod:
    return llvm::mod(*lhs, *rhs);
  case AffineExprKind::FloorDiv:
    return llvm::divideFloorSigned(*lhs, *rhs);
  default:
    return llvm::divideCeilSigned(*lhs, *rhs);
  }
}

/// A bound on the magnitude of `expr` and of its parts, if no input is larger
/// than `input`.
static uint64_t magnitude(AffineExpr expr, uint64_t input) {
  if (auto constant = dyn_cast<AffineConstantExpr>(expr))
    return std::max<uint64_t>(llvm::AbsoluteValue(constant.getValue()), 1);
  auto binary = dyn_cast<AffineBinaryOpExpr>(expr);
  if (!binary)
    return input;
  uint64_t lhs = magnitude(binary.getLHS(), input),
           rhs = magnitude(binary.getRHS(), input);
  return expr.getKind() == AffineExprKind::Mul
             ? llvm::SaturatingMultiply(lhs, rhs)
             : llvm::SaturatingAdd(lhs, rhs);
}

namespace {
/// A map with its operands.
struct AppliedMap {
  AppliedMap(AffineMap map, ValueRange operands, Decoder &code)
      : map(map), source(map), operands(code[operands]),
        isSmall(llvm::all_of(map.getResults(), [](AffineExpr result) {
          return magnitude(result, 1ULL << smallBits) <= INT64_MAX;
        })) {}

  /// Upstream simplifies maps as if integers had no bounds, and lowers their
  /// products with `nsw`. So what overflows wraps, but proves nothing.
  bool overflows(ArrayRef<int64_t> inputs) const {
    if (isSmall && llvm::all_of(inputs, llvm::isInt<smallBits>))
      return false;
    return llvm::any_of(source.getResults(), [&](AffineExpr result) {
      return !evaluateExactly(result, inputs, source.getNumDims());
    });
  }

  /// For results that steer the run.
  bool evaluate(Frame &frame, Shape &results) const {
    Shape inputs;
    if (!frame.indices(operands, inputs))
      return false;
    if (!map.evaluate(inputs, results))
      return frame.machine.undefined(Hazard::BadStep,
                                     "affine divisor is not positive");
    return !overflows(inputs) ||
           frame.machine.steer(Datum::ofIndex(0, Unstable), "an index");
  }

  static constexpr unsigned smallBits = 28;
  AffineCode map;
  AffineMap source;
  Slots operands;
  /// Whether no inputs of `smallBits` bits can overflow.
  bool isSmall;
};
} // namespace

/// `affine.apply`, `affine.min` and `affine.max`.
template <typename Op>
static Step decodeApply(Op op, Decoder &code) {
  return [applied = AppliedMap(op.getMap(), op->getOperands(), code),
          result = code[op.getResult()]](Frame &frame) {
    Shape inputs, values;
    uint8_t taint = 0;
    for (Slot slot : applied.operands) {
      inputs.push_back(frame[slot].index());
      taint |= frame[slot].taint;
    }
    if (!applied.map.evaluate(inputs, values) || values.empty()) {
      // Upstream hoists such a division as if it gave poison, and lowers it as
      // if it were undefined. So the rest of the run proves nothing.
      frame[result] = Datum::poison();
      return frame.machine.steer(Datum::ofIndex(0, Unstable), "a divisor");
    }
    frame[result] = Datum::ofIndex(
        std::is_same_v<Op, AffineMaxOp> ? *llvm::max_element(values)
                                        : *llvm::min_element(values),
        taint | (applied.overflows(inputs) ? Unstable : 0));
    return true;
  };
}

static Step decodeFor(AffineForOp op, Decoder &code) {
  return
      [lower =
           AppliedMap(op.getLowerBoundMap(), op.getLowerBoundOperands(), code),
       upper =
           AppliedMap(op.getUpperBoundMap(), op.getUpperBoundOperands(), code),
       step = op.getStepAsInt(),
       loop = CountedLoop(op.getRegion(), op.getInits(), code)](Frame &frame) {
        Shape lows, highs;
        if (!lower.evaluate(frame, lows) || !upper.evaluate(frame, highs))
          return false;
        if (step <= 0 || lows.empty() || highs.empty())
          return frame.machine.undefined(Hazard::BadStep,
                                         "loop step is not positive");
        int64_t first = *llvm::max_element(lows);
        return loop.run(frame, first, step,
                        tripCount(first, *llvm::min_element(highs), step));
      };
}

static Step decodeIf(AffineIfOp op, Decoder &code) {
  IntegerSet set = op.getIntegerSet();
  AffineMap map = AffineMap::get(set.getNumDims(), set.getNumSymbols(),
                                 set.getConstraints(), op.getContext());
  return [constraints = AppliedMap(map, op.getOperands(), code),
          isEquality = set.getEqFlags(), then = Arm(op.getThenRegion(), code),
          otherwise = Arm(op.getElseRegion(), code)](Frame &frame) {
    Shape values;
    if (!constraints.evaluate(frame, values))
      return false;
    bool holds = llvm::equal(values, isEquality, [](int64_t value, bool equal) {
      return equal ? value == 0 : value >= 0;
    });
    return (holds ? then : otherwise).run(frame);
  };
}

static bool evaluate(Frame &frame, AffineMap map, ValueRange operands,
                     Shape &results) {
  return AppliedMap(map, operands, frame.code).evaluate(frame, results);
}

/// Sets each result of `op` to the identity of its reduction, and finds the op
/// that combines its terms.
static bool startReductions(AffineParallelOp op, Frame &frame,
                            SmallVectorImpl<Combiner> &combiners) {
  OpBuilder builder(op.getContext());
  for (auto [result, reduction] :
       llvm::zip(op.getResults(), op.getReductions())) {
    auto kind = cast<arith::AtomicRMWKindAttr>(reduction).getValue();
    Type type = result.getType();
    combiners.push_back({kernelOf(kind), ScalarType::of(type)});
    Attribute identity =
        combiners.back().kernel && type.isIntOrFloat()
            ? arith::getIdentityValueAttr(kind, type, builder, op.getLoc())
            : nullptr;
    if (!identity)
      return frame.machine.unsupported("affine.parallel with this reduction");
    frame.set(result, frame.machine.constant(identity, type));
  }
  return true;
}

static bool runParallel(AffineParallelOp op, Frame &frame) {
  Shape lower, upper;
  for (unsigned dim = 0; dim < op.getNumDims(); ++dim) {
    Shape lows, highs;
    if (!evaluate(frame, op.getLowerBoundMap(dim), op.getLowerBoundsOperands(),
                  lows) ||
        !evaluate(frame, op.getUpperBoundMap(dim), op.getUpperBoundsOperands(),
                  highs))
      return false;
    lower.push_back(*llvm::max_element(lows));
    upper.push_back(*llvm::min_element(highs));
  }
  SmallVector<Combiner> combiners;
  if (!startReductions(op, frame, combiners))
    return false;
  auto accumulate = [&](const DecodedBlock &body) {
    Roundings::OpenScope anyOrder(frame.machine.roundings);
    for (auto [result, next, combine] :
         llvm::zip(op.getResults(), body.yielded, combiners))
      frame[result] = combine(frame.machine, frame[result], frame[next]);
    return true;
  };
  return forEachPoint(frame, op.getRegion(), lower, upper, op.getSteps(),
                      accumulate);
}

template <typename Op>
static Step decodeAccess(Op op, Decoder &code) {
  return decodeElementAccess<std::is_same_v<Op, AffineStoreOp>>(
      op, code,
      [at = AppliedMap(op.getAffineMap(), op.getMapOperands(), code)](
          Frame &frame, Shape &indices) {
        return at.evaluate(frame, indices);
      });
}

/// Unlike those of `vector`, these ops reach only a slice within the memref.
template <typename AccessOp>
static bool accessSlice(AccessOp op, Frame &frame, Value vector, bool isStore) {
  Shape first;
  uint64_t address = 0;
  if (!evaluate(frame, op.getAffineMap(), op.getMapOperands(), first) ||
      !locateElement(frame, op.getMemRef(), first, address))
    return false;
  Shape last = first;
  if (!isa<VectorType>(op.getMemRefType().getElementType()))
    for (auto [index, size] : llvm::zip(
             llvm::reverse(last), llvm::reverse(op.getVectorType().getShape())))
      index += size - 1;
  return locateElement(frame, op.getMemRef(), last, address) &&
         accessVector(frame, op.getMemRef(), first, frame[vector], isStore);
}

static bool runVectorLoad(AffineVectorLoadOp op, Frame &frame) {
  return frame.poison(op) &&
         accessSlice(op, frame, op.getResult(), /*isStore=*/false);
}

static bool runVectorStore(AffineVectorStoreOp op, Frame &frame) {
  return accessSlice(op, frame, op.getValue(), /*isStore=*/true);
}

static bool runDmaStart(AffineDmaStartOp op, Frame &frame) {
  DmaTransfer transfer{op.getSrcMemRef(), op.getDstMemRef(), op.getTagMemRef()};
  transfer.count = op.getNumElements();
  transfer.stride = op.getStride();
  transfer.perStride = op.getNumElementsPerStride();
  return evaluate(frame, op.getSrcMap(), op.getSrcIndices(),
                  transfer.sourceIndices) &&
         evaluate(frame, op.getDstMap(), op.getDstIndices(),
                  transfer.targetIndices) &&
         evaluate(frame, op.getTagMap(), op.getTagIndices(),
                  transfer.tagIndices) &&
         runTransfer(transfer, frame);
}

static bool runDmaWait(AffineDmaWaitOp op, Frame &frame) {
  Shape indices;
  return evaluate(frame, op.getTagMap(), op.getTagIndices(), indices) &&
         touch(frame, op.getTagMemRef(), indices);
}

static bool runDelinearize(AffineDelinearizeIndexOp op, Frame &frame) {
  for (Value size : op.getDynamicBasis())
    if (!frame.machine.steer(frame[size], "a divisor"))
      return false;
  Shape basis = frame.integers(op.getMixedBasis());
  int64_t product = 1;
  for (int64_t size : basis)
    if (size <= 0 || llvm::MulOverflow(product, size, product))
      return frame.machine.undefined(Hazard::BadStep,
                                     "basis is not positive, or overflows");
  const Datum &index = frame[op.getLinearIndex()];
  if (index.isPoison() || index.isUndef())
    return frame.poison(op);
  frame.machine.steer(index, "an index");
  int64_t rest = index.index();
  // Upstream may rely on the outer bound, or ignore it.
  bool overflows = op.hasOuterBound() && (rest < 0 || rest >= product);
  uint8_t taint = overflows ? Unstable : 0;
  for (Value result : llvm::reverse(op.getResults().drop_front())) {
    frame[result] = Datum::ofIndex(llvm::mod(rest, basis.back()), taint);
    rest = llvm::divideFloorSigned(rest, basis.pop_back_val());
  }
  frame[op.getResult(0)] = Datum::ofIndex(rest, taint);
  return true;
}

/// Whether the strides of `basis`, or the sum of their products with `indices`
/// in some order, may overflow.
static bool mayOverflow(ArrayRef<int64_t> indices, ArrayRef<int64_t> basis) {
  uint64_t stride = 1, sum = 0;
  for (size_t dim = indices.size(); dim-- > 0;) {
    sum = llvm::SaturatingMultiplyAdd<uint64_t>(
        llvm::AbsoluteValue(indices[dim]), stride, sum);
    if (sum > INT64_MAX || stride > INT64_MAX)
      return true;
    stride = llvm::SaturatingMultiply<uint64_t>(
        stride, llvm::AbsoluteValue(basis[dim]));
  }
  return false;
}

static bool runLinearize(AffineLinearizeIndexOp op, Frame &frame) {
  Shape indices = frame.integers(op.getMultiIndex());
  Shape basis = frame.integers(op.getMixedBasis());
  if (basis.size() < indices.size())
    basis.insert(basis.begin(), INT64_MAX);
  uint64_t position = 0;
  for (auto [dim, index, size] : llvm::enumerate(indices, basis)) {
    // Even disjoint indices may start with a negative one.
    if (op.getDisjoint() && (index >= size || (index < 0 && dim > 0)))
      return frame.poison(op);
    position = position * size + index;
  }
  return frame.set(
      op.getResult(),
      Datum::ofIndex(position, mayOverflow(indices, basis) ? Unstable : 0));
}

void addAffineSemantics(Semantics &table) {
  table.add(decodeApply<AffineApplyOp>, {.modelled = "map"});
  table.add(decodeApply<AffineMinOp>, {.modelled = "map"});
  table.add(decodeApply<AffineMaxOp>, {.modelled = "map"});
  table.add(decodeFor, {.modelled = "lowerBoundMap upperBoundMap step"});
  table.add(decodeIf, {.modelled = "condition"});
  table.add(runParallel,
            {.modelled = "lowerBoundsMap lowerBoundsGroups upperBoundsMap "
                         "upperBoundsGroups steps reductions"});
  table.add(decodeAccess<AffineLoadOp>, {.modelled = "map"});
  table.add(decodeAccess<AffineStoreOp>, {.modelled = "map"});
  table.add(runVectorLoad, {.modelled = "map"});
  table.add(runVectorStore, {.modelled = "map"});
  table.add(runDmaStart);
  table.add(runDmaWait);
  table.add<AffinePrefetchOp>(
      decodeNothing, {.ignored = "map isWrite localityHint isDataCache"});
  table.add(runDelinearize, {.modelled = "static_basis"});
  table.addSpeculatable(runLinearize, {.modelled = "static_basis disjoint"});
}

} // namespace assay::dialects

#include "assay/Interpreter/AffineCode.h"
#include "assay/Interpreter/Buffers.h"
#include "assay/Interpreter/Ops/Ops.h"
#include "assay/Interpreter/Ops/Regions.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/IR/IntegerSet.h"
#include "llvm/Support/CheckedArithmetic.h"

using namespace mlir;
using namespace mlir::affine;

namespace assay {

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
struct Applied {
  Applied(AffineMap map, ValueRange operands, Decoder &code)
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
      return frame.machine.undefined("affine divisor is not positive");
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
  return [applied = Applied(op.getMap(), op->getOperands(), code),
          result = code[op.getResult()]](Frame &frame) {
    Shape inputs, values;
    uint8_t taint = 0;
    for (Slot slot : applied.operands) {
      inputs.push_back(frame[slot].index());
      taint |= frame[slot].taint;
    }
    if (!applied.map.evaluate(inputs, values) || values.empty()) {
      frame[result] = Datum::poison();
      return true;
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
      [lower = Applied(op.getLowerBoundMap(), op.getLowerBoundOperands(), code),
       upper = Applied(op.getUpperBoundMap(), op.getUpperBoundOperands(), code),
       step = op.getStepAsInt(),
       loop = CountedLoop(op.getRegion(), op.getInits(), code)](Frame &frame) {
        Shape lows, highs;
        if (!lower.evaluate(frame, lows) || !upper.evaluate(frame, highs))
          return false;
        if (step <= 0 || lows.empty() || highs.empty())
          return frame.machine.undefined("loop step is not positive");
        int64_t first = *llvm::max_element(lows);
        return loop.run(frame, first, step,
                        tripCount(first, *llvm::min_element(highs), step));
      };
}

static Step decodeIf(AffineIfOp op, Decoder &code) {
  IntegerSet set = op.getIntegerSet();
  AffineMap map = AffineMap::get(set.getNumDims(), set.getNumSymbols(),
                                 set.getConstraints(), op.getContext());
  return [constraints = Applied(map, op.getOperands(), code),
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
  return Applied(map, operands, frame.code).evaluate(frame, results);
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
  SmallVector<StringRef> combiners;
  OpBuilder builder(op.getContext());
  for (auto [result, reduction] :
       llvm::zip(op.getResults(), op.getReductions())) {
    auto kind = cast<arith::AtomicRMWKindAttr>(reduction).getValue();
    combiners.push_back(combinerOf(kind));
    if (combiners.back().empty() || !result.getType().isIntOrFloat())
      return frame.machine.unsupported("affine.parallel with this reduction");
    Attribute identity = arith::getIdentityValueAttr(kind, result.getType(),
                                                     builder, op.getLoc());
    if (!identity)
      return frame.machine.unsupported("affine.parallel with this reduction");
    frame.set(result, frame.machine.constant(identity, result.getType()));
    // The order of a reduction is open.
    if (isa<FloatType>(result.getType()))
      frame[result].taint |= Inexact | Unstable;
  }
  return forEachPoint(frame, op.getRegion(), lower, upper, op.getSteps(),
                      [&](const DecodedBlock &body) {
                        for (auto [result, next, combiner] : llvm::zip(
                                 op.getResults(), body.yielded, combiners))
                          frame[result] = combine(
                              frame.machine, combiner, frame[result],
                              frame[next], ScalarType::of(result.getType()));
                        return true;
                      });
}

template <typename Op>
static Step decodeAccess(Op op, Decoder &code) {
  constexpr bool isStore = std::is_same_v<Op, AffineStoreOp>;
  Value data = isStore ? op->getOperand(0) : op->getResult(0);
  return [at = Applied(op.getAffineMap(), op.getMapOperands(), code),
          memref = code[op.getMemRef()], value = code[data],
          format = &code.format(data.getType())](Frame &frame) {
    Machine &machine = frame.machine;
    const View *view = frame.view(memref);
    Shape indices;
    uint64_t address = 0;
    return view && at.evaluate(frame, indices) &&
           locate(machine, *view, indices, *format, address) &&
           (isStore ? machine.store(address, *format, frame[value])
                    : machine.load(address, *format, frame[value]));
  };
}

static bool runVectorLoad(AffineVectorLoadOp op, Frame &frame) {
  Shape indices;
  return frame.poison(op) &&
         evaluate(frame, op.getAffineMap(), op.getMapOperands(), indices) &&
         accessVector(frame, op.getMemRef(), indices, frame[op.getResult()],
                      false);
}

static bool runVectorStore(AffineVectorStoreOp op, Frame &frame) {
  Shape indices;
  return evaluate(frame, op.getAffineMap(), op.getMapOperands(), indices) &&
         accessVector(frame, op.getMemRef(), indices, frame[op.getValue()],
                      true);
}

static bool runDmaStart(AffineDmaStartOp op, Frame &frame) {
  Transfer transfer{op.getSrcMemRef(), op.getDstMemRef(), op.getTagMemRef()};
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
  Shape basis = frame.integers(op.getMixedBasis());
  int64_t product = 1;
  for (int64_t size : basis)
    if (size <= 0 || llvm::MulOverflow(product, size, product))
      return frame.machine.undefined("basis is not positive, or overflows");
  int64_t rest = frame[op.getLinearIndex()].index();
  for (Value result : llvm::reverse(op.getResults().drop_front())) {
    frame[result] = Datum::ofIndex(llvm::mod(rest, basis.back()));
    rest = llvm::divideFloorSigned(rest, basis.pop_back_val());
  }
  frame[op.getResult(0)] = Datum::ofIndex(rest);
  return true;
}

static bool runLinearize(AffineLinearizeIndexOp op, Frame &frame) {
  Shape indices = frame.integers(op.getMultiIndex());
  Shape basis = frame.integers(op.getMixedBasis());
  if (basis.size() < indices.size())
    basis.insert(basis.begin(), INT64_MAX);
  if (op.getDisjoint() && !linearize(indices, basis))
    return frame.poison(op);
  uint64_t position = 0;
  for (auto [index, size] : llvm::zip(indices, basis))
    position = position * size + index;
  return frame.set(op.getResult(), Datum::ofIndex(position));
}

void addAffineOps(Semantics &table) {
  table.add(decodeApply<AffineApplyOp>);
  table.add(decodeApply<AffineMinOp>);
  table.add(decodeApply<AffineMaxOp>);
  table.add(decodeFor);
  table.add(decodeIf);
  table.add(runParallel);
  table.add(decodeAccess<AffineLoadOp>);
  table.add(decodeAccess<AffineStoreOp>);
  table.add(runVectorLoad);
  table.add(runVectorStore);
  table.add(runDmaStart);
  table.add(runDmaWait);
  table.add("affine.prefetch", decodeNothing);
  table.addSpeculatable(runDelinearize);
  table.addSpeculatable(runLinearize);
}

} // namespace assay

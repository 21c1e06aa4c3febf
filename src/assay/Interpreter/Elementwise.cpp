// Runs kernels: reads an op's flags, and lifts it to tensors and vectors.

#include "assay/Interpreter/Lane.h"
#include "assay/Interpreter/Tracker.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

using namespace mlir;

namespace assay {

/// Both dialects spell fast-math flags alike, in enums of their own.
template <typename Flags>
static unsigned fastMathFlags(Flags flags) {
  auto when = [&](Flags any, Lane::Flag flag) {
    return bitEnumContainsAny(flags, any) ? flag : 0U;
  };
  return when(Flags::nnan, Lane::NoNaNs) |
         when(Flags::ninf, Lane::NoInfinities) |
         when(Flags::nsz, Lane::NoSignedZeros) |
         when(Flags::reassoc, Lane::Reassociate) |
         when(Flags::reassoc | Flags::contract | Flags::arcp | Flags::afn,
              Lane::Approximate);
}

template <typename Op>
static unsigned wrapFlags(Op op) {
  return (op.hasNoSignedWrap() ? Lane::NoSignedWrap : 0U) |
         (op.hasNoUnsignedWrap() ? Lane::NoUnsignedWrap : 0U);
}

unsigned flagsOf(Operation *op) {
  unsigned flags = 0;
  if (auto wraps = dyn_cast<arith::ArithIntegerOverflowFlagsInterface>(op))
    flags |= wrapFlags(wraps);
  if (auto wraps = dyn_cast<LLVM::IntegerOverflowFlagsInterface>(op))
    flags |= wrapFlags(wraps);
  if (auto fast = dyn_cast<arith::ArithFastMathInterface>(op))
    if (auto attribute = fast.getFastMathFlagsAttr())
      flags |= fastMathFlags(attribute.getValue());
  if (auto fast = dyn_cast<LLVM::FastmathFlagsInterface>(op))
    flags |= fastMathFlags(fast.getFastmathAttr().getValue());
  if (auto exact = dyn_cast<LLVM::ExactFlagInterface>(op))
    flags |= exact.getIsExact() ? Lane::Exact : 0U;
  if (auto cast = dyn_cast<LLVM::NonNegFlagInterface>(op))
    flags |= cast.getNonNeg() ? Lane::NonNegative : 0U;
  if (auto bitOr = dyn_cast<LLVM::DisjointFlagInterface>(op))
    flags |= bitOr.getIsDisjoint() ? Lane::Disjoint : 0U;
  return flags;
}

Lane decodeLane(Operation *op, Decoder &code) {
  Lane lane;
  for (Type type : op->getOperandTypes())
    lane.addOperand(code.scalarType(type));
  lane.resultType = code.scalarType(op->getResult(0).getType());
  lane.flags = flagsOf(op);
  return lane;
}

static Step decodeScalar(Lane lane, Slots in, Slots out, Kernel kernel) {
  return [lane = std::move(lane), in = std::move(in), out = std::move(out),
          kernel](Frame &frame) mutable {
    lane.machine = &frame.machine;
    lane.taint = 0;
    for (unsigned i = 0; i < lane.operandCount; ++i)
      lane.bind(i, frame[in[i]]);
    for (lane.resultIndex = 0; lane.resultIndex < out.size();
         ++lane.resultIndex)
      frame[out[lane.resultIndex]] = runKernel(kernel, lane);
    return !frame.machine.fault;
  };
}

namespace {
/// The elements of an operand. A scalar stands for all of them.
struct Elements {
  const Datum *first;
  size_t stride;
};
} // namespace

static void fillResult(Aggregate &result, ArrayRef<Elements> operands,
                       Lane &lane, Kernel kernel) {
  for (auto [position, element] : llvm::enumerate(result.elements)) {
    lane.taint = 0;
    for (auto [i, operand] : llvm::enumerate(operands))
      lane.bind(i, operand.first[position * operand.stride]);
    element = runKernel(kernel, lane);
  }
}

static bool runShaped(Operation *op, Frame &frame, Lane &lane, Kernel kernel) {
  SmallVector<Elements, 3> operands;
  const Shape *shape = nullptr;
  for (Value operand : op->getOperands()) {
    const Datum &value = frame[operand];
    if (!isa<ShapedType>(operand.getType())) {
      operands.push_back({&value, 0});
      continue;
    }
    if (value.isPoison())
      return frame.poison(op);
    const Aggregate &tensor = value.aggregate();
    if (shape && tensor.shape != *shape)
      return frame.machine.undefined(
          Hazard::SizeMismatch,
          "operands disagree on their shape: " + formatIndices(*shape) +
              " and " + formatIndices(tensor.shape));
    shape = &tensor.shape;
    operands.push_back({tensor.elements.data(), 1});
  }
  lane.machine = &frame.machine;
  for (OpResult result : op->getResults()) {
    lane.resultIndex = result.getResultNumber();
    if (!frame.set(result, frame.machine.makeAggregate(*shape, {})))
      return false;
    fillResult(frame[result].ownAggregate(), operands, lane, kernel);
  }
  return !frame.machine.fault;
}

/// The verifiers of some intrinsics let a result have any shape.
static bool givesOtherShape(Operation *op) {
  auto vectorShapeOf = [](Type type) -> std::optional<ArrayRef<int64_t>> {
    if (auto vector = dyn_cast<VectorType>(type))
      return vector.getShape();
    return std::nullopt;
  };
  std::optional<ArrayRef<int64_t>> taken;
  for (Type type : op->getOperandTypes())
    taken = taken ? taken : vectorShapeOf(type);
  return llvm::any_of(op->getResultTypes(),
                      [&](Type type) { return vectorShapeOf(type) != taken; });
}

Step decodeElementwise(Operation *op, Decoder &code, Kernel kernel, Lane lane) {
  if (givesOtherShape(op))
    return [](Frame &frame) {
      return frame.machine.undefined(
          Hazard::SizeMismatch, "a result does not have the sizes of its type");
    };
  if (llvm::none_of(op->getOperandTypes(), llvm::IsaPred<ShapedType>))
    return decodeScalar(std::move(lane), code[op->getOperands()],
                        code[op->getResults()], kernel);
  if (llvm::any_of(op->getOperandTypes(), llvm::IsaPred<BaseMemRefType>))
    return Decoder::unsupported(op, "these operands");
  return [op, kernel, lane = std::move(lane)](Frame &frame) mutable {
    return runShaped(op, frame, lane, kernel);
  };
}

} // namespace assay

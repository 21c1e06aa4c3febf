// Runs kernels: reads an op's flags, and lifts it to tensors and vectors.

#include "assay/Interpreter/Ops/Ops.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Index/IR/IndexOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

using namespace mlir;

namespace assay {

/// Both dialects spell fast-math flags alike, in enums of their own.
template <typename Flags>
static unsigned fastMathFlags(Flags flags) {
  return (bitEnumContainsAny(flags, Flags::nnan) ? Lane::NoNaNs : 0U) |
         (bitEnumContainsAny(flags, Flags::ninf) ? Lane::NoInfinities : 0U) |
         (bitEnumClear(flags, Flags::nnan | Flags::ninf) != Flags::none
              ? Lane::Approximate
              : 0U);
}

template <typename Op>
static unsigned wrapFlags(Op op) {
  return (op.hasNoSignedWrap() ? Lane::NoSignedWrap : 0U) |
         (op.hasNoUnsignedWrap() ? Lane::NoUnsignedWrap : 0U);
}

static Attribute inherent(Operation *op, StringRef name) {
  return op->getInherentAttr(name).value_or(nullptr);
}

static unsigned readFlags(Operation *op) {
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
  for (auto [name, flag] : {std::pair("isExact", Lane::Exact),
                            {"nonNeg", Lane::NonNegative},
                            {"isDisjoint", Lane::Disjoint}})
    flags |= inherent(op, name) ? flag : 0U;
  for (const char *name : {"is_zero_poison", "is_int_min_poison"})
    if (auto isSet = dyn_cast_if_present<IntegerAttr>(inherent(op, name)))
      flags |= isSet.getValue().isZero() ? 0U : Lane::EdgeIsPoison;
  return flags;
}

static unsigned readMode(Operation *op) {
  if (auto compare = dyn_cast<index::CmpOp>(op))
    return static_cast<unsigned>(compare.getPred());
  for (auto [name, bias] :
       {std::pair("predicate", 0), {"roundingmode", 1}, {"bit", 0}})
    if (auto mode = dyn_cast_if_present<IntegerAttr>(inherent(op, name)))
      return mode.getInt() + bias;
  return 0;
}

static Step decodeScalar(Lane lane, Slots in, Slots out, Kernel kernel) {
  return [=](Frame &frame) mutable {
    lane.machine = &frame.machine;
    lane.taint = 0;
    for (unsigned i = 0; i < lane.operandCount; ++i) {
      lane.operands[i] = &frame[in[i]];
      lane.taint |= lane.operands[i]->taint;
    }
    for (lane.resultIndex = 0; lane.resultIndex < out.size();
         ++lane.resultIndex)
      frame[out[lane.resultIndex]] = kernel(lane);
    return !frame.machine.fault;
  };
}

static bool runShaped(Operation *op, Frame &frame, Lane lane, Kernel kernel) {
  SmallVector<const Aggregate *, 3> operands;
  const Aggregate *first = nullptr;
  for (Value operand : op->getOperands()) {
    if (!isa<ShapedType>(operand.getType())) {
      lane.operands[operands.size()] = &frame[operand];
      operands.push_back(nullptr);
      continue;
    }
    if (frame[operand].isPoison())
      return frame.poison(op);
    operands.push_back(&frame[operand].aggregate());
    first = first ? first : operands.back();
    if (operands.back()->shape != first->shape)
      return frame.poison(op);
  }
  lane.machine = &frame.machine;
  for (OpResult result : op->getResults()) {
    lane.resultIndex = result.getResultNumber();
    if (!frame.set(result, frame.machine.makeAggregate(first->shape, {})))
      return false;
    for (auto [position, element] :
         llvm::enumerate(frame[result].ownAggregate().elements)) {
      lane.taint = 0;
      for (auto [i, operand] : llvm::enumerate(operands)) {
        if (operand)
          lane.operands[i] = &operand->elements[position];
        lane.taint |= lane.operands[i]->taint;
      }
      element = kernel(lane);
    }
  }
  return !frame.machine.fault;
}

Step decodeElementwise(Operation *op, Decoder &code, Kernel kernel) {
  Lane lane;
  for (Type type : op->getOperandTypes()) {
    if (isa<BaseMemRefType>(type) || lane.operandCount == std::size(lane.types))
      return Decoder::unsupported(op, "these operands");
    lane.types[lane.operandCount++] = ScalarType::of(type);
  }
  lane.resultType = ScalarType::of(op->getResult(0).getType());
  lane.flags = readFlags(op);
  lane.mode = readMode(op);
  if (llvm::none_of(op->getOperandTypes(), llvm::IsaPred<ShapedType>))
    return decodeScalar(lane, code[op->getOperands()], code[op->getResults()],
                        kernel);
  return [=](Frame &frame) { return runShaped(op, frame, lane, kernel); };
}

} // namespace assay

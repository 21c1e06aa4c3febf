#include "assay/Dialects/Tosa/Operators.h"

#include "assay/Dialects/Common/Slices.h"
#include "mlir/Dialect/Quant/IR/QuantTypes.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace assay::dialects::operators {

bool isUnsigned(Type type) {
  Type element = getElementTypeOrSelf(type);
  if (auto quantized = dyn_cast<quant::QuantizedType>(element))
    return !quantized.isSigned();
  return element.isUnsignedInteger();
}

static bool hasMeaning(Type type, Signs signs) {
  if (!isa<TensorType>(type))
    return true;
  bool isNumber = isa<IntegerType, FloatType, quant::QuantizedType>(
      getElementTypeOrSelf(type));
  return isNumber && ScalarType::of(type).width <= 64 &&
         (signs == Signs::Any || !isUnsigned(type));
}

Step guard(Operation *op, Signs signs, Step run) {
  auto isKnown = [&](Type type) { return hasMeaning(type, signs); };
  if (!llvm::all_of(op->getOperandTypes(), isKnown) ||
      !llvm::all_of(op->getResultTypes(), isKnown))
    return Decoder::unsupported(op, "this element type");
  return [op, run = std::move(run)](Frame &frame) {
    for (Value operand : op->getOperands()) {
      const Aggregate *given = frame.tensor(operand);
      if (!given || !expect(frame.machine,
                            !given->elements.empty() ||
                                !isa<TensorType>(operand.getType()),
                            "no size is 0"))
        return false;
    }
    return run(frame);
  };
}

bool expect(Machine &machine, bool holds, const Twine &what) {
  return holds || machine.undefined("TOSA requires that " + what);
}

bool expectRanks(Operation *op, Frame &frame, ArrayRef<size_t> ranks) {
  for (auto [operand, rank] : llvm::zip(op->getOperands(), ranks))
    if (frame[operand].aggregate().shape.size() != rank)
      return expect(frame.machine, false, "an operand has rank " + Twine(rank));
  return true;
}

bool expectZeroPoint(Machine &machine, const Datum &zeroPoint,
                     ScalarType type) {
  bool isAllowed = type.semantics ? zeroPoint.real(type) == 0
                                  : type.width == 8 || zeroPoint.bits == 0;
  return expect(machine, isAllowed, "only i8 has a zero point");
}

Shape shapeIn(Frame &frame, Value shape) {
  return llvm::map_to_vector<4>(frame[shape].aggregate().elements,
                                std::mem_fn(&Datum::index));
}

static bool expectShape(Machine &machine, Type type, ArrayRef<int64_t> shape) {
  bool isPositive = llvm::all_of(shape, [](int64_t size) { return size > 0; });
  return (isPositive && hasShape(type, shape)) ||
         machine.undefined(Hazard::SizeMismatch,
                           "the result cannot have the shape " +
                               formatIndices(shape));
}

bool tabulate(Frame &frame, Value result, ArrayRef<int64_t> shape,
              function_ref<Datum(ArrayRef<int64_t>)> element, uint64_t cost) {
  // About what a nest of loops takes, or its lowering would seem to hang.
  constexpr uint64_t stepsOfBody = 3;
  Machine &machine = frame.machine;
  if (!expectShape(machine, result.getType(), shape) ||
      !machine.spend(llvm::SaturatingMultiply<uint64_t>(
          elementCount(shape).value_or(INT64_MAX),
          llvm::SaturatingAdd<uint64_t>(cost, stepsOfBody + shape.size()))))
    return false;
  std::optional<Datum> tensor = machine.makeAggregate(shape, {});
  if (!tensor)
    return false;
  auto next = tensor->ownAggregate().elements.begin();
  return forEachIndex(shape,
                      [&](ArrayRef<int64_t> indices) {
                        *next++ = element(indices);
                        return !machine.fault;
                      }) &&
         frame.set(result, std::move(tensor));
}

bool give(Frame &frame, Value result, const Datum &tensor) {
  return (!tensor.object || expectShape(frame.machine, result.getType(),
                                        tensor.aggregate().shape)) &&
         frame.set(result, tensor);
}

} // namespace assay::dialects::operators

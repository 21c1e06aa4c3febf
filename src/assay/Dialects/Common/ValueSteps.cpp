#include "assay/Dialects/Common/ValueSteps.h"

#include "assay/Interpreter/Tracker.h"
#include "assay/Interpreter/VectorScale.h"

using namespace mlir;

namespace assay::dialects {

Step decodeNothing(Operation *, Decoder &) {
  return [](Frame &) { return true; };
}

Step decodePoison(Operation *op, Decoder &) {
  return [op](Frame &frame) { return frame.poison(op); };
}

Step decodeFixed(Operation *op, Decoder &code, Datum value) {
  return [result = code[op->getResult(0)],
          value = std::move(value)](Frame &frame) {
    frame[result] = value;
    return true;
  };
}

Step decodeAttribute(Operation *op, Decoder &code, Attribute attribute) {
  Value result = op->getResult(0);
  // Made at the first run, which has the limits to make it under.
  return [attribute, type = result.getType(), slot = code[result],
          value = std::optional<Datum>()](Frame &frame) mutable {
    if (!value)
      value = frame.machine.constant(attribute, type);
    if (value)
      frame[slot] = *value;
    return value.has_value();
  };
}

Step decodeVectorScale(Operation *op, Decoder &code) {
  return decodeFixed(op, code, Datum::ofIndex(vectorScaleAt(op)));
}

Datum selectLane(const Lane &lane) {
  const Datum &condition = lane.operand(0);
  Datum chosen = lane.operand(condition.bits ? 1 : 2);
  chosen.addTaint(condition.taint & ~Undef);
  if (lane.flags && lane.resultType.semantics && !chosen.object)
    chosen.taint |= fastMathTaint(lane.flags, chosen.real(lane.resultType));
  return chosen;
}

/// Between numbers, a symbolic condition makes a term. Else it steers.
static bool selectSymbolically(Operation *op, Frame &frame) {
  Type type = op->getResultTypes()[0];
  if (auto vector = dyn_cast<VectorType>(type))
    type = vector.getElementType();
  if (type.isIntOrIndexOrFloat())
    return decodeElementwise(op, frame.code, selectLane,
                             decodeLane(op, frame.code))(frame);
  const Datum &condition = frame[op->getOperand(0)];
  notice(condition);
  if (condition.isPoison())
    return frame.poison(op);
  return frame.set(op->getResult(0),
                   frame[op->getOperand(condition.bits ? 1 : 2)]);
}

Step decodeSelect(Operation *op, Decoder &code) {
  if (isa<ShapedType>(op->getOperand(0).getType()) || flagsOf(op))
    return decodeElementwise(op, code, selectLane, decodeLane(op, code));
  Slots in = code[op->getOperands()];
  Slot result = code[op->getResult(0)];
  return [=](Frame &frame) {
    const Datum &condition = frame[in[0]];
    if (isSymbolic(condition))
      return selectSymbolically(op, frame);
    if (condition.isPoison())
      return frame.poison(op);
    Datum &chosen = frame[result] = frame[in[condition.bits ? 1 : 2]];
    uint8_t taint = condition.taint & ~Undef;
    if (!taint)
      return true;
    // The other choice may have another shape, or be another buffer.
    if (isa<TensorType, BaseMemRefType, TupleType>(op->getResultTypes()[0]))
      return frame.machine.steer(Datum::ofIndex(0, taint), "a condition");
    chosen.addTaint(taint);
    return true;
  };
}

} // namespace assay::dialects

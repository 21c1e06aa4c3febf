#include "assay/Dialects/Common/Lanes.h"

#include "assay/Dialects/Common/IntegerKernels.h"
#include "assay/Interpreter/Tracker.h"
#include "assay/Interpreter/VectorScale.h"

using namespace mlir;

namespace assay::dialects {

ArrayRef<Datum> lanesOf(Frame &frame, Value value) {
  if (isa<VectorType>(value.getType()))
    return frame[value].aggregate().elements;
  return frame[value];
}

bool giveLanes(Frame &frame, Value result, std::vector<Datum> lanes) {
  auto type = dyn_cast<VectorType>(result.getType());
  if (std::ssize(lanes) != (type ? type.getNumElements() : 1))
    return frame.machine.undefined(
        Hazard::SizeMismatch, "a result does not have the sizes of its type");
  if (!type)
    return frame.set(result, lanes.front());
  return frame.machine.spend(lanes.size()) &&
         frame.set(result,
                   Datum::ofAggregate(type.getShape(), std::move(lanes)));
}

std::vector<Datum> recut(ArrayRef<Datum> lanes, unsigned from, unsigned to) {
  if (from == to) {
    std::vector<Datum> same = lanes;
    for (Datum &lane : same)
      lane.taint = kernels::reinterpreted(lane.taint);
    return same;
  }
  APInt bits(llvm::alignTo(from * lanes.size(), to), 0);
  for (auto [i, lane] : llvm::enumerate(lanes))
    bits.insertBits(lane.integer(from), i * from);
  std::vector<Datum> result;
  for (unsigned bit = 0; bit < bits.getBitWidth(); bit += to) {
    uint8_t taint = 0;
    for (size_t i = bit / from; i < lanes.size() && i * from < bit + to; ++i)
      taint |= kernels::reinterpreted(lanes[i].taint);
    result.push_back(Datum::ofInteger(bits.extractBits(to, bit), taint));
  }
  return result;
}

Step decodeBitcast(Operation *op, Decoder &code) {
  Value source = op->getOperand(0), result = op->getResult(0);
  return [=, from = code.scalarType(source.getType()).width,
          to = code.scalarType(result.getType()).width](Frame &frame) {
    return giveLanes(frame, result, recut(lanesOf(frame, source), from, to));
  };
}

Step decodeStep(Operation *op, Decoder &) {
  return [result = op->getResult(0)](Frame &frame) {
    auto type = cast<VectorType>(result.getType());
    unsigned width = ScalarType::of(type).width;
    std::vector<Datum> lanes(type.getNumElements());
    for (auto [i, lane] : llvm::enumerate(lanes))
      lane = Datum::ofInteger(APInt(64, i).zextOrTrunc(width));
    return giveLanes(frame, result, std::move(lanes));
  };
}

Step decodeInterleave(Operation *op, Decoder &) {
  return [op](Frame &frame) {
    std::vector<Datum> lanes;
    for (auto [even, odd] : llvm::zip(lanesOf(frame, op->getOperand(0)),
                                      lanesOf(frame, op->getOperand(1))))
      lanes.insert(lanes.end(), {even, odd});
    return giveLanes(frame, op->getResult(0), std::move(lanes));
  };
}

Step decodeDeinterleave(Operation *op, Decoder &) {
  return [op](Frame &frame) {
    std::vector<Datum> even, odd;
    for (auto [i, lane] : llvm::enumerate(lanesOf(frame, op->getOperand(0))))
      (i % 2 ? odd : even).push_back(lane);
    if (op->getNumResults() == 1)
      return frame.set(op->getResult(0),
                       Datum::ofFields({Datum::ofFields(std::move(even)),
                                        Datum::ofFields(std::move(odd))}));
    return giveLanes(frame, op->getResult(0), std::move(even)) &&
           giveLanes(frame, op->getResult(1), std::move(odd));
  };
}

/// Where `part` starts among `count` lanes; nothing if it does not fit.
static std::optional<uint64_t> startOf(Operation *op, Value part,
                                       uint64_t position, uint64_t count) {
  auto type = cast<VectorType>(part.getType());
  uint64_t start = llvm::SaturatingMultiply<uint64_t>(
      position, type.isScalable() ? vectorScaleAt(op) : 1);
  if (llvm::SaturatingAdd<uint64_t>(start, type.getNumElements()) > count)
    return std::nullopt;
  return start;
}

bool insertSubvector(Operation *op, Frame &frame, Value part, Value whole,
                     uint64_t position) {
  std::vector<Datum> lanes = lanesOf(frame, whole);
  std::optional<uint64_t> start = startOf(op, part, position, lanes.size());
  if (!start)
    return frame.poison(op);
  llvm::copy(lanesOf(frame, part), &lanes[*start]);
  return giveLanes(frame, op->getResult(0), std::move(lanes));
}

bool extractSubvector(Operation *op, Frame &frame, Value whole,
                      uint64_t position) {
  ArrayRef<Datum> lanes = lanesOf(frame, whole);
  Value part = op->getResult(0);
  std::optional<uint64_t> start = startOf(op, part, position, lanes.size());
  if (!start)
    return frame.poison(op);
  return giveLanes(
      frame, part,
      lanes.slice(*start, cast<VectorType>(part.getType()).getNumElements()));
}

bool forEachActiveLane(Operation *op, Frame &frame, Value mask,
                       function_ref<bool(size_t)> visit) {
  auto differs = [&](Type type) {
    auto vector = dyn_cast<VectorType>(type);
    auto masks = dyn_cast<VectorType>(mask.getType());
    return vector && (!masks || vector.getShape() != masks.getShape());
  };
  if (llvm::any_of(op->getOperandTypes(), differs) ||
      llvm::any_of(op->getResultTypes(), differs))
    return frame.machine.undefined(Hazard::SizeMismatch,
                                   "a mask does not fit its vector");
  for (auto [i, isOn] : llvm::enumerate(lanesOf(frame, mask)))
    if (!frame.machine.steer(isOn, "a mask") || !frame.machine.spend(1) ||
        (isOn.bits && !visit(i)))
      return false;
  return true;
}

} // namespace assay::dialects

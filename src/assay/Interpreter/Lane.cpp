#include "assay/Interpreter/Lane.h"

#include "assay/Interpreter/Tracker.h"

#include <cmath>

using namespace mlir;

namespace assay {

void Lane::addOperand(ScalarType type) {
  if (operandCount < std::size(types))
    types[operandCount] = type;
  else
    further.emplace_back(nullptr, type);
  ++operandCount;
}

Datum applyKernel(Machine &machine, Kernel kernel, ScalarType type,
                  ArrayRef<Datum> operands, unsigned flags) {
  Lane lane{&machine};
  lane.resultType = type;
  lane.flags = flags;
  for (auto [i, operand] : llvm::enumerate(operands)) {
    lane.addOperand(type);
    lane.bind(i, operand);
  }
  return runKernel(kernel, lane);
}

uint8_t fastMathTaint(unsigned flags, double value) {
  if (std::isnan(value))
    return flags & Lane::NoNaNs ? Poison : 0;
  if (std::isinf(value))
    return flags & Lane::NoInfinities ? Poison : 0;
  return value == 0 && (flags & Lane::NoSignedZeros) ? Inexact : 0;
}

uint8_t fastMathTaint(const Lane &lane) {
  uint8_t taint = 0;
  for (unsigned i = 0; lane.flags && i < lane.operandCount; ++i)
    if (lane.type(i).semantics && !lane.operand(i).object)
      taint |= fastMathTaint(lane.flags, lane.real(i));
  return taint;
}

/// Whether `type` has nothing that `value` could be rounded to. Some formats of
/// a few bits lack a sign, a zero or a NaN.
static bool isOutside(ScalarType type, double value) {
  const llvm::fltSemantics &format = *type.semantics;
  if (std::isnan(value))
    return !APFloat::semanticsHasNaN(format);
  return (std::signbit(value) && !APFloat::semanticsHasSignedRepr(format)) ||
         (value == 0 && !APFloat::semanticsHasZero(format));
}

Datum giveFloat(const Lane &lane, double value, uint8_t extra) {
  if (lane.resultType.width <= 8 && isOutside(lane.resultType, value))
    return Datum::poison();
  uint8_t taint = (lane.taint & ~OpenPayload) | extra;
  Datum result = Datum::ofFloat(value, lane.resultType,
                                taint | (std::isnan(value) ? OpenPayload : 0));
  if (!lane.flags)
    return result;
  double rounded = result.real(lane.resultType);
  result.taint |= fastMathTaint(lane) | fastMathTaint(lane.flags, rounded);
  if (rounded == 0 && lane.has(Lane::NoSignedZeros) && choosesOther(lane))
    return Datum::ofFloat(-rounded, lane.resultType, result.taint);
  return result;
}

/// Whether `value` is a sum or a product that is too large even for a double.
static bool hasOverflowed(const Lane &lane, double value) {
  auto isOrdinary = [&](unsigned i) {
    return lane.type(i).semantics && !lane.operand(i).object &&
           std::isnormal(lane.real(i));
  };
  return std::isinf(value) && lane.operandCount == 2 && isOrdinary(0) &&
         isOrdinary(1);
}

Datum giveInexact(const Lane &lane, double value, double error) {
  if (isPerturbed(lane) && hasOverflowed(lane, value) && choosesOther(lane))
    value = std::copysign(std::numeric_limits<double>::max(), value);
  if (!isPerturbed(lane) || error == 0 || !std::isfinite(error))
    return giveFloat(lane, value, Inexact);
  ScalarType type = lane.resultType;
  double moved = lane.machine->roundings.move(value, error);
  // Terms that cancel give exactly zero, which no move comes upon by chance.
  if (std::abs(value) < error / 2 && choosesOther(lane))
    moved = 0;
  // What underflows may become zero or not, but keeps its sign.
  double least = unitInLastPlace(0, type);
  if (std::abs(value) <= least && value != 0 && error <= 64 * least)
    moved = std::copysign(moved, value);
  // Fused or in another order, what overflows here may stay finite.
  APFloat limit = APFloat::getLargest(*type.semantics);
  double largest = Datum::ofInteger(limit.bitcastToAPInt()).real(type);
  if (std::abs(moved) > largest && choosesOther(lane))
    moved = std::copysign(largest, moved);
  return giveFloat(lane, moved, Inexact);
}

} // namespace assay

#include "assay/Dialects/Tosa/Scalars.h"

#include "assay/Dialects/Common/FloatKernels.h"
#include "assay/Dialects/Common/IntegerKernels.h"
#include "llvm/ADT/APSInt.h"

#include <cmath>

using namespace mlir;

namespace assay::dialects::operators {

template <Kernel Compute>
static Datum withEitherZero(const Lane &lane) {
  Datum result = Compute(lane);
  double value = result.real(lane.resultType);
  if (value != 0)
    return result;
  return Datum::ofFloat(choosesOther(lane) ? -value : value, lane.resultType,
                        result.taint | Inexact);
}

static Datum withoutOverflow(const Lane &lane, Kernel kernel) {
  return applyKernel(*lane.machine, kernel, lane.resultType,
                     {lane.operand(0), lane.operand(1)}, Lane::NoSignedWrap);
}

Datum applyAdd(const Lane &lane) {
  return lane.resultType.semantics ? withEitherZero<kernels::addf>(lane)
                                   : withoutOverflow(lane, kernels::addi);
}

Datum applySub(const Lane &lane) {
  return lane.resultType.semantics ? withEitherZero<kernels::subf>(lane)
                                   : withoutOverflow(lane, kernels::subi);
}

Datum applyMul(const Lane &lane) {
  return lane.resultType.semantics ? withEitherZero<kernels::mulf>(lane)
                                   : kernels::muli(lane);
}

Kernel applyExtreme(Extreme extreme, ScalarType type, bool ignoresNaN) {
  bool isMax = extreme == Extreme::Max;
  if (!type.semantics)
    return isMax ? kernels::maxsi : kernels::minsi;
  if (ignoresNaN)
    return isMax ? kernels::maxnumf : kernels::minnumf;
  if (isMax)
    return withEitherZero<kernels::maximumf>;
  return withEitherZero<kernels::minimumf>;
}

std::optional<int64_t> scale(int64_t value, int64_t multiplier, int64_t shift,
                             bool roundsTwice) {
  if (shift < 0 || shift > 63)
    return std::nullopt;
  auto round = static_cast<int64_t>((uint64_t(1) << shift) / 2);
  if (roundsTwice && shift > 31)
    round += value >= 0 ? 1 << 30 : -(1 << 30);
  int64_t result = 0;
  if (llvm::MulOverflow(value, multiplier, result) ||
      llvm::AddOverflow(result, round, result))
    return std::nullopt;
  return result >> shift;
}

static bool isScale(int64_t multiplier, int64_t shift) {
  return multiplier >= 0 && shift >= 2 && shift <= 62;
}

std::optional<int64_t> applyScale32(int64_t value, int64_t multiplier,
                                    int64_t shift, bool roundsTwice) {
  if (!isScale(multiplier, shift) ||
      !llvm::isIntN(std::min<int64_t>(shift, 32), value))
    return std::nullopt;
  return scale(value, multiplier, shift, roundsTwice);
}

std::optional<int64_t> applyScale16(int64_t value, int64_t multiplier,
                                    int64_t shift) {
  std::optional<int64_t> result = scale(value, multiplier, shift);
  if (!isScale(multiplier, shift) || !result || !llvm::isInt<32>(*result))
    return std::nullopt;
  return result;
}

Datum giveLowBits(const Lane &lane, std::optional<int64_t> value) {
  return lane.give(
      APInt(64, value.value_or(0)).sextOrTrunc(lane.resultType.width), !value);
}

Datum giveClipped(const Lane &lane, std::optional<int64_t> value,
                  int64_t zeroPoint, bool isUnsigned) {
  unsigned width = lane.resultType.width;
  int64_t sum = 0;
  if (!value || llvm::AddOverflow(*value, zeroPoint, sum) ||
      !llvm::isIntN(std::max(width, 32U), sum))
    return giveLowBits(lane, std::nullopt);
  if (isUnsigned)
    return giveLowBits(lane, std::min<uint64_t>(std::max<int64_t>(sum, 0),
                                                llvm::maxUIntN(width)));
  return giveLowBits(
      lane, std::clamp(sum, llvm::minIntN(width), llvm::maxIntN(width)));
}

/// Rounds ties to even, and saturates.
static Datum roundToInteger(const Lane &lane) {
  llvm::APSInt result(lane.resultType.width, lane.mode & ToUnsigned);
  bool isExact = false;
  APFloat(lane.real(0))
      .convertToInteger(result, APFloat::rmNearestTiesToEven, &isExact);
  return lane.give(result, std::isnan(lane.real(0)));
}

Datum applyCast(const Lane &lane) {
  ScalarType from = lane.type(0), to = lane.resultType;
  if (from == to)
    return lane.operand(0);
  if (to.width == 1) {
    bool isSet = from.semantics ? lane.real(0) != 0 : !lane.integer(0).isZero();
    return Datum::ofIndex(isSet, lane.taint & ~OpenPayload);
  }
  if (from.semantics && to.semantics) {
    Lane toNearest = lane;
    toNearest.mode = 0;
    return kernels::convertFloat(toNearest);
  }
  if (from.semantics)
    return roundToInteger(lane);
  if (from.width == 1 || (lane.mode & FromUnsigned))
    return to.semantics ? kernels::uitofp(lane) : kernels::unsignedCast(lane);
  return to.semantics ? kernels::sitofp(lane) : kernels::signedCast(lane);
}

Datum convert(Machine &machine, const Datum &value, ScalarType from,
              ScalarType to) {
  Lane lane{&machine};
  lane.resultType = to;
  lane.addOperand(from);
  lane.bind(0, value);
  return applyCast(lane);
}

} // namespace assay::dialects::operators

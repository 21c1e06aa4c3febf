// The intrinsics of `llvm` on numbers that no other dialect has, and those that
// only give hints.

#include "assay/Dialects/Common/FloatKernels.h"
#include "assay/Dialects/Common/MathKernels.h"
#include "assay/Dialects/Common/ValueSteps.h"
#include "assay/Dialects/Llvm/Semantics.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

#include <cmath>

using namespace mlir;

namespace assay::dialects {

static Datum reverseBits(const Lane &lane) {
  return lane.give(lane.integer(0).reverseBits());
}

static Datum swapBytes(const Lane &lane) {
  APInt value = lane.integer(0);
  if (value.getBitWidth() % 16 != 0)
    return lane.undefined("a byte swap of an odd number of bytes");
  return lane.give(value.byteSwap());
}

template <bool IsLeft>
static Datum funnelShift(const Lane &lane) {
  unsigned width = lane.resultType.width;
  unsigned amount = lane.integer(2).urem(width);
  APInt both = lane.integer(0).concat(lane.integer(1));
  return lane.give(both.extractBits(width, IsLeft ? width - amount : amount));
}

using Saturating = APInt (APInt::*)(const APInt &) const;

template <Saturating Op>
static Datum saturate(const Lane &lane) {
  return lane.give((lane.integer(0).*Op)(lane.integer(1)));
}

template <Saturating Op>
static Datum saturateShift(const Lane &lane) {
  return lane.give((lane.integer(0).*Op)(lane.integer(1)),
                   lane.integer(1).uge(lane.resultType.width));
}

template <bool IsSigned>
static Datum compareThreeWays(const Lane &lane) {
  APInt a = lane.integer(0), b = lane.integer(1);
  int order = IsSigned ? a.sgt(b) - a.slt(b) : a.ugt(b) - a.ult(b);
  return lane.give(APInt(2, order, true).sextOrTrunc(lane.resultType.width));
}

/// What does not fit gives some value, and not poison.
template <Kernel Round>
static Datum roundToInteger(const Lane &lane) {
  Datum rounded =
      applyKernel(*lane.machine, Round, lane.type(0), lane.operand(0));
  Lane conversion = lane;
  conversion.bind(0, rounded);
  Datum result = kernels::fptosi(conversion);
  if (result.isPoison() && !rounded.isPoison())
    result.taint = Arbitrary;
  return result;
}

static Datum exp10(const Lane &lane) {
  return applyKernel(*lane.machine, kernels::powf, lane.resultType,
                     {Datum::ofFloat(10, lane.resultType), lane.operand(0)},
                     lane.flags);
}

static Datum loadExponent(const Lane &lane) {
  constexpr double beyondAnyFloat = 1 << 16;
  double exponent = std::clamp(lane.integer(1).signedRoundToDouble(),
                               -beyondAnyFloat, beyondAnyFloat);
  return giveFloat(lane, std::ldexp(lane.real(0), static_cast<int>(exponent)));
}

Step decodeMistyped(Operation *op) {
  return Decoder::unsupported(op, "a result of this type");
}

/// A kernel that gives a float like its first operand, whatever the second is.
template <typename Op, Kernel Scale>
static void addScalingRow(Semantics &table) {
  table.addKernel<Op>(Scale);
  table.add<Op>(+[](Operation *op, Decoder &code) {
    if (op->getResultTypes()[0] != op->getOperandTypes()[0])
      return decodeMistyped(op);
    return decodeElementwise(op, code, Scale, decodeLane(op, code));
  });
}

static Step decodeSinCos(LLVM::SincosOp op, Decoder &) {
  return [op, flags = flagsOf(op)](Frame &frame) mutable {
    Value angle = op.getVal();
    auto apply = [&](Kernel kernel) {
      Datum result = frame[angle];
      MutableArrayRef<Datum> lanes = result;
      if (result.object)
        lanes = result.ownAggregate().elements;
      for (Datum &lane : lanes)
        lane = applyKernel(frame.machine, kernel,
                           ScalarType::of(angle.getType()), lane, flags);
      return result;
    };
    return frame.set(op.getRes(), Datum::ofFields({apply(kernels::sin),
                                                   apply(kernels::cos)}));
  };
}

/// Nothing changes the environment, so a dynamic rounding is to nearest.
static void decodeRounding(LLVM::ConstrainedFPTruncIntr op, Lane &lane) {
  using Mode = arith::RoundingMode;
  static constexpr std::pair<LLVM::RoundingMode, Mode> modes[] = {
      {LLVM::RoundingMode::TowardZero, Mode::toward_zero},
      {LLVM::RoundingMode::TowardPositive, Mode::upward},
      {LLVM::RoundingMode::TowardNegative, Mode::downward},
      {LLVM::RoundingMode::NearestTiesToAway, Mode::to_nearest_away}};
  lane.mode = 1 + static_cast<unsigned>(Mode::to_nearest_even);
  for (auto [given, mode] : modes)
    if (given == op.getRoundingmode())
      lane.mode = 1 + static_cast<unsigned>(mode);
}

static Step decodeFirstOperand(Operation *op, Decoder &code) {
  return [from = code[op->getOperand(0)],
          to = code[op->getResult(0)]](Frame &frame) {
    frame[to] = frame[from];
    return true;
  };
}

static Step decodeTrap(Operation *, Decoder &) {
  return [](Frame &frame) {
    return frame.machine.stop(Fault::Aborted, "a trap was reached");
  };
}

static void addHintRows(Semantics &table) {
  using namespace LLVM;
  table.add<ExpectOp>(decodeFirstOperand);
  table.add<ExpectWithProbabilityOp>(decodeFirstOperand, {.ignored = "prob"});
  table.add<SSACopyOp>(decodeFirstOperand);
  table.add<ThreadlocalAddressOp>(decodeFirstOperand);
  Attributes debugging{.ignored = "varInfo locationExpr label"};
  table.add<DbgDeclareOp>(decodeNothing, debugging);
  table.add<DbgValueOp>(decodeNothing, debugging);
  table.add<DbgLabelOp>(decodeNothing, debugging);
  table.add<Trap>(decodeTrap);
  table.add<DebugTrap>(decodeTrap);
  table.add<UBSanTrap>(decodeTrap, {.ignored = "failureKind"});
}

void addLlvmIntrinsicSemantics(Semantics &table) {
  using namespace LLVM;
  table.addKernel<BitReverseOp>(reverseBits);
  table.addKernel<ByteSwapOp>(swapBytes);
  table.addKernel<FshlOp>(funnelShift<true>);
  table.addKernel<FshrOp>(funnelShift<false>);
  table.addKernel<SAddSat>(saturate<&APInt::sadd_sat>);
  table.addKernel<UAddSat>(saturate<&APInt::uadd_sat>);
  table.addKernel<SSubSat>(saturate<&APInt::ssub_sat>);
  table.addKernel<USubSat>(saturate<&APInt::usub_sat>);
  table.addKernel<SSHLSat>(saturateShift<&APInt::sshl_sat>);
  table.addKernel<USHLSat>(saturateShift<&APInt::ushl_sat>);
  table.addKernel<SCmpOp>(compareThreeWays<true>);
  table.addKernel<UCmpOp>(compareThreeWays<false>);
  table.addKernel<RintOp>(kernels::roundeven);
  table.addKernel<NearbyintOp>(kernels::roundeven);
  table.addKernel<LrintOp>(roundToInteger<kernels::roundeven>);
  table.addKernel<LlrintOp>(roundToInteger<kernels::roundeven>);
  table.addKernel<LroundOp>(roundToInteger<kernels::round>);
  table.addKernel<LlroundOp>(roundToInteger<kernels::round>);
  table.addKernel<Exp10Op>(exp10);
  addScalingRow<LoadExpOp, loadExponent>(table);
  addScalingRow<PowIOp, kernels::fpowi>(table);
  table.add(decodeSinCos, {.modelled = "fastmathFlags"});
  table.addKernel(
      kernels::convertFloat, decodeRounding,
      {.modelled = "roundingmode", .ignored = "fpExceptionBehavior"});
  table.addKernel(ConstrainedFPExtIntr::getOperationName(),
                  kernels::convertFloat, nullptr,
                  {.ignored = "fpExceptionBehavior"});
  addHintRows(table);
}

} // namespace assay::dialects

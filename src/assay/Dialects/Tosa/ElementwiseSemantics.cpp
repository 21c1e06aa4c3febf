// The operators of TOSA that compute each element from those at its place.

#include "assay/Dialects/Common/ElementAccess.h"
#include "assay/Dialects/Common/FloatKernels.h"
#include "assay/Dialects/Common/IntegerKernels.h"
#include "assay/Dialects/Common/MathKernels.h"
#include "assay/Dialects/Tosa/Operators.h"
#include "assay/Dialects/Tosa/Scalars.h"
#include "assay/Dialects/Tosa/Semantics.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Tosa/IR/TosaOps.h"

#include <cmath>

using namespace mlir;
using namespace assay::dialects::operators;

namespace assay::dialects {

namespace {
/// How an operator is applied.
struct Elementwise {
  Kernel kernel;
  Signs signs = Signs::SignedOnly;
  /// So many of the last operands have no say in the shape. They hold one
  /// number, or one for each channel.
  unsigned parameters = 0;
  void (*decode)(Operation *, Lane &) = nullptr;
};
} // namespace

static std::optional<Shape> broadcastShape(Frame &frame, ValueRange operands) {
  Shape shape = frame[operands[0]].aggregate().shape;
  for (Value operand : operands.drop_front()) {
    const Shape &other = frame[operand].aggregate().shape;
    auto broadcasts = [](int64_t a, int64_t b) {
      return a == b || a == 1 || b == 1;
    };
    if (!llvm::equal(shape, other, broadcasts)) {
      shapesDisagree(frame.machine, shape, other);
      return std::nullopt;
    }
    for (auto [size, otherSize] : llvm::zip(shape, other))
      size = std::max(size, otherSize);
  }
  return shape;
}

/// The element of `tensor` that is broadcast to `indices`.
static const Datum &broadcastAt(const Aggregate &tensor,
                                ArrayRef<int64_t> indices) {
  int64_t position = 0;
  for (auto [index, size] :
       llvm::zip(indices.take_back(tensor.shape.size()), tensor.shape))
    position = position * size + (size == 1 ? 0 : index);
  return tensor.elements[position];
}

static bool runElementwise(Operation *op, Frame &frame, const Elementwise &how,
                           Lane &lane) {
  auto shape =
      broadcastShape(frame, op->getOperands().drop_back(how.parameters));
  if (!shape)
    return false;
  auto operands = llvm::map_to_vector(op->getOperands(), [&](Value operand) {
    return &frame[operand].aggregate();
  });
  for (const Aggregate *given : ArrayRef(operands).take_back(how.parameters)) {
    bool isPerChannel = !shape->empty() && given->shape == Shape{shape->back()};
    if (!expect(frame.machine, given->elements.size() == 1 || isPerChannel,
                "a parameter is one number, or one for each channel"))
      return false;
  }
  lane.machine = &frame.machine;
  return tabulate(frame, op->getResult(0), *shape,
                  [&](ArrayRef<int64_t> indices) {
                    lane.taint = 0;
                    for (auto [i, operand] : llvm::enumerate(operands))
                      lane.bind(i, broadcastAt(*operand, indices));
                    return how.kernel(lane);
                  });
}

template <typename Op>
static void addElementwise(Semantics &table, Elementwise how,
                           Attributes attributes = {}) {
  auto decode = [how](Operation *op, Decoder &code) {
    Lane lane = decodeLane(op, code);
    if (how.decode)
      how.decode(op, lane);
    return guard(op, how.signs, [op, how, lane](Frame &frame) mutable {
      return runElementwise(op, frame, how, lane);
    });
  };
  table.add(Op::getOperationName(), decode, attributes);
}

static Datum refuse(const Lane &lane) {
  lane.machine->unsupported("a TOSA operator on an element type that the "
                            "specification does not give it");
  return {};
}

template <Kernel OnIntegers, Kernel OnFloats>
static Datum byType(const Lane &lane) {
  return lane.type(0).semantics ? OnFloats(lane) : OnIntegers(lane);
}

template <Kernel Compute>
static constexpr Kernel onFloats = byType<refuse, Compute>;
template <Kernel Compute>
static constexpr Kernel onIntegers = byType<Compute, refuse>;

static Datum multiply(const Lane &lane) {
  int64_t shift = signedOperand(lane, 2);
  if (lane.type(0).semantics || lane.resultType.semantics) {
    if (lane.type(0) != lane.resultType)
      return refuse(lane);
    return shift == 0 ? applyMul(lane) : Datum::poison();
  }
  int64_t a = signedOperand(lane, 0), b = signedOperand(lane, 1);
  if (shift == 0)
    return giveLowBits(lane, static_cast<uint64_t>(a) * b);
  std::optional<int64_t> product = scale(a, b, shift);
  bool isValid = lane.type(0).width == 32 && product &&
                 llvm::isIntN(lane.resultType.width, *product);
  return giveLowBits(lane, isValid ? product : std::nullopt);
}

static void decodeRound(Operation *op, Lane &lane) {
  lane.mode = cast<tosa::ArithmeticRightShiftOp>(op).getRound();
}

static Datum shiftArithmetically(const Lane &lane) {
  Datum shifted = kernels::shrsi(lane);
  uint64_t amount = lane.operand(1).bits;
  bool roundsUp = lane.mode && !shifted.isPoison() && amount > 0 &&
                  lane.integer(0)[amount - 1];
  return roundsUp ? lane.give(shifted.integer(lane.resultType.width) + 1)
                  : shifted;
}

static Datum absoluteInteger(const Lane &lane) {
  return lane.give(lane.integer(0).abs(), lane.integer(0).isMinSignedValue());
}

static Datum invert(const Lane &lane) { return lane.give(~lane.integer(0)); }

static Datum negate(const Lane &lane) {
  if (!expectZeroPoint(*lane.machine, lane.operand(1), lane.type(1)) ||
      !expectZeroPoint(*lane.machine, lane.operand(2), lane.type(2)))
    return {};
  if (lane.resultType.semantics)
    return kernels::negf(lane);
  int64_t negated = 0;
  bool overflows = llvm::SubOverflow(signedOperand(lane, 1),
                                     signedOperand(lane, 0), negated);
  return giveClipped(lane, overflows ? std::nullopt : std::optional(negated),
                     signedOperand(lane, 2));
}

static Datum reciprocalOf(const Lane &lane, const Datum &value) {
  return applyKernel(*lane.machine, kernels::divf, lane.resultType,
                     {Datum::ofFloat(1, lane.resultType), value},
                     Lane::Approximate);
}

static Datum reciprocal(const Lane &lane) {
  return reciprocalOf(lane, lane.operand(0));
}

static Datum sigmoid(const Lane &lane) {
  Machine &machine = *lane.machine;
  ScalarType type = lane.resultType;
  Datum power = applyKernel(machine, kernels::exp, type, kernels::negf(lane));
  return reciprocalOf(lane, applyKernel(machine, kernels::addf, type,
                                        {Datum::ofFloat(1, type), power},
                                        Lane::Approximate));
}

/// Real models square negative numbers, which the specification rules out. So
/// the usual value is given there, and no difference from it is a finding.
static Datum power(const Lane &lane) {
  double base = lane.real(0), exponent = lane.real(1);
  bool isInDomain = std::isfinite(base) && std::isfinite(exponent) &&
                    (base > 0 || (base == 0 && exponent > 0));
  Datum result = kernels::powf(lane);
  result.addTaint(isInDomain ? 0 : Arbitrary);
  return result;
}

template <typename Op>
static bool ignoresNaN(Operation *op) {
  return cast<Op>(op).getNanMode() == tosa::NanPropagationMode::IGNORE;
}

template <typename Op, Extreme Which>
static void decodeExtreme(Operation *op, Lane &lane) {
  lane.attributes = applyExtreme(Which, lane.resultType, ignoresNaN<Op>(op));
}

static Datum applyDecoded(const Lane &lane) {
  return lane.decoded<Kernel>()(lane);
}

namespace {
struct Clip {
  Kernel max, min;
  Datum least, most;
};
} // namespace

static Datum boundOf(Attribute bound, ScalarType type) {
  if (auto real = dyn_cast<FloatAttr>(bound))
    return Datum::ofFloat(real.getValueAsDouble(), type);
  return Datum::ofInteger(
      cast<IntegerAttr>(bound).getValue().sextOrTrunc(type.width));
}

static void decodeClamp(Operation *op, Lane &lane) {
  auto clamp = cast<tosa::ClampOp>(op);
  ScalarType type = lane.resultType;
  Clip clip{applyExtreme(Extreme::Max, type, ignoresNaN<tosa::ClampOp>(op)),
            applyExtreme(Extreme::Min, type, ignoresNaN<tosa::ClampOp>(op)),
            boundOf(clamp.getMinVal(), type), boundOf(clamp.getMaxVal(), type)};
  if (isUnsigned(clamp.getType())) {
    clip.max = kernels::maxui;
    clip.min = kernels::minui;
  }
  lane.attributes = clip;
}

static Datum clamp(const Lane &lane) {
  const auto &clip = lane.decoded<Clip>();
  Datum raised = applyKernel(*lane.machine, clip.max, lane.resultType,
                             {lane.operand(0), clip.least});
  return applyKernel(*lane.machine, clip.min, lane.resultType,
                     {raised, clip.most});
}

template <arith::CmpIPredicate OnIntegers, arith::CmpFPredicate OnFloats>
static void decodeComparison(Operation *, Lane &lane) {
  lane.mode = lane.type(0).semantics ? static_cast<unsigned>(OnFloats)
                                     : static_cast<unsigned>(OnIntegers);
}

static Datum select(const Lane &lane) {
  Datum chosen = lane.operand(lane.operand(0).bits ? 1 : 2);
  chosen.addTaint(lane.operand(0).taint & ~Undef);
  return chosen;
}

static void decodeCast(Operation *op, Lane &lane) {
  lane.mode = (isUnsigned(op->getOperand(0).getType()) ? FromUnsigned : 0U) |
              (isUnsigned(op->getResult(0).getType()) ? ToUnsigned : 0U);
}

namespace {
struct Rescale {
  bool scale32, inputUnsigned, outputUnsigned;
  tosa::RoundingMode rounding;
};
} // namespace

static void decodeRescale(Operation *op, Lane &lane) {
  auto rescale = cast<tosa::RescaleOp>(op);
  lane.attributes =
      Rescale{rescale.getScale32(), rescale.getInputUnsigned(),
              rescale.getOutputUnsigned(), rescale.getRoundingMode()};
}

/// `scaled`, or in a perturbed run what scaling in `f32` might give instead.
static int64_t roundInexactly(const Lane &lane, int64_t value, int64_t scaled) {
  if (!isPerturbed(lane))
    return scaled;
  double exact = std::ldexp(static_cast<double>(value) *
                                static_cast<double>(signedOperand(lane, 1)),
                            -static_cast<int>(signedOperand(lane, 2)));
  return std::llround(
      lane.machine->roundings.move(exact, std::ldexp(std::abs(exact), -22)));
}

static Datum rescale(const Lane &lane) {
  const auto &how = lane.decoded<Rescale>();
  auto extended = [&](unsigned i, bool isUnsigned) {
    return isUnsigned ? lane.operand(i).index() : signedOperand(lane, i);
  };
  int64_t inputZp = extended(3, how.inputUnsigned);
  int64_t outputZp = extended(4, how.outputUnsigned);
  for (auto [i, zeroPoint] : {std::pair(3, inputZp), {4, outputZp}}) {
    bool isMiddleOfUint16 = lane.type(i).width == 16 && zeroPoint == 32768;
    if (!isMiddleOfUint16 &&
        !expectZeroPoint(*lane.machine, lane.operand(i), lane.type(i)))
      return {};
  }
  int64_t value = extended(0, how.inputUnsigned) - inputZp;
  int64_t multiplier = signedOperand(lane, 1), shift = signedOperand(lane, 2);
  bool roundsTwice = how.rounding == tosa::RoundingMode::DOUBLE_ROUND;
  if (!expect(*lane.machine, how.scale32 || !roundsTwice,
              "only a 32-bit scale rounds twice"))
    return {};
  std::optional<int64_t> scaled =
      how.scale32 ? applyScale32(value, multiplier, shift, roundsTwice)
                  : applyScale16(value, multiplier, shift);
  bool isInexact = how.rounding == tosa::RoundingMode::INEXACT_ROUND;
  if (scaled && isInexact)
    scaled = roundInexactly(lane, value, *scaled);
  Datum result = giveClipped(lane, scaled, outputZp, how.outputUnsigned);
  result.addTaint(isInexact ? Inexact : 0);
  return result;
}

static void decodeApplyScale(tosa::ApplyScaleOp op, Lane &lane) {
  lane.attributes = op.getRoundingMode();
}

/// It serves `tosa.mul` too, so takes any multiplier and small shifts, and
/// wraps if it does not shift.
static Datum applyScale(const Lane &lane) {
  if (std::max(lane.type(0).width, lane.type(1).width) > 64)
    return refuse(lane);
  auto rounding = lane.decoded<tosa::RoundingMode>();
  int64_t value = signedOperand(lane, 0), shift = signedOperand(lane, 2);
  std::optional<int64_t> scaled =
      scale(value, signedOperand(lane, 1), shift,
            rounding == tosa::RoundingMode::DOUBLE_ROUND);
  if (!scaled || (shift > 0 && !llvm::isIntN(lane.resultType.width, *scaled)))
    return giveLowBits(lane, std::nullopt);
  if (rounding != tosa::RoundingMode::INEXACT_ROUND)
    return giveLowBits(lane, scaled);
  Datum result = giveLowBits(lane, roundInexactly(lane, value, *scaled));
  result.addTaint(Inexact);
  return result;
}

static void addArithmeticRows(Semantics &table) {
  using namespace tosa;
  Attributes nanMode{.modelled = "nan_mode"};
  addElementwise<AddOp>(table, {applyAdd});
  addElementwise<SubOp>(table, {applySub});
  addElementwise<MulOp>(table, {.kernel = multiply, .parameters = 1});
  addElementwise<IntDivOp>(table, {kernels::divsi});
  addElementwise<AbsOp>(table, {byType<absoluteInteger, kernels::absf>});
  addElementwise<NegateOp>(table, {.kernel = negate, .parameters = 2});
  addElementwise<MaximumOp>(table,
                            {.kernel = applyDecoded,
                             .decode = decodeExtreme<MaximumOp, Extreme::Max>},
                            nanMode);
  addElementwise<MinimumOp>(table,
                            {.kernel = applyDecoded,
                             .decode = decodeExtreme<MinimumOp, Extreme::Min>},
                            nanMode);
  addElementwise<ClampOp>(table, {clamp, Signs::Any, 0, decodeClamp},
                          {.modelled = "min_val max_val nan_mode"});
  addElementwise<CastOp>(table, {applyCast, Signs::Any, 0, decodeCast});
  addElementwise<RescaleOp>(table,
                            {onIntegers<rescale>, Signs::Any, 4, decodeRescale},
                            {.modelled = "scale32 rounding_mode per_channel "
                                         "input_unsigned output_unsigned"});
  table.addKernel(applyScale, decodeApplyScale, {.modelled = "rounding_mode"});
}

static void addLogicalRows(Semantics &table) {
  using namespace tosa;
  using enum arith::CmpIPredicate;
  using enum arith::CmpFPredicate;
  addElementwise<BitwiseAndOp>(table, {onIntegers<kernels::andi>, Signs::Any});
  addElementwise<BitwiseOrOp>(table, {onIntegers<kernels::ori>, Signs::Any});
  addElementwise<BitwiseXorOp>(table, {onIntegers<kernels::xori>, Signs::Any});
  addElementwise<BitwiseNotOp>(table, {onIntegers<invert>, Signs::Any});
  addElementwise<LogicalAndOp>(table, {kernels::andi});
  addElementwise<LogicalOrOp>(table, {kernels::ori});
  addElementwise<LogicalXorOp>(table, {kernels::xori});
  addElementwise<LogicalNotOp>(table, {invert});
  addElementwise<ClzOp>(table, {onIntegers<kernels::ctlz>, Signs::Any});
  addElementwise<LogicalLeftShiftOp>(table,
                                     {onIntegers<kernels::shli>, Signs::Any});
  addElementwise<LogicalRightShiftOp>(table,
                                      {onIntegers<kernels::shrui>, Signs::Any});
  addElementwise<ArithmeticRightShiftOp>(
      table, {.kernel = onIntegers<shiftArithmetically>, .decode = decodeRound},
      {.modelled = "round"});
  Kernel compare = byType<kernels::cmpi, kernels::cmpf>;
  addElementwise<EqualOp>(table,
                          {compare, Signs::Any, 0, decodeComparison<eq, OEQ>});
  addElementwise<GreaterOp>(
      table, {.kernel = compare, .decode = decodeComparison<sgt, OGT>});
  addElementwise<GreaterEqualOp>(
      table, {.kernel = compare, .decode = decodeComparison<sge, OGE>});
  addElementwise<SelectOp>(table, {select, Signs::Any});
}

static void addFloatRows(Semantics &table) {
  using namespace tosa;
  addElementwise<CeilOp>(table, {onFloats<kernels::ceil>});
  addElementwise<FloorOp>(table, {onFloats<kernels::floor>});
  addElementwise<CosOp>(table, {onFloats<kernels::cos>});
  addElementwise<SinOp>(table, {onFloats<kernels::sin>});
  addElementwise<ErfOp>(table, {onFloats<kernels::erf>});
  addElementwise<ExpOp>(table, {onFloats<kernels::exp>});
  addElementwise<LogOp>(table, {onFloats<kernels::log>});
  addElementwise<TanhOp>(table, {onFloats<kernels::tanh>});
  addElementwise<RsqrtOp>(table, {onFloats<kernels::rsqrt>});
  addElementwise<ReciprocalOp>(table, {onFloats<reciprocal>});
  addElementwise<SigmoidOp>(table, {onFloats<sigmoid>});
  addElementwise<PowOp>(table, {onFloats<power>});
}

void addTosaElementwiseSemantics(Semantics &table) {
  addArithmeticRows(table);
  addLogicalRows(table);
  addFloatRows(table);
}

} // namespace assay::dialects

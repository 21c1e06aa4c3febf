// A complex number is a pair of floats.

#include "assay/Dialects/Complex/Semantics.h"

#include "assay/Dialects/Common/FloatKernels.h"
#include "assay/Dialects/Common/IntegerKernels.h"
#include "assay/Dialects/Common/MathKernels.h"
#include "assay/Dialects/Common/ValueSteps.h"
#include "mlir/Dialect/Complex/IR/Complex.h"

#include <complex>

using namespace mlir;

namespace assay::dialects {

using ComplexNumber = std::complex<double>;
/// For what would overflow or be subnormal on the way, in a double.
using Wide = std::complex<long double>;

static const Datum &partOf(const Lane &lane, unsigned operand, unsigned which) {
  return lane.operand(operand).aggregate().elements[which];
}

static ComplexNumber numberOf(const Lane &lane, unsigned operand) {
  return {partOf(lane, operand, 0).real(lane.type(operand)),
          partOf(lane, operand, 1).real(lane.type(operand))};
}

/// Applies a kernel on floats to parts, under the op's own flags and `extra`.
static Datum onParts(const Lane &lane, Kernel kernel, ArrayRef<Datum> parts,
                     unsigned extra = 0) {
  return applyKernel(*lane.machine, kernel, lane.type(0), parts,
                     lane.flags | extra);
}

static Datum createComplex(const Lane &lane) {
  return Datum::ofFields({lane.operand(0), lane.operand(1)});
}

template <unsigned Which>
static Datum project(const Lane &lane) {
  Datum part = partOf(lane, 0, Which);
  part.taint |= fastMathTaint(lane.flags, part.real(lane.resultType));
  return part;
}

template <Kernel Operator>
static Datum partwise(const Lane &lane) {
  auto apply = [&](unsigned which) {
    SmallVector<Datum, 2> parts;
    for (unsigned i = 0; i < lane.operandCount; ++i)
      parts.push_back(partOf(lane, i, which));
    return onParts(lane, Operator, parts);
  };
  return Datum::ofFields({apply(0), apply(1)});
}

static Datum conjugate(const Lane &lane) {
  return Datum::ofFields(
      {project<0>(lane), onParts(lane, kernels::negf, partOf(lane, 0, 1))});
}

template <bool WantsEqual>
static Datum compareComplex(const Lane &lane) {
  uint8_t taint = 0;
  for (unsigned i : {0, 1})
    taint |= partOf(lane, i, 0).taint | partOf(lane, i, 1).taint;
  ComplexNumber x = numberOf(lane, 0), y = numberOf(lane, 1);
  // No perturbation would make two numbers meet by chance.
  double reach =
      4 * kernels::approximationError(std::max(std::abs(x), 1.0), lane.type(0));
  bool isEqual = x == y || ((taint & Inexact) && std::abs(x - y) <= reach &&
                            choosesOther(lane));
  return Datum::ofIndex(isEqual == WantsEqual, taint & ~(OpenPayload | Undef));
}

/// The real part has the low bits, as it does in memory.
static Datum bitcastComplex(const Lane &lane) {
  const Datum &source = lane.operand(0);
  unsigned from = lane.type(0).width, to = lane.resultType.width;
  if (from == to)
    return source;
  if (from < to) {
    const Datum &low = partOf(lane, 0, 0), &high = partOf(lane, 0, 1);
    // The spread of one number says nothing of how far two parts can move.
    uint8_t taint = low.taint | high.taint;
    return Datum::ofInteger(high.integer(from).concat(low.integer(from)),
                            kernels::reinterpreted(taint) |
                                (taint & Inexact ? Unstable : 0));
  }
  auto half = [&](unsigned which) {
    return Datum::ofInteger(lane.integer(0).extractBits(to, which * to),
                            kernels::reinterpreted(source.taint));
  };
  return Datum::ofFields({half(0), half(1)});
}

namespace {
/// The parts of a lane's complex operands, taken together.
struct ComplexOperands {
  explicit ComplexOperands(const Lane &whole) : lane{whole.machine} {
    lane.resultType = whole.type(0);
    lane.flags = whole.flags;
    lane.taint = whole.taint;
    for (unsigned i = 0; i < whole.operandCount; ++i)
      if (whole.type(i).semantics)
        for (unsigned which : {0, 1})
          add(partOf(whole, i, which));
  }

  void add(const Datum &part) {
    double value = part.real(lane.resultType);
    lane.taint |= (part.taint & ~Undef) | fastMathTaint(lane.flags, value);
    hasNaN |= std::isnan(value);
    hasInfinity |= std::isinf(value);
  }

  /// For giving one part of a result.
  Lane lane;
  bool hasNaN = false, hasInfinity = false;
};
} // namespace

/// Gives `value`, whose parts both have an error relative to `scale`.
static Datum giveComplex(const Lane &lane, ComplexNumber value, double scale) {
  double error = 2 * kernels::approximationError(scale, lane.resultType);
  return Datum::ofFields({giveInexact(lane, value.real(), error),
                          giveInexact(lane, value.imag(), error)});
}

// The definitions do not say what becomes of infinities, and C, LLVM and the
// textbook formulas each give something else. So those results are `Arbitrary`.

static Datum multiplyComplex(const Lane &lane) {
  auto open = [&](Kernel kernel, const Datum &lhs, const Datum &rhs) {
    return onParts(lane, kernel, {lhs, rhs}, Lane::Approximate);
  };
  auto product = [&](unsigned left, unsigned right) {
    return open(kernels::mulf, partOf(lane, 0, left), partOf(lane, 1, right));
  };
  Datum real = open(kernels::subf, product(0, 0), product(1, 1));
  Datum imaginary = open(kernels::addf, product(0, 1), product(1, 0));
  Datum result = Datum::ofFields({real, imaginary});
  result.addTaint(ComplexOperands(lane).hasInfinity ? Arbitrary : 0);
  return result;
}

static Datum divideComplex(const Lane &lane) {
  ComplexOperands operands(lane);
  ComplexNumber divisor = numberOf(lane, 1);
  ComplexNumber value(Wide(numberOf(lane, 0)) / Wide(divisor));
  if (operands.hasInfinity || divisor == 0.0 || std::isinf(std::abs(value)))
    operands.lane.taint |= Arbitrary;
  return giveComplex(operands.lane, value, std::abs(value));
}

/// A function whose error is relative to its result, or to `least` if larger.
static Datum giveFunction(const Lane &lane, ComplexNumber value,
                          double least = 0, double growth = 1) {
  ComplexOperands operands(lane);
  ScalarType type = operands.lane.resultType;
  bool isFinite =
      std::isfinite(Datum::ofFloat(std::abs(value), type).real(type));
  double scale = growth * std::max(std::abs(value), least);
  if (operands.hasNaN || operands.hasInfinity || !isFinite || std::isinf(scale))
    operands.lane.taint |= Arbitrary;
  return giveComplex(operands.lane, value, scale);
}

static Datum absComplex(const Lane &lane) {
  return giveFunction(lane, std::abs(numberOf(lane, 0)))
      .aggregate()
      .elements[0];
}

static Datum angleComplex(const Lane &lane) {
  return onParts(lane, kernels::atan2,
                 {partOf(lane, 0, 1), partOf(lane, 0, 0)});
}

static Datum signComplex(const Lane &lane) {
  Wide z = numberOf(lane, 0);
  return giveFunction(lane, ComplexNumber(z == Wide() ? z : z / std::abs(z)));
}

static Datum sqrtComplex(const Lane &lane) {
  return giveFunction(lane, std::sqrt(numberOf(lane, 0)));
}

static Datum rsqrtComplex(const Lane &lane) {
  return giveFunction(lane, 1.0 / std::sqrt(numberOf(lane, 0)));
}

static Datum expComplex(const Lane &lane) {
  return giveFunction(lane, std::exp(numberOf(lane, 0)));
}

static Datum expm1Complex(const Lane &lane) {
  ComplexNumber z = numberOf(lane, 0);
  // Subtracting 1 from the exponential would lose all of a small result.
  double half = std::sin(z.imag() / 2);
  double real = std::expm1(z.real()) * std::cos(z.imag()) - 2 * half * half;
  // And this sum would lose how little a result is above -1.
  if (z.real() < -1)
    real = std::exp(z).real() - 1;
  return giveFunction(lane, {real, std::exp(z).imag()}, 1);
}

static Datum logComplex(const Lane &lane) {
  return giveFunction(lane, std::log(numberOf(lane, 0)), 1);
}

/// `sum`, or zero in some perturbed runs if its terms, of `size`, may cancel.
/// A function has a pole there, which no move of an operand comes upon by
/// chance.
static ComplexNumber cancelled(const Lane &lane, ComplexNumber sum,
                               double size) {
  double reach = 4 * kernels::approximationError(size, lane.type(0));
  return std::abs(sum) <= reach && choosesOther(lane) ? 0.0 : sum;
}

static Datum log1pComplex(const Lane &lane) {
  ComplexNumber z = numberOf(lane, 0), sum = z + 1.0;
  if (ComplexOperands(lane).lane.taint & Inexact)
    sum = cancelled(lane, sum, 1);
  ComplexNumber value = std::log(sum);
  // Adding 1 would lose all of a small real part.
  if (std::abs(z) < 0.5)
    value.real(std::log1p(2 * z.real() + std::norm(z)) / 2);
  return giveFunction(lane, value, 1);
}

static Datum sinComplex(const Lane &lane) {
  return giveFunction(lane, std::sin(numberOf(lane, 0)), 1);
}

static Datum cosComplex(const Lane &lane) {
  return giveFunction(lane, std::cos(numberOf(lane, 0)), 1);
}

static Datum tanComplex(const Lane &lane) {
  return giveFunction(lane, std::tan(numberOf(lane, 0)), 1);
}

static Datum tanhComplex(const Lane &lane) {
  return giveFunction(lane, std::tanh(numberOf(lane, 0)), 1);
}

/// Whether a rounding, or the sign of a zero on the way, can put `z` on either
/// side of the negative reals, across which roots and logarithms jump.
static bool isOnCut(const Lane &lane, ComplexNumber z) {
  return z.real() <= 0 &&
         std::abs(z.imag()) <=
             2 * kernels::approximationError(-z.real(), lane.type(0));
}

static Datum atan2Complex(const Lane &lane) {
  ComplexNumber y = numberOf(lane, 0), x = numberOf(lane, 1), i(0, 1);
  ComplexNumber square = cancelled(lane, x * x + y * y, std::norm(x)),
                direction = (x + i * y) / std::sqrt(square);
  if (isOnCut(lane, square) && choosesOther(lane))
    direction = -direction;
  if (isOnCut(lane, direction) && choosesOther(lane))
    direction = std::conj(direction);
  return giveFunction(lane, -i * std::log(direction), 1);
}

static Datum givePower(const Lane &lane, ComplexNumber exponent) {
  ComplexNumber base = numberOf(lane, 0);
  if (exponent == 0.0)
    return giveFunction(lane, 1);
  if (base == 0.0 && exponent.real() > 0) {
    // Zero has no angle to turn by, and libraries differ on whether that
    // counts.
    Datum zero = giveFunction(lane, 0);
    zero.addTaint(exponent.imag() == 0 ? 0 : Arbitrary);
    return zero;
  }
  // An error in the logarithm grows by the size of the exponent.
  ComplexNumber logarithm = std::log(base);
  double growth = std::abs(exponent) * std::max(std::abs(logarithm), 1.0);
  ComplexNumber value = std::exp(exponent * logarithm);
  Datum power = giveFunction(lane, value, 0, std::max(growth, 1.0));
  // An error as large as the result leaves no digit of it. Perturbed runs need
  // not show that, since each of them may overflow.
  if (value != 0.0 && growth * kernels::approximationError(1, lane.type(0)) > 1)
    power.addTaint(Arbitrary);
  return power;
}

static Datum powComplex(const Lane &lane) {
  return givePower(lane, numberOf(lane, 1));
}

static Datum powiComplex(const Lane &lane) {
  return givePower(lane, kernels::toDouble(lane.integer(1)));
}

void addComplexSemantics(Semantics &table) {
  table.add(decodeConstant<complex::ConstantOp>, {.modelled = "value"});
  table.addKernel<complex::CreateOp>(createComplex);
  table.addKernel<complex::ReOp>(project<0>);
  table.addKernel<complex::ImOp>(project<1>);
  table.addKernel<complex::BitcastOp>(bitcastComplex);
  table.addKernel<complex::AddOp>(partwise<kernels::addf>);
  table.addKernel<complex::SubOp>(partwise<kernels::subf>);
  table.addKernel<complex::NegOp>(partwise<kernels::negf>);
  table.addKernel<complex::ConjOp>(conjugate);
  table.addKernel<complex::EqualOp>(compareComplex<true>);
  table.addKernel<complex::NotEqualOp>(compareComplex<false>);
  table.addKernel<complex::MulOp>(multiplyComplex);
  table.addKernel<complex::DivOp>(divideComplex);
  table.addKernel<complex::AbsOp>(absComplex);
  table.addKernel<complex::AngleOp>(angleComplex);
  table.addKernel<complex::SignOp>(signComplex);
  table.addKernel<complex::SqrtOp>(sqrtComplex);
  table.addKernel<complex::RsqrtOp>(rsqrtComplex);
  table.addKernel<complex::ExpOp>(expComplex);
  table.addKernel<complex::Expm1Op>(expm1Complex);
  table.addKernel<complex::LogOp>(logComplex);
  table.addKernel<complex::Log1pOp>(log1pComplex);
  table.addKernel<complex::SinOp>(sinComplex);
  table.addKernel<complex::CosOp>(cosComplex);
  table.addKernel<complex::TanOp>(tanComplex);
  table.addKernel<complex::TanhOp>(tanhComplex);
  table.addKernel<complex::Atan2Op>(atan2Complex);
  table.addKernel<complex::PowOp>(powComplex);
  table.addKernel<complex::PowiOp>(powiComplex);
}

} // namespace assay::dialects

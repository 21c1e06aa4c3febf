// No formula branches, which would be undefined for a poison operand.

#include "assay/Transforms/Lowering/Complex.h"

#include <limits>

using namespace mlir;

namespace assay::lowering::formulas {

using Predicate = LLVM::FCmpPredicate;

static constexpr double infinity = std::numeric_limits<double>::infinity();

static Value holds(Real x, Predicate predicate, double bound) {
  return x.build->compare(predicate, x.value, x.like(bound).value);
}

static Value isNaN(Real x) { return holds(x, Predicate::uno, 0); }

static Value isZero(Complex z) {
  return z.real.build->same<LLVM::AndOp>(
      {holds(z.real, Predicate::oeq, 0),
       holds(z.imaginary, Predicate::oeq, 0)});
}

static Real select(Value condition, Real x, Real y) {
  return {x.build, x.build->select(condition, x.value, y.value)};
}

static Complex select(Value condition, Complex x, Complex y) {
  return {select(condition, x.real, y.real),
          select(condition, x.imaginary, y.imaginary)};
}

static Real abs(Real x) { return x.apply<LLVM::FAbsOp>(); }
static Real sqrt(Real x) { return x.apply<LLVM::SqrtOp>(); }
static Real exp(Real x) { return x.apply<LLVM::ExpOp>(); }
static Real sin(Real x) { return x.apply<LLVM::SinOp>(); }
static Real cos(Real x) { return x.apply<LLVM::CosOp>(); }
static Real sinh(Real x) { return x.apply<LLVM::SinhOp>(); }
static Real cosh(Real x) { return x.apply<LLVM::CoshOp>(); }
static Real copySign(Real size, Real sign) {
  return size.apply<LLVM::CopySignOp>(sign);
}
static Real scale(Real x, double factor) { return x * x.like(factor); }
static Real shift(Real x, double term) { return x + x.like(term); }

static Real callLibm(StringRef name, Real x) {
  return {x.build,
          x.build->emitter.callRuntime(name, x.value.getType(), x.value)};
}

static Complex timesI(Complex z) { return {-z.imaginary, z.real}; }
static Complex overI(Complex z) { return {z.imaginary, -z.real}; }

Complex multiply(Complex x, Complex y) {
  Real ac = x.real * y.real, bd = x.imaginary * y.imaginary;
  Real bc = x.imaginary * y.real, ad = x.real * y.imaginary;
  return {ac - bd, bc + ad};
}

/// Scales `z` so that the sum of its parts does not overflow, and a product
/// with the larger is not subnormal. Gives the factor, a power of two.
static Real normalize(Complex &z) {
  Real size = abs(z.real).apply<LLVM::MaxNumOp>(abs(z.imaginary));
  Value isHuge = holds(size, Predicate::ogt, 1e300);
  Value isTiny = holds(size, Predicate::olt, 1e-200);
  Real half = size.like(0.5), one = size.like(1), many = size.like(0x1p600);
  Real factor = select(isTiny, many, select(isHuge, half, one));
  z = {z.real * factor, z.imaginary * factor};
  return factor;
}

/// Smith's method, which squares nothing that might overflow. Where the
/// imaginary part of `y` is the larger, both numbers are first divided by i.
static Complex divideFinite(Complex x, Complex y) {
  Real width = abs(y.real), height = abs(y.imaginary);
  Value isSteep =
      width.build->compare(Predicate::olt, width.value, height.value);
  x = select(isSteep, overI(x), x);
  y = select(isSteep, overI(y), y);
  Real above = normalize(x), below = normalize(y);
  Real undo = below / above, slope = y.imaginary / y.real;
  Real divisor = y.real + y.imaginary * slope;
  return {(x.real + x.imaginary * slope) / divisor * undo,
          (x.imaginary - x.real * slope) / divisor * undo};
}

/// Lets an infinite `z` stand for its direction. Gives whether it was one.
static Value shrink(Complex &z) {
  Real zero = z.real.like(0), one = z.real.like(1);
  Value isWide = holds(abs(z.real), Predicate::oeq, infinity);
  Value isTall = holds(abs(z.imaginary), Predicate::oeq, infinity);
  Value isInfinite = one.build->same<LLVM::OrOp>({isWide, isTall});
  z = select(isInfinite,
             {copySign(select(isWide, one, zero), z.real),
              copySign(select(isTall, one, zero), z.imaginary)},
             z);
  return isInfinite;
}

/// What C gives for an infinite operand, and for a divisor of zero.
static Complex divideAtLimits(Complex x, Complex y) {
  Real zero = x.real.like(0), one = x.real.like(1), huge = one.like(infinity);
  Value isByZero = isZero(y);
  Real pole = copySign(huge, y.real);
  Complex byZero{pole * x.real, pole * x.imaginary};
  Real growth = select(shrink(x), huge, one);
  // If both are infinite, this is NaN.
  Real factor = growth * select(shrink(y), zero, one);
  Complex direction = multiply(x, {y.real, -y.imaginary});
  return select(isByZero, byZero,
                {factor * direction.real, factor * direction.imaginary});
}

Complex divide(Complex x, Complex y) {
  Complex quotient = divideFinite(x, y);
  Value isLost = x.real.build->same<LLVM::AndOp>(
      {isNaN(quotient.real), isNaN(quotient.imaginary)});
  return select(isLost, divideAtLimits(x, y), quotient);
}

namespace {
/// The magnitude of a number is `larger * sqrt(1 + square)`, in which nothing
/// overflows on the way.
struct Magnitude {
  explicit Magnitude(Complex z) {
    Real width = abs(z.real), height = abs(z.imaginary);
    larger = width.apply<LLVM::MaximumOp>(height);
    Real slope = width.apply<LLVM::MinimumOp>(height) / larger;
    // Two zeros or two infinities have no slope.
    Value isUnknown = isNaN(slope);
    slope = select(isUnknown, slope.like(1), slope);
    square = slope * slope;
  }
  Real getStretch() const { return sqrt(shift(square, 1)); }

  Real larger, square;
};
} // namespace

Complex abs(Complex z) {
  Magnitude size(z);
  return {size.larger * size.getStretch()};
}

Complex angle(Complex z) { return {z.imaginary.apply<LLVM::ATan2Op>(z.real)}; }

Complex sign(Complex z) {
  Magnitude size(z);
  Real stretch = size.getStretch();
  Value hasNone = isZero(z);
  return select(
      hasNone, z,
      {z.real / size.larger / stretch, z.imaginary / size.larger / stretch});
}

Complex sqrt(Complex z) {
  auto [a, b] = z;
  Magnitude size(z);
  Real stretch = size.getStretch(), root = sqrt(size.larger);
  Real major = root * sqrt(scale(abs(a) / size.larger + stretch, 0.5));
  Real minor = scale(abs(b) / major, 0.5);
  // The major part is 0 or infinite where the quotients above have no value.
  Value isExtreme = isNaN(major);
  major = select(isExtreme, root, major);
  Value isTall = holds(abs(b), Predicate::oeq, infinity);
  minor = select(isExtreme, select(isTall, root, root.like(0)), minor);
  Value isLeft = holds(a, Predicate::olt, 0);
  return {select(isLeft, minor, major),
          copySign(select(isLeft, major, minor), b)};
}

Complex rsqrt(Complex z) {
  Complex one{z.real.like(1), z.real.like(0)};
  return divide(one, sqrt(z));
}

/// In two factors, since the whole may overflow where neither part does.
Complex exp(Complex z) {
  Real half = exp(scale(z.real, 0.5));
  Value isReal = holds(z.imaginary, Predicate::oeq, 0);
  // What vanishes does so at any angle, even an infinite one.
  Value isLost = half.build->same<LLVM::AndOp>(
      {holds(half, Predicate::oeq, 0),
       holds(abs(z.imaginary), Predicate::ueq, infinity)});
  Real angle = select(isLost, half, z.imaginary);
  return {half * cos(angle) * half,
          select(isReal, z.imaginary, half * sin(angle) * half)};
}

Complex expm1(Complex z) {
  Complex far = exp(z);
  Real sine = sin(scale(z.imaginary, 0.5));
  Real lost = scale(sine * sine, 2), cosine = cos(z.imaginary);
  Real near = callLibm("expm1", z.real) * cosine - lost;
  Value isNear = holds(z.real, Predicate::olt, 1);
  return {select(isNear, near, shift(far.real, -1)), far.imaginary};
}

Complex log(Complex z) {
  Magnitude size(z);
  Real rest = scale(callLibm("log1p", size.square), 0.5);
  return {size.larger.apply<LLVM::LogOp>() + rest, angle(z).real};
}

Complex log1p(Complex z) {
  auto [a, b] = z;
  Complex far = log(Complex{shift(a, 1), b});
  Real square = b * b;
  Real near = scale(callLibm("log1p", a * shift(a, 2) + square), 0.5);
  Value isNear = holds(a * a + square, Predicate::olt, 0.25);
  return {select(isNear, near, far.real), far.imaginary};
}

Complex sin(Complex z) {
  Real sine = sin(z.real), cosine = cos(z.real);
  return {sine * cosh(z.imaginary), cosine * sinh(z.imaginary)};
}

Complex cos(Complex z) {
  Real sine = sin(z.real), cosine = cos(z.real);
  return {cosine * cosh(z.imaginary), -(sine * sinh(z.imaginary))};
}

/// Kahan's formula, until the real part is 1 to all digits.
Complex tanh(Complex z) {
  auto [a, b] = z;
  Real tangent = b.apply<LLVM::TanOp>(), sine = sinh(a);
  Real secant = shift(tangent * tangent, 1);
  Real weighted = secant * sine;
  Real divisor = shift(weighted * sine, 1);
  Complex near{weighted * cosh(a) / divisor, tangent / divisor};
  Real decay = scale(exp(scale(abs(a), -2)), 4);
  Complex far{copySign(a.like(1), a), tangent / secant * decay};
  return select(holds(abs(a), Predicate::ogt, 22), far, near);
}

Complex tan(Complex z) { return overI(tanh(timesI(z))); }

Complex pow(Complex x, Complex y) {
  Real zero = x.real.like(0), one = x.real.like(1);
  Complex power = exp(multiply(y, log(x)));
  Value vanishes = one.build->same<LLVM::AndOp>(
      {isZero(x), holds(y.real, Predicate::ogt, 0)});
  power = select(vanishes, {zero, zero}, power);
  return select(isZero(y), {one, zero}, power);
}

/// The op defines it as -i log((x + iy) / sqrt(x² + y²)).
Complex atan2(Complex y, Complex x) {
  Complex xx = multiply(x, x), yy = multiply(y, y);
  Complex radius =
      sqrt(Complex{xx.real + yy.real, xx.imaginary + yy.imaginary});
  Complex point{x.real - y.imaginary, x.imaginary + y.real};
  return overI(log(divide(point, radius)));
}

} // namespace assay::lowering::formulas

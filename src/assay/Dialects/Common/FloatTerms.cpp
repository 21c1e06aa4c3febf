#include "assay/Dialects/Common/FloatKernels.h"
#include "assay/Dialects/Common/MathKernels.h"
#include "assay/Dialects/Common/Terms.h"
#include "assay/Dialects/Common/ValueSteps.h"
#include "assay/Terms/FloatTerm.h"

using namespace mlir;
using llvm::RoundingMode;

namespace assay::dialects::terms {

/// An operand, for an op to which all NaNs are alike.
static FloatTerm number(const TermLane &in, unsigned i) {
  return FloatTerm{in[i], in.lane.type(i).semantics}.withoutOpenNaN();
}

static void applyFastMath(TermLane &in, FloatTerm value) {
  if (in.lane.has(Lane::NoNaNs))
    in.poisonIf(value.isNaN());
  if (in.lane.has(Lane::NoInfinities))
    in.poisonIf(value.isInfinite());
}

/// `Compute`, under the fast-math flags of its operands. No term if one of
/// those, or the result, is of a format that has none.
template <TermKernel Compute>
static Term onFloats(TermLane &in) {
  auto isKnown = [](ScalarType type) {
    return !type.semantics || hasFloatTerms(*type.semantics);
  };
  for (unsigned i = 0; i < in.lane.operandCount; ++i) {
    if (!isKnown(in.lane.type(i)))
      return {};
    if (in.lane.type(i).semantics)
      applyFastMath(in, number(in, i));
  }
  return isKnown(in.lane.resultType) ? Compute(in) : Term();
}

/// A float result, which is as open as the flags, the reduction around it and
/// `freedoms` make it.
static Term give(TermLane &in, FloatTerm result, unsigned freedoms = 0) {
  constexpr unsigned anyRounding = Lane::Approximate | Lane::Reassociate;
  if (in.lane.machine->roundings.areAllOpen())
    freedoms |= anyRounding;
  in.freedoms =
      freedoms | (in.lane.flags & (anyRounding | Lane::NoSignedZeros));
  applyFastMath(in, result);
  return result.withOpenNaN().bits;
}

template <TermOp Op>
static Term arithmetic(TermLane &in) {
  return give(in, number(in, 0).combine(Op, number(in, 1)));
}

static Term subf(TermLane &in) {
  return give(in,
              number(in, 0).combine(TermOp::FloatAdd, number(in, 1).negated()));
}

static Term negf(TermLane &in) { return give(in, number(in, 0).negated()); }

static Term absf(TermLane &in) {
  return give(in, number(in, 0).withSign(in.poison.like(0)));
}

static Term copysign(TermLane &in) {
  return give(in, number(in, 0).withSign(in[1].isNegative()));
}

template <RoundingMode Rounding>
static Term roundToIntegral(TermLane &in) {
  return give(in, number(in, 0).roundToIntegral(Rounding));
}

template <bool IsMaximum, bool PrefersNumber>
static Term extreme(TermLane &in) {
  FloatTerm lhs = number(in, 0), rhs = number(in, 1);
  Term isRight = IsMaximum ? lhs.precedes(rhs) : rhs.precedes(lhs);
  Term ifNaN = PrefersNumber ? lhs.isNaN() : rhs.isNaN();
  Term chosen = (lhs.isNaN() | rhs.isNaN())
                    .choose(ifNaN, isRight)
                    .choose(rhs.bits, lhs.bits);
  return give(in, lhs.with(chosen), PrefersNumber ? Lane::NoSignedZeros : 0U);
}

/// For what is approximated, or would cost the solver too much.
static Term opaque(TermLane &in) {
  return give(in, {in.resultOf(in.kernel), in.lane.resultType.semantics});
}

static Term fmuladd(TermLane &in) {
  return give(in, number(in, 0).with(in.resultOf(kernels::fma)),
              Lane::Approximate);
}

static Term cmpf(TermLane &in) {
  FloatTerm a = number(in, 0), b = number(in, 1);
  Term less = a.isLess(b), greater = b.isLess(a), equal = a.isEqual(b);
  Term unordered = a.isNaN() | b.isNaN();
  const Term holds[] = {less.like(0),    equal,      greater,
                        greater | equal, less,       less | equal,
                        less | greater,  ~unordered, ~(less | greater),
                        ~(less | equal), ~less,      ~(greater | equal),
                        ~greater,        ~equal,     unordered,
                        less.like(1)};
  return holds[in.lane.mode];
}

template <llvm::FPClassTest Classes>
static Term testClass(TermLane &in) {
  return number(in, 0).isOfClass(Classes);
}

static Term testClasses(TermLane &in) {
  return number(in, 0).with(in[0]).isOfClass(
      static_cast<llvm::FPClassTest>(in.lane.mode & llvm::fcAllFlags));
}

static Term convertFloat(TermLane &in) {
  using enum RoundingMode;
  static constexpr RoundingMode modes[] = {
      NearestTiesToEven, NearestTiesToEven, TowardNegative,
      TowardPositive,    TowardZero,        NearestTiesToAway};
  return give(in, number(in, 0).convert(*in.lane.resultType.semantics,
                                        modes[in.lane.mode]));
}

template <bool IsSigned>
static Term fromInteger(TermLane &in) {
  if (in.lane.has(Lane::NonNegative))
    in.poisonIf(in[0].isNegative());
  return give(in, FloatTerm::fromInteger(in[0], IsSigned,
                                         *in.lane.resultType.semantics));
}

template <bool IsSigned>
static Term toInteger(TermLane &in) {
  unsigned width = in.lane.resultType.width;
  in.poisonIf(~number(in, 0).fitsInteger(width, IsSigned));
  return number(in, 0).toInteger(width);
}

/// Of integers too. What is not chosen may be poison.
static Term select(TermLane &in) {
  Term chosen = in[0].choose(in[1], in[2]);
  in.poison = in.poisons[0] | in[0].choose(in.poisons[1], in.poisons[2]);
  const llvm::fltSemantics *format = in.lane.resultType.semantics;
  if (!format || !in.lane.flags)
    return chosen;
  if (!hasFloatTerms(*format))
    return {};
  applyFastMath(in, {chosen, format});
  if (in.lane.has(Lane::NoSignedZeros))
    in.freedoms = Lane::NoSignedZeros;
  return chosen;
}

static void addOpaqueTerms(TermTable &table, const Semantics &semantics) {
  namespace k = kernels;
  for (Kernel kernel :
       {k::remf, k::sqrt,  k::fma,   k::cbrt,  k::exp,   k::log,
        k::log2, k::log10, k::asin,  k::atan,  k::cosh,  k::acos,
        k::sinh, k::tanh,  k::asinh, k::acosh, k::atanh, k::erf,
        k::erfc, k::rsqrt, k::exp2,  k::expm1, k::log1p, k::sin,
        k::cos,  k::tan,   k::atan2, k::powf,  k::fpowi})
    table.add(kernel, onFloats<opaque>);
  table.add(semantics.findKernel("math.sincos"), onFloats<opaque>);
  table.add(kernels::fmuladd, onFloats<fmuladd>);
}

static void addClassTerms(TermTable &table, const Semantics &semantics) {
  const std::pair<StringRef, TermKernel> rows[] = {
      {"math.isnan", onFloats<testClass<llvm::fcNan>>},
      {"math.isinf", onFloats<testClass<llvm::fcInf>>},
      {"math.isfinite", onFloats<testClass<llvm::fcFinite>>},
      {"math.isnormal", onFloats<testClass<llvm::fcNormal>>},
      {"llvm.intr.is.fpclass", onFloats<testClasses>}};
  for (auto [op, term] : rows)
    table.add(semantics.findKernel(op), term);
}

void addFloatTerms(TermTable &table, const Semantics &semantics) {
  using enum RoundingMode;
  const std::pair<Kernel, TermKernel> rows[] = {
      {kernels::addf, onFloats<arithmetic<TermOp::FloatAdd>>},
      {kernels::subf, onFloats<subf>},
      {kernels::mulf, onFloats<arithmetic<TermOp::FloatMultiply>>},
      {kernels::divf, onFloats<arithmetic<TermOp::FloatDivide>>},
      {kernels::negf, onFloats<negf>},
      {kernels::absf, onFloats<absf>},
      {kernels::copysign, onFloats<copysign>},
      {kernels::ceil, onFloats<roundToIntegral<TowardPositive>>},
      {kernels::floor, onFloats<roundToIntegral<TowardNegative>>},
      {kernels::trunc, onFloats<roundToIntegral<TowardZero>>},
      {kernels::round, onFloats<roundToIntegral<NearestTiesToAway>>},
      {kernels::roundeven, onFloats<roundToIntegral<NearestTiesToEven>>},
      {kernels::maximumf, onFloats<extreme<true, false>>},
      {kernels::minimumf, onFloats<extreme<false, false>>},
      {kernels::maxnumf, onFloats<extreme<true, true>>},
      {kernels::minnumf, onFloats<extreme<false, true>>},
      {kernels::cmpf, onFloats<cmpf>},
      {kernels::convertFloat, onFloats<convertFloat>},
      {kernels::sitofp, onFloats<fromInteger<true>>},
      {kernels::uitofp, onFloats<fromInteger<false>>},
      {kernels::fptosi, onFloats<toInteger<true>>},
      {kernels::fptoui, onFloats<toInteger<false>>},
      {selectLane, select}};
  for (auto [kernel, term] : rows)
    table.add(kernel, term);
  addOpaqueTerms(table, semantics);
  addClassTerms(table, semantics);
}

} // namespace assay::dialects::terms

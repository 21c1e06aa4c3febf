#include "assay/Dialects/Common/IntegerKernels.h"
#include "assay/Dialects/Common/Terms.h"

using namespace mlir;

namespace assay::dialects::terms {

/// `Operator`, which is exact in `growth` more bits than its operands have.
template <typename Operator>
static Term wrapping(TermLane &in, unsigned growth) {
  Operator apply;
  Term result = apply(in[0], in[1]);
  unsigned wide = result.width() + growth;
  if (in.lane.has(Lane::NoSignedWrap))
    in.poisonIf(apply(in[0].sextOrTrunc(wide), in[1].sextOrTrunc(wide))
                    .ne(result.sextOrTrunc(wide)));
  if (in.lane.has(Lane::NoUnsignedWrap))
    in.poisonIf(apply(in[0].zextOrTrunc(wide), in[1].zextOrTrunc(wide))
                    .ne(result.zextOrTrunc(wide)));
  return result;
}

static Term addi(TermLane &in) { return wrapping<std::plus<>>(in, 1); }
static Term subi(TermLane &in) { return wrapping<std::minus<>>(in, 1); }
static Term muli(TermLane &in) {
  return wrapping<std::multiplies<>>(in, in[0].width());
}

static Term isLeast(Term value) {
  return value.eq(value.constant(APInt::getSignedMinValue(value.width())));
}

namespace {
enum class Division { Truncate, Floor, Ceiling, Remainder };
} // namespace

template <bool IsSigned, Division Kind>
static Term divide(TermLane &in) {
  Term lhs = in[0], rhs = in[1];
  in.undefinedIf(in.poisons[1] | rhs.isZero());
  if (IsSigned)
    in.undefinedIf(rhs.eq(rhs.like(-1)) & (isLeast(lhs) | in.poisons[0]));
  Term quotient = IsSigned ? lhs.sdiv(rhs) : lhs.udiv(rhs);
  Term remainder = IsSigned ? lhs.srem(rhs) : lhs.urem(rhs);
  if (Kind == Division::Remainder)
    return remainder;
  Term isInexact = ~remainder.isZero();
  Term isNegative =
      IsSigned ? lhs.isNegative() ^ rhs.isNegative() : isInexact.like(0);
  if (in.lane.has(Lane::Exact))
    in.poisonIf(isInexact);
  if (Kind == Division::Floor)
    return (isInexact & isNegative).choose(quotient - lhs.like(1), quotient);
  if (Kind == Division::Ceiling)
    return (isInexact & ~isNegative).choose(quotient + lhs.like(1), quotient);
  return quotient;
}

static Term andi(TermLane &in) { return in[0] & in[1]; }
static Term xori(TermLane &in) { return in[0] ^ in[1]; }

static Term ori(TermLane &in) {
  if (in.lane.has(Lane::Disjoint))
    in.poisonIf(~(in[0] & in[1]).isZero());
  return in[0] | in[1];
}

static void checkShift(TermLane &in) {
  in.poisonIf(~in[1].ult(in[1].like(in[0].width())));
}

static Term shli(TermLane &in) {
  checkShift(in);
  Term result = in[0].shl(in[1]);
  if (in.lane.has(Lane::NoSignedWrap))
    in.poisonIf(result.ashr(in[1]).ne(in[0]));
  if (in.lane.has(Lane::NoUnsignedWrap))
    in.poisonIf(result.lshr(in[1]).ne(in[0]));
  return result;
}

template <bool IsSigned>
static Term shiftRight(TermLane &in) {
  checkShift(in);
  Term result = IsSigned ? in[0].ashr(in[1]) : in[0].lshr(in[1]);
  if (in.lane.has(Lane::Exact))
    in.poisonIf(result.shl(in[1]).ne(in[0]));
  return result;
}

static Term maxsi(TermLane &in) {
  return in[0].slt(in[1]).choose(in[1], in[0]);
}
static Term minsi(TermLane &in) {
  return in[0].slt(in[1]).choose(in[0], in[1]);
}
static Term maxui(TermLane &in) {
  return in[0].ult(in[1]).choose(in[1], in[0]);
}
static Term minui(TermLane &in) {
  return in[0].ult(in[1]).choose(in[0], in[1]);
}

static Term cmpi(TermLane &in) {
  Term a = in[0], b = in[1];
  const Term holds[] = {a.eq(b),   a.ne(b),  a.slt(b),  ~b.slt(a), b.slt(a),
                        ~a.slt(b), a.ult(b), ~b.ult(a), b.ult(a),  ~a.ult(b)};
  return holds[in.lane.mode];
}

static Term signedCast(TermLane &in) {
  return in[0].sextOrTrunc(in.lane.resultType.width);
}

static Term unsignedCast(TermLane &in) {
  Term value = in[0];
  unsigned from = value.width(), to = in.lane.resultType.width;
  if (in.lane.has(Lane::NonNegative))
    in.poisonIf(value.isNegative());
  if (in.lane.has(Lane::NoUnsignedWrap))
    in.poisonIf(value.zextOrTrunc(to).zextOrTrunc(from).ne(value));
  if (in.lane.has(Lane::NoSignedWrap))
    in.poisonIf(value.sextOrTrunc(to).sextOrTrunc(from).ne(value));
  return value.zextOrTrunc(to);
}

static Term bitcast(TermLane &in) { return in[0]; }

static Term absi(TermLane &in) {
  if (in.lane.has(Lane::EdgeIsPoison))
    in.poisonIf(isLeast(in[0]));
  return in[0].isNegative().choose(-in[0], in[0]);
}

template <bool IsLeading>
static Term countZeros(TermLane &in) {
  Term value = in[0];
  unsigned width = value.width();
  if (in.lane.has(Lane::EdgeIsPoison))
    in.poisonIf(value.isZero());
  Term count = value.like(width);
  for (unsigned zeros = width; zeros-- > 0;)
    count = value.extractBits(1, IsLeading ? width - 1 - zeros : zeros)
                .choose(value.like(zeros), count);
  return count;
}

static Term ctpop(TermLane &in) {
  Term count = in[0].like(0);
  for (unsigned bit = 0; bit < count.width(); ++bit)
    count = count + in[0].extractBits(1, bit).zextOrTrunc(count.width());
  return count;
}

static Term addExtended(TermLane &in) {
  Term sum = in[0] + in[1];
  return in.lane.resultIndex == 0 ? sum : sum.ult(in[0]);
}

template <Term (Term::*Extend)(unsigned) const>
static Term multiplyExtended(TermLane &in) {
  unsigned width = in[0].width();
  if (in.lane.resultIndex == 0)
    return in[0] * in[1];
  return ((in[0].*Extend)(2 * width) * (in[1].*Extend)(2 * width))
      .extractBits(width, width);
}

void addIntegerTerms(TermTable &table, const Semantics &semantics) {
  using enum Division;
  const std::pair<Kernel, TermKernel> rows[] = {
      {kernels::addi, addi},
      {kernels::subi, subi},
      {kernels::muli, muli},
      {kernels::divsi, divide<true, Truncate>},
      {kernels::divui, divide<false, Truncate>},
      {kernels::remsi, divide<true, Remainder>},
      {kernels::remui, divide<false, Remainder>},
      {kernels::floordivsi, divide<true, Floor>},
      {kernels::ceildivsi, divide<true, Ceiling>},
      {kernels::ceildivui, divide<false, Ceiling>},
      {kernels::andi, andi},
      {kernels::ori, ori},
      {kernels::xori, xori},
      {kernels::shli, shli},
      {kernels::shrsi, shiftRight<true>},
      {kernels::shrui, shiftRight<false>},
      {kernels::maxsi, maxsi},
      {kernels::minsi, minsi},
      {kernels::maxui, maxui},
      {kernels::minui, minui},
      {kernels::cmpi, cmpi},
      {kernels::signedCast, signedCast},
      {kernels::unsignedCast, unsignedCast},
      {kernels::bitcast, bitcast},
      {kernels::absi, absi},
      {kernels::ctlz, countZeros<true>},
      {kernels::cttz, countZeros<false>},
      {kernels::ctpop, ctpop}};
  for (auto [kernel, term] : rows)
    table.add(kernel, term);
  table.add(semantics.findKernel("llvm.icmp"), cmpi);
  table.add(semantics.findKernel("arith.addui_extended"), addExtended);
  table.add(semantics.findKernel("arith.mulsi_extended"),
            multiplyExtended<&Term::sextOrTrunc>);
  table.add(semantics.findKernel("arith.mului_extended"),
            multiplyExtended<&Term::zextOrTrunc>);
}

} // namespace assay::dialects::terms

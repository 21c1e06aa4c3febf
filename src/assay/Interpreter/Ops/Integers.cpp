// Integer arithmetic of any width, for `arith`, `index`, `math` and `llvm`.

#include "assay/Interpreter/Ops/Ops.h"
#include "mlir/Dialect/Index/IR/IndexOps.h"

using namespace mlir;

namespace assay {

using Checked = APInt (APInt::*)(const APInt &, bool &) const;

/// Whether the op wraps in a way that its flags promise it does not.
static bool breaksPromise(const Lane &lane, Checked isSigned,
                          Checked isUnsigned) {
  bool signedWrap = false, unsignedWrap = false;
  if (lane.has(Lane::NoSignedWrap))
    (void)(lane.integer(0).*isSigned)(lane.integer(1), signedWrap);
  if (lane.has(Lane::NoUnsignedWrap))
    (void)(lane.integer(0).*isUnsigned)(lane.integer(1), unsignedWrap);
  return signedWrap || unsignedWrap;
}

static Datum add(const Lane &lane) {
  return lane.give(lane.integer(0) + lane.integer(1),
                   breaksPromise(lane, &APInt::sadd_ov, &APInt::uadd_ov));
}

static Datum subtract(const Lane &lane) {
  return lane.give(lane.integer(0) - lane.integer(1),
                   breaksPromise(lane, &APInt::ssub_ov, &APInt::usub_ov));
}

static Datum multiply(const Lane &lane) {
  return lane.give(lane.integer(0) * lane.integer(1),
                   breaksPromise(lane, &APInt::smul_ov, &APInt::umul_ov));
}

namespace {
enum class Division { Truncate, Floor, Ceiling, Remainder };
} // namespace

template <bool IsSigned, Division Kind>
static Datum divide(const Lane &lane) {
  APInt lhs = lane.integer(0), rhs = lane.integer(1), quotient, remainder;
  if (!lane.machine->steer(*lane.operands[1], "a divisor"))
    return {};
  if (rhs.isZero())
    return lane.undefined("division by zero");
  // A poison dividend may be refined to the one that overflows.
  if (IsSigned && rhs.isAllOnes() &&
      (lhs.isMinSignedValue() || lane.operands[0]->isPoison()))
    return lane.undefined("signed division overflows");
  if (IsSigned)
    APInt::sdivrem(lhs, rhs, quotient, remainder);
  else
    APInt::udivrem(lhs, rhs, quotient, remainder);
  if (Kind == Division::Remainder)
    return lane.give(remainder);
  bool isNegative = IsSigned && lhs.isNegative() != rhs.isNegative();
  if (Kind == Division::Floor && isNegative && !remainder.isZero())
    --quotient;
  if (Kind == Division::Ceiling && !isNegative && !remainder.isZero())
    ++quotient;
  return lane.give(quotient, lane.has(Lane::Exact) && !remainder.isZero());
}

static Datum bitAnd(const Lane &lane) {
  return lane.give(lane.integer(0) & lane.integer(1));
}

static Datum bitOr(const Lane &lane) {
  return lane.give(lane.integer(0) | lane.integer(1),
                   lane.has(Lane::Disjoint) &&
                       lane.integer(0).intersects(lane.integer(1)));
}

static Datum bitXor(const Lane &lane) {
  return lane.give(lane.integer(0) ^ lane.integer(1));
}

static bool shiftsTooFar(const Lane &lane) {
  return lane.integer(1).uge(lane.types[0].width);
}

static Datum shiftLeft(const Lane &lane) {
  return lane.give(lane.integer(0).shl(lane.integer(1)),
                   shiftsTooFar(lane) ||
                       breaksPromise(lane, &APInt::sshl_ov, &APInt::ushl_ov));
}

template <bool IsSigned>
static Datum shiftRight(const Lane &lane) {
  APInt value = lane.integer(0), amount = lane.integer(1);
  bool losesBits = lane.has(Lane::Exact) && amount.ugt(value.countr_zero());
  return lane.give(IsSigned ? value.ashr(amount) : value.lshr(amount),
                   shiftsTooFar(lane) || losesBits);
}

template <const APInt &(*Pick)(const APInt &, const APInt &)>
static Datum pick(const Lane &lane) {
  return lane.give(Pick(lane.integer(0), lane.integer(1)));
}

static Datum addExtended(const Lane &lane) {
  bool carry = false;
  APInt sum = lane.integer(0).uadd_ov(lane.integer(1), carry);
  return lane.give(lane.resultIndex == 0 ? sum : APInt(1, carry));
}

template <APInt (*High)(const APInt &, const APInt &)>
static Datum multiplyExtended(const Lane &lane) {
  APInt lhs = lane.integer(0), rhs = lane.integer(1);
  return lane.give(lane.resultIndex == 0 ? lhs * rhs : High(lhs, rhs));
}

/// LLVM's form of the same: a struct of the result and whether it wrapped.
template <Checked Op>
static Datum withOverflow(const Lane &lane) {
  bool wrapped = false;
  APInt result = (lane.integer(0).*Op)(lane.integer(1), wrapped);
  return Datum::ofFields({lane.give(result), lane.give(APInt(1, wrapped))});
}

/// All three dialects number their predicates alike.
static Datum compare(const Lane &lane) {
  APInt a = lane.integer(0), b = lane.integer(1);
  int order = lane.mode >= 6 ? a.ugt(b) - a.ult(b) : a.sgt(b) - a.slt(b);
  const bool less = order < 0, greater = order > 0;
  const bool holds[] = {order == 0, order != 0, less,     !greater, greater,
                        !less,      less,       !greater, greater,  !less};
  return lane.give(APInt(1, holds[lane.mode]));
}

static Datum signedCast(const Lane &lane) {
  return lane.give(lane.integer(0).sextOrTrunc(lane.resultType.width));
}

static Datum unsignedCast(const Lane &lane) {
  APInt value = lane.integer(0);
  unsigned width = lane.resultType.width;
  return lane.give(
      value.zextOrTrunc(width),
      (lane.has(Lane::NonNegative) && value.isNegative()) ||
          (lane.has(Lane::NoUnsignedWrap) && !value.isIntN(width)) ||
          (lane.has(Lane::NoSignedWrap) && !value.isSignedIntN(width)));
}

static Datum bitcast(const Lane &lane) {
  return Datum::ofInteger(lane.integer(0), reinterpreted(lane.taint));
}

static Datum absolute(const Lane &lane) {
  APInt value = lane.integer(0);
  return lane.give(value.abs(),
                   lane.has(Lane::EdgeIsPoison) && value.isMinSignedValue());
}

template <unsigned (APInt::*Count)() const>
static Datum countBits(const Lane &lane) {
  APInt value = lane.integer(0);
  return lane.give(APInt(value.getBitWidth(), (value.*Count)()),
                   lane.has(Lane::EdgeIsPoison) && value.isZero());
}

static Datum power(const Lane &lane) {
  APInt base = lane.integer(0), exponent = lane.integer(1);
  APInt result(base.getBitWidth(), 1);
  if (exponent.isNegative() && base.isZero())
    return lane.undefined("division by zero");
  if (exponent.isNegative() && !base.isOne() && !base.isAllOnes())
    return lane.give(result - 1);
  for (; !exponent.isZero(); exponent.lshrInPlace(1), base *= base)
    if (exponent[0])
      result *= base;
  return lane.give(result);
}

void addIntegerOps(Semantics &table) {
  using enum Division;
  namespace ops = llvm::APIntOps;
  table.add({"arith.addi", "index.add", "llvm.add"}, add);
  table.add({"arith.subi", "index.sub", "llvm.sub"}, subtract);
  table.add({"arith.muli", "index.mul", "llvm.mul"}, multiply);
  table.add({"arith.divsi", "index.divs", "llvm.sdiv"}, divide<true, Truncate>);
  table.add({"arith.divui", "index.divu", "llvm.udiv"},
            divide<false, Truncate>);
  table.add({"arith.remsi", "index.rems", "llvm.srem"},
            divide<true, Remainder>);
  table.add({"arith.remui", "index.remu", "llvm.urem"},
            divide<false, Remainder>);
  table.add({"arith.floordivsi", "index.floordivs"}, divide<true, Floor>);
  table.add({"arith.ceildivsi", "index.ceildivs"}, divide<true, Ceiling>);
  table.add({"arith.ceildivui", "index.ceildivu"}, divide<false, Ceiling>);
  table.add({"arith.andi", "index.and", "llvm.and"}, bitAnd);
  table.add({"arith.ori", "index.or", "llvm.or"}, bitOr);
  table.add({"arith.xori", "index.xor", "llvm.xor"}, bitXor);
  table.add({"arith.shli", "index.shl", "llvm.shl"}, shiftLeft);
  table.add({"arith.shrsi", "index.shrs", "llvm.ashr"}, shiftRight<true>);
  table.add({"arith.shrui", "index.shru", "llvm.lshr"}, shiftRight<false>);
  table.add({"arith.maxsi", "index.maxs", "llvm.intr.smax"}, pick<ops::smax>);
  table.add({"arith.minsi", "index.mins", "llvm.intr.smin"}, pick<ops::smin>);
  table.add({"arith.maxui", "index.maxu", "llvm.intr.umax"}, pick<ops::umax>);
  table.add({"arith.minui", "index.minu", "llvm.intr.umin"}, pick<ops::umin>);
  table.add({"arith.addui_extended"}, addExtended);
  table.add({"arith.mulsi_extended"}, multiplyExtended<ops::mulhs>);
  table.add({"arith.mului_extended"}, multiplyExtended<ops::mulhu>);
  table.add({"llvm.intr.uadd.with.overflow"}, withOverflow<&APInt::uadd_ov>);
  table.add({"llvm.intr.sadd.with.overflow"}, withOverflow<&APInt::sadd_ov>);
  table.add({"llvm.intr.umul.with.overflow"}, withOverflow<&APInt::umul_ov>);
  table.add({"llvm.intr.smul.with.overflow"}, withOverflow<&APInt::smul_ov>);
  table.add({"arith.cmpi", "llvm.icmp"}, compare);
  table.addKernel<mlir::index::CmpOp>(compare,
                                      [](mlir::index::CmpOp op, Lane &lane) {
                                        lane.mode =
                                            static_cast<unsigned>(op.getPred());
                                      },
                                      {"pred"});
  table.add({"arith.extsi", "arith.index_cast", "index.casts", "llvm.sext"},
            signedCast);
  table.add({"arith.extui", "arith.trunci", "arith.index_castui", "index.castu",
             "llvm.zext", "llvm.trunc", "llvm.ptrtoint", "llvm.inttoptr",
             "llvm.addrspacecast"},
            unsignedCast);
  table.add({"arith.bitcast", "tensor.bitcast"}, bitcast);
  table.add({"math.absi", "llvm.intr.abs"}, absolute);
  table.add({"math.ctlz", "llvm.intr.ctlz"}, countBits<&APInt::countl_zero>);
  table.add({"math.cttz", "llvm.intr.cttz"}, countBits<&APInt::countr_zero>);
  table.add({"math.ctpop", "llvm.intr.ctpop"}, countBits<&APInt::popcount>);
  table.add({"math.ipowi"}, power);
}

} // namespace assay

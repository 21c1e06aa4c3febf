#include "assay/Prove/Translation.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace assay {

using enum TermOp;
using BinaryMaker = Z3_ast (*)(Z3_context, Z3_ast, Z3_ast);

/// Null unless `op` is a function of Z3's on two bit-vectors.
static BinaryMaker makerOf(TermOp op) {
  static constexpr std::pair<TermOp, BinaryMaker> makers[] = {
      {Add, Z3_mk_bvadd},
      {Subtract, Z3_mk_bvsub},
      {Multiply, Z3_mk_bvmul},
      {UnsignedDivide, Z3_mk_bvudiv},
      {SignedDivide, Z3_mk_bvsdiv},
      {UnsignedRemainder, Z3_mk_bvurem},
      {SignedRemainder, Z3_mk_bvsrem},
      {And, Z3_mk_bvand},
      {Or, Z3_mk_bvor},
      {Xor, Z3_mk_bvxor},
      {ShiftLeft, Z3_mk_bvshl},
      {LogicalShiftRight, Z3_mk_bvlshr},
      {ArithmeticShiftRight, Z3_mk_bvashr},
      {Concat, Z3_mk_concat}};
  for (auto [candidate, maker] : makers)
    if (candidate == op)
      return maker;
  return nullptr;
}

bool Translation::isFloatArithmetic(TermOp op) { return op > OpenNaN; }

bool Translation::isOpaque(TermOp op) const {
  return op == Function || (!isExact && isFloatArithmetic(op));
}

Z3_ast Translation::constant(const APInt &value) {
  return Z3_mk_numeral(z3, toString(value, 10, /*Signed=*/false).c_str(),
                       Z3_mk_bv_sort(z3, value.getBitWidth()));
}

/// A variable that belongs to the node.
Z3_ast Translation::unknown(uint32_t id) {
  return Z3_mk_const(z3, Z3_mk_int_symbol(z3, static_cast<int>(id)),
                     Z3_mk_bv_sort(z3, graph[id].width));
}

Z3_ast Translation::holds(Z3_ast bit) {
  return Z3_mk_eq(z3, bit, constant(APInt(1, 1)));
}

Z3_ast Translation::asBit(Z3_ast formula) {
  return Z3_mk_ite(z3, formula, constant(APInt(1, 1)), constant(APInt(1, 0)));
}

Z3_ast Translation::openNaN(uint32_t id) {
  const TermNode &node = graph[id];
  const fltSemantics &format = *FloatDetail::unpack(node.detail).to;
  auto isNaN = [&](Z3_ast bits) {
    Z3_ast magnitude =
        Z3_mk_bvand(z3, bits, constant(APInt::getSignedMaxValue(node.width)));
    return Z3_mk_bvugt(z3, magnitude,
                       constant(APFloat::getInf(format).bitcastToAPInt()));
  };
  Z3_ast operand = known[node.operands[0]], other = unknown(id);
  Z3_ast both[] = {isNaN(operand), isNaN(other)};
  return Z3_mk_ite(z3, Z3_mk_and(z3, 2, both), other, operand);
}

static Z3_sort sortOf(Z3_context z3, const fltSemantics &format) {
  unsigned digits = APFloat::semanticsPrecision(format);
  return Z3_mk_fpa_sort(z3, APFloat::getSizeInBits(format) - digits, digits);
}

static Z3_ast roundingOf(Z3_context z3, RoundingMode rounding) {
  switch (rounding) {
  case RoundingMode::TowardZero:
    return Z3_mk_fpa_rtz(z3);
  case RoundingMode::TowardPositive:
    return Z3_mk_fpa_rtp(z3);
  case RoundingMode::TowardNegative:
    return Z3_mk_fpa_rtn(z3);
  case RoundingMode::NearestTiesToAway:
    return Z3_mk_fpa_rna(z3);
  default:
    return Z3_mk_fpa_rne(z3);
  }
}

/// Gives a float of Z3's.
Z3_ast Translation::translateFloat(const TermNode &node) {
  FloatDetail detail = FloatDetail::unpack(node.detail);
  Z3_sort result = sortOf(z3, *detail.to);
  Z3_ast rounding = roundingOf(z3, detail.rounding),
         first = known[node.operands[0]];
  if (node.op == FloatFromSigned)
    return Z3_mk_fpa_to_fp_signed(z3, rounding, first, result);
  if (node.op == FloatFromUnsigned)
    return Z3_mk_fpa_to_fp_unsigned(z3, rounding, first, result);
  Z3_ast left = Z3_mk_fpa_to_fp_bv(z3, first, sortOf(z3, *detail.from));
  if (node.op == FloatConvert)
    return Z3_mk_fpa_to_fp_float(z3, rounding, left, result);
  Z3_ast right = Z3_mk_fpa_to_fp_bv(z3, known[node.operands[1]], result);
  if (node.op == FloatAdd)
    return Z3_mk_fpa_add(z3, rounding, left, right);
  if (node.op == FloatMultiply)
    return Z3_mk_fpa_mul(z3, rounding, left, right);
  return Z3_mk_fpa_div(z3, rounding, left, right);
}

Z3_ast Translation::translateNode(uint32_t id) {
  const TermNode &node = graph[id];
  Z3_ast first = known.lookup(node.operands[0]),
         second = known.lookup(node.operands[1]);
  if (node.op == Variable || isOpaque(node.op))
    return unknown(id);
  if (BinaryMaker maker = makerOf(node.op))
    return maker(z3, first, second);
  switch (node.op) {
  case Constant:
    return constant(*graph.valueOf(id));
  case Not:
    return Z3_mk_bvnot(z3, first);
  case Equal:
    return asBit(Z3_mk_eq(z3, first, second));
  case UnsignedLess:
    return asBit(Z3_mk_bvult(z3, first, second));
  case SignedLess:
    return asBit(Z3_mk_bvslt(z3, first, second));
  case Choose:
    return Z3_mk_ite(z3, holds(first), second, known[node.operands[2]]);
  case Extract:
    return Z3_mk_extract(z3, node.detail + node.width - 1, node.detail, first);
  case ZeroExtend:
    return Z3_mk_zero_ext(z3, node.width - graph[node.operands[0]].width,
                          first);
  case SignExtend:
    return Z3_mk_sign_ext(z3, node.width - graph[node.operands[0]].width,
                          first);
  case OpenNaN:
    return openNaN(id);
  default:
    // Z3 has one NaN, and does not say what its bits are.
    Z3_ast value = translateFloat(node);
    APFloat nan = APFloat::getQNaN(*FloatDetail::unpack(node.detail).to);
    return Z3_mk_ite(z3, Z3_mk_fpa_is_nan(z3, value),
                     constant(nan.bitcastToAPInt()),
                     Z3_mk_fpa_to_ieee_bv(z3, value));
  }
}

/// Adds that any two of `alike`, which apply one function, are equal if their
/// operands are.
void Translation::addCongruences(ArrayRef<uint32_t> alike,
                                 std::vector<Z3_ast> &facts) {
  auto addFor = [&](uint32_t one, uint32_t other, bool isSwapped) {
    auto operands = graph[other].operands;
    if (isSwapped)
      std::swap(operands[0], operands[1]);
    SmallVector<Z3_ast, 3> premises;
    for (auto [left, right] : zip(graph[one].operands, operands))
      if (left)
        premises.push_back(Z3_mk_eq(z3, known[left], known[right]));
    facts.push_back(
        Z3_mk_implies(z3, Z3_mk_and(z3, premises.size(), premises.data()),
                      Z3_mk_eq(z3, known[one], known[other])));
  };
  for (auto [position, one] : enumerate(alike))
    for (uint32_t other : alike.take_front(position)) {
      addFor(one, other, false);
      if (graph[one].op == FloatAdd || graph[one].op == FloatMultiply)
        addFor(one, other, true);
    }
}

std::vector<Z3_ast> Translation::translate(ArrayRef<uint32_t> parts) {
  std::map<std::tuple<TermOp, uint32_t, uint32_t, uint32_t, uint32_t>,
           std::vector<uint32_t>>
      functions;
  for (uint32_t id : parts) {
    if (!known.contains(id)) {
      Z3_ast translated = translateNode(id);
      known[id] = translated;
    }
    if (const TermNode &node = graph[id]; isOpaque(node.op))
      functions[{node.op, node.detail, node.width,
                 graph[node.operands[0]].width, graph[node.operands[1]].width}]
          .push_back(id);
  }
  std::vector<Z3_ast> facts = {holds(known[parts.back()])};
  // Pairs grow as a square. Without them there is less to prove from.
  constexpr size_t mostApplications = 32;
  for (const std::vector<uint32_t> &alike : make_second_range(functions))
    if (alike.size() <= mostApplications)
      addCongruences(alike, facts);
  return facts;
}

} // namespace assay

#include "assay/Terms/TermGraph.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace assay {

uint32_t FloatDetail::pack() const {
  return APFloat::SemanticsToEnum(*from) | APFloat::SemanticsToEnum(*to) << 8 |
         static_cast<uint32_t>(rounding) << 16;
}

FloatDetail FloatDetail::unpack(uint32_t detail) {
  auto format = [](uint32_t bits) {
    return &APFloat::EnumToSemantics(
        static_cast<APFloat::Semantics>(bits & 0xFF));
  };
  return {format(detail), format(detail >> 8),
          static_cast<RoundingMode>(detail >> 16)};
}

Term TermGraph::constant(const APInt &value) {
  auto [found, isNew] = constants.try_emplace(value, nodes.size());
  if (isNew) {
    nodes.push_back({TermOp::Constant,
                     value.getBitWidth(),
                     {},
                     static_cast<uint32_t>(values.size())});
    values.push_back(found->first);
  }
  return {*this, found->second};
}

Term TermGraph::variable(unsigned width) {
  return intern({TermOp::Variable, width, {}, variables++});
}

uint32_t TermGraph::functionNamed(const FunctionName &name) {
  return functions.try_emplace(name, functions.size()).first->second;
}

const APInt *TermGraph::valueOf(uint32_t id) const {
  bool isConstant = id != 0 && nodes[id].op == TermOp::Constant;
  return isConstant ? &values[nodes[id].detail] : nullptr;
}

Term TermGraph::intern(const TermNode &node) {
  auto [first, second, third] = node.operands;
  auto [found, isNew] =
      known.try_emplace({Make_64(static_cast<uint32_t>(node.op), node.width),
                         Make_64(first, second), Make_64(third, node.detail)},
                        nodes.size());
  if (isNew)
    nodes.push_back(node);
  return {*this, found->second};
}

static bool isCommutative(TermOp op) {
  using enum TermOp;
  return is_contained(
      {Add, Multiply, And, Or, Xor, Equal, FloatAdd, FloatMultiply}, op);
}

/// Folds what conditions are made of. The solver knows the rest.
static std::optional<APInt> fold(const TermNode &node, const APInt &left,
                                 const APInt &right) {
  switch (node.op) {
  case TermOp::And:
    return left & right;
  case TermOp::Or:
    return left | right;
  case TermOp::Xor:
    return left ^ right;
  case TermOp::Not:
    return ~left;
  case TermOp::Equal:
    return APInt(1, left == right);
  case TermOp::UnsignedLess:
    return APInt(1, left.ult(right));
  case TermOp::SignedLess:
    return APInt(1, left.slt(right));
  case TermOp::Extract:
    return left.extractBits(node.width, node.detail);
  case TermOp::ZeroExtend:
    return left.zext(node.width);
  case TermOp::SignExtend:
    return left.sext(node.width);
  default:
    return std::nullopt;
  }
}

Term TermGraph::simplifyByConstant(const TermNode &node, const APInt &right) {
  using enum TermOp;
  Term first(*this, node.operands[0]), second(*this, node.operands[1]);
  bool keepsFirst =
      (right.isZero() && is_contained({Add, Subtract, Or, Xor}, node.op)) ||
      (right.isOne() && node.op == Multiply) ||
      (right.isAllOnes() && node.op == And);
  if (keepsFirst)
    return first;
  bool absorbs = (right.isZero() && is_contained({Multiply, And}, node.op)) ||
                 (right.isAllOnes() && node.op == Or);
  if (absorbs)
    return second;
  if (node.op == Equal && right.getBitWidth() == 1)
    return right.isOne() ? first : ~first;
  return {};
}

bool TermGraph::areOpposite(uint32_t one, uint32_t other) const {
  const TermNode &later = nodes[std::max(one, other)];
  return later.op == TermOp::Not && later.operands[0] == std::min(one, other);
}

Term TermGraph::simplify(const TermNode &node) {
  using enum TermOp;
  auto [first, second, third] = node.operands;
  const APInt *left = valueOf(first), *right = second ? valueOf(second) : left;
  if (node.op == Choose && (left || second == third))
    return {*this, left && left->isZero() ? third : second};
  if (left && right)
    if (std::optional<APInt> folded = fold(node, *left, *right))
      return constant(*folded);
  if (node.op == Not && nodes[first].op == Not)
    return {*this, nodes[first].operands[0]};
  if (node.op == Equal && first == second)
    return truth(true);
  if (node.op == And || node.op == Or) {
    if (first == second)
      return {*this, first};
    if (areOpposite(first, second))
      return Term(*this, first).like(node.op == Or ? -1 : 0);
  }
  return second && right ? simplifyByConstant(node, *right) : Term();
}

Term TermGraph::make(TermNode node) {
  // A constant comes last, and else the later term.
  auto rank = [&](uint32_t id) {
    return std::pair(valueOf(id) != nullptr, id);
  };
  if (isCommutative(node.op) && rank(node.operands[1]) < rank(node.operands[0]))
    std::swap(node.operands[0], node.operands[1]);
  Term simpler = simplify(node);
  return simpler.isNull() ? intern(node) : simpler;
}

std::vector<uint32_t> TermGraph::partsOf(Term root) const {
  std::vector<uint32_t> parts = {root.id()};
  DenseSet<uint32_t> seen = {0, root.id()};
  for (size_t next = 0; next < parts.size(); ++next)
    for (uint32_t operand : nodes[parts[next]].operands)
      if (seen.insert(operand).second)
        parts.push_back(operand);
  sort(parts);
  return parts;
}

} // namespace assay

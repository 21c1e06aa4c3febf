#include "assay/Interpreter/AffineCode.h"

#include "llvm/Support/MathExtras.h"

using namespace mlir;
using Kind = AffineExprKind;

namespace assay {

AffineCode::AffineCode(AffineMap map) {
  for (AffineExpr result : map.getResults())
    roots.push_back(append(result, map.getNumDims()));
}

unsigned AffineCode::append(AffineExpr expr, unsigned dimensions) {
  Node node{expr.getKind(), 0, 0, 0};
  if (auto binary = dyn_cast<AffineBinaryOpExpr>(expr)) {
    node.lhs = append(binary.getLHS(), dimensions);
    node.rhs = append(binary.getRHS(), dimensions);
    linear &=
        node.kind == Kind::Add ||
        (node.kind == Kind::Mul && nodes[node.rhs].kind == Kind::Constant);
  } else if (auto constant = dyn_cast<AffineConstantExpr>(expr)) {
    node.value = constant.getValue();
  } else if (auto dimension = dyn_cast<AffineDimExpr>(expr)) {
    node.value = dimension.getPosition();
  } else {
    node.value = dimensions + cast<AffineSymbolExpr>(expr).getPosition();
  }
  nodes.push_back(node);
  return nodes.size() - 1;
}

/// Applies a binary operator; `rhs` is positive if it divides.
static int64_t apply(Kind kind, int64_t lhs, int64_t rhs) {
  switch (kind) {
  case Kind::Add:
    return static_cast<int64_t>(static_cast<uint64_t>(lhs) + rhs);
  case Kind::Mul:
    return static_cast<int64_t>(static_cast<uint64_t>(lhs) * rhs);
  case Kind::Mod:
    return llvm::mod(lhs, rhs);
  case Kind::FloorDiv:
    return llvm::divideFloorSigned(lhs, rhs);
  default:
    return llvm::divideCeilSigned(lhs, rhs);
  }
}

static bool divides(Kind kind) {
  return kind == Kind::Mod || kind == Kind::FloorDiv || kind == Kind::CeilDiv;
}

bool AffineCode::evaluate(ArrayRef<int64_t> inputs, Shape &results) const {
  SmallVector<int64_t, 32> values;
  values.resize_for_overwrite(nodes.size());
  for (size_t i = 0; i < nodes.size(); ++i) {
    const Node &node = nodes[i];
    if (node.kind == Kind::Constant)
      values[i] = node.value;
    else if (node.kind > Kind::LAST_AFFINE_BINARY_OP)
      values[i] = inputs[node.value];
    else if (divides(node.kind) && values[node.rhs] <= 0)
      return false;
    else
      values[i] = apply(node.kind, values[node.lhs], values[node.rhs]);
  }
  for (unsigned root : roots)
    results.push_back(values[root]);
  return true;
}

namespace {
struct Interval {
  int64_t low, high;
};
} // namespace

static std::optional<Interval> bound(Kind kind, Interval lhs, Interval rhs) {
  // Keeps sums and products clear of overflow.
  for (int64_t end : {lhs.low, lhs.high, rhs.low, rhs.high})
    if (!llvm::isInt<32>(end))
      return std::nullopt;
  if (divides(kind) && rhs.low <= 0)
    return std::nullopt;
  if (kind == Kind::Mod)
    return Interval{0, rhs.high - 1};
  auto [low, high] = std::minmax(
      {apply(kind, lhs.low, rhs.low), apply(kind, lhs.low, rhs.high),
       apply(kind, lhs.high, rhs.low), apply(kind, lhs.high, rhs.high)});
  return Interval{low, high};
}

std::optional<Shape> AffineCode::boundingBox(ArrayRef<int64_t> sizes,
                                             ArrayRef<int64_t> symbols) const {
  if (llvm::is_contained(sizes, 0))
    return Shape(roots.size(), 0);
  SmallVector<Interval> inputs, ranges;
  for (int64_t size : sizes)
    inputs.push_back({0, size - 1});
  for (int64_t symbol : symbols)
    inputs.push_back({symbol, symbol});
  for (const Node &node : nodes) {
    std::optional<Interval> range;
    if (node.kind == Kind::Constant)
      range = {node.value, node.value};
    else if (node.kind <= Kind::LAST_AFFINE_BINARY_OP)
      range = bound(node.kind, ranges[node.lhs], ranges[node.rhs]);
    else if (static_cast<size_t>(node.value) < inputs.size())
      range = inputs[node.value];
    if (!range)
      return std::nullopt;
    ranges.push_back(*range);
  }
  Shape box;
  for (unsigned root : roots) {
    if (ranges[root].low < 0)
      return std::nullopt;
    box.push_back(ranges[root].high + 1);
  }
  return box;
}

} // namespace assay

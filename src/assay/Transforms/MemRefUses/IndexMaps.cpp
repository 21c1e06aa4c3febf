#include "assay/Transforms/MemRefUses/IndexMaps.h"

#include "mlir/Analysis/FlatLinearValueConstraints.h"
#include "mlir/IR/BuiltinTypeInterfaces.h"
#include "llvm/Support/CheckedArithmetic.h"
#include "llvm/Support/MathExtras.h"

using namespace mlir;

namespace assay::memrefs {

/// Leaves room to multiply by an element's size.
constexpr int64_t maxElements = int64_t(1) << 56;
/// Indices tried one by one for an extent that intervals might overestimate.
constexpr int64_t maxEnumerated = 1 << 16;
/// The integer solver is exponential in the number of divisions.
constexpr unsigned maxDivisions = 32;

static MaybeRange between(std::optional<int64_t> a, std::optional<int64_t> b) {
  if (!a || !b)
    return std::nullopt;
  return Range{std::min(*a, *b), std::max(*a, *b)};
}

static MaybeRange combine(AffineExprKind kind, MaybeRange lhs, MaybeRange rhs) {
  if (lhs && rhs && kind == AffineExprKind::Add)
    return between(llvm::checkedAdd(lhs->min, rhs->min),
                   llvm::checkedAdd(lhs->max, rhs->max));
  if (!rhs || rhs->min != rhs->max)
    return std::nullopt;
  int64_t c = rhs->min;
  if (kind == AffineExprKind::Mod && c > 0) {
    if (lhs && llvm::divideFloorSigned(lhs->min, c) ==
                   llvm::divideFloorSigned(lhs->max, c))
      return Range{llvm::mod(lhs->min, c), llvm::mod(lhs->max, c)};
    return Range{0, c - 1};
  }
  if (lhs && kind == AffineExprKind::Mul)
    return between(llvm::checkedMul(lhs->min, c),
                   llvm::checkedMul(lhs->max, c));
  if (!lhs || c <= 0)
    return std::nullopt;
  if (kind == AffineExprKind::FloorDiv)
    return Range{llvm::divideFloorSigned(lhs->min, c),
                 llvm::divideFloorSigned(lhs->max, c)};
  return Range{llvm::divideCeilSigned(lhs->min, c),
               llvm::divideCeilSigned(lhs->max, c)};
}

MaybeRange getRange(AffineExpr expr, ArrayRef<MaybeRange> operands,
                    unsigned numDims) {
  if (auto constant = dyn_cast<AffineConstantExpr>(expr))
    return pointRange(constant.getValue());
  if (auto dim = dyn_cast<AffineDimExpr>(expr))
    return operands[dim.getPosition()];
  if (auto symbol = dyn_cast<AffineSymbolExpr>(expr))
    return operands[numDims + symbol.getPosition()];
  auto binary = cast<AffineBinaryOpExpr>(expr);
  return combine(expr.getKind(), getRange(binary.getLHS(), operands, numDims),
                 getRange(binary.getRHS(), operands, numDims));
}

static SmallVector<unsigned> getUsedDims(AffineExpr expr, unsigned numDims) {
  return llvm::filter_to_vector(llvm::seq(numDims), [&](unsigned dim) {
    return expr.isFunctionOfDim(dim);
  });
}

/// Whether both ends of `getRange` are reached when every dimension starts at
/// 0: so if no dimension occurs twice, and no remainder hides a gap.
static bool intervalsAreTight(AffineExpr expr, ArrayRef<MaybeRange> dims) {
  if (expr.getKind() == AffineExprKind::Mod) {
    auto dim = dyn_cast<AffineDimExpr>(cast<AffineBinaryOpExpr>(expr).getLHS());
    return dim && dims[dim.getPosition()];
  }
  size_t occurrences = 0;
  bool hasMod = false;
  expr.walk([&](AffineExpr part) {
    occurrences += isa<AffineDimExpr>(part);
    hasMod |= part.getKind() == AffineExprKind::Mod;
  });
  return !hasMod && occurrences == getUsedDims(expr, dims.size()).size();
}

/// The exact range, by trying every index. Nothing if they are too many.
static MaybeRange enumerateRange(AffineExpr expr, ArrayRef<MaybeRange> dims) {
  SmallVector<unsigned> used = getUsedDims(expr, dims.size());
  int64_t count = 1;
  for (unsigned dim : used) {
    if (!dims[dim] || dims[dim]->max >= maxEnumerated / count)
      return std::nullopt;
    count *= dims[dim]->max + 1;
  }
  Range all{INT64_MAX, INT64_MIN};
  SmallVector<MaybeRange> point(dims.size());
  for (int64_t n = 0; n < count; ++n) {
    int64_t rest = n;
    for (unsigned dim : used) {
      point[dim] = pointRange(rest % (dims[dim]->max + 1));
      rest /= dims[dim]->max + 1;
    }
    MaybeRange value = getRange(expr, point, dims.size());
    if (!value)
      return std::nullopt;
    all = {std::min(all.min, value->min), std::max(all.max, value->max)};
  }
  return all;
}

namespace {
/// The range of an expression that grows with the dynamic sizes.
struct OpenRange {
  int64_t min;
  AffineExpr max;
};
} // namespace

static std::optional<OpenRange> getOpenRange(AffineExpr expr,
                                             ArrayRef<MaybeRange> dims) {
  if (MaybeRange range = getRange(expr, dims, dims.size()))
    return OpenRange{range->min,
                     getAffineConstantExpr(range->max, expr.getContext())};
  if (isa<AffineDimExpr>(expr))
    return OpenRange{0, expr - 1};
  // Without a dynamic size, it has no range because it overflows.
  if (llvm::all_of(getUsedDims(expr, dims.size()),
                   [&](unsigned dim) { return dims[dim].has_value(); }))
    return std::nullopt;
  auto binary = cast<AffineBinaryOpExpr>(expr);
  std::optional<OpenRange> lhs = getOpenRange(binary.getLHS(), dims);
  std::optional<OpenRange> rhs = getOpenRange(binary.getRHS(), dims);
  if (!lhs || !rhs)
    return std::nullopt;
  if (expr.getKind() != AffineExprKind::Add &&
      (!isa<AffineConstantExpr>(binary.getRHS()) || rhs->min <= 0))
    return std::nullopt;
  MaybeRange min =
      combine(expr.getKind(), pointRange(lhs->min), pointRange(rhs->min));
  if (!min)
    return std::nullopt;
  return OpenRange{min->min,
                   getAffineBinaryOpExpr(expr.getKind(), lhs->max, rhs->max)};
}

static bool appendExtent(Box &box, AffineExpr expr, ArrayRef<MaybeRange> dims) {
  MaybeRange range;
  if (!intervalsAreTight(expr, dims)) {
    range = enumerateRange(expr, dims);
    box.tight &= range.has_value();
  }
  if (!range)
    range = getRange(expr, dims, dims.size());
  if (range) {
    if (range->min < 0 || range->max >= maxElements)
      return false;
    box.shape.push_back(range->max + 1);
    return true;
  }
  std::optional<OpenRange> open = getOpenRange(expr, dims);
  if (!open || open->min < 0 || isa<AffineConstantExpr>(open->max))
    return false;
  box.shape.push_back(ShapedType::kDynamic);
  box.dynamicSizes.push_back(open->max + 1);
  return true;
}

bool isAddressable(ArrayRef<int64_t> shape) {
  int64_t count = 1;
  for (int64_t size : shape) {
    if (size > maxElements / count)
      return false;
    count *= std::max<int64_t>(size, 1);
  }
  return true;
}

std::optional<Box> getBoundingBox(AffineMap map, ArrayRef<int64_t> shape) {
  SmallVector<MaybeRange> dims;
  for (int64_t size : shape)
    dims.push_back(size > 0 ? MaybeRange({0, size - 1}) : std::nullopt);
  Box box;
  for (AffineExpr result : map.getResults()) {
    if (llvm::any_of(getUsedDims(result, shape.size()),
                     [&](unsigned dim) { return shape[dim] == 0; }))
      box.shape.push_back(0);
    else if (!appendExtent(box, result, dims))
      return std::nullopt;
  }
  if (!isAddressable(box.shape))
    return std::nullopt;
  return box;
}

bool isOneToOne(AffineMap map, ArrayRef<int64_t> shape) {
  // Looks for indices x and y, side by side, with map(x) = map(y) and x != y.
  unsigned rank = shape.size();
  if (map.getNumSymbols() != 0)
    return false;
  SmallVector<AffineExpr> differences;
  for (AffineExpr result : map.getResults())
    differences.push_back(result - result.shiftDims(rank, rank));
  std::vector<SmallVector<int64_t, 8>> rows;
  FlatLinearConstraints collisions;
  if (failed(getFlattenedAffineExprs(
          AffineMap::get(2 * rank, 0, differences, map.getContext()), &rows,
          &collisions)) ||
      collisions.getNumLocalVars() > maxDivisions)
    return false;
  for (ArrayRef<int64_t> row : rows)
    collisions.addEquality(row);
  for (unsigned i = 0; i < 2 * rank; ++i) {
    collisions.addBound(presburger::BoundType::LB, i, 0);
    if (int64_t size = shape[i % rank]; ShapedType::isStatic(size))
      collisions.addBound(presburger::BoundType::UB, i, size - 1);
  }
  return llvm::all_of(llvm::seq(rank), [&](unsigned i) {
    SmallVector<int64_t> greater(collisions.getNumCols());
    greater[i] = 1;
    greater[rank + i] = greater.back() = -1;
    presburger::IntegerPolyhedron differing = collisions;
    differing.addInequality(greater);
    return differing.isIntegerEmpty();
  });
}

bool keepsTrailingDims(AffineMap map, unsigned count) {
  unsigned numDims = map.getNumDims();
  unsigned numResults = map.getNumResults();
  if (count > numDims || count > numResults)
    return false;
  for (unsigned i = 0; i < numResults; ++i) {
    AffineExpr rest = map.getResult(i);
    if (i + count >= numResults)
      rest = simplifyAffineExpr(
          rest - getAffineDimExpr(numDims + i - numResults, map.getContext()),
          numDims, map.getNumSymbols());
    for (unsigned dim = numDims - count; dim < numDims; ++dim)
      if (rest.isFunctionOfDim(dim))
        return false;
  }
  return true;
}

/// The row-major position of an element; null if that needs a dynamic size.
static AffineExpr linearize(AffineMap indices, ArrayRef<int64_t> shape) {
  AffineExpr position = getAffineConstantExpr(0, indices.getContext());
  for (auto [i, index] : llvm::enumerate(indices.getResults())) {
    if (i > 0 && ShapedType::isDynamic(shape[i]))
      return nullptr;
    position = i > 0 ? position * shape[i] + index : index;
  }
  return position;
}

bool keepsRowMajorOrder(AffineMap map, ArrayRef<int64_t> from,
                        ArrayRef<int64_t> to) {
  AffineExpr before = linearize(
      AffineMap::getMultiDimIdentityMap(from.size(), map.getContext()), from);
  AffineExpr after = linearize(map, to.take_back(map.getNumResults()));
  return before && after &&
         simplifyAffineExpr(after - before, from.size(), map.getNumSymbols())
             .isSymbolicOrConstant();
}

} // namespace assay::memrefs

#include "assay/Dialects/Common/KernelIndices.h"

#include "assay/Dialects/Arith/KernelScalars.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"

using namespace mlir;

namespace assay::gen {

static Value constantIndex(KernelWriter &k, int64_t number) {
  return numberOf(k, k.builder().getIndexType(), number);
}

static Value findIndex(KernelWriter &k, int64_t number) {
  for (const Known &one : llvm::reverse(k.values()))
    if (one.span && !one.span->isCounter && one.span->low == number &&
        one.value.getType().isIndex())
      return one.value;
  return nullptr;
}

/// A dynamic size of an argument, if one is `number`.
static Value findSize(KernelWriter &k, int64_t number) {
  for (const Known &one : llvm::reverse(k.values())) {
    auto type = dyn_cast<ShapedType>(one.value.getType());
    if (!type || !type.hasRank() || !isa<BlockArgument>(one.value))
      continue;
    for (auto [dim, extent] : llvm::enumerate(one.extents)) {
      if (extent != number || !type.isDynamicDim(dim))
        continue;
      Value array = one.value, which = constantIndex(k, dim);
      return k.op(isa<TensorType>(type) ? "tensor.dim" : "memref.dim")
          .with({array, which})
          .give(which.getType());
    }
  }
  return nullptr;
}

static Value hiddenIndex(KernelWriter &k, int64_t number) {
  if (Value size = k.chance(70) ? findSize(k, number) : nullptr)
    return size;
  if (number == nominalSize)
    return k.argument(k.builder().getIndexType());
  Value known = indexOf(k, nominalSize);
  return k.make<arith::AddIOp>(known, constantIndex(k, number - nominalSize));
}

Value indexOf(KernelWriter &k, int64_t number, bool mayHide) {
  Value found = findIndex(k, number);
  if (found && (mayHide || found.getDefiningOp<arith::ConstantOp>()) &&
      !k.chance(8))
    return found;
  bool hides = mayHide && k.habit("hidden indices", 5) >= 3;
  if (!hides || !k.chance(number == nominalSize ? 90 : 40))
    return constantIndex(k, number);
  return k.setSpan(hiddenIndex(k, number), {number, number});
}

Value smallIndex(KernelWriter &k) {
  for (const Known &one : k.values())
    if (one.span && one.value.getDefiningOp<arith::RemSIOp>() && k.chance(75))
      return one.value;
  Value size = findSize(k, nominalSize);
  if (!size) {
    Value any = k.argument(k.builder().getIndexType());
    size = k.make<arith::RemSIOp>(any, constantIndex(k, 9));
  }
  return k.setSpan(size, {nominalSize, nominalSize});
}

Mixed mixedOf(KernelWriter &k, ArrayRef<int64_t> numbers) {
  bool hasValues = k.habit("numbers as values", 5) >= 3;
  unsigned which = hasValues ? k.habit("which numbers", 255) + 1 : 0;
  Mixed list;
  for (int64_t number : numbers) {
    if (which >> (number & 7) & 1)
      list.push_back(indexOf(k, number));
    else
      list.push_back(k.builder().getIndexAttr(number));
  }
  return list;
}

Mixed sizesOf(KernelWriter &k, ArrayRef<int64_t> shape,
              ArrayRef<int64_t> extents) {
  Mixed list;
  for (auto [size, extent] : llvm::zip(shape, extents)) {
    if (ShapedType::isDynamic(size))
      list.push_back(indexOf(k, extent));
    else
      list.push_back(k.builder().getIndexAttr(size));
  }
  return list;
}

Values dynamicSizesOf(KernelWriter &k, ArrayRef<int64_t> shape,
                      ArrayRef<int64_t> extents) {
  return Values(
      ArrayRef(decomposeMixedValues(sizesOf(k, shape, extents)).second));
}

Shape shapeOf(ArrayRef<OpFoldResult> list) {
  return Shape(ArrayRef(decomposeMixedValues(list).first));
}

Shape hideSome(KernelWriter &k, ArrayRef<int64_t> extents) {
  Shape shape(extents);
  for (int64_t &size : shape)
    if (k.has(Feature::DynamicShapes) &&
        k.chance(size == nominalSize ? 75 : 25))
      size = ShapedType::kDynamic;
  return shape;
}

SmallVector<Known> countersOf(KernelWriter &k) {
  SmallVector<Known> counters;
  for (const Known &one : k.values())
    if (one.span && one.span->isCounter && one.value.getType().isIndex())
      counters.push_back(one);
  return counters;
}

namespace {
/// An expression, and the least and the most that it gives.
struct Subscript {
  AffineExpr expr;
  int64_t low, high;
};
} // namespace

static Subscript drawSubscript(KernelWriter &k, ArrayRef<Known> counters,
                               unsigned own) {
  auto counter = [&](unsigned position) {
    return Subscript{getAffineDimExpr(position, k.context()),
                     counters[position].span->low,
                     counters[position].span->high};
  };
  Subscript i = counter(k.chance(20) ? k.below(counters.size()) : own);
  Subscript j = counter(k.below(counters.size()));
  int64_t c = k.oneOf({1, 2, 1, 3});
  switch (k.below(hasPlainLoops(k) && k.chance(85) ? 11 : 20)) {
  case 19:
    return {i.expr % (c + 1), 0, c};
  case 18:
    return {i.expr.floorDiv(c + 1), llvm::divideFloorSigned(i.low, c + 1),
            llvm::divideFloorSigned(i.high, c + 1)};
  case 17:
    return {i.expr * 2, i.low * 2, i.high * 2};
  case 16:
    return {i.expr + j.expr, i.low + j.low, i.high + j.high};
  case 15:
    return {i.high - i.expr, 0, i.high - i.low};
  case 14:
    return {getAffineConstantExpr(c - 1, k.context()), c - 1, c - 1};
  case 13:
  case 12:
    return {i.expr - 1, i.low - 1, i.high - 1};
  case 11:
  case 10:
  case 9:
    return {i.expr + c, i.low + c, i.high + c};
  default:
    return i;
  }
}

static AffineExpr drawBelow(KernelWriter &k, ArrayRef<Known> counters,
                            unsigned own, int64_t bound) {
  Subscript last;
  for (unsigned tried = 0; tried < 3; ++tried) {
    last = drawSubscript(k, counters, own);
    if (last.low < 0)
      last = {last.expr - last.low, 0, last.high - last.low};
    if (last.high < bound)
      return last.expr;
  }
  return last.expr % std::max<int64_t>(bound, 1);
}

Subscripts drawSubscripts(KernelWriter &k, ArrayRef<int64_t> bounds) {
  SmallVector<Known> counters = countersOf(k);
  SmallVector<AffineExpr> results;
  if (counters.empty())
    results = getAffineConstantExprs(drawPlace(k, bounds), k.context());
  else
    // The last subscript goes with the innermost loop.
    for (auto [dim, bound] : llvm::enumerate(bounds))
      results.push_back(
          drawBelow(k, counters,
                    (counters.size() * bounds.size() + dim - bounds.size()) %
                        counters.size(),
                    bound));
  AffineMap map = AffineMap::get(counters.size(), 0, results, k.context());
  SmallVector<Value> operands =
      llvm::map_to_vector(counters, [](const Known &one) { return one.value; });
  affine::canonicalizeMapAndOperands(&map, &operands);
  return {map, Values(ArrayRef(operands))};
}

static Value evaluate(KernelWriter &k, AffineExpr expr, const Subscripts &all) {
  if (auto constant = dyn_cast<AffineConstantExpr>(expr))
    return indexOf(k, constant.getValue());
  if (auto dim = dyn_cast<AffineDimExpr>(expr))
    return all.operands[dim.getPosition()];
  if (auto symbol = dyn_cast<AffineSymbolExpr>(expr))
    return all.operands[all.map.getNumDims() + symbol.getPosition()];
  auto binary = cast<AffineBinaryOpExpr>(expr);
  Value left = evaluate(k, binary.getLHS(), all);
  Value right = evaluate(k, binary.getRHS(), all);
  switch (expr.getKind()) {
  case AffineExprKind::Add:
    return k.make<arith::AddIOp>(left, right);
  case AffineExprKind::Mul:
    return k.make<arith::MulIOp>(left, right);
  case AffineExprKind::Mod:
    return k.make<arith::RemUIOp>(left, right);
  default:
    return k.make<arith::FloorDivSIOp>(left, right);
  }
}

Values indicesOf(KernelWriter &k, const Subscripts &subscripts) {
  bool applies = k.has(Feature::Affine) &&
                 llvm::all_of(subscripts.operands, [](Value operand) {
                   return affine::isValidDim(operand);
                 });
  Values indices;
  for (auto [position, expr] : llvm::enumerate(subscripts.map.getResults())) {
    if (applies && isa<AffineBinaryOpExpr>(expr))
      indices.push_back(k.make<affine::AffineApplyOp>(
          subscripts.map.getSubMap(position), ValueRange(subscripts.operands)));
    else
      indices.push_back(evaluate(k, expr, subscripts));
  }
  return indices;
}

Shape drawPlace(KernelWriter &k, ArrayRef<int64_t> bounds) {
  auto fits = [&](ArrayRef<int64_t> place) {
    return llvm::all_of(llvm::zip(place, bounds), [](auto pair) {
      return std::get<0>(pair) >= 0 && std::get<0>(pair) < std::get<1>(pair);
    });
  };
  Shape place = k.echo("place", fits, [&] {
    Shape drawn;
    for (int64_t bound : bounds)
      drawn.push_back(k.chance(70) ? k.below(std::max<int64_t>(bound, 0)) : 0);
    return drawn;
  });
  place.resize(bounds.size());
  return place;
}

Values drawIndices(KernelWriter &k, ArrayRef<int64_t> bounds) {
  if (!countersOf(k).empty() && k.chance(75))
    return indicesOf(k, drawSubscripts(k, bounds));
  Values indices;
  for (auto [number, bound] : llvm::zip(drawPlace(k, bounds), bounds))
    indices.push_back(bound > nominalSize && k.chance(15)
                          ? k.pick(k.builder().getIndexType())
                          : indexOf(k, number));
  return indices;
}

} // namespace assay::gen

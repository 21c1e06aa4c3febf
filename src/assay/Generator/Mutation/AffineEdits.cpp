#include "assay/Generator/Mutation/Edits.h"
#include "assay/Generator/Mutation/Numbers.h"
#include "assay/Generator/Mutation/Retype.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/IR/IntegerSet.h"

using namespace mlir;

namespace assay::mutation {

/// A dimension or a symbol of `map`, or a constant if it has none.
static AffineExpr drawLeaf(AffineMap map, Choices &choices) {
  MLIRContext *context = map.getContext();
  if (map.getNumInputs() == 0)
    return getAffineConstantExpr(choices.between(0, 4), context);
  unsigned input = choices.below(map.getNumInputs());
  return input < map.getNumDims()
             ? getAffineDimExpr(input, context)
             : getAffineSymbolExpr(input - map.getNumDims(), context);
}

static AffineExpr grow(AffineExpr expr, AffineMap map, Choices &choices) {
  int64_t number = choices.oneOf({2, 3, 4, 5});
  switch (choices.below(8)) {
  case 0:
    return expr + choices.oneOf({1, 2});
  case 1:
    return expr + drawLeaf(map, choices);
  case 2:
    return expr * number;
  case 3:
    return expr.floorDiv(number);
  case 4:
    return expr % number;
  case 5:
    return expr.ceilDiv(number);
  case 6:
    return number - expr;
  default:
    return expr - choices.oneOf({1, 2});
  }
}

/// Changes one node of `expr`, which stands in `map`.
static AffineExpr varyExpr(AffineExpr expr, AffineMap map, Choices &choices) {
  if (auto constant = dyn_cast<AffineConstantExpr>(expr);
      constant && llvm::isInt<48>(constant.getValue()) && !choices.chance(20))
    return expr + choices.oneOf<int64_t>({1, -1, 2, -2, -constant.getValue(),
                                          -2 * constant.getValue()});
  unsigned nodes = 0;
  expr.walk([&](AffineExpr) { ++nodes; });
  constexpr unsigned mostNodes = 7;
  auto binary = dyn_cast<AffineBinaryOpExpr>(expr);
  if (binary && (nodes >= mostNodes || choices.chance(25)))
    return binary.getLHS();
  if (binary && isa<AffineConstantExpr>(binary.getRHS()) && choices.chance(50))
    return getAffineBinaryOpExpr(binary.getKind(), binary.getLHS(),
                                 binary.getRHS() + choices.between(1, 3));
  if (choices.chance(10))
    return getAffineConstantExpr(choices.below(2), expr.getContext());
  return choices.chance(30) ? drawLeaf(map, choices) : grow(expr, map, choices);
}

AffineMap varyMap(AffineMap map, Choices &choices) {
  SmallVector<AffineExpr> results(map.getResults());
  size_t size = results.size(), at = choices.below(size);
  constexpr size_t mostResults = 4;
  if (size == 0 || (size < mostResults && choices.chance(10)))
    results.insert(results.begin() + at, drawLeaf(map, choices));
  else if (size > 1 && choices.chance(35))
    std::swap(results[at], results[(at + 1 + choices.below(size - 1)) % size]);
  else if (choices.chance(12))
    results.erase(results.begin() + at);
  else
    results[at] = varyExpr(results[at], map, choices);
  return AffineMap::get(map.getNumDims(), map.getNumSymbols(), results,
                        map.getContext());
}

IntegerSet varySet(IntegerSet set, Choices &choices) {
  SmallVector<AffineExpr> constraints(set.getConstraints());
  SmallVector<bool> areEqualities(set.getEqFlags());
  if (constraints.empty())
    return set;
  auto inputs =
      AffineMap::get(set.getNumDims(), set.getNumSymbols(), set.getContext());
  size_t at = choices.below(constraints.size());
  constexpr size_t mostConstraints = 3;
  if (choices.chance(25)) {
    areEqualities[at] = !areEqualities[at];
  } else if (constraints.size() < mostConstraints && choices.chance(20)) {
    constraints.push_back(grow(drawLeaf(inputs, choices), inputs, choices));
    areEqualities.push_back(false);
  } else {
    constraints[at] = varyExpr(constraints[at], inputs, choices);
  }
  return IntegerSet::get(set.getNumDims(), set.getNumSymbols(), constraints,
                         areEqualities);
}

/// The trips of each loop, from the operands that it indexes directly.
static Numbers tripsOf(Operation *op, ArrayRef<AffineMap> maps) {
  Numbers trips(maps[0].getNumDims(), ShapedType::kDynamic);
  for (auto [map, type] : llvm::zip(maps, op->getOperandTypes()))
    for (auto [expr, size] : llvm::zip(map.getResults(), shapeOf(type)))
      if (auto loop = dyn_cast<AffineDimExpr>(expr);
          loop && loop.getPosition() < trips.size())
        trips[loop.getPosition()] = size;
  return trips;
}

/// The least size that holds `expr`, going by the loops' ends.
static int64_t extentOf(AffineExpr expr, ArrayRef<int64_t> trips) {
  if (auto modulo = dyn_cast<AffineBinaryOpExpr>(expr);
      modulo && modulo.getKind() == AffineExprKind::Mod)
    if (auto divisor = dyn_cast<AffineConstantExpr>(modulo.getRHS()))
      return divisor.getValue();
  Builder builder(expr.getContext());
  SmallVector<AffineExpr> first(trips.size(), builder.getAffineConstantExpr(0));
  SmallVector<AffineExpr> last = first;
  for (auto [loop, count] : llvm::enumerate(trips)) {
    if (ShapedType::isStatic(count))
      last[loop] = builder.getAffineConstantExpr(count - 1);
    else if (expr.isFunctionOfDim(loop))
      return ShapedType::kDynamic;
  }
  int64_t extent = 0;
  for (ArrayRef<AffineExpr> corner : {first, last})
    if (auto index = dyn_cast<AffineConstantExpr>(expr.replaceDims(corner)))
      extent = std::max(extent, index.getValue() + 1);
  return extent;
}

// A new map mostly needs an operand of another shape.
bool varyIndexing(Operation *op, Editor &editor) {
  std::optional<IndexingMaps> indexing = IndexingMaps::of(op);
  if (!indexing)
    return false;
  Numbers trips = tripsOf(op, indexing->maps);
  unsigned position = editor.choices.below(indexing->maps.size());
  AffineMap &map = indexing->maps[position];
  map = varyMap(map, editor.choices);
  indexing->store(op);
  OpOperand &operand = op->getOpOperand(position);
  Type type =
      withShape(operand.get().getType(),
                llvm::map_to_vector(map.getResults(), [&](AffineExpr expr) {
                  return extentOf(expr, trips);
                }));
  if (type && type != operand.get().getType())
    if (Value value = editor.any(type, op))
      operand.set(value);
  return true;
}

// Runs some of the iterations, so that accesses stay in bounds.
bool narrowLoop(Operation *op, Editor &editor) {
  auto loop = cast<affine::AffineForOp>(op);
  if (!loop.hasConstantBounds())
    return false;
  Choices &choices = editor.choices;
  int64_t low = loop.getConstantLowerBound(), step = loop.getStepAsInt();
  int64_t high = loop.getConstantUpperBound();
  if (!llvm::all_of(ArrayRef{low, high, step}, llvm::isInt<32>))
    return false;
  int64_t end = std::min(high - 1, low + step * choices.oneOf({3, 1, 0, 5, 7}));
  if (choices.chance(25))
    loop.setStep(step * choices.between(2, 3));
  else if (choices.chance(25))
    loop.setConstantLowerBound(low + step);
  else
    loop.setConstantUpperBound(end);
  return true;
}

} // namespace assay::mutation

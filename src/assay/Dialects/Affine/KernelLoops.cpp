#include "assay/Dialects/Arith/KernelScalars.h"
#include "assay/Dialects/Common/KernelBodies.h"
#include "assay/Dialects/Common/KernelIndices.h"
#include "assay/Dialects/Common/Kernels.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/IR/IntegerSet.h"

using namespace mlir;

namespace assay::gen {
namespace {
/// The bounds of a loop, as maps of at most one operand.
struct Bounds {
  SmallVector<AffineExpr> lower, upper;
  Value operand = {};
  bool isDim = false;
  int64_t step = 1;
  Span span;

  /// The operands that `results` need.
  Subscripts mapOf(ArrayRef<AffineExpr> results) const {
    MLIRContext *context = results[0].getContext();
    if (llvm::all_of(results, llvm::IsaPred<AffineConstantExpr>))
      return {AffineMap::get(0, 0, results, context), {}};
    return {AffineMap::get(isDim, !isDim, results, context), {operand}};
  }
};
} // namespace

static SmallVector<Known> affineCounters(KernelWriter &k) {
  SmallVector<Known> counters = countersOf(k);
  llvm::erase_if(counters, [](const Known &one) {
    return !affine::isValidDim(one.value);
  });
  return counters;
}

/// Has the bounds follow `x`, which takes the values of `range`.
static void bindBounds(KernelWriter &k, Bounds &bounds, AffineExpr x,
                       Span range) {
  int64_t length = k.oneOf({2, 4, 1, 3});
  Span &span = bounds.span;
  switch (k.below(7)) {
  case 0: // One tile.
  case 1:
    bounds.lower = {x};
    bounds.upper.insert(bounds.upper.begin(), x + length);
    bounds.upper.resize(1 + k.chance(60));
    span = {range.low, range.high + length - 1, true};
    break;
  case 2:
    bounds.lower.resize(k.chance(40));
    bounds.lower.push_back(x);
    span = {range.low, std::max(range.high, span.high + bounds.step - 1), true};
    break;
  case 3:
    bounds.upper = {k.chance(50) ? x.ceilDiv(2) : x + 1};
    span.high = std::max(span.low, range.high);
    break;
  default:
    bounds.upper.resize(k.chance(30));
    bounds.upper.push_back(x);
    span.high = std::max(span.low, range.high - 1);
  }
}

static Bounds drawBounds(KernelWriter &k, Value symbol) {
  Builder &b = k.builder();
  Trips trips =
      k.chance(4) ? drawEdgeTrips(k, k.oneOf({32, 63}), false) : drawTrips(k);
  Bounds bounds{.lower = {b.getAffineConstantExpr(trips.lower)},
                .upper = {b.getAffineConstantExpr(trips.upper)},
                .step = trips.step,
                .span = trips.span()};
  SmallVector<Known> outer = affineCounters(k);
  if (!bounds.span.isCounter)
    return bounds;
  if (!outer.empty() && k.chance(20)) {
    Known counter = k.choices().among(outer);
    bounds.operand = counter.value;
    bounds.isDim = true;
    bindBounds(k, bounds, b.getAffineDimExpr(0), *counter.span);
  } else if (symbol && k.chance(75)) {
    bounds.operand = symbol;
    bindBounds(k, bounds, b.getAffineSymbolExpr(0), {nominalSize, nominalSize});
  }
  return bounds;
}

static Value drawSymbol(KernelWriter &k) {
  return k.habit("hidden bounds", 4) == 3 ? smallIndex(k) : nullptr;
}

static Operation *writeNest(KernelWriter &k, unsigned levels, Value symbol,
                            ValueRange inits) {
  Bounds bounds = drawBounds(k, symbol);
  Subscripts lower = bounds.mapOf(bounds.lower),
             upper = bounds.mapOf(bounds.upper);
  Operation *loop = k.op("affine.for")
                        .with(lower.operands)
                        .with(upper.operands)
                        .with(inits)
                        .set("lowerBoundMap", AffineMapAttr::get(lower.map))
                        .set("upperBoundMap", AffineMapAttr::get(upper.map))
                        .set("step", k.builder().getIndexAttr(bounds.step))
                        .regions(1)
                        .makeLike(inits);
  auto fill = [&](ValueRange arguments) {
    if (bounds.span.isCounter)
      k.setSpan(arguments[0], bounds.span);
    Values next = arguments.drop_front();
    bool isPerfect = levels > 1 && !k.chance(25), isInnerFirst = k.chance(50);
    if (levels > 1 && isInnerFirst)
      next = writeNest(k, levels - 1, symbol, next)->getResults();
    if (!isPerfect)
      next = drawBody(k, next);
    if (levels > 1 && !isInnerFirst)
      next = writeNest(k, levels - 1, symbol, next)->getResults();
    k.op("affine.yield").with(next).make();
  };
  k.body(loop->getRegion(0), k.builder().getIndexType(), fill, inits);
  return loop;
}

static void emitFor(KernelWriter &k) {
  drawArrays(k, 90);
  Values inits = drawCarried(k);
  unsigned levels = k.name() == "affine.nest" ? k.oneOf({2, 2, 2, 3}) : 1;
  writeNest(k, levels, drawSymbol(k), inits);
}

static void emitIf(KernelWriter &k) {
  drawArrays(k);
  Values models = drawCarried(k), operands;
  for (const Known &counter : affineCounters(k))
    operands.push_back(counter.value);
  unsigned dims = operands.size();
  if (dims == 0 || k.chance(30))
    operands.push_back(k.pick(k.builder().getIndexType()));
  auto drawOperand = [&] {
    unsigned position = k.below(operands.size());
    return position < dims ? k.builder().getAffineDimExpr(position)
                           : k.builder().getAffineSymbolExpr(0);
  };
  SmallVector<AffineExpr> constraints;
  SmallVector<bool> areEqualities;
  for (unsigned count = k.oneOf({1, 1, 2}); count > 0; --count) {
    AffineExpr x = drawOperand(), y = drawOperand();
    int64_t c = k.oneOf({1, 2, 0, 3, -1});
    constraints.push_back(k.choices().oneOf(
        {x - c, c - x, x - y - c, x % 2, x * 2 - c, x.floorDiv(2) - c}));
    areEqualities.push_back(k.chance(30));
  }
  auto set =
      IntegerSet::get(dims, operands.size() - dims, constraints, areEqualities);
  Operation *op = k.op()
                      .with(operands)
                      .set("condition", IntegerSetAttr::get(set))
                      .regions(2)
                      .makeLike(models);
  for (Region &region :
       op->getRegions().take_front(models.empty() ? 1 + k.below(2) : 2))
    k.body(region, {}, [&](ValueRange) {
      k.op("affine.yield").with(drawBody(k, models)).make();
    });
}

static void emitParallel(KernelWriter &k) {
  drawArrays(k);
  Value symbol = drawSymbol(k);
  SmallVector<AffineMap> lower, upper;
  SmallVector<Span> spans;
  Shape steps;
  for (unsigned rank = k.oneOf({1, 2, 1, 3}); rank > 0; --rank) {
    Bounds bounds = drawBounds(k, symbol);
    if (bounds.isDim || !bounds.span.isCounter)
      return k.reject();
    lower.push_back(
        AffineMap::get(0, symbol ? 1 : 0, bounds.lower, k.context()));
    upper.push_back(
        AffineMap::get(0, symbol ? 1 : 0, bounds.upper, k.context()));
    steps.push_back(bounds.step);
    spans.push_back(bounds.span);
  }
  SmallVector<Type> types;
  SmallVector<arith::AtomicRMWKind> kinds;
  for (unsigned count = k.oneOf({0, 0, 1, 2}); count > 0; --count) {
    types.push_back(k.drawElement(element::integer | element::real));
    kinds.push_back(drawAtomicKind(k, types.back()));
  }
  if (llvm::is_contained(kinds, arith::AtomicRMWKind::assign))
    return k.reject();
  Value array = types.empty() || k.chance(30) ? arrayApart(k, spans) : nullptr;
  Values symbols(symbol ? 1 : 0, symbol);
  auto loop = k.make<affine::AffineParallelOp>(types, kinds, lower, symbols,
                                               upper, symbols, steps);
  loop.getBody()->clear();
  k.inside(loop.getBody(), [&] {
    for (auto [counter, span] : llvm::zip(loop.getIVs(), spans))
      k.setSpan(counter, span);
    if (array)
      storeApart(k, loop.getIVs(), array);
    Values terms;
    for (Type type : types)
      terms.push_back(drawTerm(k, type));
    k.op("affine.yield").with(terms).make();
  });
  if (array)
    k.setExtents(array, k.extentsOf(array));
}

void addAffineLoopKernels(KernelRules &rules) {
  rules.require(Feature::ParallelLoops, "affine", "parallel");
  rules.add("affine", "for nest", emitFor);
  rules.add("affine", "siblings", [](KernelWriter &k) {
    writeSiblings(k, {"affine.for", "affine.nest"});
  });
  rules.add("affine", "if", emitIf);
  rules.add("affine", "parallel", emitParallel);
  rules.addTurns("affine", "for nest siblings", 4);
}

} // namespace assay::gen

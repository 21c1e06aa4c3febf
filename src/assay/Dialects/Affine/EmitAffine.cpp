// Affine loops, conditions and maps.

#include "assay/Dialects/Affine/Emitters.h"
#include "assay/Dialects/Arith/EmitScalars.h"
#include "assay/Dialects/Common/EmitElements.h"
#include "assay/Dialects/MemRef/EmitBuffers.h"
#include "assay/Dialects/Scf/EmitRegions.h"
#include "assay/Generator/Scopes.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Affine/Utils.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/IntegerSet.h"

using namespace mlir;

namespace assay::gen {

using namespace affine;

namespace {
/// An expression and the least and greatest values that it takes.
struct Term {
  AffineExpr expr;
  int64_t low, high;

  Term operator+(const Term &other) const {
    return {expr + other.expr, low + other.low, high + other.high};
  }
  Term operator*(int64_t factor) const {
    return {expr * factor, std::min(low * factor, high * factor),
            std::max(low * factor, high * factor)};
  }
  Term floorDiv(int64_t divisor) const {
    return {expr.floorDiv(divisor), llvm::divideFloorSigned(low, divisor),
            llvm::divideFloorSigned(high, divisor)};
  }
};
} // namespace

/// The counters of the loops around the site, outermost first.
static SmallVector<Term, 4> counterTerms(Writer &w, Values &operands,
                                         bool onlyAffine = true) {
  SmallVector<Term, 4> terms;
  for (const Counter &counter : w.pool().counters()) {
    if (onlyAffine && !counter.affine)
      continue;
    terms.push_back({w.builder().getAffineDimExpr(operands.size()), counter.low,
                     counter.high});
    operands.push_back(counter.value);
  }
  return terms;
}

/// Mostly the `usual` counter; else it reversed, scaled, skewed or divided.
static Term drawTerm(Writer &w, ArrayRef<Term> counters, unsigned usual) {
  Term term = w.chance(20) ? w.choices().among(counters) : counters[usual];
  switch (w.below(12)) {
  case 6:
    return term * -1;
  case 7:
    return term * 2;
  case 8:
    return term.floorDiv(2);
  case 9:
  case 10:
  case 11:
    if (counters.size() > 1)
      return term + counters[(usual + 1) % counters.size()] *
                        w.choices().oneOf({1, 1, -1});
    [[fallthrough]];
  default:
    return term;
  }
}

AffineMap subscripts(Writer &w, ArrayRef<int64_t> shape, Values &operands,
                     bool onlyAffine) {
  SmallVector<Term, 4> counters = counterTerms(w, operands, onlyAffine);
  SmallVector<AffineExpr, 4> results;
  for (auto [dimension, size] : llvm::enumerate(shape)) {
    if (counters.empty() || w.chance(12)) {
      results.push_back(w.builder().getAffineConstantExpr(w.below(size)));
      continue;
    }
    size_t fromEnd = (shape.size() - 1 - dimension) % counters.size();
    unsigned usual = counters.size() - 1 - fromEnd;
    Term term = drawTerm(w, counters, usual);
    if (term.high - term.low >= size && !w.chance(25))
      term = counters[usual];
    int64_t slack = size - 1 - (term.high - term.low);
    if (slack >= 0)
      results.push_back(term.expr - term.low +
                        w.below(std::min<int64_t>(slack, 2) + 1));
    else
      results.push_back(w.chance(50)
                            ? term.expr % size
                            : w.builder().getAffineConstantExpr(w.below(size)));
  }
  return AffineMap::get(operands.size(), 0, results, w.builder().getContext());
}

Values computedSubscripts(Writer &w, Value buffer) {
  Values operands;
  AffineMap map = subscripts(w, memRefTypeOf(buffer).getShape(), operands,
                             /*onlyAffine=*/false);
  return Values(*expandAffineMap(w.builder(), w.loc(), map, operands));
}

/// A small index that is a valid symbol here, or null.
static Value drawSymbol(Writer &w) {
  if (!isa<func::FuncOp>(w.builder().getInsertionBlock()->getParentOp()))
    return nullptr;
  return bounded(w, w.builder().getIndexType(), w.choices().oneOf({3, 7}));
}

/// The innermost affine counter, or else a symbol. Its value may be null.
static Counter drawLoopEnd(Writer &w) {
  for (const Counter &counter : llvm::reverse(w.pool().counters()))
    if (counter.affine)
      return counter;
  return {drawSymbol(w), 0, 7, /*affine=*/false};
}

/// A loop whose end is an outer counter or a symbol, perhaps capped. It starts
/// at a constant, or by chance shortly before that end if that is later.
static std::optional<Values> variableLoop(Writer &w, ValueRange inits,
                                          LoopBody body) {
  Counter end = drawLoopEnd(w);
  if (!end.value)
    return std::nullopt;
  AffineExpr variable = end.affine ? w.builder().getAffineDimExpr(0)
                                   : w.builder().getAffineSymbolExpr(0);
  int64_t extra = w.below(2), high = end.high + extra;
  SmallVector<AffineExpr, 2> ends{variable + extra};
  if (w.chance(25)) {
    high = w.choices().between(2, 4);
    ends.push_back(w.builder().getAffineConstantExpr(high));
  }
  int64_t low = w.choices().oneOf({0, 0, 1});
  auto boundOf = [&](ArrayRef<AffineExpr> results) {
    return AffineMap::get(end.affine, !end.affine, results,
                          w.builder().getContext());
  };
  Values startOperands;
  AffineMap start = w.builder().getConstantAffineMap(low);
  if (w.chance(25)) {
    startOperands.push_back(end.value);
    start = boundOf({start.getResult(0), variable - w.choices().between(1, 3)});
  }
  auto loop =
      w.make<AffineForOp>(startOperands, start, end.value, boundOf(ends),
                          w.choices().oneOf({1, 1, 2}), inits);
  {
    Scope scope(w, loop.getBody(), std::max<int64_t>(high * 3 / 4, 1));
    w.pool().addCounter(
        {loop.getInductionVar(), low, std::max(low, high - 1), true});
    w.make<AffineYieldOp>(
        body(loop.getInductionVar(), loop.getRegionIterArgs()));
  }
  return loop.getResults();
}

Values affineLoop(Writer &w, LoopRange range, unsigned variablePercent,
                  ValueRange inits, LoopBody body) {
  if (w.chance(variablePercent))
    if (std::optional<Values> results = variableLoop(w, inits, body))
      return *results;
  return countedLoop(w, /*affine=*/true, range, inits, body);
}

/// Affine ops cannot be bufferized, so they carry no tensors.
static Ports drawAffinePorts(Writer &w, Boundary boundary,
                             unsigned nonePercent) {
  Ports ports =
      w.chance(nonePercent) ? Ports() : drawPorts(w, boundary, w.below(2));
  for (Port &port : ports)
    if (isa<TensorType>(port.type))
      port.type = w.builder().getI64Type();
  return ports;
}

static void emitFor(Writer &w) {
  if (!w.canNest())
    return;
  Ports ports = drawAffinePorts(w, Boundary::Loop, 30);
  Values inits = supply(w, ports);
  auto body = [&](Value counter, ValueRange carried) {
    return loopBody(w, counter, carried, ports);
  };
  receive(w, affineLoop(w, drawRange(w), 30, inits, body), ports);
}

namespace {
/// An expression with its operands: all dimensions, or else one symbol.
struct Application {
  AffineExpr expr;
  Values operands;
  unsigned dimensions = 0, symbols = 0;
};
} // namespace

/// `expr` with one more operation on a small constant.
static AffineExpr extendExpr(Writer &w, AffineExpr expr) {
  int64_t number = w.choices().between(2, 4);
  switch (w.below(6)) {
  case 0:
    return expr - number;
  case 1:
    return expr * number;
  case 2:
    return expr % number;
  case 3:
    return expr.floorDiv(number);
  case 4:
    return expr.ceilDiv(number);
  default:
    return number - expr;
  }
}

/// An expression of the counters or of a symbol, if there is either.
static std::optional<Application> drawApplication(Writer &w) {
  Application drawn;
  SmallVector<Term, 4> counters = counterTerms(w, drawn.operands);
  if (!counters.empty()) {
    drawn.dimensions = counters.size();
    drawn.expr = drawTerm(w, counters, counters.size() - 1).expr;
  } else if (Value symbol = drawSymbol(w)) {
    drawn.symbols = 1;
    drawn.operands.push_back(symbol);
    drawn.expr = w.builder().getAffineSymbolExpr(0);
  } else {
    return std::nullopt;
  }
  for (unsigned steps = w.below(4); steps > 0; --steps)
    drawn.expr = extendExpr(w, drawn.expr);
  return drawn;
}

static void emitApply(Writer &w) {
  std::optional<Application> drawn = drawApplication(w);
  if (!drawn)
    return;
  auto &[expr, operands, dimensions, symbols] = *drawn;
  if (!w.chance(35))
    return w.offer(w.make<AffineApplyOp>(
        AffineMap::get(dimensions, symbols, expr), operands));
  AffineExpr limit =
      w.builder().getAffineConstantExpr(w.choices().between(-1, 4));
  auto map =
      AffineMap::get(dimensions, symbols, {expr, limit}, expr.getContext());
  w.offer(w.chance(50) ? Value(w.make<AffineMinOp>(map, operands))
                       : w.make<AffineMaxOp>(map, operands));
}

void affineIf(Writer &w, ArrayRef<Port> ports, function_ref<Values()> arm) {
  std::optional<Application> drawn = drawApplication(w);
  if (!drawn)
    return;
  auto &[expr, operands, dimensions, symbols] = *drawn;
  expr = expr - w.below(3);
  SmallVector<AffineExpr, 2> constraints{expr};
  SmallVector<bool, 2> areEqualities{w.chance(30)};
  if (w.chance(25)) {
    constraints.push_back(w.choices().between(0, 2) - expr);
    areEqualities.push_back(false);
  }
  auto set = IntegerSet::get(dimensions, symbols, constraints, areEqualities);
  auto op = w.make<AffineIfOp>(typesOf(ports), set, operands,
                               !ports.empty() || w.chance(30));
  for (Region &region : op->getRegions()) {
    if (region.empty())
      continue;
    Scope scope(w, &region.front());
    w.make<AffineYieldOp>(arm());
  }
  receive(w, op.getResults(), ports);
}

static void emitIf(Writer &w) {
  if (!w.canNest())
    return;
  Ports ports = drawAffinePorts(w, Boundary::Branch, 50);
  affineIf(w, ports, [&] { return fillScope(w, ports); });
}

/// Splits an index, and perhaps joins it again by the same basis or another.
static void emitDelinearize(Writer &w) {
  Shape basis{w.choices().between(2, 4), w.choices().between(1, 4)};
  Value index = indexBelow(w, basis[0] * basis[1]);
  Values parts(w.make<AffineDelinearizeIndexOp>(index, basis).getResults());
  w.offer(w.choices().among(parts));
  if (!w.chance(60))
    return;
  if (w.chance(30)) {
    std::swap(parts[0], parts[1]);
    std::swap(basis[0], basis[1]);
  }
  basis[1] += w.chance(30);
  w.offer(w.make<AffineLinearizeIndexOp>(parts, ArrayRef(basis),
                                         /*disjoint=*/w.chance(50)));
}

/// A prefetch does nothing, but a pass must carry it along with its buffer.
static void emitPrefetch(Writer &w) {
  auto found = findBuffer(w, /*forWriting=*/false, [](MemRefType type) {
    return type.hasStaticShape() && type.getNumElements() > 0;
  });
  if (!found)
    return;
  bool isWrite = w.chance(50);
  if (!w.maybe(Feature::Affine, 50)) {
    w.make<memref::PrefetchOp>(found->value, indicesInto(w, found->value),
                               isWrite, 3, true);
    return;
  }
  Values operands;
  AffineMap map =
      subscripts(w, memRefTypeOf(found->value).getShape(), operands);
  w.make<AffinePrefetchOp>(found->value, map, operands, isWrite, 3, true);
}

void addAffineEmitters(Grammar &grammar) {
  grammar.addDialects<AffineDialect>();
  grammar.addEmitters({
      {"affine", "for", Feature::Affine, 7, emitFor},
      {"affine", "apply", Feature::Affine, 3, emitApply},
      {"affine", "if", Feature::Affine, 2, emitIf},
      {"affine", "delinearize", Feature::Affine, 1, emitDelinearize},
      {"memref", "prefetch", Feature::Atomics, 1, emitPrefetch},
  });
}

} // namespace assay::gen

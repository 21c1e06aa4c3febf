#include "assay/Dialects/Arith/KernelScalars.h"
#include "assay/Dialects/Common/KernelBodies.h"
#include "assay/Dialects/Common/KernelIndices.h"
#include "assay/Dialects/Common/Kernels.h"

using namespace mlir;

namespace assay::gen {
namespace {
struct Bounds {
  Value lower, upper, step;
  bool isUnsigned = false;
  Span span;
};
} // namespace

static Bounds constantBounds(KernelWriter &k, Type type, Trips trips) {
  return {numberOf(k, type, trips.lower), numberOf(k, type, trips.upper),
          numberOf(k, type, trips.step), false, trips.span()};
}

/// Has some of the bounds depend on an argument or on an outer counter.
static void hideBounds(KernelWriter &k, Bounds &bounds, Trips trips) {
  Type type = bounds.step.getType();
  SmallVector<Known> outer = countersOf(k);
  Known small = outer.empty() || !k.chance(60)
                    ? Known{smallIndex(k), {}, Span{nominalSize, nominalSize}}
                    : outer.back();
  Value hidden = convertTo(k, small.value, type);
  switch (k.below(bounds.isUnsigned ? 2 : 6)) {
  case 0: // A known number of trips from an unknown start.
    bounds.lower = hidden;
    bounds.upper =
        k.op("arith.addi")
            .with({hidden, numberOf(k, type, trips.upper - trips.lower)})
            .give(type);
    bounds.span = {small.span->low,
                   small.span->high +
                       std::max<int64_t>(trips.upper - trips.lower - 1, 0),
                   true};
    break;
  case 1:
    bounds.step = hidden;
    bounds.span.high = std::max(trips.lower, trips.upper - 1);
    break;
  case 2:
    bounds.lower = hidden;
    bounds.span = {small.span->low, std::max(small.span->high, trips.upper - 1),
                   true};
    break;
  default:
    bounds.upper = hidden;
    bounds.span.high = std::max(trips.lower, small.span->high - 1);
  }
}

/// Loops of one nest have counters of one type.
static Bounds drawBounds(KernelWriter &k, Type type) {
  bool isUnsigned = k.habit("unsigned loops", 6) == 5;
  bool isAtEdge =
      widthOf(type) < 8 || k.chance(isUnsigned || !type.isIndex() ? 45 : 8);
  Trips trips =
      isAtEdge ? drawEdgeTrips(k, widthOf(type), isUnsigned) : drawTrips(k);
  // As unsigned, a negative bound would give a loop without end.
  if (isUnsigned && !isAtEdge)
    trips = {std::abs(trips.lower), std::abs(trips.upper), trips.step};
  Bounds bounds = constantBounds(k, type, trips);
  bounds.isUnsigned = isUnsigned;
  bounds.span.isCounter &= !isAtEdge;
  if (!isAtEdge && k.habit("hidden bounds", 3) == 2 && k.chance(80))
    hideBounds(k, bounds, trips);
  else if (widthOf(type) <= 8 && k.depth() == 0 && k.chance(30))
    (k.chance(40) ? bounds.lower : bounds.upper) = k.argument(type);
  return bounds;
}

static Type drawCounterType(KernelWriter &k) {
  if (!k.chance(25))
    return k.builder().getIndexType();
  return k.builder().getIntegerType(k.oneOf({32, 8, 64, 8, 16, 4, 2, 3}));
}

/// Has a counter known, as an index too where statements need one.
static void countWith(KernelWriter &k, Value counter, Span span) {
  if (!span.isCounter)
    return;
  k.setSpan(counter, span);
  if (!counter.getType().isIndex() && k.find({holder::buffer}))
    k.setSpan(convertTo(k, counter, k.builder().getIndexType()), span);
}

static Operation *writeNest(KernelWriter &k, ArrayRef<Bounds> levels,
                            ValueRange inits) {
  const Bounds &bounds = levels.front();
  Operation *loop =
      k.op("scf.for")
          .with({bounds.lower, bounds.upper, bounds.step})
          .with(inits)
          .set("unsignedCmp",
               bounds.isUnsigned ? k.builder().getUnitAttr() : nullptr)
          .regions(1)
          .makeLike(inits);
  auto fill = [&](ValueRange arguments) {
    countWith(k, arguments[0], bounds.span);
    Values next = arguments.drop_front();
    bool isPerfect = levels.size() > 1 && !k.chance(25);
    if (levels.size() == 1 && k.chance(20))
      vary(k, arguments[0]);
    if (!isPerfect)
      next = drawBody(k, next);
    if (levels.size() > 1)
      next = writeNest(k, levels.drop_front(), next)->getResults();
    k.op("scf.yield").with(next).make();
  };
  k.body(loop->getRegion(0), bounds.step.getType(), fill, inits);
  return loop;
}

/// Leaves some results unused, which rewrites then remove.
static void dropSome(KernelWriter &k, Operation *op) {
  if (op->getNumResults() > 1 && k.chance(35))
    k.forget(op->getResult(k.below(op->getNumResults())));
}

static void emitFor(KernelWriter &k) {
  drawArrays(k);
  Values inits = drawCarried(k);
  Type type = drawCounterType(k);
  SmallVector<Bounds> levels;
  for (unsigned left = k.name() == "scf.nest" ? k.oneOf({2, 2, 3}) : 1;
       left > 0; --left)
    levels.push_back(drawBounds(k, type));
  dropSome(k, writeNest(k, levels, inits));
}

/// Whether `counter` has not reached `limit`, in one of the ways to say so.
static Value drawTest(KernelWriter &k, Value counter, Value limit,
                      bool countsDown) {
  using enum arith::CmpIPredicate;
  if (countsDown)
    std::swap(counter, limit);
  bool isStrict = !k.chance(20);
  if (k.chance(25))
    return k.make<arith::CmpIOp>(isStrict ? sgt : sge, limit, counter);
  return k.make<arith::CmpIOp>(isStrict ? slt : sle, counter, limit);
}

/// What the first region of a `while` passes on: `state` in any order, and
/// perhaps repeats, values from outside and the condition itself.
static Values drawForwarded(KernelWriter &k, ValueRange state,
                            Value condition) {
  Values forwarded = state;
  if (k.chance(20))
    forwarded.push_back(k.chance(50) ? condition : k.choices().among(state));
  if (k.chance(12))
    forwarded.push_back(k.pick(Want{}));
  if (k.chance(25))
    std::swap(forwarded.front(), forwarded[k.below(forwarded.size())]);
  return forwarded;
}

/// A counted loop, which steps in its second region or, as `do` does, its
/// first.
static void emitWhile(KernelWriter &k) {
  drawArrays(k, 35);
  Type type = k.chance(50) ? k.builder().getI32Type()
                           : Type(k.builder().getIndexType());
  Trips trips = drawTrips(k);
  bool countsDown = k.chance(15), stepsFirst = k.chance(25);
  Bounds bounds = constantBounds(k, type, trips);
  if (k.chance(50))
    bounds.upper = convertTo(k, smallIndex(k), type);
  if (countsDown)
    std::swap(bounds.lower, bounds.upper);
  auto advance = [&](Value counter) {
    return k.op(countsDown ? "arith.subi" : "arith.addi")
        .with({counter, bounds.step})
        .give(type);
  };
  Values inits = drawCarried(k), state, forwarded;
  inits.insert(inits.begin(), bounds.lower);
  // The results are known only once the first region is, so this stands in.
  Operation *draft = k.op().with(inits).regions(2).make();
  auto before = [&](ValueRange arguments) {
    state = arguments;
    if (stepsFirst) {
      llvm::copy(drawBody(k, arguments.drop_front()), state.begin() + 1);
      state[0] = advance(state[0]);
    }
    Value goesOn = drawTest(k, state[0], bounds.upper, countsDown);
    if (Operation *branch = k.chance(12) ? k.add("scf.if", goesOn) : nullptr)
      state.append(branch->result_begin(), branch->result_end());
    forwarded = drawForwarded(k, state, goesOn);
    k.op("scf.condition").with(goesOn).with(forwarded).make();
  };
  k.body(draft->getRegion(0), {}, before, inits);
  auto after = [&](ValueRange arguments) {
    Values next;
    for (Value value : ArrayRef(state).take_front(inits.size()))
      next.push_back(
          arguments[llvm::find(forwarded, value) - forwarded.begin()]);
    if (!stepsFirst) {
      countWith(k, next[0],
                {trips.lower,
                 std::max<int64_t>({trips.lower, trips.upper, nominalSize}),
                 !countsDown});
      if (k.chance(15))
        drawTest(k, next[0], bounds.upper, countsDown != k.chance(40));
      llvm::copy(drawBody(k, ValueRange(next).drop_front()), next.begin() + 1);
      next[0] = advance(next[0]);
    }
    k.op("scf.yield").with(next).make();
  };
  k.body(draft->getRegion(1), {}, after, forwarded);
  Operation *loop = k.op().with(inits).regions(2).makeLike(forwarded);
  for (unsigned region : {0, 1})
    loop->getRegion(region).takeBody(draft->getRegion(region));
  draft->erase();
  dropSome(k, loop);
}

static Operation *writeIf(KernelWriter &k, ValueRange models);

/// Fills one region of a branch: with nothing, with a branch, or with a body.
static void writeArm(KernelWriter &k, Region &region, ValueRange models) {
  k.body(region, {}, [&](ValueRange) {
    Values given = models;
    if (k.depth() < 3 && k.chance(18)) {
      given = writeIf(k, models)->getResults();
    } else if (k.chance(70)) {
      given = drawBody(k, models);
    } else {
      for (Value &value : given)
        if (Value other = k.find(
                {.extents = k.extentsOf(value), .type = value.getType()}))
          value = other;
    }
    k.op("scf.yield").with(given).make();
  });
}

static Operation *writeIf(KernelWriter &k, ValueRange models) {
  // A nested branch is alone in its region only if its condition is outside.
  Value condition = k.depth() > 0 && k.chance(30)
                        ? k.argument(k.builder().getI1Type())
                        : drawCondition(k);
  Operation *op = k.op("scf.if").with(condition).regions(2).makeLike(models);
  writeArm(k, op->getRegion(0), models);
  if (!models.empty() || k.chance(50))
    writeArm(k, op->getRegion(1), models);
  return op;
}

static void emitIf(KernelWriter &k) {
  drawArrays(k, 35);
  Values models = drawCarried(k);
  if (k.chance(20))
    models.push_back(k.pick(k.builder().getI1Type()));
  if (k.depth() == 0 && k.chance(25))
    writeIf(k, models);
  dropSome(k, writeIf(k, models));
}

static void emitSwitch(KernelWriter &k) {
  drawArrays(k, 25);
  Values models = drawCarried(k);
  Shape cases;
  for (unsigned count = k.oneOf({1, 2, 3, 0}); count > 0; --count)
    if (int64_t label = k.oneOf({0, 1, 2, 3, -1, (1LL << 32) + 1, 1LL << 32});
        !llvm::is_contained(cases, label))
      cases.push_back(label);
  Operation *op = k.op()
                      .with(k.pick(k.builder().getIndexType()))
                      .array("cases", cases)
                      .regions(cases.size() + 1)
                      .makeLike(models);
  for (Region &region : op->getRegions())
    writeArm(k, region, models);
  dropSome(k, op);
}

static void emitRegion(KernelWriter &k) {
  drawArrays(k, 25);
  Values models = drawCarried(k);
  Operation *op = k.op().flag("no_inline", 35).regions(1).makeLike(models);
  writeArm(k, op->getRegion(0), models);
  dropSome(k, op);
}

void addScfKernels(KernelRules &rules) {
  rules.require(Feature::ForLoops, "scf", "for nest siblings tiled");
  rules.require(Feature::WhileLoops, "scf", "while");
  rules.require(Feature::Conditionals, "scf", "if");
  rules.require(Feature::Switches, "scf", "index_switch execute_region");
  rules.add("scf", "for nest", emitFor);
  rules.add("scf", "siblings", [](KernelWriter &k) {
    writeSiblings(k, {"scf.for", "scf.parallel", "scf.for", "scf.nest",
                      "scf.forall", "scf.parallel"});
  });
  rules.add("scf", "while", emitWhile);
  rules.add("scf", "if", emitIf);
  rules.add("scf", "index_switch", emitSwitch);
  rules.add("scf", "execute_region", emitRegion);
  rules.addTurns("scf", "for nest siblings while", 4);
  rules.addFamily("scf", "if arith.cmpi arith.select arith.xori");
  rules.addFamily("scf", "for forall tiled tensor.cast tensor.dim "
                         "tensor.extract_slice linalg.fill");
  rules.addFamily("scf", "for nest while arith.addi arith.muli arith.cmpi "
                         "arith.remsi arith.minsi");
}

} // namespace assay::gen

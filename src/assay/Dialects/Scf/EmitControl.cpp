// Structured control flow.

#include "assay/Dialects/Arith/EmitScalars.h"
#include "assay/Dialects/Common/EmitElements.h"
#include "assay/Dialects/Scf/EmitRegions.h"
#include "assay/Dialects/Scf/Emitters.h"
#include "assay/Dialects/Tuples/Emitters.h"
#include "assay/Generator/Scopes.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace assay::gen {

static void emitIf(Writer &w) {
  if (!w.canNest())
    return;
  Ports ports =
      w.chance(25) ? Ports() : drawPorts(w, Boundary::Branch, w.below(3));
  Value condition = pickCondition(w);
  auto arm = [&] { return fillScope(w, ports); };
  if (ports.empty() && !w.chance(40))
    ifElse(w, condition, {}, arm, nullptr);
  else
    receive(w, ifElse(w, condition, typesOf(ports), arm, arm), ports);
}

/// A loop over an integer type or index, whose bounds the pass cannot know.
static Values hiddenLoop(Writer &w, ValueRange inits, LoopBody body) {
  Type type = w.builder().getIndexType();
  if (w.chance(25))
    type = w.builder().getIntegerType(w.has(Feature::NarrowIntegers) ? 8 : 32);
  Value low = w.chance(30)
                  ? bounded(w, type, 3)
                  : constantInt(w, type, w.choices().oneOf({0, 1, -1}));
  Value high = bounded(w, type, w.choices().oneOf({3, 7, 1}));
  Value step = constantInt(w, type, w.choices().oneOf({1, 1, 2, 3}));
  if (w.chance(15))
    step = w.make<arith::AddIOp>(bounded(w, type, 1), step);
  auto loop = w.make<scf::ForOp>(low, high, step, inits);
  Scope scope(w, loop.getBody(), 6);
  w.make<scf::YieldOp>(body(loop.getInductionVar(), loop.getRegionIterArgs()));
  return loop.getResults();
}

/// A loop that crosses from 127 to 128, which only unsigned bytes do in order.
static Values unsignedLoop(Writer &w, ValueRange inits, LoopBody body) {
  Type type = w.builder().getI8Type();
  Value low = constantInt(w, type, w.choices().between(126, 128));
  Value high = constantInt(w, type, w.choices().between(127, 131));
  Value step = constantInt(w, type, w.choices().oneOf({1, 1, 2}));
  auto loop = w.make<scf::ForOp>(low, high, step, inits);
  loop.setUnsignedCmp(true);
  Scope scope(w, loop.getBody(), 5);
  w.make<scf::YieldOp>(body(loop.getInductionVar(), loop.getRegionIterArgs()));
  return loop.getResults();
}

static void emitFor(Writer &w) {
  if (!w.canNest())
    return;
  Ports ports =
      w.chance(20) ? Ports() : drawPorts(w, Boundary::Loop, w.below(3));
  Values inits = supply(w, ports);
  auto body = [&](Value counter, ValueRange carried) {
    return loopBody(w, counter, carried, ports);
  };
  if (w.maybe(Feature::NarrowIntegers, 8))
    return receive(w, unsignedLoop(w, inits, body), ports);
  receive(w,
          w.chance(45) ? hiddenLoop(w, inits, body)
                       : countedLoop(w, false, drawRange(w), inits, body),
          ports);
}

/// A loop whose result has a closed form, or nearly: the last counter, a value
/// from outside, or a running sum or product.
static void emitRecurrence(Writer &w) {
  if (!w.canNest())
    return;
  Type type =
      w.chance(40) ? w.types().drawInteger() : w.builder().getIndexType();
  Value start = w.pick(type), outside = w.pick(type);
  auto body = [&](Value counter, ValueRange carried) {
    Value term = w.chance(45) ? outside : convert(w, counter, type);
    return Values{w.chance(55) ? combine(w, carried[0], term) : term};
  };
  w.offer((w.chance(30) ? hiddenLoop(w, start, body)
                        : countedLoop(w, w.maybe(Feature::Affine, 35),
                                      drawRange(w), start, body))[0]);
}

/// The condition region takes the counter first and forwards it last, after any
/// `extra` values, so that the two regions' types differ.
static void writeWhileTest(Writer &w, Block *block, Value end,
                           ArrayRef<Port> extra) {
  Scope scope(w, block, 5);
  Value counter = block->getArgument(0);
  Values values(block->getArguments().drop_front());
  w.pool().add({counter, /*pending=*/false});
  llvm::append_range(values, supply(w, extra));
  values.push_back(counter);
  Value go = keepGoing(w, counter, end);
  // This region runs once more than the other, which its effects show.
  if (w.chance(25))
    fillScope(w, {});
  w.make<scf::ConditionOp>(go, values);
}

static void emitWhile(Writer &w) {
  if (!w.canNest())
    return;
  Ports ports = drawPorts(w, Boundary::Loop, w.below(3)), forwarded = ports;
  if (w.chance(40))
    forwarded.push_back(w.has(Feature::Tuples)
                            ? Port{drawTupleType(w, /*allowDynamic=*/true,
                                                 /*allowTensors=*/false)}
                            : Port{w.types().drawScalar()});
  Type type = w.chance(50) ? Type(w.builder().getIndexType())
                           : w.builder().getI64Type();
  Value end =
      w.chance(50) ? bounded(w, type, 3) : constantInt(w, type, w.below(5));
  Value step = constantInt(w, type, w.choices().oneOf({1, 1, 2}));
  Values inits{constantInt(w, type, 0)};
  llvm::append_range(inits, supply(w, ports));
  SmallVector<Type, 4> types = typesOf(forwarded);
  types.push_back(type);
  auto loop = w.make<scf::WhileOp>(types, inits, nullptr, nullptr);
  writeWhileTest(w, loop.getBeforeBody(), end,
                 ArrayRef(forwarded).drop_front(ports.size()));
  {
    Block *after = loop.getAfterBody();
    Scope scope(w, after, 4);
    Value counter = after->getArguments().back();
    receive(w, after->getArguments().drop_back(), forwarded);
    w.pool().add({counter, /*pending=*/false});
    Values values = fillScope(w, ports);
    values.insert(values.begin(), w.make<arith::AddIOp>(counter, step));
    w.make<scf::YieldOp>(values);
  }
  receive(w, loop.getResults().drop_back(), forwarded);
  if (w.chance(50))
    w.offer(loop.getResults().back());
}

static void fillRegions(Writer &w, Operation *op, ArrayRef<Port> ports) {
  for (Region &region : op->getRegions()) {
    Scope scope(w, &region.emplaceBlock());
    w.make<scf::YieldOp>(fillScope(w, ports));
  }
  receive(w, op->getResults(), ports);
}

static void emitIndexSwitch(Writer &w) {
  if (!w.canNest())
    return;
  Ports ports = drawPorts(w, Boundary::Branch, w.below(2));
  Type type = w.builder().getIndexType();
  Value selector = w.chance(70) ? bounded(w, type, 3) : w.pick(type);
  Shape cases(w.choices().oneOf({1, 2, 0}));
  int64_t next = w.below(2);
  for (int64_t &value : cases)
    value = std::exchange(next, next + 1 + w.below(2));
  fillRegions(w,
              w.make<scf::IndexSwitchOp>(typesOf(ports), selector, cases,
                                         unsigned(cases.size())),
              ports);
}

static void emitExecuteRegion(Writer &w) {
  if (!w.canNest())
    return;
  Ports ports = drawPorts(w, Boundary::Branch, w.below(2));
  fillRegions(w, w.make<scf::ExecuteRegionOp>(typesOf(ports)), ports);
}

/// A read at an index that may be anything, which only a branch or a loop of no
/// trips keeps in bounds.
static void emitGuardedRead(Writer &w) {
  auto found = w.pool().find([](const Pooled &pooled) {
    auto type = dyn_cast<ShapedType>(pooled.value.getType());
    return isa_and_present<MemRefType, RankedTensorType>(type) &&
           type.getRank() == 1;
  });
  if (!found)
    return;
  Type indexType = w.builder().getIndexType();
  Value index = w.chance(50) ? bounded(w, indexType, 15) : w.pick(indexType);
  Value isInside = w.make<arith::CmpIOp>(arith::CmpIPredicate::ult, index,
                                         sizeOf(w, found->value, 0));
  Value other = w.pick(getElementTypeOrSelf(found->value));
  auto read = [&] { return Values{loadAt(w, found->value, index)}; };
  if (!w.maybe(Feature::ForLoops, 50))
    return w.offer(ifElse(w, isInside, other.getType(), read,
                          [&] { return Values{other}; })[0]);
  Value trips = w.make<arith::IndexCastUIOp>(indexType, isInside);
  w.offer(loopUpTo(w, trips, other, [&](Value, ValueRange carried) {
    return Values{mix(w, carried[0], read()[0])};
  })[0]);
}

void addScfEmitters(Grammar &grammar) {
  grammar.addDialects<scf::SCFDialect>();
  grammar.addEmitters({
      {"scf", "if", Feature::Conditionals, 7, emitIf},
      {"scf", "for", Feature::ForLoops, 7, emitFor},
      {"scf", "recurrence", Feature::ForLoops, 2, emitRecurrence},
      {"scf", "while", Feature::WhileLoops, 5, emitWhile},
      {"scf", "index-switch", Feature::Switches, 3, emitIndexSwitch},
      {"scf", "execute-region", Feature::Switches, 2, emitExecuteRegion},
      {"scf", "guarded-read", Feature::Conditionals, 2, emitGuardedRead},
  });
}

} // namespace assay::gen

// Structured control flow.

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "assay/Generator/Emitters/Emitters.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/TypeUtilities.h"

namespace assay::gen {

/// What a loop over a dynamic size is taken to cost.
constexpr unsigned dynamicTrips = 4;

Values countedLoop(Writer &w, bool affine, Range range, ValueRange inits,
                   LoopBody body) {
  Operation *loop;
  if (affine) {
    loop =
        w.make<affine::AffineForOp>(range.low, range.high, range.step, inits);
  } else {
    Value low = w.index(range.low), high = w.index(range.high);
    loop = w.make<scf::ForOp>(low, high, w.index(range.step), inits);
  }
  int64_t trips = std::max<int64_t>(
      llvm::divideCeilSigned(range.high - range.low, range.step), 1);
  Block *block = &loop->getRegion(0).front();
  Scope scope(w, block, trips);
  Value counter = block->getArgument(0);
  w.frame->counters.push_back(
      {counter, range.low, range.low + (trips - 1) * range.step, affine});
  Values yielded = body(counter, block->getArguments().drop_front());
  if (affine)
    w.make<affine::AffineYieldOp>(yielded);
  else
    w.make<scf::YieldOp>(yielded);
  return loop->getResults();
}

Values loopUpTo(Writer &w, Value end, ValueRange inits, LoopBody body) {
  Value zero = w.index(0);
  auto loop = w.make<scf::ForOp>(zero, end, w.index(1), inits);
  Scope scope(w, loop.getBody(), dynamicTrips);
  w.make<scf::YieldOp>(body(loop.getInductionVar(), loop.getRegionIterArgs()));
  return loop.getResults();
}

Values ifElse(Writer &w, Value condition, TypeRange types,
              function_ref<Values()> then, function_ref<Values()> otherwise) {
  auto op = w.make<scf::IfOp>(types, condition, true, bool(otherwise));
  {
    Scope scope(w, op.thenBlock());
    w.make<scf::YieldOp>(then());
  }
  if (otherwise) {
    Scope scope(w, op.elseBlock());
    w.make<scf::YieldOp>(otherwise());
  }
  return op.getResults();
}

static void emitIf(Writer &w) {
  if (!w.canNest())
    return;
  Slots slots = w.chance(25) ? Slots() : w.slots(Passage::Branch, w.below(3));
  Value condition = w.condition();
  auto arm = [&] { return w.body(slots); };
  if (slots.empty() && !w.chance(40))
    ifElse(w, condition, {}, arm, nullptr);
  else
    w.receive(ifElse(w, condition, typesOf(slots), arm, arm), slots);
}

Values loopBody(Writer &w, Value counter, ValueRange carried,
                ArrayRef<Slot> slots) {
  w.receive(carried, slots);
  w.frame->pool.push_back({counter, /*pending=*/false});
  return w.body(slots);
}

Range drawRange(Writer &w) {
  int64_t low = w.choices.oneOf({0, 0, 0, 1, 2, -2});
  int64_t step = w.choices.oneOf({1, 1, 1, 2, 3});
  int64_t trips =
      w.frame->trips <= 2 && w.canAfford(300) && w.maybe(Feature::LongLoops, 50)
          ? w.choices.oneOf({8, 9, 16, 17, 33})
          : w.choices.oneOf({2, 1, 0, 3, 4, 5, 7});
  // An end that the step overshoots, or that is before the start.
  return {low, low + trips * step - w.below(step + (trips == 0)), step};
}

/// A loop over an integer type or index, whose bounds the pass cannot know.
static Values hiddenLoop(Writer &w, ValueRange inits, LoopBody body) {
  Type type =
      w.chance(25) ? Type(w.builder.getI32Type()) : w.builder.getIndexType();
  Value low = w.chance(30) ? w.bounded(type, 3)
                           : w.integer(type, w.choices.oneOf({0, 1, -1}));
  Value high = w.bounded(type, w.choices.oneOf({3, 7, 1}));
  Value step = w.integer(type, w.choices.oneOf({1, 1, 2, 3}));
  if (w.chance(15))
    step = w.make<arith::AddIOp>(w.bounded(type, 1), step);
  auto loop = w.make<scf::ForOp>(low, high, step, inits);
  Scope scope(w, loop.getBody(), 6);
  w.make<scf::YieldOp>(body(loop.getInductionVar(), loop.getRegionIterArgs()));
  return loop.getResults();
}

/// A loop that crosses from 127 to 128, which only unsigned bytes do in order.
static Values unsignedLoop(Writer &w, ValueRange inits, LoopBody body) {
  Type type = w.builder.getI8Type();
  Value low = w.integer(type, w.choices.between(126, 128));
  Value high = w.integer(type, w.choices.between(127, 131));
  Value step = w.integer(type, w.choices.oneOf({1, 1, 2}));
  auto loop = w.make<scf::ForOp>(low, high, step, inits);
  loop.setUnsignedCmp(true);
  Scope scope(w, loop.getBody(), 5);
  w.make<scf::YieldOp>(body(loop.getInductionVar(), loop.getRegionIterArgs()));
  return loop.getResults();
}

static void emitFor(Writer &w) {
  if (!w.canNest())
    return;
  Slots slots = w.chance(20) ? Slots() : w.slots(Passage::Loop, w.below(3));
  Values inits = w.supply(slots);
  auto body = [&](Value counter, ValueRange carried) {
    return loopBody(w, counter, carried, slots);
  };
  if (w.maybe(Feature::NarrowIntegers, 8))
    return w.receive(unsignedLoop(w, inits, body), slots);
  w.receive(w.chance(45) ? hiddenLoop(w, inits, body)
                         : countedLoop(w, false, drawRange(w), inits, body),
            slots);
}

/// A loop whose result has a closed form, or nearly: the last counter, a value
/// from outside, or a running sum or product.
static void emitRecurrence(Writer &w) {
  if (!w.canNest())
    return;
  Type type = w.chance(40) ? w.integerType() : w.builder.getIndexType();
  Value start = w.pick(type), outside = w.pick(type);
  auto body = [&](Value counter, ValueRange carried) {
    Value term = w.chance(45) ? outside : w.convert(counter, type);
    return Values{w.chance(55) ? combine(w, carried[0], term) : term};
  };
  w.offer((w.chance(30) ? hiddenLoop(w, start, body)
                        : countedLoop(w, w.maybe(Feature::Affine, 35),
                                      drawRange(w), start, body))[0]);
}

Value keepGoing(Writer &w, Value counter, Value end) {
  Value go = w.make<arith::CmpIOp>(arith::CmpIPredicate::slt, counter, end);
  return w.chance(20) ? w.make<arith::AndIOp>(go, w.condition()) : go;
}

/// The condition region takes the counter first and forwards it last, with
/// perhaps one more value, so that the two regions' types differ.
static void emitWhile(Writer &w) {
  if (!w.canNest())
    return;
  Slots slots = w.slots(Passage::Loop, w.below(3)), forwarded = slots;
  if (w.chance(40))
    forwarded.push_back(w.has(Feature::Tuples) ? Slot{w.tupleType(true, false)}
                                               : Slot{w.scalarType()});
  Type type =
      w.chance(50) ? Type(w.builder.getIndexType()) : w.builder.getI64Type();
  Value end = w.chance(50) ? w.bounded(type, 3) : w.integer(type, w.below(5));
  Value step = w.integer(type, w.choices.oneOf({1, 1, 2}));
  Values inits{w.integer(type, 0)};
  llvm::append_range(inits, w.supply(slots));
  SmallVector<Type, 4> types = typesOf(forwarded);
  types.push_back(type);
  auto loop = w.make<scf::WhileOp>(types, inits, nullptr, nullptr);
  {
    Block *before = loop.getBeforeBody();
    Scope scope(w, before, 5);
    Values values(before->getArguments().drop_front());
    w.frame->pool.push_back({before->getArgument(0), /*pending=*/false});
    if (forwarded.size() > slots.size())
      values.push_back(w.pick(forwarded.back().type));
    values.push_back(before->getArgument(0));
    Value go = keepGoing(w, values.back(), end);
    // This region runs once more than the other, which its effects show.
    if (w.chance(25))
      w.body({});
    w.make<scf::ConditionOp>(go, values);
  }
  {
    Block *after = loop.getAfterBody();
    Scope scope(w, after, 4);
    Value counter = after->getArguments().back();
    w.receive(after->getArguments().drop_back(), forwarded);
    w.frame->pool.push_back({counter, /*pending=*/false});
    Values values = w.body(slots);
    values.insert(values.begin(), w.make<arith::AddIOp>(counter, step));
    w.make<scf::YieldOp>(values);
  }
  w.receive(loop.getResults().drop_back(), forwarded);
  if (w.chance(50))
    w.offer(loop.getResults().back());
}

static void fillRegions(Writer &w, Operation *op, ArrayRef<Slot> slots) {
  for (Region &region : op->getRegions()) {
    Scope scope(w, &region.emplaceBlock());
    w.make<scf::YieldOp>(w.body(slots));
  }
  w.receive(op->getResults(), slots);
}

static void emitIndexSwitch(Writer &w) {
  if (!w.canNest())
    return;
  Slots slots = w.slots(Passage::Branch, w.below(2));
  Type type = w.builder.getIndexType();
  Value selector = w.chance(70) ? w.bounded(type, 3) : w.pick(type);
  Shape cases(w.choices.oneOf({1, 2, 0}));
  int64_t next = w.below(2);
  for (int64_t &value : cases)
    value = std::exchange(next, next + 1 + w.below(2));
  fillRegions(w,
              w.make<scf::IndexSwitchOp>(typesOf(slots), selector, cases,
                                         unsigned(cases.size())),
              slots);
}

static void emitExecuteRegion(Writer &w) {
  if (!w.canNest())
    return;
  Slots slots = w.slots(Passage::Branch, w.below(2));
  fillRegions(w, w.make<scf::ExecuteRegionOp>(typesOf(slots)), slots);
}

/// A read at an index that may be anything, which only a branch or a loop of no
/// trips keeps in bounds.
static void emitGuardedRead(Writer &w) {
  auto found = w.find([](const Entry &entry) {
    auto type = dyn_cast<ShapedType>(entry.value.getType());
    return isa_and_present<MemRefType, RankedTensorType>(type) &&
           type.getRank() == 1;
  });
  if (!found)
    return;
  Type indexType = w.builder.getIndexType();
  Value index = w.chance(50) ? w.bounded(indexType, 15) : w.pick(indexType);
  Value isInside = w.make<arith::CmpIOp>(arith::CmpIPredicate::ult, index,
                                         sizeOf(w, found->value, 0));
  Value other = w.pick(getElementTypeOrSelf(found->value));
  auto read = [&] { return Values{loadAt(w, found->value, index)}; };
  if (!w.maybe(Feature::ForLoops, 50))
    return w.offer(ifElse(w, isInside, other.getType(), read,
                          [&] { return Values{other}; })[0]);
  Value trips = w.make<arith::IndexCastUIOp>(indexType, isInside);
  w.offer(loopUpTo(w, trips, other, [&](Value, ValueRange carried) {
    return Values{w.mix(carried[0], read()[0])};
  })[0]);
}

ArrayRef<Row> scfRows() {
  static constexpr Row rows[] = {
      {Feature::Conditionals, 7, emitIf},
      {Feature::ForLoops, 7, emitFor},
      {Feature::ForLoops, 2, emitRecurrence},
      {Feature::WhileLoops, 5, emitWhile},
      {Feature::Switches, 3, emitIndexSwitch},
      {Feature::Switches, 2, emitExecuteRegion},
      {Feature::Conditionals, 2, emitGuardedRead},
  };
  return rows;
}

} // namespace assay::gen

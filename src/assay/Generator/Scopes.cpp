// Passes values into and out of scopes. Leaving a scope is where everything it
// computed is made observable and everything it allocated is freed.

#include "assay/Generator/Emitters/Emitters.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

namespace assay::gen {

Scope::Scope(Writer &writer, Block *block, unsigned trips)
    : guard(writer.builder), frame(*writer.frame), outerStart(frame.scopeStart),
      counters(frame.counters.size()), constants(frame.constants.size()),
      outerTrips(frame.trips) {
  block->clear();
  writer.builder.setInsertionPointToEnd(block);
  frame.scopeStart = frame.pool.size();
  frame.trips *= std::max(trips, 1u);
  ++frame.depth;
}

Scope::~Scope() {
  frame.pool.truncate(frame.scopeStart);
  frame.counters.truncate(counters);
  frame.constants.truncate(constants);
  frame.scopeStart = outerStart;
  frame.trips = outerTrips;
  --frame.depth;
}

Values Writer::supply(ArrayRef<Slot> slots) {
  Values values;
  for (const Slot &slot : slots) {
    // Now and then one place disagrees with the others.
    if (slot.sameAs && !chance(15))
      values.push_back(Value(values[*slot.sameAs]));
    else
      values.push_back(slot.owned ? freshBuffer(*this, slot.type)
                                  : pick(slot.type));
  }
  return values;
}

void Writer::receive(ValueRange values, ArrayRef<Slot> slots) {
  for (auto [value, slot] : llvm::zip_equal(values, slots)) {
    if (slot.owned)
      adoptBuffer(*this, value, /*owned=*/true);
    else if (!slot.dead)
      frame->pool.push_back(
          {value, !isa<BaseMemRefType>(slot.type), frame->depth});
  }
}

Value Writer::mix(Value into, Value extra) {
  extra = convert(extra, into.getType());
  if (isa<FloatType>(into.getType()))
    return make<arith::SubFOp>(into, extra);
  return make<arith::AddIOp>(into, extra);
}

void Writer::sink(Value value) {
  if (has(Feature::Prints)) {
    make<vector::PrintOp>(value);
    return;
  }
  if (has(Feature::Declarations))
    return callExternal(*this, value);
  Type element = isa<FloatType>(value.getType()) ? Type(builder.getF64Type())
                                                 : builder.getI64Type();
  auto type = MemRefType::get({}, element);
  memref::GlobalOp &global = sinks[element];
  if (!global)
    global = declare<memref::GlobalOp>(
        "seen", StringAttr(), type,
        builder.getZeroAttr(RankedTensorType::get({}, element)), false,
        IntegerAttr());
  Value cell = make<memref::GetGlobalOp>(type, global.getName());
  make<memref::StoreOp>(mix(make<memref::LoadOp>(cell), value), cell);
}

namespace {

/// One way out of a scope or a function.
class Exit {
public:
  /// Buffers in the pool from `firstFreed` on die here, as do those whose
  /// lifetime is `dyingDepth` or more.
  Exit(Writer &w, ArrayRef<Slot> slots, size_t firstFreed, unsigned dyingDepth)
      : w(w), slots(slots), firstFreed(firstFreed), dyingDepth(dyingDepth),
        values(slots.size()) {}

  /// Gives a value for each slot, and then up to `spare` more.
  Values take(unsigned spare) {
    for (auto [slot, value] : llvm::zip(slots, values))
      if (!slot.sameAs && !isScalar(slot.type))
        value = aggregateFor(slot);
    for (size_t i = w.frame->scopeStart; i < w.frame->pool.size(); ++i)
      observe(Entry(w.frame->pool[i]));
    for (auto [slot, value] : llvm::zip(slots, values))
      if (!slot.sameAs && isScalar(slot.type))
        value = scalarFor(slot);
    for (; spare > 0 && !loose.empty(); --spare)
      values.push_back(takeLoose());
    foldLoose(/*floats=*/false);
    foldLoose(/*floats=*/true);
    repeatValues();
    for (const Entry &entry : llvm::drop_begin(w.frame->pool, firstFreed))
      if (entry.owned && !llvm::is_contained(values, entry.value))
        release(w, entry.value);
    return values;
  }

private:
  Value aggregateFor(const Slot &slot) {
    if (!isa<BaseMemRefType>(slot.type))
      return w.pick(slot.type);
    const Entry *firstDying = w.frame->pool.begin() + firstFreed;
    std::optional<Entry> found = w.find([&](const Entry &entry) {
      if (entry.value.getType() != slot.type || entry.readOnly)
        return false;
      if (!slot.owned)
        return entry.lifetime < dyingDepth;
      return entry.owned && &entry >= firstDying &&
             !llvm::is_contained(values, entry.value);
    });
    if (!found) {
      assert(slot.owned && "a borrowed slot has a lender");
      return freshBuffer(w, slot.type);
    }
    w.noteWrite(*found);
    return found->value;
  }

  Value scalarFor(const Slot &slot) {
    auto *match = llvm::find_if(
        loose, [&](Value value) { return value.getType() == slot.type; });
    if (match == loose.end() || slot.dead)
      return w.pick(slot.type);
    Value value = *match;
    loose.erase(match);
    return value;
  }

  /// A float if there is one, because folding those loses the most.
  Value takeLoose() {
    auto *real = llvm::find_if(
        loose, [](Value value) { return isa<FloatType>(value.getType()); });
    if (real != loose.end())
      std::swap(*real, loose.back());
    return loose.pop_back_val();
  }

  void observe(const Entry &entry) {
    bool isBuffer = isa<BaseMemRefType>(entry.value.getType());
    if (entry.pending && (isBuffer || entry.value.use_empty()) &&
        !llvm::is_contained(values, entry.value) &&
        !w.maybe(Feature::DeadCode, 10))
      digest(entry.value);
    else if (entry.value.use_empty() &&
             isa<MemRefType>(entry.value.getType()) &&
             !llvm::is_contained(values, entry.value))
      loose.push_back(readElement(w, entry.value));
  }

  /// Adds scalars that depend on all of `value` to the loose ones.
  void digest(Value value) {
    Type type = value.getType();
    if (type.isInteger(128)) {
      Value high = w.make<arith::ShRUIOp>(value, w.integer(type, 64));
      for (Value half : {value, high})
        loose.push_back(w.convert(half, w.builder.getI64Type()));
    } else if (isScalar(type)) {
      loose.push_back(value);
    } else if (auto tuple = dyn_cast<TupleType>(type)) {
      for (unsigned i = 0; i < tuple.size(); ++i)
        digest(tupleElement(w, value, i));
    } else if (auto vector = dyn_cast<VectorType>(type)) {
      Type element = vector.getElementType();
      llvm::append_range(
          loose,
          w.make<vector::ToElementsOp>(
               SmallVector<Type>(vector.getNumElements(), element), value)
              .getResults());
    } else if (isa<ShapedType>(type)) {
      loose.push_back(checksum(w, value));
    }
  }

  /// Folds the loose floats or integers into a value of their kind that leaves
  /// and is wide enough, or else into a side effect.
  void foldLoose(bool floats) {
    auto isOfKind = [&](Value value) {
      return value && isScalar(value.getType()) &&
             isa<FloatType>(value.getType()) == floats;
    };
    Value *carrier = nullptr;
    for (auto [i, value] : llvm::enumerate(values))
      if (isOfKind(value) && widthOf(value.getType()) >= (floats ? 32 : 64) &&
          (i >= slots.size() || !slots[i].dead))
        carrier = &value;
    Value total = carrier ? *carrier : Value();
    for (Value value : llvm::make_filter_range(loose, isOfKind)) {
      if (total && !carrier &&
          widthOf(value.getType()) > widthOf(total.getType()))
        std::swap(total, value);
      total = total ? w.mix(total, value) : value;
    }
    if (carrier)
      *carrier = total;
    else if (total)
      w.sink(total);
  }

  void repeatValues() {
    for (auto [slot, value] : llvm::zip(slots, values)) {
      if (!slot.sameAs)
        continue;
      bool disagrees = isScalar(slot.type) && w.chance(15);
      value = disagrees ? w.pick(slot.type) : values[*slot.sameAs];
    }
  }

  Writer &w;
  ArrayRef<Slot> slots;
  size_t firstFreed;
  unsigned dyingDepth;
  Values values;
  /// Scalars that nothing observes yet.
  SmallVector<Value, 16> loose;
};

} // namespace

Values Writer::leave(ArrayRef<Slot> slots) {
  return Exit(*this, slots, frame->scopeStart, frame->depth).take(0);
}

Values Writer::leaveFunction() {
  Function &function = *frame->function;
  unsigned spare = function.resultsFixed ? 0 : frame->nesting == 0 ? 6 : 1;
  function.resultsFixed = true;
  Values values = Exit(*this, function.results, 0, 1).take(spare);
  for (Value value : llvm::drop_begin(values, function.results.size()))
    function.results.push_back({value.getType()});
  return values;
}

Values Writer::body(ArrayRef<Slot> slots) {
  statements(choices.oneOf({1, 2, 2, 3, 4, 0}));
  return leave(slots);
}

} // namespace assay::gen

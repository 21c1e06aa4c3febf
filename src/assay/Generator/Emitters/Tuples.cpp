// Tuples. Their ops are built by name, since their dialects are others'.

#include "assay/Generator/Emitters/Emitters.h"

namespace assay::gen {

static Value buildTuple(Writer &w, ValueRange elements) {
  OperationState state(w.loc, w.maybe(Feature::MhloTuples, 50)
                                  ? "mhlo.tuple"
                                  : "stablehlo.tuple");
  state.addOperands(elements);
  state.addTypes(w.builder.getTupleType(elements.getTypes()));
  return w.builder.create(state)->getResult(0);
}

Value makeTuple(Writer &w, TupleType type) {
  Values elements;
  for (Type element : type)
    elements.push_back(w.pick(element));
  return buildTuple(w, elements);
}

Value tupleElement(Writer &w, Value tuple, unsigned position) {
  OperationState state(w.loc, w.maybe(Feature::MhloTuples, 50)
                                  ? "mhlo.get_tuple_element"
                                  : "stablehlo.get_tuple_element");
  state.addOperands(tuple);
  state.addAttribute("index", w.builder.getI32IntegerAttr(position));
  state.addTypes(cast<TupleType>(tuple.getType()).getType(position));
  return w.builder.create(state)->getResult(0);
}

static Value anyTuple(Writer &w) {
  auto found = w.find(
      [](const Entry &entry) { return isa<TupleType>(entry.value.getType()); });
  return found ? found->value : w.pick(w.tupleType(true, true));
}

static void emitMake(Writer &w) {
  w.offer(makeTuple(w, cast<TupleType>(w.tupleType(true, true))));
}

static void emitGet(Writer &w) {
  Value tuple = anyTuple(w);
  for (unsigned i = 0; i < cast<TupleType>(tuple.getType()).size(); ++i)
    if (!w.chance(25))
      w.offer(tupleElement(w, tuple, i));
}

/// Takes a tuple apart and builds it again: the same, or nearly.
static void emitRebuild(Writer &w) {
  Value tuple = anyTuple(w);
  auto type = cast<TupleType>(tuple.getType());
  Values elements;
  for (unsigned i = 0; i < type.size(); ++i)
    elements.push_back(tupleElement(w, w.chance(15) ? w.pick(type) : tuple, i));
  if (w.chance(30))
    std::reverse(elements.begin(), elements.end());
  else if (!elements.empty() && w.chance(20))
    elements.pop_back();
  w.offer(buildTuple(w, elements));
}

/// Carries a buffer through a branch or a loop as the leaf of a tuple.
static void emitBufferLeaf(Writer &w) {
  if (!w.has(Feature::MemRefs) || !w.canNest())
    return;
  Entry buffer = anyBuffer(w, /*forWriting=*/false);
  auto pack = [&] {
    return Values{
        buildTuple(w, {buffer.value, w.pick(w.builder.getI64Type())})};
  };
  Value tuple = pack()[0];
  if (w.chance(50))
    tuple = ifElse(w, w.condition(), tuple.getType(), pack,
                   [&] { return Values{tuple}; })[0];
  else
    tuple = countedLoop(w, /*affine=*/false, drawRange(w), tuple,
                        [&](Value, ValueRange) { return pack(); })[0];
  w.offer(tupleElement(w, tuple, 1));
  addView(w, buffer, tupleElement(w, tuple, 0));
}

ArrayRef<Row> tupleRows() {
  static constexpr Row rows[] = {
      {Feature::Tuples, 3, emitMake},
      {Feature::Tuples, 8, emitGet},
      {Feature::Tuples, 4, emitRebuild},
      {Feature::Tuples, 2, emitBufferLeaf},
  };
  return rows;
}

} // namespace assay::gen

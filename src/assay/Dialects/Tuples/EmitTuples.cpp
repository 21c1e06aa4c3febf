// Tuples. Their ops are built by name, since their dialects are others'.

#include "assay/Dialects/Arith/EmitScalars.h"
#include "assay/Dialects/MemRef/EmitBuffers.h"
#include "assay/Dialects/Scf/EmitRegions.h"
#include "assay/Dialects/Tensor/Emitters.h"
#include "assay/Dialects/Tuples/Emitters.h"
#include "assay/Generator/Scopes.h"

using namespace mlir;

namespace assay::gen {

namespace {
/// The tuple types that the program has drawn.
struct TupleTypes {
  SmallVector<Type> all;
};
} // namespace

static Type drawNewTupleType(Writer &w, bool allowDynamic, bool allowTensors,
                             unsigned depth) {
  SmallVector<Type> elements(w.choices().oneOf({1, 2, 2, 2, 3, 0}));
  for (Type &element : elements) {
    if (depth < 2 && w.chance(30))
      element = drawNewTupleType(w, allowDynamic, allowTensors, depth + 1);
    else if (allowTensors && w.maybe(Feature::Tensors, 25))
      element = w.types().drawTensor(allowDynamic);
    else
      element = w.types().drawScalar();
  }
  return w.state<TupleTypes>().all.emplace_back(
      w.builder().getTupleType(elements));
}

Type drawTupleType(Writer &w, bool allowDynamic, bool allowTensors) {
  ArrayRef<Type> known = w.state<TupleTypes>().all;
  bool anyWillDo = (allowDynamic && allowTensors) || !w.has(Feature::Tensors);
  if (!known.empty() && anyWillDo && w.chance(60))
    return w.choices().among(known);
  return drawNewTupleType(w, allowDynamic, allowTensors, /*depth=*/0);
}

static std::optional<Port> drawTuplePort(Writer &w, Boundary boundary) {
  bool isEntry = boundary == Boundary::EntryParameters;
  if (!w.maybe(Feature::Tuples, isEntry ? 25 : 55))
    return std::nullopt;
  return Port{
      drawTupleType(w, /*allowDynamic=*/!isEntry, passesTensors(w, boundary))};
}

static Value buildTuple(Writer &w, ValueRange elements) {
  OperationState state(w.loc(), w.maybe(Feature::MhloTuples, 50)
                                    ? "mhlo.tuple"
                                    : "stablehlo.tuple");
  state.addOperands(elements);
  state.addTypes(w.builder().getTupleType(elements.getTypes()));
  return w.builder().create(state)->getResult(0);
}

static Value makeTuple(Writer &w, Type type) {
  Values elements;
  for (Type element : cast<TupleType>(type))
    elements.push_back(w.pick(element));
  return buildTuple(w, elements);
}

static Value tupleElement(Writer &w, Value tuple, unsigned position) {
  OperationState state(w.loc(), w.maybe(Feature::MhloTuples, 50)
                                    ? "mhlo.get_tuple_element"
                                    : "stablehlo.get_tuple_element");
  state.addOperands(tuple);
  state.addAttribute("index", w.builder().getI32IntegerAttr(position));
  state.addTypes(cast<TupleType>(tuple.getType()).getType(position));
  return w.builder().create(state)->getResult(0);
}

static void observeTuple(Writer &w, Value tuple,
                         function_ref<void(Value)> yield) {
  for (unsigned i = 0; i < cast<TupleType>(tuple.getType()).size(); ++i)
    yield(tupleElement(w, tuple, i));
}

static Value anyTuple(Writer &w) {
  auto found = w.pool().find([](const Pooled &pooled) {
    return isa<TupleType>(pooled.value.getType());
  });
  return found ? found->value
               : w.pick(drawTupleType(w, /*allowDynamic=*/true,
                                      /*allowTensors=*/true));
}

static void emitMake(Writer &w) {
  w.offer(makeTuple(
      w, drawTupleType(w, /*allowDynamic=*/true, /*allowTensors=*/true)));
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
  Pooled buffer = anyBuffer(w, /*forWriting=*/false);
  auto pack = [&] {
    return Values{
        buildTuple(w, {buffer.value, w.pick(w.builder().getI64Type())})};
  };
  Value tuple = pack()[0];
  if (w.chance(50))
    tuple = ifElse(w, pickCondition(w), tuple.getType(), pack,
                   [&] { return Values{tuple}; })[0];
  else
    tuple = countedLoop(w, /*affine=*/false, drawRange(w), tuple,
                        [&](Value, ValueRange) { return pack(); })[0];
  w.offer(tupleElement(w, tuple, 1));
  addView(w, buffer, tupleElement(w, tuple, 0));
}

void addTupleEmitters(Grammar &grammar) {
  grammar.addDialect("mhlo");
  grammar.addType({.name = "tuple",
                   .matches = [](Type type) { return isa<TupleType>(type); },
                   .make = makeTuple,
                   .observe = observeTuple,
                   .drawPort = drawTuplePort,
                   .remakePercent = 20});
  grammar.addEmitters({
      {"stablehlo", "make", Feature::Tuples, 3, emitMake},
      {"stablehlo", "get", Feature::Tuples, 8, emitGet},
      {"stablehlo", "rebuild", Feature::Tuples, 4, emitRebuild},
      {"stablehlo", "buffer-leaf", Feature::Tuples, 2, emitBufferLeaf},
  });
}

} // namespace assay::gen

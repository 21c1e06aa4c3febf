#include "assay/Transforms/Tuples/TupleTypes.h"

using namespace mlir;

namespace assay::tuples {

static void forEachPart(Type type, function_ref<void(Type)> visit) {
  if (auto tuple = dyn_cast<TupleType>(type)) {
    llvm::for_each(tuple.getTypes(), visit);
  } else if (auto function = dyn_cast<FunctionType>(type)) {
    llvm::for_each(function.getInputs(), visit);
    llvm::for_each(function.getResults(), visit);
  }
}

TupleTypes::Measure TupleTypes::measure(Type type) {
  if (!isa<TupleType, FunctionType>(type))
    return {};
  if (auto known = measures.find(type); known != measures.end())
    return known->second;
  bool isTuple = isa<TupleType>(type);
  Measure whole{.depth = isTuple, .holdsTuple = isTuple};
  forEachPart(type, [&](Type element) {
    Measure part = measure(element);
    whole.holdsTuple |= part.holdsTuple;
    whole.holdsSignature |= isTuple ? part.holdsSignature : part.holdsTuple;
    if (isTuple) {
      whole.nodes = std::min(whole.nodes + part.nodes, maxNodes + 1);
      whole.depth = std::max(whole.depth, part.depth + 1);
    }
  });
  return measures[type] = whole;
}

bool TupleTypes::isOversized(Type type) {
  Measure size = measure(type);
  return size.nodes > maxNodes || size.depth > maxDepth;
}

bool TupleTypes::holdsTuple(TypeRange types) {
  return llvm::any_of(types, [&](Type type) { return holdsTuple(type); });
}

void TupleTypes::freeze(Type type) {
  if (holdsSignature(type) && frozen.insert(type).second)
    forEachPart(type, [&](Type part) { freeze(part); });
}

void TupleTypes::freezeOversized(Type type) {
  if (!holdsSignature(type) || !searched.insert(type).second)
    return;
  if (isOversized(type))
    return freeze(type);
  forEachPart(type, [&](Type part) { freezeOversized(part); });
}

void TupleTypes::appendLeaves(Type type, SmallVectorImpl<Type> &leaves) {
  TupleType tuple = getSplittable(type);
  if (!tuple)
    return leaves.push_back(type);
  for (Type element : tuple.getTypes())
    appendLeaves(element, leaves);
}

Origins TupleTypes::getLeafOwners(TypeRange types) {
  Origins owners;
  SmallVector<Type> leaves;
  for (auto [position, type] : llvm::enumerate(types)) {
    appendLeaves(type, leaves);
    owners.resize(leaves.size(), position);
  }
  return owners;
}

FunctionType TupleTypes::flatten(FunctionType type) {
  if (FunctionType known = flattened.lookup(type))
    return known;
  auto flattenList = [&](ArrayRef<Type> types) {
    SmallVector<Type> leaves;
    for (Type element : types)
      appendLeaves(element, leaves);
    for (Type &leaf : leaves)
      if (isa<FunctionType>(leaf) && !isFrozen(leaf))
        leaf = flatten(cast<FunctionType>(leaf));
    return leaves;
  };
  FunctionType flat =
      type.clone(flattenList(type.getInputs()), flattenList(type.getResults()));
  flattened[type] = flat;
  return flat;
}

} // namespace assay::tuples

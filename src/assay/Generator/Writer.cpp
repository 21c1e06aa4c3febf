#include "assay/Generator/Writer.h"

#include "assay/Generator/Primitives.h"
#include "llvm/Support/ScopedPrinter.h"

using namespace mlir;

namespace assay::gen {

void Budget::notifyOperationInserted(Operation *, OpBuilder::InsertPoint) {
  addOps(1);
  charge(1);
}

Writer::Writer(const Grammar &grammar, ModuleOp module, Choices &choices,
               const llvm::BitVector &features, unsigned opLimit)
    : rules(grammar), module(module), source(choices), features(features),
      limits(opLimit), opBuilder(module.getContext(), &limits),
      location(module.getLoc()), typeSource(*this), modulePool(choices),
      function{&modulePool} {
  weighEmitters();
}

void Writer::weighEmitters() {
  SmallVector<unsigned, 64> candidates;
  for (auto [position, emitter] : llvm::enumerate(rules.emitters())) {
    std::optional<unsigned> needed = rules.featureOfEmitter(position);
    if (needed && !features[*needed])
      continue;
    if (emitter.mayBeFavoured)
      candidates.push_back(emitters.size());
    emitters.push_back({&emitter, emitter.weight});
  }
  // Most faults need two of a kind, which an even mix seldom gives.
  for (unsigned count = below(3); count > 0 && !candidates.empty(); --count)
    emitters[source.among(candidates)].weight *= 6;
  for (const WeightedEmitter &option : emitters)
    totalWeight += option.weight;
}

void Writer::emitStatement() {
  unsigned ticket = below(totalWeight);
  for (const WeightedEmitter &option : emitters) {
    if (ticket < option.weight)
      return option.emitter->emit(*this);
    ticket -= option.weight;
  }
}

void Writer::statements(unsigned most) {
  // A zero byte ends the list, so that deleting choices deletes statements.
  for (unsigned count = 0; count < most && chance(100); ++count) {
    bool isFull = !limits.hasRoom() || !limits.canAfford(0);
    // A region that has been opened gets one statement, within reason.
    bool isOwedOne = count == 0 && limits.opCount() < limits.opLimit() + 20;
    if (isFull && !isOwedOne)
      return;
    emitStatement();
  }
}

bool Writer::has(StringRef feature) {
  std::optional<unsigned> position = rules.findFeature(feature);
  if (!position)
    fail("an emitter asks for unknown feature '" + feature + "'");
  return position && features[*position];
}

void Writer::fail(const Twine &reason) {
  if (firstError.empty())
    firstError = reason.str();
}

static bool canStandIn(const Pooled &pooled, Type type) {
  return pooled.value.getType() == type && !pooled.readOnly;
}

Value Writer::pick(Type type) {
  bool isNumber = isScalar(type);
  if (isNumber && chance(15))
    return rules.primitives()->drawConstant(*this, type);
  std::optional<Pooled> found = pool().find(
      [&](const Pooled &pooled) { return canStandIn(pooled, type); });
  // Most picks end here, so they are spared the search for a handler.
  if (found && isNumber)
    return found->value;
  const TypeHandler *handler = rules.findType(type);
  bool mayRemake = handler && handler->remakePercent > 0;
  if (found && !(mayRemake && chance(handler->remakePercent))) {
    if (isa<BaseMemRefType>(type))
      pool().noteWrite(*found);
    return found->value;
  }
  if (handler)
    return handler->make(*this, type);
  fail("no type handler can make a value of " + llvm::to_string(type));
  // The emitter cannot stop halfway, so it gets a value that means nothing.
  return make<UnrealizedConversionCastOp>(type, ValueRange()).getResult(0);
}

bool Writer::canPick(Type type) {
  const TypeHandler *handler = rules.findType(type);
  if (handler && (!handler->canMake || handler->canMake(*this, type)))
    return true;
  return llvm::any_of(pool().values(), [&](const Pooled &pooled) {
    return canStandIn(pooled, type);
  });
}

std::optional<Pooled> Writer::newArgument(Type type) {
  constexpr unsigned mostArguments = 8;
  if (callDepth() != 1 || function.entry->getNumArguments() >= mostArguments)
    return std::nullopt;
  Value argument = function.entry->addArgument(type, location);
  return pool().add({.value = argument,
                     .pending = false,
                     .root = argument.getAsOpaquePointer()});
}

} // namespace assay::gen

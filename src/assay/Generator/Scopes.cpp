// Opens and closes scopes, and passes values into them.

#include "assay/Generator/Scopes.h"

#include "assay/Generator/Primitives.h"

using namespace mlir;

namespace assay::gen {

Scope::Scope(Writer &writer, Block *block, unsigned trips)
    : guard(writer.builder()), pool(writer.pool()), budget(writer.budget()),
      outerStart(pool.scopeStart()), outerCounters(pool.counters().size()),
      outerShared(pool.shared().size()), outerTrips(budget.trips()) {
  block->clear();
  writer.builder().setInsertionPointToEnd(block);
  pool.firstOfScope = pool.values().size();
  ++pool.openScopes;
  budget.call.trips *= std::max(trips, 1u);
}

Scope::~Scope() {
  pool.pooledValues.truncate(pool.firstOfScope);
  pool.loopCounters.truncate(outerCounters);
  pool.sharedValues.truncate(outerShared);
  pool.firstOfScope = outerStart;
  --pool.openScopes;
  budget.call.trips = outerTrips;
}

FunctionScope::FunctionScope(Writer &writer, Block *entry,
                             ArrayRef<Port> parameters, unsigned trips)
    : w(writer), caller(w.function), callerCost(w.budget().call),
      pool(w.choices()) {
  unsigned left =
      callerCost.costLimit - std::min(callerCost.cost, callerCost.costLimit);
  w.budget().call = {.costLimit = left / callerCost.trips};
  w.function = {&pool, entry, caller.callDepth + 1};
  scope.emplace(w, entry, trips);
  receive(w, entry->getArguments(), parameters);
  for (Pooled &parameter : pool.pooledValues) {
    parameter.lifetime = 0;
    if (w.callDepth() > 1)
      continue;
    // Only a check calls `main`. It passes distinct buffers, and observes them.
    parameter.pending = false;
    parameter.root = parameter.value.getAsOpaquePointer();
  }
}

FunctionScope::~FunctionScope() {
  scope.reset();
  w.function = caller;
  w.budget().call = callerCost;
}

Values supply(Writer &w, ArrayRef<Port> ports) {
  Values values;
  for (const Port &port : ports) {
    // Now and then one place disagrees with the others.
    if (port.sameAs && !w.chance(15))
      values.push_back(Value(values[*port.sameAs]));
    else if (port.owned)
      values.push_back(w.grammar().primitives()->freshBuffer(w, port.type));
    else
      values.push_back(w.pick(port.type));
  }
  return values;
}

void receive(Writer &w, ValueRange values, ArrayRef<Port> ports) {
  for (auto [value, port] : llvm::zip_equal(values, ports)) {
    if (port.owned)
      w.pool().addBuffer(value, /*owned=*/true);
    else if (!port.dead)
      w.pool().add({.value = value,
                    .pending = !isa<BaseMemRefType>(port.type),
                    .lifetime = w.pool().depth()});
  }
}

Values fillScope(Writer &w, ArrayRef<Port> ports) {
  w.statements(w.choices().oneOf({1, 2, 2, 3, 4, 0}));
  return leave(w, ports);
}

} // namespace assay::gen

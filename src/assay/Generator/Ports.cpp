// Draws the lists of values that branches, loops and calls pass on.

#include "assay/Generator/Scopes.h"

using namespace mlir;

namespace assay::gen {

SmallVector<Type, 4> typesOf(ArrayRef<Port> ports) {
  return llvm::map_to_vector<4>(ports, [](const Port &p) { return p.type; });
}

static Port drawPort(Writer &w, Boundary boundary) {
  for (const TypeHandler &handler : llvm::reverse(w.grammar().types()))
    if (handler.drawPort)
      if (std::optional<Port> port = handler.drawPort(w, boundary))
        return *port;
  bool staysInside =
      boundary != Boundary::EntryParameters && boundary != Boundary::Results;
  // These types are passed on only once some statement has brought them in.
  if (staysInside && w.chance(15))
    if (auto other = w.pool().find([](const Pooled &pooled) {
          return isa<FunctionType, VectorType>(pooled.value.getType());
        }))
      return {other->value.getType()};
  if (boundary == Boundary::Parameters && w.maybe(Feature::DynamicShapes, 35))
    return {w.builder().getIndexType()};
  return {w.types().drawScalar()};
}

Ports drawPorts(Writer &w, Boundary boundary, unsigned count) {
  Ports ports;
  bool isEntry = boundary == Boundary::EntryParameters;
  for (unsigned i = 0; i < count; ++i) {
    Port &last = ports.emplace_back(drawPort(w, boundary));
    last.dead = !last.owned && w.maybe(Feature::DeadArguments, 15);
    if (isEntry || !w.maybe(Feature::RepeatedValues, 30))
      continue;
    // An owned buffer can be named twice, but it is not carried twice.
    unsigned original = w.below(ports.size());
    Port twin = ports[original];
    if (twin.sameAs || (twin.owned && boundary != Boundary::Results))
      continue;
    ports.push_back({.type = twin.type, .sameAs = original});
  }
  // Somewhere to fold the values that nothing else observes.
  bool isOutgoing = !isEntry && boundary != Boundary::Parameters;
  if (isOutgoing && !w.chance(15))
    ports.push_back({w.builder().getI64Type()});
  if (isOutgoing && w.maybe(Feature::Floats, 40))
    ports.push_back({w.types().drawFloat()});
  return ports;
}

} // namespace assay::gen

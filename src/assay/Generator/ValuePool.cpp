#include "assay/Generator/Writer.h"

using namespace mlir;

namespace assay::gen {

Pooled ValuePool::addBuffer(Value buffer, bool owned) {
  return add({.value = buffer,
              .lifetime = openScopes,
              .root = buffer.getAsOpaquePointer(),
              .owned = owned});
}

std::optional<Pooled> ValuePool::choose(ArrayRef<const Pooled *> newestFirst) {
  if (newestFirst.empty())
    return std::nullopt;
  auto *unused = llvm::find_if(newestFirst, [](const Pooled *pooled) {
    return pooled->value.use_empty();
  });
  if (unused != newestFirst.end() && !choices.chance(40))
    return **unused;
  return *choices.among(newestFirst);
}

void ValuePool::noteWrite(const Pooled &buffer) {
  // An entry point's own buffers, of lifetime 0, are observed by its caller.
  for (Pooled &pooled : pooledValues)
    if (pooled.value.getAsOpaquePointer() == buffer.root && pooled.lifetime > 0)
      pooled.pending = true;
}

} // namespace assay::gen

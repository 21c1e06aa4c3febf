#include "assay/Generator/Writer.h"

using namespace mlir;

namespace assay::gen {

Pooled ValuePool::addBuffer(Value buffer, bool owned) {
  return add({.value = buffer,
              .lifetime = openScopes,
              .root = buffer.getAsOpaquePointer(),
              .owned = owned});
}

std::optional<Pooled>
ValuePool::find(function_ref<bool(const Pooled &)> accept) {
  SmallVector<const Pooled *, 32> candidates;
  const Pooled *unused = nullptr;
  for (const Pooled &pooled : llvm::reverse(pooledValues)) {
    if (!accept(pooled))
      continue;
    candidates.push_back(&pooled);
    if (!unused && pooled.value.use_empty())
      unused = &pooled;
  }
  if (candidates.empty())
    return std::nullopt;
  if (unused && !choices.chance(40))
    return *unused;
  return *choices.among(candidates);
}

void ValuePool::noteWrite(const Pooled &buffer) {
  // An entry point's own buffers, of lifetime 0, are observed by its caller.
  for (Pooled &pooled : pooledValues)
    if (pooled.value.getAsOpaquePointer() == buffer.root && pooled.lifetime > 0)
      pooled.pending = true;
}

} // namespace assay::gen

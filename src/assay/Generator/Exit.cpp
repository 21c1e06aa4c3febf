// Leaving a scope is where everything that it computed is made observable, and
// everything that it allocated is freed.

#include "assay/Generator/Primitives.h"
#include "assay/Generator/Scopes.h"
#include "llvm/Support/ScopedPrinter.h"

using namespace mlir;

namespace assay::gen {

/// Whether mixing a value into a 64-bit scalar of its kind can show all of it.
static bool isFoldable(Type type) {
  if (auto integer = dyn_cast<IntegerType>(type))
    return integer.isSignless() && integer.getWidth() <= 64;
  return isScalar(type);
}

namespace {

/// One way out of a scope or a function.
class Exit {
public:
  /// Buffers in the pool from `firstFreed` on die here, as do those whose
  /// lifetime is `dyingDepth` or more.
  Exit(Writer &w, ArrayRef<Port> ports, size_t firstFreed, unsigned dyingDepth)
      : w(w), ops(*w.grammar().primitives()), ports(ports),
        firstFreed(firstFreed), dyingDepth(dyingDepth), values(ports.size()) {}

  /// Gives a value for each port, and then up to `spare` more.
  Values take(unsigned spare) {
    for (auto [port, value] : llvm::zip(ports, values))
      if (!port.sameAs && !isScalar(port.type))
        value = aggregateFor(port);
    for (size_t i = w.pool().scopeStart(); i < w.pool().values().size(); ++i)
      settle(Pooled(w.pool().values()[i]));
    for (auto [port, value] : llvm::zip(ports, values))
      if (!port.sameAs && isScalar(port.type))
        value = scalarFor(port);
    for (; spare > 0 && !loose.empty(); --spare)
      values.push_back(takeLoose());
    foldLoose(/*floats=*/false);
    foldLoose(/*floats=*/true);
    repeatValues();
    for (const Pooled &pooled : llvm::drop_begin(w.pool().values(), firstFreed))
      if (pooled.owned && !llvm::is_contained(values, pooled.value))
        ops.release(w, pooled.value);
    return values;
  }

private:
  Value aggregateFor(const Port &port) {
    if (!isa<BaseMemRefType>(port.type))
      return w.pick(port.type);
    const Pooled *firstDying = w.pool().values().begin() + firstFreed;
    std::optional<Pooled> found = w.pool().find([&](const Pooled &pooled) {
      if (pooled.value.getType() != port.type || pooled.readOnly)
        return false;
      if (!port.owned)
        return pooled.lifetime < dyingDepth;
      return pooled.owned && &pooled >= firstDying &&
             !llvm::is_contained(values, pooled.value);
    });
    if (!found) {
      assert(port.owned && "a borrowed port has a lender");
      return ops.freshBuffer(w, port.type);
    }
    w.pool().noteWrite(*found);
    return found->value;
  }

  Value scalarFor(const Port &port) {
    auto *match = llvm::find_if(
        loose, [&](Value value) { return value.getType() == port.type; });
    if (match == loose.end() || port.dead)
      return w.pick(port.type);
    Value value = *match;
    loose.erase(match);
    return value;
  }

  /// A float if there is one, because folding those loses the most.
  Value takeLoose() {
    auto *real = llvm::find_if(
        loose, [](Value value) { return isFloat(value.getType()); });
    if (real != loose.end())
      std::swap(*real, loose.back());
    return loose.pop_back_val();
  }

  /// Observes what must be, and reads from a buffer that nothing has used.
  void settle(const Pooled &pooled) {
    Value value = pooled.value;
    if (llvm::is_contained(values, value))
      return;
    bool isUnobserved =
        pooled.pending &&
        (isa<BaseMemRefType>(value.getType()) || value.use_empty());
    if (isUnobserved && !w.maybe(Feature::DeadCode, 10))
      observe(value);
    else if (value.use_empty() && isa<MemRefType>(value.getType()))
      loose.push_back(ops.readElement(w, value));
  }

  /// Adds scalars that depend on all of `value` to the loose ones.
  void observe(Value value) {
    Type type = value.getType();
    if (isFoldable(type))
      loose.push_back(value);
    else if (const TypeHandler *handler = w.grammar().findType(type))
      handler->observe(w, value, [&](Value part) { observe(part); });
    else
      w.fail("no type handler can observe a value of " + llvm::to_string(type));
  }

  /// Folds the loose floats or integers into a value of their kind that leaves
  /// and is wide enough, or else into a side effect.
  void foldLoose(bool floats) {
    auto isOfKind = [&](Value value) {
      return value && isScalar(value.getType()) &&
             isFloat(value.getType()) == floats;
    };
    Value *carrier = nullptr;
    for (auto [i, value] : llvm::enumerate(values))
      if (isOfKind(value) && widthOf(value.getType()) >= (floats ? 32 : 64) &&
          (i >= ports.size() || !ports[i].dead))
        carrier = &value;
    Value total = carrier ? *carrier : Value();
    for (Value value : llvm::make_filter_range(loose, isOfKind)) {
      if (total && !carrier &&
          widthOf(value.getType()) > widthOf(total.getType()))
        std::swap(total, value);
      total = total ? ops.mix(w, total, value) : value;
    }
    if (carrier)
      *carrier = total;
    else if (total)
      ops.sink(w, total);
  }

  void repeatValues() {
    for (auto [port, value] : llvm::zip(ports, values)) {
      if (!port.sameAs)
        continue;
      bool disagrees = isScalar(port.type) && w.chance(15);
      value = disagrees ? w.pick(port.type) : values[*port.sameAs];
    }
  }

  Writer &w;
  const Primitives &ops;
  ArrayRef<Port> ports;
  size_t firstFreed;
  unsigned dyingDepth;
  Values values;
  /// Scalars that nothing observes yet.
  SmallVector<Value, 16> loose;
};

} // namespace

Values leave(Writer &w, ArrayRef<Port> ports) {
  return Exit(w, ports, w.pool().scopeStart(), w.pool().depth()).take(0);
}

Values leaveFunction(Writer &w, ArrayRef<Port> results, unsigned spare) {
  return Exit(w, results, /*firstFreed=*/0, /*dyingDepth=*/1).take(spare);
}

} // namespace assay::gen

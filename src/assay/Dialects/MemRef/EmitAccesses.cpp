// Loads and stores, alone and in the pairs that optimisers look for.

#include "assay/Dialects/Affine/Emitters.h"
#include "assay/Dialects/Arith/EmitScalars.h"
#include "assay/Dialects/Common/EmitElements.h"
#include "assay/Dialects/Func/Emitters.h"
#include "assay/Dialects/Linalg/Emitters.h"
#include "assay/Dialects/MemRef/EmitBuffers.h"
#include "assay/Dialects/MemRef/Emitters.h"
#include "assay/Dialects/Scf/EmitRegions.h"
#include "assay/Generator/Scopes.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;

namespace assay::gen {

static void emitLoad(Writer &w) {
  w.offer(readElement(w, anyBuffer(w, /*forWriting=*/false).value));
}

static void emitStore(Writer &w) {
  Value buffer = anyBuffer(w, /*forWriting=*/true).value;
  writeElement(w, w.pick(memRefTypeOf(buffer).getElementType()), buffer);
}

/// Reads or writes the element at `indices`, or any if they are not given.
static void touch(Writer &w, Value buffer, ValueRange indices) {
  MemRefType type = memRefTypeOf(buffer);
  Values at = int64_t(indices.size()) == type.getRank()
                  ? Values(indices)
                  : indicesInto(w, buffer);
  if (w.chance(30))
    w.offer(loadAt(w, buffer, at));
  else
    storeAt(w, w.pick(type.getElementType()), buffer, at);
}

/// Touches a buffer under another name.
static void accessThroughAlias(Writer &w, Value buffer, ValueRange indices) {
  MemRefType type = memRefTypeOf(buffer);
  Value alias = w.pick(type);
  if (type.isStrided() && w.maybe(Feature::Views, 70)) {
    SmallVector<OpFoldResult> zeros(type.getRank(),
                                    w.builder().getIndexAttr(0));
    SmallVector<OpFoldResult> ones(type.getRank(), w.builder().getIndexAttr(1));
    alias = w.make<memref::SubViewOp>(
        buffer, zeros, memref::getMixedSizes(w.builder(), w.loc(), buffer),
        ones);
  } else if (w.has(Feature::BufferFlow)) {
    alias = w.make<arith::SelectOp>(pickCondition(w), buffer, alias);
  }
  // Another buffer of a dynamic type may be smaller.
  touch(w, alias, type.hasStaticShape() ? indices : ValueRange());
}

/// Touches a buffer in a callee, or under a condition.
static void accessOutOfSight(Writer &w, Value buffer, ValueRange indices) {
  if (w.maybe(Feature::Calls, 60))
    return callOn(w, buffer, [&](Value inner) { touch(w, inner, {}); });
  if (!w.has(Feature::Conditionals))
    return touch(w, buffer, {});
  auto arm = [&] {
    touch(w, buffer, indices);
    return leave(w, {});
  };
  ifElse(w, pickCondition(w), {}, arm, nullptr);
}

/// Touches a whole buffer with one op. `other` is disjoint from it, or null.
static void accessInBulk(Writer &w, Value buffer, Value other) {
  if (other && w.chance(35))
    w.make<memref::CopyOp>(buffer, other);
  else if (other)
    w.make<memref::CopyOp>(other, buffer);
  else if (memRefTypeOf(buffer).isStrided() && w.has(Feature::Linalg))
    fill(w, buffer);
}

static void interfere(Writer &w, Value buffer, ValueRange indices,
                      Value other) {
  switch (other ? 0 : w.below(5)) {
  case 0:
    return accessInBulk(w, buffer, other);
  case 1:
    return emitStore(w);
  case 2:
    return accessThroughAlias(w, buffer, indices);
  case 3:
    return accessOutOfSight(w, buffer, indices);
  default:
    w.statements(2);
  }
}

/// Two accesses of one element with something between that may or may not
/// touch it: what forwarding, load merging and dead-store removal look for.
static void emitAccessPair(Writer &w) {
  Value buffer = anyBuffer(w, /*forWriting=*/true).value;
  MemRefType type = memRefTypeOf(buffer);
  if (mayBeEmpty(w, type))
    return;
  Values indices;
  AffineMap map;
  if (type.hasStaticShape() && w.maybe(Feature::Affine, 70))
    map = subscripts(w, type.getShape(), indices);
  else
    indices = indicesInto(w, buffer);
  auto access = [&](bool isStore) {
    if (!isStore)
      return w.offer(
          map ? Value(w.make<affine::AffineLoadOp>(buffer, map, indices))
              : w.make<memref::LoadOp>(buffer, indices));
    Value value = w.pick(type.getElementType());
    if (map)
      w.make<affine::AffineStoreOp>(value, buffer, map, indices);
    else
      w.make<memref::StoreOp>(value, buffer, indices);
  };
  Value other;
  if (type.hasStaticShape() && w.canNest() && w.maybe(Feature::Copies, 30)) {
    Type plain = MemRefType::get(type.getShape(), type.getElementType());
    other = w.pool().addBuffer(freshBuffer(w, plain), /*owned=*/true).value;
  }
  access(w.chance(55));
  interfere(w, buffer, map ? ValueRange() : ValueRange(indices), other);
  access(w.chance(35));
}

void addAccessEmitters(Grammar &grammar) {
  grammar.addEmitters({
      {"memref", "load", Feature::MemRefs, 6, emitLoad},
      {"memref", "store", Feature::MemRefs, 7, emitStore},
      {"memref", "access-pair", Feature::MemRefs, 5, emitAccessPair},
  });
}

} // namespace assay::gen

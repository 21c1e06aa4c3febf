// Statements that allocate, copy, resize and update buffers.

#include "assay/Dialects/Arith/EmitScalars.h"
#include "assay/Dialects/Common/EmitElements.h"
#include "assay/Dialects/MemRef/EmitBuffers.h"
#include "assay/Dialects/MemRef/Emitters.h"
#include "assay/Dialects/Scf/EmitRegions.h"
#include "assay/Generator/Scopes.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;

namespace assay::gen {

static void emitAllocation(Writer &w) {
  if (w.canNest())
    newBuffer(w, w.types().drawBuffer());
}

static void emitCopy(Writer &w) {
  Pooled source = anyBuffer(w, /*forWriting=*/false);
  MemRefType type = memRefTypeOf(source.value);
  auto target = w.pool().find([&](const Pooled &pooled) {
    auto to = dyn_cast<MemRefType>(pooled.value.getType());
    return to && to.hasStaticShape() && canCopy(type, to) && !pooled.readOnly &&
           pooled.root && source.root && pooled.root != source.root;
  });
  if (target) {
    w.pool().noteWrite(*target);
    w.make<memref::CopyOp>(source.value, target->value);
    return;
  }
  Value copy =
      allocate(w, MemRefType::get(type.getShape(), type.getElementType()),
               dynamicSizesOf(w, source.value));
  w.make<memref::CopyOp>(source.value, copy);
  w.pool().addBuffer(copy, /*owned=*/true);
  // From here on the copy cannot stand in for its source.
  if (!source.readOnly && w.chance(50)) {
    w.pool().noteWrite(source);
    writeElement(w, w.pick(type.getElementType()), source.value);
  }
}

static void emitRealloc(Writer &w) {
  Type element = w.types().drawElement();
  int64_t before = w.choices().between(1, 5), after = w.choices().between(1, 6);
  auto typeFor = [&](int64_t size) {
    return MemRefType::get(
        w.maybe(Feature::DynamicShapes, 50) ? ShapedType::kDynamic : size,
        element);
  };
  MemRefType from = typeFor(before), to = typeFor(after);
  Value buffer = w.make<memref::AllocOp>(
      from,
      from.hasStaticShape() ? Values() : Values{constantIndex(w, before)});
  initialise(w, buffer);
  buffer = w.make<memref::ReallocOp>(
      to, buffer, to.hasStaticShape() ? Value() : constantIndex(w, after));
  if (after > before)
    countedLoop(w, false, {before, after}, {}, [&](Value index, ValueRange) {
      storeAt(w, elementFor(w, element, index), buffer, index);
      return Values();
    });
  w.pool().addBuffer(buffer, /*owned=*/true);
}

static void emitAtomic(Writer &w) {
  using Kind = arith::AtomicRMWKind;
  Value buffer = anyBuffer(w, /*forWriting=*/true).value;
  Type element = memRefTypeOf(buffer).getElementType();
  if (mayBeEmpty(w, memRefTypeOf(buffer)) || element.isIndex())
    return;
  Values indices = indicesInto(w, buffer);
  Value value = w.pick(element);
  if (element.isInteger() && w.chance(30)) {
    auto op = w.make<memref::GenericAtomicRMWOp>(buffer, indices);
    Value current = op.getCurrentValue();
    {
      Scope scope(w, current.getParentBlock());
      w.make<memref::AtomicYieldOp>(combine(w, current, value));
    }
    return w.offer(op);
  }
  Kind kind =
      element.isInteger()
          ? w.choices().oneOf({Kind::addi, Kind::assign, Kind::maxs, Kind::minu,
                               Kind::ori, Kind::andi, Kind::mins, Kind::maxu})
          : w.choices().oneOf({Kind::addf, Kind::assign});
  w.offer(w.make<memref::AtomicRMWOp>(kind, value, buffer, indices));
}

static void emitAllocaScope(Writer &w) {
  // The region must stay one block, which lowering scf inside it would undo.
  Type type = w.types().drawElement();
  Value value = w.pick(type);
  auto op = w.make<memref::AllocaScopeOp>(type);
  {
    Scope scope(w, &op.getBodyRegion().emplaceBlock());
    Value cell = w.make<memref::AllocaOp>(MemRefType::get({}, type));
    storeAt(w, value, cell, {});
    w.make<memref::AllocaScopeReturnOp>(combine(w, loadAt(w, cell, {}), value));
  }
  w.offer(op.getResult(0));
}

/// A variable as a front end makes it: a stack slot, or a pair of them, that is
/// only ever accessed at constant places.
static void emitVariable(Writer &w) {
  Type element = w.types().drawElement();
  if (!w.chance(35)) {
    Value variable = w.make<memref::AllocaOp>(MemRefType::get({}, element));
    w.make<memref::StoreOp>(w.pick(element), variable);
    w.pool().addBuffer(variable, /*owned=*/false);
    return w.statements(2);
  }
  Value pair = w.make<memref::AllocaOp>(MemRefType::get(2, element));
  for (int64_t at : {0U, 1U, w.below(2)}) {
    Value value = w.pick(element);
    w.make<memref::StoreOp>(value, pair, constantIndex(w, at));
  }
  w.offer(w.make<memref::LoadOp>(pair, constantIndex(w, w.below(2))));
}

static void emitSizeQuery(Writer &w) {
  auto found = w.pool().find([](const Pooled &pooled) {
    return isa<BaseMemRefType>(pooled.value.getType());
  });
  if (!found)
    return;
  auto type = cast<ShapedType>(found->value.getType());
  if (!type.hasRank())
    return w.offer(w.chance(50) ? checksum(w, found->value)
                                : w.make<memref::RankOp>(found->value));
  if (type.getRank() > 0)
    w.offer(w.make<memref::DimOp>(found->value, indexBelow(w, type.getRank())));
}

void addMemRefEmitters(Grammar &grammar) {
  grammar.addDialects<memref::MemRefDialect>();
  grammar.addEmitters({
      {"memref", "allocation", Feature::MemRefs, 3, emitAllocation},
      {"memref", "size-query", Feature::MemRefs, 1, emitSizeQuery},
      {"memref", "rank-query", Feature::Unranked, 3, emitSizeQuery},
      {"memref", "global", Feature::Globals, 4, emitGlobal},
      {"memref", "copy", Feature::Copies, 3, emitCopy},
      {"memref", "realloc", Feature::Reallocs, 3, emitRealloc},
      {"memref", "atomic", Feature::Atomics, 5, emitAtomic},
      {"memref", "alloca-scope", Feature::Allocas, 1, emitAllocaScope},
      {"memref", "variable", Feature::Allocas, 2, emitVariable},
  });
}

} // namespace assay::gen

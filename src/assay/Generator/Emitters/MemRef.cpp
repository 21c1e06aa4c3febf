// Buffers: their making, their copies and their end.

#include "assay/Generator/Emitters/Emitters.h"
#include "mlir/Dialect/Arith/IR/Arith.h"

namespace assay::gen {

bool canAllocate(Writer &w, MemRefType type) {
  return !isa<StridedLayoutAttr>(type.getLayout()) || w.isBufferType(type);
}

/// Asks for a remap now and then, where the program is to have them.
static void decorate(Writer &w, Operation *allocation) {
  MemRefType type = memRefTypeOf(allocation->getResult(0));
  if (type.getRank() > 0 && type.getLayout().isIdentity() &&
      w.maybe(Feature::RemapAttributes, 50))
    allocation->setAttr("assay.remap",
                        AffineMapAttr::get(drawOneToOneMap(w, type.getRank())));
}

Value allocate(Writer &w, MemRefType type, ValueRange sizes) {
  auto alloc = w.make<memref::AllocOp>(type, sizes);
  if (w.chance(12))
    alloc.setAlignment(w.choices.oneOf({64, 16, 128}));
  decorate(w, alloc);
  return alloc;
}

void release(Writer &w, Value buffer) {
  if (w.has(Feature::Deallocs))
    w.make<memref::DeallocOp>(buffer);
}

static bool canCopy(MemRefType from, MemRefType to) {
  return from.getShape() == to.getShape() &&
         from.getElementType() == to.getElementType();
}

void initialise(Writer &w, Value buffer) {
  MemRefType type = memRefTypeOf(buffer);
  if (type.hasStaticShape() && w.maybe(Feature::Copies, 50))
    if (auto source = findBuffer(w, /*forWriting=*/false, [&](MemRefType from) {
          return canCopy(from, type);
        })) {
      w.make<memref::CopyOp>(source->value, buffer);
      return;
    }
  if (type.isStrided() && w.maybe(Feature::Linalg, 40)) {
    fill(w, buffer);
    return;
  }
  Value uniform = w.chance(25) ? w.pick(type.getElementType()) : Value();
  sweep(w, buffer, {}, [&](ValueRange indices, ValueRange) {
    storeAt(w,
            uniform ? uniform : elementFor(w, type.getElementType(), indices),
            buffer, indices);
    return Values();
  });
}

Value freshBuffer(Writer &w, Type type) {
  if (auto unranked = dyn_cast<UnrankedMemRefType>(type))
    return castTo(w, freshBuffer(w, w.choices.among(w.originsOf(unranked))),
                  type);
  auto ranked = cast<MemRefType>(type);
  Value buffer = allocate(w, ranked, drawSizes(w, ranked));
  initialise(w, buffer);
  return buffer;
}

Entry adoptBuffer(Writer &w, Value buffer, bool owned) {
  return w.frame->pool.emplace_back(Entry{
      buffer, /*pending=*/true, w.frame->depth, buffer.getAsOpaquePointer(),
      /*readOnly=*/false, owned});
}

Entry newBuffer(Writer &w, MemRefType type) {
  if (type.hasStaticShape() && type.getLayout().isIdentity() &&
      !type.getMemorySpace() && w.chance(35))
    if (std::optional<Entry> argument = w.newArgument(type))
      return *argument;
  if (!w.maybe(Feature::Allocas, 45))
    return adoptBuffer(w, freshBuffer(w, type), /*owned=*/true);
  auto alloca = w.make<memref::AllocaOp>(type, drawSizes(w, type));
  decorate(w, alloca);
  initialise(w, alloca);
  return adoptBuffer(w, alloca, /*owned=*/false);
}

std::optional<Entry> findBuffer(Writer &w, bool forWriting,
                                function_ref<bool(MemRefType)> accept) {
  auto found = w.find([&](const Entry &entry) {
    auto type = dyn_cast<MemRefType>(entry.value.getType());
    return type && !(forWriting && entry.readOnly) && accept(type);
  });
  if (found && forWriting)
    w.noteWrite(*found);
  return found;
}

static Entry useGlobal(Writer &w, memref::GlobalOp global) {
  Value buffer =
      w.make<memref::GetGlobalOp>(global.getType(), global.getName());
  return w.frame->pool.emplace_back(Entry{buffer, /*pending=*/false,
                                          /*lifetime=*/0, global.getOperation(),
                                          global.getConstant()});
}

static Entry newGlobal(Writer &w, bool forWriting) {
  Shape shape = w.shape(/*allowDynamic=*/false);
  auto type = MemRefType::get(shape, w.elementType());
  bool isConstant = !forWriting && w.chance(40);
  StringAttr visibility;
  if (isConstant || w.chance(30))
    visibility = w.builder.getStringAttr("private");
  return useGlobal(w, w.globals.emplace_back(w.declare<memref::GlobalOp>(
                          "g", visibility, type, w.literals(type), isConstant,
                          IntegerAttr())));
}

void observePrivateGlobals(Writer &w) {
  for (memref::GlobalOp global : w.globals)
    if (global.isPrivate() && !global.getConstant())
      w.offer(checksum(w, useGlobal(w, global).value));
}

Entry anyBuffer(Writer &w, bool forWriting) {
  if (auto found = findBuffer(w, forWriting, [](MemRefType) { return true; }))
    return *found;
  if (w.maybe(Feature::Globals, 50))
    return newGlobal(w, forWriting);
  return newBuffer(w, w.bufferType());
}

static void emitAllocation(Writer &w) {
  if (w.canNest())
    newBuffer(w, w.bufferType());
}

static void emitGlobal(Writer &w) {
  if (w.globals.empty() || w.chance(35))
    newGlobal(w, /*forWriting=*/false);
  else
    useGlobal(w, w.choices.among(w.globals));
}

static void emitCopy(Writer &w) {
  Entry source = anyBuffer(w, /*forWriting=*/false);
  MemRefType type = memRefTypeOf(source.value);
  auto target = w.find([&](const Entry &entry) {
    auto to = dyn_cast<MemRefType>(entry.value.getType());
    return to && to.hasStaticShape() && canCopy(type, to) && !entry.readOnly &&
           entry.root && source.root && entry.root != source.root;
  });
  if (target) {
    w.noteWrite(*target);
    w.make<memref::CopyOp>(source.value, target->value);
    return;
  }
  Value copy =
      allocate(w, MemRefType::get(type.getShape(), type.getElementType()),
               dynamicSizesOf(w, source.value));
  w.make<memref::CopyOp>(source.value, copy);
  adoptBuffer(w, copy, /*owned=*/true);
  // From here on the copy cannot stand in for its source.
  if (!source.readOnly && w.chance(50)) {
    w.noteWrite(source);
    writeElement(w, w.pick(type.getElementType()), source.value);
  }
}

static void emitRealloc(Writer &w) {
  Type element = w.elementType();
  int64_t before = w.choices.between(1, 5), after = w.choices.between(1, 6);
  auto typeFor = [&](int64_t size) {
    return MemRefType::get(
        w.maybe(Feature::DynamicShapes, 50) ? ShapedType::kDynamic : size,
        element);
  };
  MemRefType from = typeFor(before), to = typeFor(after);
  Value buffer = w.make<memref::AllocOp>(
      from, from.hasStaticShape() ? Values() : Values{w.index(before)});
  initialise(w, buffer);
  buffer = w.make<memref::ReallocOp>(
      to, buffer, to.hasStaticShape() ? Value() : w.index(after));
  if (after > before)
    countedLoop(w, false, {before, after}, {}, [&](Value index, ValueRange) {
      storeAt(w, elementFor(w, element, index), buffer, index);
      return Values();
    });
  adoptBuffer(w, buffer, /*owned=*/true);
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
          ? w.choices.oneOf({Kind::addi, Kind::assign, Kind::maxs, Kind::minu,
                             Kind::ori, Kind::andi, Kind::mins, Kind::maxu})
          : w.choices.oneOf({Kind::addf, Kind::assign});
  w.offer(w.make<memref::AtomicRMWOp>(kind, value, buffer, indices));
}

static void emitAllocaScope(Writer &w) {
  // The region must stay one block, which lowering scf inside it would undo.
  Type type = w.elementType();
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
  Type element = w.elementType();
  if (!w.chance(35)) {
    Value slot = w.make<memref::AllocaOp>(MemRefType::get({}, element));
    w.make<memref::StoreOp>(w.pick(element), slot);
    adoptBuffer(w, slot, /*owned=*/false);
    return w.statements(2);
  }
  Value pair = w.make<memref::AllocaOp>(MemRefType::get(2, element));
  for (int64_t at : {0U, 1U, w.below(2)}) {
    Value value = w.pick(element);
    w.make<memref::StoreOp>(value, pair, w.index(at));
  }
  w.offer(w.make<memref::LoadOp>(pair, w.index(w.below(2))));
}

static void emitSizeQuery(Writer &w) {
  auto found = w.find([](const Entry &entry) {
    return isa<BaseMemRefType>(entry.value.getType());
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

ArrayRef<Row> memRefRows() {
  static constexpr Row rows[] = {
      {Feature::MemRefs, 3, emitAllocation},
      {Feature::MemRefs, 1, emitSizeQuery},
      {Feature::Unranked, 3, emitSizeQuery},
      {Feature::Globals, 4, emitGlobal},
      {Feature::Copies, 3, emitCopy},
      {Feature::Reallocs, 3, emitRealloc},
      {Feature::Atomics, 5, emitAtomic},
      {Feature::Allocas, 1, emitAllocaScope},
      {Feature::Allocas, 2, emitVariable},
  };
  return rows;
}

} // namespace assay::gen

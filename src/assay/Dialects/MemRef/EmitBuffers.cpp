#include "assay/Dialects/MemRef/EmitBuffers.h"

#include "assay/Dialects/Common/EmitElements.h"
#include "assay/Dialects/Common/Emitters.h"
#include "assay/Dialects/Linalg/Emitters.h"
#include "assay/Dialects/MemRef/Emitters.h"
#include "assay/Generator/Scopes.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;

namespace assay::gen {

bool canAllocate(Writer &w, MemRefType type) {
  return !isa<StridedLayoutAttr>(type.getLayout()) || w.types().hasDrawn(type);
}

/// Asks for a remap now and then, where the program is to have them.
static void decorate(Writer &w, Operation *allocation) {
  MemRefType type = memRefTypeOf(allocation->getResult(0));
  if (type.getRank() > 0 && type.getLayout().isIdentity() &&
      w.maybe(Feature::RemapAttributes, 50))
    allocation->setAttr(
        "assay.remap",
        AffineMapAttr::get(w.types().drawOneToOneMap(type.getRank())));
}

Value allocate(Writer &w, MemRefType type, ValueRange sizes) {
  auto alloc = w.make<memref::AllocOp>(type, sizes);
  if (w.chance(12))
    alloc.setAlignment(w.choices().oneOf({64, 16, 128}));
  decorate(w, alloc);
  return alloc;
}

void release(Writer &w, Value buffer) {
  if (w.has(Feature::Deallocs))
    w.make<memref::DeallocOp>(buffer);
}

bool canCopy(MemRefType from, MemRefType to) {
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
    return castTo(
        w, freshBuffer(w, w.choices().among(w.types().originsOf(unranked))),
        type);
  auto ranked = cast<MemRefType>(type);
  Value buffer = allocate(w, ranked, drawSizes(w, ranked));
  initialise(w, buffer);
  return buffer;
}

Pooled newBuffer(Writer &w, MemRefType type) {
  if (type.hasStaticShape() && type.getLayout().isIdentity() &&
      !type.getMemorySpace() && w.chance(35))
    if (std::optional<Pooled> argument = w.newArgument(type))
      return *argument;
  if (!w.maybe(Feature::Allocas, 45))
    return w.pool().addBuffer(freshBuffer(w, type), /*owned=*/true);
  auto alloca = w.make<memref::AllocaOp>(type, drawSizes(w, type));
  decorate(w, alloca);
  initialise(w, alloca);
  return w.pool().addBuffer(alloca, /*owned=*/false);
}

std::optional<Pooled> findBuffer(Writer &w, bool forWriting,
                                 function_ref<bool(MemRefType)> accept) {
  auto found = w.pool().find([&](const Pooled &pooled) {
    auto type = dyn_cast<MemRefType>(pooled.value.getType());
    return type && !(forWriting && pooled.readOnly) && accept(type);
  });
  if (found && forWriting)
    w.pool().noteWrite(*found);
  return found;
}

namespace {
struct Globals {
  SmallVector<memref::GlobalOp> all;
};
} // namespace

static Pooled useGlobal(Writer &w, memref::GlobalOp global) {
  Value buffer =
      w.make<memref::GetGlobalOp>(global.getType(), global.getName());
  return w.pool().add(Pooled{buffer, /*pending=*/false,
                             /*lifetime=*/0, global.getOperation(),
                             global.getConstant()});
}

static Pooled newGlobal(Writer &w, bool forWriting) {
  Shape shape = w.types().drawShape(/*allowDynamic=*/false);
  auto type = MemRefType::get(shape, w.types().drawElement());
  bool isConstant = !forWriting && w.chance(40);
  StringAttr visibility;
  if (isConstant || w.chance(30))
    visibility = w.builder().getStringAttr("private");
  auto global = w.declare<memref::GlobalOp>("g", visibility, type,
                                            drawLiterals(w.choices(), type),
                                            isConstant, IntegerAttr());
  w.state<Globals>().all.push_back(global);
  return useGlobal(w, global);
}

void observePrivateGlobals(Writer &w) {
  for (memref::GlobalOp global : w.state<Globals>().all)
    if (global.isPrivate() && !global.getConstant())
      w.offer(checksum(w, useGlobal(w, global).value));
}

Pooled anyBuffer(Writer &w, bool forWriting) {
  if (auto found = findBuffer(w, forWriting, [](MemRefType) { return true; }))
    return *found;
  if (w.maybe(Feature::Globals, 50))
    return newGlobal(w, forWriting);
  return newBuffer(w, w.types().drawBuffer());
}

void emitGlobal(Writer &w) {
  ArrayRef<memref::GlobalOp> globals = w.state<Globals>().all;
  if (globals.empty() || w.chance(35))
    newGlobal(w, /*forWriting=*/false);
  else
    useGlobal(w, w.choices().among(globals));
}

static Value makeBuffer(Writer &w, Type type) {
  if (auto ranked = dyn_cast<MemRefType>(type))
    return newBuffer(w, ranked).value;
  return w.pool().addBuffer(freshBuffer(w, type), /*owned=*/true).value;
}

static bool canMakeBuffer(Writer &w, Type type) {
  auto ranked = dyn_cast<MemRefType>(type);
  return !ranked || canAllocate(w, ranked);
}

static Type drawPassedType(Writer &w) {
  if (w.maybe(Feature::Unranked, 35))
    return UnrankedMemRefType::get(w.types().drawElement(), Attribute());
  return w.types().drawBuffer();
}

/// A borrowed buffer needs a lender, which outlives the boundary.
static std::optional<Port> findBorrowedPort(Writer &w) {
  auto lender = w.pool().find([](const Pooled &pooled) {
    return isa<BaseMemRefType>(pooled.value.getType()) && !pooled.readOnly;
  });
  if (!lender)
    return std::nullopt;
  return Port{lender->value.getType()};
}

static std::optional<Port> drawBufferPort(Writer &w, Boundary boundary) {
  if (!w.maybe(Feature::MemRefs, 45))
    return std::nullopt;
  if (boundary == Boundary::EntryParameters) {
    Shape sizes = w.types().drawShape(/*allowDynamic=*/false);
    return Port{MemRefType::get(sizes, w.types().drawElement())};
  }
  if (boundary == Boundary::Parameters) {
    std::optional<Port> borrowed = findBorrowedPort(w);
    return borrowed ? *borrowed : Port{drawPassedType(w)};
  }
  bool isResult = boundary == Boundary::Results;
  bool isFresh = isResult ? w.maybe(Feature::FreshResults, 75)
                          : w.maybe(Feature::BufferFlow, 30);
  if (isFresh)
    return Port{drawPassedType(w), /*owned=*/true};
  if (w.has(isResult ? Feature::AliasingResults : Feature::BufferFlow))
    return findBorrowedPort(w);
  return std::nullopt;
}

static bool isBufferOfScalars(Type type) {
  return isa<BaseMemRefType>(type) && hasScalarElements(type);
}

void addBufferTypes(Grammar &grammar) {
  grammar.addType({.name = "memref",
                   .matches = isBufferOfScalars,
                   .make = makeBuffer,
                   .observe = observeChecksum,
                   .drawPort = drawBufferPort,
                   .canMake = canMakeBuffer});
}

} // namespace assay::gen

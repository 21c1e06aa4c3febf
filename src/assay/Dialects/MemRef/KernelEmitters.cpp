#include "assay/Dialects/Arith/KernelScalars.h"
#include "assay/Dialects/Common/KernelBodies.h"
#include "assay/Dialects/Common/KernelIndices.h"
#include "assay/Dialects/Common/Kernels.h"
#include "assay/Dialects/MemRef/KernelBuffers.h"
#include "assay/Dialects/Tensor/KernelTensors.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace assay::gen {

static Value pickBuffer(KernelWriter &k, unsigned elements = element::number) {
  return k.pick(Want{holder::buffer, elements});
}

Attribute drawAlignment(KernelWriter &k, Type element) {
  if (!element.isIntOrIndexOrFloat() || !k.chance(15))
    return nullptr;
  unsigned bytes = std::clamp(llvm::bit_floor(widthOf(element) / 8), 1u, 8u);
  return k.builder().getI64IntegerAttr(k.chance(30) ? 1 : bytes);
}

/// An argument with the sizes of `buffer`.
static Value argumentLike(KernelWriter &k, Value buffer) {
  return k.argument(
      MemRefType::get(k.extentsOf(buffer), getElementTypeOrSelf(buffer)));
}

void copyOut(KernelWriter &k, Value buffer) {
  k.make<memref::CopyOp>(buffer, argumentLike(k, buffer));
}

static Value allocate(KernelWriter &k, MemRefType type,
                      ArrayRef<int64_t> extents, bool isOnStack) {
  OpDraft draft = k.op(isOnStack ? "memref.alloca" : "memref.alloc");
  draft.with(dynamicSizesOf(k, type.getShape(), extents)).with(ValueRange());
  if (k.chance(20))
    draft.integer("alignment", k.oneOf({64, 16, 32}));
  return draft.give(type, extents);
}

Value localBuffer(KernelWriter &k, MemRefType type, ArrayRef<int64_t> extents,
                  bool isOnStack) {
  Value buffer = allocate(k, type, extents, isOnStack);
  if (extents.empty())
    k.make<memref::StoreOp>(k.pick(type.getElementType()), buffer);
  else if (!k.chance(40) || !k.add("linalg.fill", buffer))
    k.make<memref::CopyOp>(argumentLike(k, buffer), buffer);
  return buffer;
}

static MemRefType drawBufferType(KernelWriter &k, ArrayRef<int64_t> extents) {
  Type element = k.drawElement(element::number);
  auto type = MemRefType::get(hideSome(k, extents), element);
  MemRefType::Builder more(type);
  if (k.has(Feature::MemorySpaces))
    more.setMemorySpace(k.builder().getI64IntegerAttr(1));
  if (type.hasStaticShape() && extents.size() == 2 &&
      k.has(Feature::MapLayouts)) {
    AffineExpr i, j;
    bindDims(k.context(), i, j);
    auto results =
        k.choices().oneOf<SmallVector<AffineExpr>>({{j, i},
                                                    {i.floorDiv(2), j, i % 2},
                                                    {i + 1, j * 2},
                                                    {i * extents[1] + j}});
    more.setLayout(
        AffineMapAttr::get(AffineMap::get(2, 0, results, k.context())));
  }
  return more;
}

Value ownedBuffer(KernelWriter &k, unsigned minRank, unsigned maxRank) {
  Value old = k.find({holder::buffer, element::number, minRank, maxRank});
  auto isOnHeap = [](Operation *op) {
    return op && hasEffect<MemoryEffects::Allocate>(op) &&
           !isa<memref::AllocaOp>(op);
  };
  if (old && isOnHeap(old.getDefiningOp()) && k.depth() == 0)
    return old;
  Shape extents = k.drawExtents(minRank + k.below(maxRank - minRank + 1));
  return localBuffer(k, drawBufferType(k, extents), extents, false);
}

/// The last op is an access, so that relatives go on with the buffer.
static void emitAllocation(KernelWriter &k) {
  Shape extents = k.drawExtents(k.oneOf({1, 2, 0, 1, 2, 3}));
  MemRefType type = drawBufferType(k, extents);
  bool isOnStack = k.name() == "memref.alloca";
  if (!k.chance(35)) {
    localBuffer(k, type, extents, isOnStack);
    return;
  }
  Value buffer = allocate(k, type, extents, isOnStack);
  for (unsigned stores = 1 + k.below(2); stores > 0; --stores)
    k.add("memref.store", buffer);
  k.add("memref.load", buffer);
  k.forget(buffer);
}

static void emitDealloc(KernelWriter &k) {
  Value buffer = ownedBuffer(k, 0, 2);
  if (k.chance(70))
    copyOut(k, buffer);
  k.op().with(buffer).make();
  k.forget(buffer);
}

static void emitRealloc(KernelWriter &k) {
  Value source = ownedBuffer(k, 1, 1);
  int64_t size =
      std::max<int64_t>(k.extentsOf(source)[0] + k.oneOf({0, -1, 2, -2}), 1);
  Shape shape = hideSome(k, size);
  k.op()
      .with(source)
      .with(dynamicSizesOf(k, shape, size))
      .set("alignment",
           k.chance(25) ? k.builder().getI64IntegerAttr(32) : nullptr)
      .give(cast<MemRefType>(source.getType()).clone(shape), size);
  k.forget(source);
}

static Value supplyGlobal(KernelWriter &k, Type type,
                          ArrayRef<int64_t> extents) {
  auto buffer = dyn_cast<MemRefType>(type);
  if (!buffer || !buffer.hasStaticShape() || !buffer.getLayout().isIdentity())
    return nullptr;
  Attribute contents = drawEdgeLiteral(
      k.choices(), RankedTensorType::get(extents, buffer.getElementType()));
  if (!contents)
    return nullptr;
  Block *symbols = k.module().getBody();
  std::string name = "global" + std::to_string(symbols->getOperations().size());
  bool isConstant = k.name() == "memref.get_global" && k.chance(50);
  IntegerAttr alignment =
      k.chance(20) ? k.builder().getI64IntegerAttr(64) : nullptr;
  StringAttr visibility =
      k.chance(60) ? k.builder().getStringAttr("private") : nullptr;
  auto atStart = OpBuilder::atBlockBegin(symbols);
  memref::GlobalOp::create(atStart, k.module().getLoc(), name, visibility,
                           buffer, contents, isConstant, alignment);
  return k.make<memref::GetGlobalOp>(buffer, name);
}

static void emitGlobal(KernelWriter &k) {
  Shape extents = k.drawExtents(k.below(3));
  Value global = supplyGlobal(
      k, MemRefType::get(extents, k.drawElement(element::number)), extents);
  if (global && k.chance(60))
    k.add("memref.load", global);
}

static Value supplyLocal(KernelWriter &k, Type type,
                         ArrayRef<int64_t> extents) {
  auto buffer = dyn_cast<MemRefType>(type);
  if (!buffer || !buffer.getLayout().isIdentity())
    return nullptr;
  return localBuffer(k, buffer, extents, k.chance(35));
}

static void emitLoad(KernelWriter &k) {
  Value buffer = pickBuffer(k, element::number | element::complex);
  Type element = getElementTypeOrSelf(buffer);
  k.op()
      .with(buffer)
      .with(drawIndices(k, k.extentsOf(buffer)))
      .set("alignment", drawAlignment(k, element))
      .give(element);
}

static void emitStore(KernelWriter &k) {
  Value buffer = pickBuffer(k, element::number | element::complex);
  Type element = getElementTypeOrSelf(buffer);
  k.op()
      .with(k.pick(element))
      .with(buffer)
      .with(drawIndices(k, k.extentsOf(buffer)))
      .set("alignment", drawAlignment(k, element))
      .make();
}

static void emitCopy(KernelWriter &k) {
  Value first = pickBuffer(k);
  Value second = k.pickShaped(holder::buffer, k.extentsOf(first),
                              getElementTypeOrSelf(first));
  if (second == first && k.chance(85))
    second = argumentLike(k, first);
  if (k.chance(50))
    std::swap(first, second);
  k.op().with({first, second}).make();
}

static void emitAtomic(KernelWriter &k) {
  Value buffer = pickBuffer(k, element::integer | element::real);
  Type element = getElementTypeOrSelf(buffer);
  k.op()
      .with(k.pick(element))
      .with(buffer)
      .with(drawIndices(k, k.extentsOf(buffer)))
      .integer("kind", int64_t(drawAtomicKind(k, element)))
      .give(element);
}

static void emitGenericAtomic(KernelWriter &k) {
  Value buffer = pickBuffer(k, element::integer | element::real);
  Type element = getElementTypeOrSelf(buffer);
  Value term = k.pick(element);
  Operation *op = k.op()
                      .with(buffer)
                      .with(drawIndices(k, k.extentsOf(buffer)))
                      .regions(1)
                      .make(element);
  k.body(op->getRegion(0), element, [&](ValueRange old) {
    k.op("memref.atomic_yield").with(combine(k, old[0], term)).make();
  });
}

static void emitPrefetch(KernelWriter &k) {
  Value buffer = pickBuffer(k);
  k.op()
      .with(buffer)
      .with(drawIndices(k, k.extentsOf(buffer)))
      .boolean("isWrite", 50)
      .integer("localityHint", k.below(4), 32)
      .boolean("isDataCache", 70)
      .make();
}

static void emitScope(KernelWriter &k) {
  Values models = drawCarried(k);
  Operation *op = k.op().regions(1).makeLike(models);
  k.body(op->getRegion(0), {}, [&](ValueRange) {
    if (k.chance(70))
      k.add(k.chance(25) ? "memref.alloca_scope" : "memref.alloca");
    k.op("memref.alloca_scope.return").with(drawBody(k, models)).make();
  });
}

static bool isBuffer(Type type) { return isa<BaseMemRefType>(type); }

/// A buffer cannot be returned if it may be on the stack or freed.
static Values observeBuffer(KernelWriter &k, Value buffer) {
  auto isRead = [&](Operation *user) {
    return hasEffect<MemoryEffects::Read>(user, buffer);
  };
  if (llvm::any_of(buffer.getUsers(), isRead) && k.chance(70))
    return {};
  WalkResult lifetimes = k.module().walk([](Operation *op) {
    bool endsLife =
        isa<memref::AllocaOp>(op) || hasEffect<MemoryEffects::Free>(op);
    return endsLife ? WalkResult::interrupt() : WalkResult::advance();
  });
  if (!lifetimes.wasInterrupted() && !k.chance(50))
    return {buffer};
  copyOut(k, buffer);
  return {};
}

static Attribute drawNontemporal(KernelWriter &k) {
  return k.chance(10) ? k.builder().getBoolAttr(k.chance(70)) : nullptr;
}

void addMemRefKernels(KernelRules &rules) {
  rules.require(Feature::MemRefs, "memref");
  rules.require(Feature::Allocas, "memref", "alloca alloca_scope");
  rules.require(Feature::Deallocs, "memref", "dealloc");
  rules.require(Feature::Globals, "memref", "get_global");
  rules.require(Feature::Copies, "memref", "copy");
  rules.require(Feature::Reallocs, "memref", "realloc");
  rules.require(Feature::Atomics, "memref",
                "atomic_rmw generic_atomic_rmw prefetch");
  rules.addObserver({isBuffer, observeBuffer});
  rules.addSuppliers("", {supplyGlobal, supplyLocal});
  for (StringRef dialect : {"memref", "vector"})
    rules.addAttribute(dialect, "nontemporal", drawNontemporal);
  rules.add("memref", "alloc alloca", emitAllocation);
  rules.add("memref", "dealloc", emitDealloc);
  rules.add("memref", "realloc", emitRealloc);
  rules.add("memref", "get_global", emitGlobal);
  rules.add("memref", "load", emitLoad);
  rules.add("memref", "store", emitStore);
  rules.add("memref", "copy", emitCopy);
  rules.add("memref", "atomic_rmw", emitAtomic);
  rules.add("memref", "generic_atomic_rmw", emitGenericAtomic);
  rules.add("memref", "prefetch", emitPrefetch);
  rules.add("memref", "alloca_scope", emitScope);
  rules.add("memref", "dim",
            [](KernelWriter &k) { emitDim(k, holder::buffer); });
  rules.add("memref", "rank",
            [](KernelWriter &k) { emitRank(k, holder::buffer); });
  rules.addFamily("memref",
                  "load store copy atomic_rmw alloc alloca get_global");
}

} // namespace assay::gen

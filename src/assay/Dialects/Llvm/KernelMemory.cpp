// Pointers, aggregates and calls. Every slot has 16 bytes, which are written
// before anything else is done with it.

#include "assay/Dialects/Arith/KernelScalars.h"
#include "assay/Dialects/Common/Kernels.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace assay::gen {

static Type pointerType(KernelWriter &k) {
  return LLVM::LLVMPointerType::get(k.context());
}

static Value number(KernelWriter &k, int64_t value, unsigned width = 32) {
  Type type = k.builder().getIntegerType(width);
  return k.constant(IntegerAttr::get(type, value), type);
}

static Type drawAggregate(KernelWriter &k) {
  Builder &b = k.builder();
  Type pair = LLVM::LLVMArrayType::get(b.getI32Type(), 2);
  return k.choices().oneOf<Type>(
      {LLVM::LLVMArrayType::get(b.getI32Type(), 4),
       LLVM::LLVMStructType::getLiteral(
           k.context(), {b.getI32Type(), b.getF32Type(), b.getI64Type()}),
       LLVM::LLVMStructType::getLiteral(k.context(), {b.getI64Type(), pair})});
}

static SmallVector<Type> fieldsOf(Type aggregate) {
  if (auto array = dyn_cast<LLVM::LLVMArrayType>(aggregate))
    return SmallVector<Type>(array.getNumElements(), array.getElementType());
  return SmallVector<Type>(cast<LLVM::LLVMStructType>(aggregate).getBody());
}

static bool isAggregate(Type type) {
  return isa<LLVM::LLVMArrayType, LLVM::LLVMStructType>(type);
}

static Value supplyAggregate(KernelWriter &k, Type type, ArrayRef<int64_t>) {
  if (!isAggregate(type))
    return nullptr;
  Value whole = k.make<LLVM::PoisonOp>(type);
  for (auto [position, field] : llvm::enumerate(fieldsOf(type))) {
    k.forget(whole);
    whole = k.make<LLVM::InsertValueOp>(whole, k.pick(field),
                                        ArrayRef<int64_t>(int64_t(position)));
  }
  return whole;
}

static Values observeAggregate(KernelWriter &k, Value whole) {
  Values parts;
  for (int64_t position = 0; position < std::ssize(fieldsOf(whole.getType()));
       ++position) {
    Value part = k.make<LLVM::ExtractValueOp>(whole, ArrayRef(position));
    parts.append(isAggregate(part.getType()) ? observeAggregate(k, part)
                                             : Values{part});
  }
  return parts;
}

static void emitField(KernelWriter &k) {
  Value whole = k.pick(drawAggregate(k));
  SmallVector<Type> fields = fieldsOf(whole.getType());
  Shape position = {k.below(fields.size())};
  Type field = fields[position[0]];
  if (isAggregate(field) && k.chance(60)) {
    position.push_back(k.below(2));
    field = fieldsOf(field)[0];
  }
  if (k.name() == "llvm.extractvalue")
    k.make<LLVM::ExtractValueOp>(whole, position);
  else
    k.make<LLVM::InsertValueOp>(whole, k.pick(field), position);
}

static Value allocate(KernelWriter &k) {
  Type type = k.chance(35) ? VectorType::get(2, k.builder().getI64Type())
                           : drawAggregate(k);
  Value slot = k.op("llvm.alloca")
                   .with(number(k, 1))
                   .set("elem_type", TypeAttr::get(type))
                   .integer("alignment", 16)
                   .give(pointerType(k));
  if (k.name().contains("lifetime"))
    k.op("llvm.intr.lifetime.start").with(slot).make();
  if (k.chance(40))
    k.make<LLVM::MemsetOp>(slot, k.pick(k.builder().getI8Type()), number(k, 16),
                           false);
  else
    k.make<LLVM::StoreOp>(k.pick(type), slot);
  return slot;
}

static Value supplyPointer(KernelWriter &k, Type type, ArrayRef<int64_t>) {
  return type == pointerType(k) ? allocate(k) : nullptr;
}

static Value pickPointer(KernelWriter &k) {
  Value old = k.find({.type = pointerType(k)});
  return old && k.chance(70) ? old : k.pick(pointerType(k));
}

static bool isPointer(Type type) {
  return isa<LLVM::LLVMPointerType>(getElementTypeOrSelf(type));
}

static Values observePointer(KernelWriter &k, Value pointer) {
  return {k.make<LLVM::LoadOp>(k.builder().getI32Type(), pointer)};
}

static void emitAddress(KernelWriter &k) {
  Value base = pickPointer(k);
  auto slot = base.getDefiningOp<LLVM::AllocaOp>();
  bool isOfField = slot && isAggregate(slot.getElemType()) && k.chance(70);
  SmallVector<LLVM::GEPArg> indices;
  if (isOfField)
    indices.assign({0, int32_t(k.below(fieldsOf(slot.getElemType()).size()))});
  else
    indices.push_back(k.chance(35) ? LLVM::GEPArg(number(k, k.below(3)))
                                   : LLVM::GEPArg(k.below(3)));
  k.make<LLVM::GEPOp>(
      pointerType(k), isOfField ? slot.getElemType() : k.builder().getI32Type(),
      base, indices, LLVM::GEPNoWrapFlags(k.oneOf({0, 3, 2, 4, 7})));
}

static OpDraft &drawAccess(KernelWriter &k, OpDraft &draft, int64_t ordering) {
  if (k.chance(12))
    draft.integer("ordering", k.oneOf({1, 2, ordering, 7}))
        .integer("alignment", 4)
        .set("syncscope", k.chance(30)
                              ? k.builder().getStringAttr("singlethread")
                              : nullptr);
  else if (k.chance(30))
    draft.integer("alignment", k.oneOf({1, 4}));
  return draft.flag("volatile_", 8).flag("nontemporal", 8);
}

constexpr unsigned stored =
    element::i32 | element::i8 | element::i16 | element::f32 | element::i64;

static void emitLoad(KernelWriter &k) {
  drawAccess(k, k.op().with(pickPointer(k)),
             int64_t(LLVM::AtomicOrdering::acquire))
      .give(k.drawElement(stored));
}

static void emitStore(KernelWriter &k) {
  Value pointer = pickPointer(k);
  drawAccess(k, k.op().with({k.pick(Want{holder::scalar, stored}), pointer}),
             int64_t(LLVM::AtomicOrdering::release))
      .make();
}

static void emitAtomic(KernelWriter &k) {
  Value pointer = pickPointer(k),
        value = k.pick(Want{holder::scalar, element::i32 | element::f32});
  OpDraft draft = k.op();
  draft.with({pointer, value})
      .flag("volatile_", 10)
      .set("syncscope",
           k.chance(10) ? k.builder().getStringAttr("singlethread") : nullptr)
      .set("alignment",
           k.chance(30) ? k.builder().getI64IntegerAttr(4) : nullptr);
  if (k.name() == "llvm.atomicrmw")
    draft.integer("bin_op", k.below(LLVM::getMaxEnumValForAtomicBinOp() + 1))
        .integer("ordering", k.oneOf({2, 4, 5, 6, 7}))
        .giveLike(value);
  else
    draft.with(k.like(value))
        .integer("success_ordering", k.oneOf({2, 4, 5, 6, 7}))
        .integer("failure_ordering", k.oneOf({2, 4, 7}))
        .give(LLVM::LLVMStructType::getLiteral(
            k.context(), {value.getType(), k.builder().getI1Type()}));
}

static void emitBulk(KernelWriter &k) {
  Value dest = pickPointer(k);
  Value source = k.name().ends_with("memset") ? k.pick(k.builder().getI8Type())
                                              : allocate(k);
  k.op()
      .with({dest, source, number(k, k.oneOf({16, 4, 8, 0, 3}))})
      .integer("isVolatile", k.chance(10), 1)
      .make();
}

/// The ops that give back the address that they are given, at once or in a
/// pair.
static void emitRoundTrip(KernelWriter &k) {
  bool isByInteger = k.name() != "llvm.addrspacecast";
  Type middle = isByInteger ? Type(k.builder().getI64Type())
                            : LLVM::LLVMPointerType::get(k.context(), 1);
  Value there = k.op(isByInteger ? "llvm.ptrtoint" : k.name())
                    .with(pickPointer(k))
                    .give(middle);
  k.op(isByInteger ? "llvm.inttoptr" : k.name())
      .with(there)
      .give(pointerType(k));
  k.forget(there);
}

static void emitLifetime(KernelWriter &k) {
  Value stack = k.name().contains("stack")
                    ? k.op("llvm.intr.stacksave").give(pointerType(k))
                    : nullptr;
  k.forget(stack);
  Value slot = allocate(k);
  k.make<LLVM::LoadOp>(k.builder().getI32Type(), slot);
  k.op(stack ? "llvm.intr.stackrestore" : "llvm.intr.lifetime.end")
      .with(stack ? stack : slot)
      .make();
  k.forget(slot);
}

/// The masked accesses, of two lanes.
static void emitMasked(KernelWriter &k) {
  Builder &b = k.builder();
  StringRef name = k.name();
  Value pointer = pickPointer(k),
        lanes = k.pick(VectorType::get(2, b.getI32Type()));
  Value mask = k.like(lanes, b.getI1Type());
  if (name.ends_with("gather") || name.ends_with("scatter")) {
    Value offsets = k.constant(b.getI32VectorAttr({1, 0}), lanes.getType());
    pointer = k.make<LLVM::GEPOp>(VectorType::get(2, pointerType(k)),
                                  b.getI32Type(), pointer, ValueRange(offsets));
    k.forget(pointer);
  }
  OpDraft draft = k.op();
  if (!name.ends_with("expandload") && !name.ends_with("compressstore"))
    draft.integer("alignment", 4, 32);
  if (name.ends_with(".load"))
    draft.flag("nontemporal", 15);
  if (name.ends_with("load") || name.ends_with("gather"))
    draft.with({pointer, mask, lanes}).giveLike(lanes);
  else
    draft.with({lanes, pointer, mask}).make();
}

static void emitMatrixAccess(KernelWriter &k) {
  int64_t rows = k.oneOf({2, 1});
  Type type = VectorType::get(2 * rows, k.builder().getI32Type());
  bool loads = k.name().ends_with("load");
  k.op()
      .with(loads ? nullptr : k.pick(type))
      .with({allocate(k), number(k, 2, 64)})
      .integer("isVolatile", k.chance(10), 1)
      .integer("rows", rows, 32)
      .integer("columns", 2, 32)
      .make(loads ? TypeRange(type) : TypeRange());
}

static std::string newSymbol(KernelWriter &k, StringRef stem) {
  return (stem + Twine(k.module().getBody()->getOperations().size())).str();
}

static void emitGlobal(KernelWriter &k) {
  Type type = k.builder().getI64Type();
  auto atStart = OpBuilder::atBlockBegin(k.module().getBody());
  auto global = LLVM::GlobalOp::create(
      atStart, k.module().getLoc(), type, /*isConstant=*/false,
      LLVM::Linkage::Internal, newSymbol(k, "global"),
      drawEdgeLiteral(k.choices(), type));
  global.setConstant(k.chance(20));
  if (k.chance(25))
    global.setAlignment(16);
  Value address = k.make<LLVM::AddressOfOp>(global);
  if (k.name().contains("threadlocal")) {
    global.setThreadLocal_(true);
    k.op().with(address).giveLike(address);
  }
}

static void emitCall(KernelWriter &k) {
  Value pointer = pickPointer(k), value = k.pick(k.builder().getI32Type());
  Location loc = k.module().getLoc();
  auto b = OpBuilder::atBlockBegin(k.module().getBody());
  auto callee = LLVM::LLVMFuncOp::create(
      b, loc, newSymbol(k, "callee"),
      LLVM::LLVMFunctionType::get(value.getType(),
                                  {pointer.getType(), value.getType()}),
      LLVM::Linkage::Internal);
  Block *entry = callee.addEntryBlock(b);
  b.setInsertionPointToEnd(entry);
  Value old =
      LLVM::LoadOp::create(b, loc, value.getType(), entry->getArgument(0));
  LLVM::StoreOp::create(b, loc, entry->getArgument(1), entry->getArgument(0));
  LLVM::ReturnOp::create(b, loc, old);
  if (k.chance(30))
    callee.setArgAttr(0, "llvm.byval", TypeAttr::get(value.getType()));
  else if (k.chance(30))
    callee.setArgAttr(0, "llvm.noalias", b.getUnitAttr());
  auto call = k.make<LLVM::CallOp>(callee, ValueRange{pointer, value});
  for (StringRef hint : {"no_inline", "always_inline", "inline_hint",
                         "no_unwind", "will_return", "convergent"})
    if (k.chance(8))
      call->setAttr(hint, b.getUnitAttr());
}

void addLlvmMemoryKernels(KernelRules &rules) {
  rules.addSuppliers("llvm", {supplyPointer, supplyAggregate});
  rules.addObserver({isAggregate, observeAggregate});
  rules.addObserver({isPointer, observePointer});
  rules.add("llvm", "extractvalue insertvalue", emitField);
  rules.add("llvm", "alloca", [](KernelWriter &k) {
    k.make<LLVM::LoadOp>(k.builder().getI32Type(), allocate(k));
  });
  rules.add("llvm", "getelementptr", emitAddress);
  rules.add("llvm", "load", emitLoad);
  rules.add("llvm", "store", emitStore);
  rules.add("llvm", "atomicrmw cmpxchg", emitAtomic);
  rules.add("llvm", "llvm.intr.memcpy llvm.intr.memmove llvm.intr.memset",
            emitBulk);
  rules.add("llvm", "ptrtoint inttoptr addrspacecast", emitRoundTrip);
  rules.add("llvm",
            "llvm.intr.lifetime.start llvm.intr.lifetime.end "
            "llvm.intr.stacksave llvm.intr.stackrestore",
            emitLifetime);
  rules.add("llvm",
            "llvm.intr.masked.load llvm.intr.masked.store "
            "llvm.intr.masked.gather llvm.intr.masked.scatter "
            "llvm.intr.masked.expandload llvm.intr.masked.compressstore",
            emitMasked);
  rules.add(
      "llvm",
      "llvm.intr.matrix.column.major.load llvm.intr.matrix.column.major.store",
      emitMatrixAccess);
  rules.add("llvm", "llvm.mlir.addressof llvm.intr.threadlocal.address",
            emitGlobal);
  rules.add("llvm", "call", emitCall);
  rules.add("llvm", "fence", [](KernelWriter &k) {
    k.op()
        .integer("ordering", k.oneOf({4, 5, 6, 7}))
        .set("syncscope",
             k.chance(30) ? k.builder().getStringAttr("singlethread") : nullptr)
        .make();
  });
  rules.add("llvm", "llvm.intr.prefetch", [](KernelWriter &k) {
    k.op()
        .with(pickPointer(k))
        .integer("rw", k.below(2), 32)
        .integer("hint", k.below(4), 32)
        .integer("cache", 1, 32)
        .make();
  });
  rules.addFamily("llvm", "load store getelementptr call llvm.intr.memcpy "
                          "llvm.intr.memset extractvalue insertvalue");
}

} // namespace assay::gen

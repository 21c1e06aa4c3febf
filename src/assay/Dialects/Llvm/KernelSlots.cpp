// A local variable, as a front end emits it: a slot of one value, which is
// written and read as its own type or as another, and described to a debugger.

#include "assay/Dialects/Common/KernelBodies.h"
#include "assay/Dialects/Common/Kernels.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

using namespace mlir;

namespace assay::gen {

static Value number(KernelWriter &k, int64_t value) {
  return k.constant(k.builder().getI32IntegerAttr(value),
                    k.builder().getI32Type());
}

static Type drawContents(KernelWriter &k) {
  Type scalar = k.drawElement(element::i32 | element::i64 | element::i16 |
                              element::i8 | element::f32 | element::f64);
  return k.chance(15) ? VectorType::get(2, scalar) : scalar;
}

static int64_t bytesOf(Type type) {
  return DataLayout().getTypeSize(type).getFixedValue();
}

static LLVM::DILocalVariableAttr variableOf(KernelWriter &k) {
  auto file = LLVM::DIFileAttr::get(k.context(), "kernel", "");
  auto scope = LLVM::DISubprogramAttr::get(
      k.context(), DistinctAttr(), {}, file, k.builder().getStringAttr("main"),
      {}, file, 0, 0, LLVM::DISubprogramFlags::Optimized, {}, {}, {});
  return LLVM::DILocalVariableAttr::get(scope, "slot", file, 0, 0, 0, {},
                                        LLVM::DIFlags::Zero);
}

namespace {
struct Slot {
  /// Mostly its own type. Otherwise one that fits, which `isWhole` if need be.
  Type drawAccessType(bool isWhole) const;
  void write(bool isWhole) const;
  Value read() const {
    return k.make<LLVM::LoadOp>(drawAccessType(false), address);
  }
  void drawUse() const;

  KernelWriter &k;
  Type type;
  Value address;
};
} // namespace

static Slot allocate(KernelWriter &k, Type type) {
  Value address = k.op("llvm.alloca")
                      .with(number(k, 1))
                      .set("elem_type", TypeAttr::get(type))
                      .integer("alignment", 16)
                      .give(LLVM::LLVMPointerType::get(k.context()));
  // Other emitters take a pointer to have 16 bytes.
  k.forget(address);
  return {k, type, address};
}

Type Slot::drawAccessType(bool isWhole) const {
  Builder &b = k.builder();
  SmallVector<Type> fitting;
  for (Type other :
       {Type(b.getI8Type()), Type(b.getI16Type()), Type(b.getI32Type()),
        Type(b.getI64Type()), Type(b.getF32Type()), Type(b.getF64Type()),
        Type(VectorType::get(2, b.getI32Type())), type})
    if (isWhole ? bytesOf(other) == bytesOf(type)
                : bytesOf(other) <= bytesOf(type))
      fitting.push_back(other);
  return k.chance(40) ? k.choices().among(fitting) : type;
}

void Slot::write(bool isWhole) const {
  if (!k.chance(25)) {
    k.make<LLVM::StoreOp>(k.pick(drawAccessType(isWhole)), address);
    return;
  }
  Value bytes = number(k, bytesOf(drawAccessType(isWhole)));
  if (k.chance(50)) {
    k.make<LLVM::MemsetOp>(address, k.pick(k.builder().getI8Type()), bytes,
                           false);
    return;
  }
  Slot source = allocate(k, type);
  source.write(/*isWhole=*/true);
  k.make<LLVM::MemcpyOp>(address, source.address, bytes, false);
}

void Slot::drawUse() const {
  switch (k.below(6)) {
  case 0:
    read();
    break;
  case 1:
    k.make<LLVM::DbgValueOp>(k.chance(50) ? read() : address, variableOf(k));
    break;
  default:
    write(/*isWhole=*/false);
  }
}

static void emitSlot(KernelWriter &k) {
  Slot slot = allocate(k, drawContents(k));
  if (k.name().ends_with("declare") || k.chance(25))
    k.make<LLVM::DbgDeclareOp>(slot.address, variableOf(k));
  slot.write(/*isWhole=*/true);
  for (unsigned uses = k.below(4); uses > 0; --uses)
    slot.drawUse();
  if (k.name().ends_with("value"))
    k.make<LLVM::DbgValueOp>(slot.read(), variableOf(k));
  slot.read();
}

void addLlvmSlotKernels(KernelRules &rules) {
  rules.add("llvm", "slot llvm.intr.dbg.declare llvm.intr.dbg.value", emitSlot);
}

} // namespace assay::gen

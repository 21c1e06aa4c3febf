#include "assay/Dialects/Arith/EmitScalars.h"
#include "assay/Dialects/Common/EmitElements.h"
#include "assay/Dialects/Common/Emitters.h"
#include "assay/Dialects/Func/Emitters.h"
#include "assay/Dialects/MemRef/EmitBuffers.h"
#include "assay/Generator/Primitives.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;

namespace assay::gen {

namespace {
/// The public globals that take values which have no other way out.
struct Sinks {
  llvm::SmallDenseMap<Type, memref::GlobalOp> byElement;
};
} // namespace

static void sinkInGlobal(Writer &w, Value value) {
  Type element = w.builder().getI64Type();
  if (isa<FloatType>(value.getType()))
    element = w.builder().getF64Type();
  auto type = MemRefType::get({}, element);
  memref::GlobalOp &global = w.state<Sinks>().byElement[element];
  if (!global)
    global = w.declare<memref::GlobalOp>(
        "seen", StringAttr(), type,
        w.builder().getZeroAttr(RankedTensorType::get({}, element)),
        /*constant=*/false, IntegerAttr());
  Value cell = w.make<memref::GetGlobalOp>(type, global.getName());
  w.make<memref::StoreOp>(mix(w, w.make<memref::LoadOp>(cell), value), cell);
}

static void sinkScalar(Writer &w, Value value) {
  if (w.has(Feature::Prints))
    w.make<vector::PrintOp>(value);
  else if (w.has(Feature::Declarations))
    callExternal(w, value);
  else
    sinkInGlobal(w, value);
}

void addPrimitives(Grammar &grammar) {
  static constexpr Primitives primitives = {.writeMain = writeMain,
                                            .drawConstant = drawConstant,
                                            .mix = mix,
                                            .sink = sinkScalar,
                                            .freshBuffer = freshBuffer,
                                            .release = release,
                                            .readElement = readElement};
  grammar.setPrimitives(primitives);
}

} // namespace assay::gen

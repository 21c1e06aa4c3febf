#include "assay/Interpreter/VectorScale.h"

#include "assay/Support/Walk.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/AttrTypeSubElements.h"

using namespace mlir;

namespace assay {

/// Names the `OpaqueLoc` that holds the scale of a rewritten module.
struct ScaleMark {};

static bool hasScalableVector(Type type) {
  if (auto vector = dyn_cast<VectorType>(type))
    return vector.isScalable();
  auto shaped = dyn_cast<ShapedType>(type);
  return shaped && hasScalableVector(shaped.getElementType());
}

static bool takesOrGivesScalable(Operation *op) {
  return llvm::any_of(op->getOperandTypes(), hasScalableVector) ||
         llvm::any_of(op->getResultTypes(), hasScalableVector);
}

bool dependsOnVectorScale(ModuleOp module) {
  return findOp(module, [](Operation *op) {
    return isa<vector::VectorScaleOp, LLVM::vscale>(op) ||
           takesOrGivesScalable(op);
  });
}

static VectorType scaled(VectorType type, int64_t scale) {
  SmallVector<int64_t> shape(type.getShape());
  for (auto [size, isScalable] : llvm::zip(shape, type.getScalableDims()))
    if (isScalable)
      size = std::min(size, INT64_MAX / scale) * scale;
  return VectorType::get(shape, type.getElementType(), type.getScalableDims());
}

/// A constant of a scalable type is a splat.
static DenseElementsAttr scaled(DenseElementsAttr values, int64_t scale) {
  auto type = dyn_cast<VectorType>(values.getType());
  if (!type || !type.isScalable())
    return values;
  return DenseElementsAttr::get(scaled(type, scale),
                                *values.value_begin<Attribute>());
}

OwningOpRef<ModuleOp> withVectorScale(ModuleOp module, int64_t scale) {
  OwningOpRef<ModuleOp> copy = module.clone();
  AttrTypeReplacer replacer;
  replacer.addReplacement([&](VectorType type) {
    return std::pair<Type, WalkResult>(scaled(type, scale), WalkResult::skip());
  });
  replacer.addReplacement([&](DenseElementsAttr values) {
    return std::pair<Attribute, WalkResult>(scaled(values, scale),
                                            WalkResult::skip());
  });
  replacer.recursivelyReplaceElementsIn(*copy, /*replaceAttrs=*/true,
                                        /*replaceLocs=*/false,
                                        /*replaceTypes=*/true);
  // The mark is a kind of location that no text can spell.
  copy->getOperation()->setLoc(
      OpaqueLoc::get(scale, TypeID::get<ScaleMark>(), module.getLoc()));
  return copy;
}

int64_t vectorScaleAt(Operation *op) {
  while (op->getParentOp())
    op = op->getParentOp();
  auto mark = dyn_cast<OpaqueLoc>(op->getLoc());
  if (!mark || mark.getUnderlyingTypeID() != TypeID::get<ScaleMark>())
    return 1;
  return static_cast<int64_t>(mark.getUnderlyingLocation());
}

/// Whether an attribute of `op` may count in units of `vscale`.
static bool mayHaveUnscaledSizes(Operation *op) {
  return !isa_and_present<arith::ArithDialect, math::MathDialect,
                          vector::VectorDialect, LLVM::LLVMDialect>(
             op->getDialect()) ||
         isa<vector::ConstantMaskOp, vector::ExtractStridedSliceOp,
             vector::ScalableExtractOp, vector::ScalableInsertOp,
             LLVM::ShuffleVectorOp, LLVM::vector_extract, LLVM::vector_insert>(
             op);
}

// The sizes are scaled by now, so its own verifier sees that they differ.
bool hasUnevenScaling(Operation *op) {
  if (!takesOrGivesScalable(op) || vectorScaleAt(op) == 1 ||
      mayHaveUnscaledSizes(op))
    return false;
  ScopedDiagnosticHandler quiet(op->getContext(), [](Diagnostic &) {});
  return failed(op->getName().verifyInvariants(op)) ||
         failed(op->getName().verifyRegionInvariants(op));
}

} // namespace assay

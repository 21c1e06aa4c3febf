#include "assay/Targets/SmallBuffers.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;

namespace assay::firing {

MemRefType allocatedType(Operation *allocation) {
  return cast<MemRefType>(allocation->getResult(0).getType());
}

bool isElementStore(Operation *op) {
  return isa<memref::StoreOp, affine::AffineStoreOp>(op);
}

bool isElementLoad(Operation *op) {
  return isa<memref::LoadOp, affine::AffineLoadOp>(op);
}

bool isPlainUse(OpOperand &use) {
  Operation *user = use.getOwner();
  if (user->hasAttr("alignment"))
    return false;
  if (auto dim = dyn_cast<memref::DimOp>(user))
    return dim.getConstantIndex().has_value();
  if (isa<memref::CopyOp>(user))
    return llvm::all_of(user->getOperandTypes(), llvm::IsaPred<MemRefType>);
  return isElementLoad(user) || isa<memref::DeallocOp, memref::RankOp>(user) ||
         (isElementStore(user) && use.getOperandNumber() == 1);
}

bool isSmall(MemRefType type) {
  int64_t count = 1;
  for (int64_t size : type.getShape()) {
    if (size < 1 || size > visitLimit / count)
      return false;
    count *= size;
  }
  return true;
}

/// Nothing if `expr` divides by what is not a positive constant, or any part of
/// it is large.
static std::optional<int64_t> valueOf(AffineExpr expr, ArrayRef<int64_t> dims) {
  auto bounded = [](int64_t value) -> std::optional<int64_t> {
    if (value < -visitLimit * visitLimit || value > visitLimit * visitLimit)
      return std::nullopt;
    return value;
  };
  if (auto constant = dyn_cast<AffineConstantExpr>(expr))
    return bounded(constant.getValue());
  if (auto dim = dyn_cast<AffineDimExpr>(expr))
    return bounded(dims[dim.getPosition()]);
  auto binary = dyn_cast<AffineBinaryOpExpr>(expr);
  if (!binary || !expr.isPureAffine())
    return std::nullopt;
  auto lhs = valueOf(binary.getLHS(), dims),
       rhs = valueOf(binary.getRHS(), dims);
  if (!lhs || !rhs)
    return std::nullopt;
  if (expr.getKind() == AffineExprKind::Add)
    return bounded(*lhs + *rhs);
  if (expr.getKind() == AffineExprKind::Mul)
    return bounded(*lhs * *rhs);
  if (*rhs <= 0)
    return std::nullopt;
  if (expr.getKind() == AffineExprKind::Mod)
    return llvm::mod(*lhs, *rhs);
  if (expr.getKind() == AffineExprKind::FloorDiv)
    return llvm::divideFloorSigned(*lhs, *rhs);
  return llvm::divideCeilSigned(*lhs, *rhs);
}

std::optional<Point> imageOf(AffineMap map, ArrayRef<int64_t> dims) {
  Point image;
  for (AffineExpr result : map.getResults()) {
    image.push_back(valueOf(result, dims).value_or(-1));
    if (image.back() < 0 || image.back() > visitLimit)
      return std::nullopt;
  }
  return image;
}

} // namespace assay::firing

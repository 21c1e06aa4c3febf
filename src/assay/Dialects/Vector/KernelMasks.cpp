#include "assay/Dialects/Arith/KernelScalars.h"
#include "assay/Dialects/Common/KernelIndices.h"
#include "assay/Dialects/Common/Kernels.h"
#include "assay/Dialects/Vector/KernelVectors.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/Verifier.h"

using namespace mlir;

namespace assay::gen {

static Shape dimsOfType(VectorType type) {
  Shape dims;
  for (auto [size, isScalable] :
       llvm::zip(type.getShape(), type.getScalableDims()))
    dims.push_back(isScalable ? -size : size);
  return dims;
}

Shape dimsOf(Value value) {
  auto type = dyn_cast<VectorType>(value.getType());
  return type ? dimsOfType(type) : Shape();
}

VectorType vectorType(ArrayRef<int64_t> dims, Type element) {
  Shape shape;
  SmallVector<bool> isScalable;
  for (int64_t size : dims) {
    shape.push_back(std::max<int64_t>(std::abs(size), 1));
    isScalable.push_back(size < 0);
  }
  return VectorType::get(shape, element, isScalable);
}

Type valueType(ArrayRef<int64_t> dims, Type element) {
  return dims.empty() ? element : vectorType(dims, element);
}

Value pickVector(KernelWriter &k, unsigned minRank, unsigned maxRank,
                 unsigned elements) {
  return k.pick(Want{holder::vector, elements, minRank, maxRank});
}

Shape drawDims(KernelWriter &k, unsigned rank) {
  Shape dims = k.drawExtents(rank);
  if (rank > 0 && k.has("scalable-vectors"))
    dims[k.chance(40) ? k.below(rank) : rank - 1] *= -1;
  return dims;
}

/// How many of `size` lanes are set: most often all, or all but a few.
static int64_t drawCount(KernelWriter &k, int64_t size) {
  return k.chance(55) ? k.below(std::abs(size) + 1) : std::abs(size);
}

static Value drawBound(KernelWriter &k, int64_t size) {
  Type index = k.builder().getIndexType();
  if (k.chance(20))
    return k.pick(index);
  Value count = indexOf(k, drawCount(k, size) + k.oneOf({0, 0, 0, 0, 1, -1}));
  if (size > 0 || !k.chance(60))
    return count;
  return k.make<arith::MulIOp>(k.make<vector::VectorScaleOp>(), count);
}

static Value createMask(KernelWriter &k, ArrayRef<int64_t> dims) {
  Values bounds;
  // With every bound known, it would become a constant before it met its user.
  size_t unknown = k.below(dims.size() + 1);
  for (int64_t size : dims.empty() ? Shape{1} : Shape(dims))
    bounds.push_back(bounds.size() == unknown
                         ? k.argument(k.builder().getIndexType())
                         : drawBound(k, size));
  return k.op("vector.create_mask")
      .with(bounds)
      .give(vectorType(dims, k.builder().getI1Type()));
}

static Value constantMask(KernelWriter &k, ArrayRef<int64_t> dims) {
  Shape counts;
  for (int64_t size : dims)
    counts.push_back(size < 0 ? -size : drawCount(k, size));
  if (dims.empty())
    counts.push_back(k.below(2));
  if (llvm::is_contained(counts, 0))
    llvm::fill(counts, 0);
  return k.op("vector.constant_mask")
      .array("mask_dim_sizes", counts)
      .give(vectorType(dims, k.builder().getI1Type()));
}

Value pickMask(KernelWriter &k, ArrayRef<int64_t> dims) {
  Type type = vectorType(dims, k.builder().getI1Type());
  if (Value old = k.find({.type = type}); old && k.chance(70))
    return old;
  if (!k.chance(60))
    return k.pick(type);
  return k.chance(40) ? constantMask(k, dims) : createMask(k, dims);
}

static Value supplyMask(KernelWriter &k, Type type, ArrayRef<int64_t>) {
  auto vector = dyn_cast<VectorType>(type);
  if (!vector || !vector.getElementType().isInteger(1))
    return nullptr;
  Shape dims = dimsOfType(vector);
  return k.chance(40) ? constantMask(k, dims) : createMask(k, dims);
}

static void putInMask(KernelWriter &k, Operation *op) {
  auto maskable = cast<vector::MaskableOpInterface>(op);
  Values results = op->getResults();
  SmallVector<Shape> extents;
  for (Value result : results) {
    extents.push_back(k.extentsOf(result));
    k.forget(result);
  }
  Value mask =
      pickMask(k, dimsOfType(cast<VectorType>(maskable.getExpectedMaskType())));
  Value passthru = maskable.supportsPassthru() && k.chance(40)
                       ? k.pick(results[0].getType())
                       : nullptr;
  Operation *masked = vector::maskOperation(k.builder(), op, mask, passthru);
  for (auto [result, own] : llvm::zip(masked->getResults(), extents))
    k.setExtents(result, own);
}

void maybeMask(KernelWriter &k, Operation *op) {
  if (k.habit("masks ops", 6) == 5 && k.chance(80) && succeeded(verify(op)))
    putInMask(k, op);
}

static void emitMask(KernelWriter &k) {
  if (k.chance(10)) { // With no op in it.
    Value value = pickVector(k, 1), mask = pickMask(k, dimsOf(value));
    Operation *op = k.op()
                        .with(mask)
                        .with(k.chance(50) ? k.like(value) : nullptr)
                        .regions(1)
                        .makeLike(value);
    k.body(op->getRegion(0), {},
           [&](ValueRange) { k.op("vector.yield").with(value).make(); });
    return;
  }
  Operation *op = k.add(k.choices().oneOf<StringRef>(
      {"vector.transfer_read", "vector.transfer_write", "vector.reduction",
       "vector.multi_reduction", "vector.contract", "vector.outerproduct",
       "vector.gather"}));
  if (!op)
    k.reject();
  else if (!isa<vector::MaskOp>(op))
    putInMask(k, op);
}

void addVectorMaskKernels(KernelRules &rules) {
  rules.addSuppliers("", supplyMask);
  rules.add("vector", "mask", emitMask);
  rules.add("vector", "create_mask", [](KernelWriter &k) {
    createMask(k, drawDims(k, k.oneOf({1, 2, 1, 3, 0})));
  });
  rules.add("vector", "constant_mask", [](KernelWriter &k) {
    constantMask(k, drawDims(k, k.oneOf({1, 2, 1, 3, 0})));
  });
  rules.addFamily("vector",
                  "create_mask constant_mask extract extract_strided_slice "
                  "shape_cast transpose");
}

} // namespace assay::gen

// The emitter's shapes, layouts and addresses.

#include "assay/Transforms/Lowering/Emitter.h"

#include "assay/Transforms/Lowering/Build.h"
#include "assay/Transforms/Lowering/TargetLayout.h"
#include "llvm/Support/MathExtras.h"

using namespace mlir;

namespace assay {

/// The static strides of the identity layout. Upstream finds the same by
/// building and simplifying an affine expression.
static IndexValues getIdentityStrides(ArrayRef<int64_t> shape) {
  IndexValues strides(shape.size(), ShapedType::kDynamic);
  int64_t stride = 1;
  for (size_t dim = shape.size(); dim-- > 0;) {
    strides[dim] = stride;
    if (ShapedType::isDynamic(shape[dim]) ||
        llvm::MulOverflow(stride, shape[dim], stride))
      break;
  }
  return strides;
}

/// The type of one step in the first dimension, as nested arrays of `element`.
/// Null unless the strides are static, end in 1 and each divide the one before.
static Type getRowType(Type element, ArrayRef<IndexValue> strides) {
  if (strides.empty() || !strides.back().is(1))
    return {};
  Type row = element;
  for (size_t dim = strides.size() - 1; dim-- > 0;) {
    int64_t outer = strides[dim].getConstant();
    int64_t inner = strides[dim + 1].getConstant();
    if (outer <= 0 || !llvm::isInt<32>(outer) || outer % inner != 0)
      return {};
    row = LLVM::LLVMArrayType::get(row, outer / inner);
  }
  return row;
}

const LLVMEmitter::Layout &LLVMEmitter::getLayout(MemRefType type) {
  std::unique_ptr<Layout> &layout = getTables().layouts[type];
  if (layout)
    return *layout;
  layout = std::make_unique<Layout>();
  Descriptor &fields = layout->fields;
  llvm::append_range(fields.sizes, type.getShape());
  if (!isa<StridedLayoutAttr>(type.getLayout()) &&
      type.getLayout().isIdentity()) {
    fields.strides = getIdentityStrides(type.getShape());
  } else {
    auto [strides, offset] = type.getStridesAndOffset();
    llvm::append_range(fields.strides, strides);
    fields.offset = offset;
  }
  layout->rowType =
      getRowType(convertType(type.getElementType()), fields.strides);
  return *layout;
}

const Descriptor &LLVMEmitter::getStaticFields(MemRefType type) {
  return getLayout(type).fields;
}

IndexValues LLVMEmitter::getSizes(MemRefType type,
                                  ArrayRef<IndexValue> dynamicSizes) {
  IndexValues sizes;
  const IndexValue *next = dynamicSizes.begin();
  for (int64_t size : type.getShape())
    sizes.push_back(ShapedType::isDynamic(size) ? *next++ : IndexValue(size));
  return sizes;
}

IndexValues LLVMEmitter::getContiguousStrides(ArrayRef<IndexValue> sizes) {
  IndexValues strides(sizes.size(), 1);
  for (size_t dim = sizes.size(); dim-- > 1;)
    strides[dim - 1] = mul(strides[dim], sizes[dim]);
  return strides;
}

IndexValue LLVMEmitter::getNumElements(ArrayRef<IndexValue> sizes) {
  // The constants first, since they all fold into one factor.
  IndexValue count = 1;
  for (bool constants : {true, false})
    for (IndexValue size : llvm::reverse(sizes))
      if (size.isConstant() == constants)
        count = mul(count, size);
  return count;
}

IndexValue LLVMEmitter::getSizeInBytes(Type elementType,
                                       ArrayRef<IndexValue> sizes) {
  Type lowered = convertType(elementType);
  IndexValues factors(sizes);
  if (lowered.isIntOrFloat() && lowered.getIntOrFloatBitWidth() <= 64) {
    factors.push_back(
        lowering::getScalarBytes(converter.getDataLayout(), lowered));
  } else {
    factors.push_back(reuse({keyOf(getPointerType()), keyOf(lowered)}, [&] {
      Value start = create<LLVM::ZeroOp>(getPointerType());
      // Translation folds constants before a JIT has set the data layout, and
      // would take an i65 for 12 bytes. It does not look through a freeze.
      if (!isa<VectorType, LLVM::LLVMArrayType, FloatType>(lowered))
        start = create<LLVM::FreezeOp>(start);
      Value end = advance(start, lowered, {1});
      return create<LLVM::PtrToIntOp>(indexType, end);
    }));
  }
  return getNumElements(factors);
}

Footprint LLVMEmitter::getFootprint(const Descriptor &memref) {
  IndexValue lowest = memref.offset, end = add(memref.offset, 1);
  for (auto [size, stride] : llvm::zip_equal(memref.sizes, memref.strides)) {
    IndexValue span = mul(sub(size, 1), stride);
    if (!stride.isConstant()) {
      IndexValue upwards = max(span, 0);
      end = add(end, upwards);
      lowest = add(lowest, sub(span, upwards));
    } else if (stride.getConstant() < 0) {
      lowest = add(lowest, span);
    } else {
      end = add(end, span);
    }
  }
  IndexValue before = max(sub(0, lowest), 0);
  return {before, max(end, 0)};
}

Value LLVMEmitter::advance(Value pointer, Type loweredType,
                           ArrayRef<IndexValue> indices, bool inBounds) {
  if (llvm::all_of(indices, [](IndexValue index) { return index.is(0); }))
    return pointer;
  SmallVector<int64_t, 12> key{keyOf(pointer), keyOf(loweredType), inBounds};
  SmallVector<Value, 4> operands{pointer};
  SmallVector<int32_t, 4> constants;
  for (IndexValue index : indices) {
    key.append({keyOf(index.getValue()), index.getConstant()});
    if (index.isConstant() &&
        llvm::isInt<LLVM::kGEPConstantBitWidth>(index.getConstant())) {
      constants.push_back(static_cast<int32_t>(index.getConstant()));
    } else {
      constants.push_back(LLVM::GEPOp::kDynamicIndex);
      operands.push_back(materialize(index));
    }
  }
  return reuse(key, [&] {
    return lowering::Build(*this).elementPointer(pointer.getType(), loweredType,
                                                 operands, constants, inBounds);
  });
}

Value LLVMEmitter::getFirstElementAddress(MemRefType type,
                                          const Descriptor &memref) {
  // Not in bounds: the offset of a memref without elements can be anything.
  return advance(memref.aligned, convertType(type.getElementType()),
                 memref.offset);
}

Value LLVMEmitter::getElementAddress(MemRefType type, const Descriptor &memref,
                                     ArrayRef<IndexValue> indices,
                                     bool inBounds) {
  // If the element exists, each partial sum leads to another that does. So
  // `inbounds` and `nsw` hold; `nuw` would not, for a negative stride.
  Value first = getFirstElementAddress(type, memref);
  if (Type row = getLayout(type).rowType)
    return advance(first, row, indices, inBounds);
  IndexValue distance = 0;
  for (auto [index, stride] : llvm::zip_equal(indices, memref.strides))
    distance = add(distance, mul(index, stride, inBounds), inBounds);
  return advance(first, convertType(type.getElementType()), distance, inBounds);
}

} // namespace assay

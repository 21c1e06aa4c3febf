// The emitter's descriptors, as structs and in memory.

#include "assay/Transforms/Lowering/Emitter.h"

#include "assay/Transforms/Lowering/Build.h"
#include "llvm/Support/MathExtras.h"

using namespace mlir;

namespace assay {

using lowering::Build;

namespace {

/// The positions in upstream's descriptor structs.
enum RankedField : int64_t { Allocated, Aligned, Offset, Sizes, Strides };
enum UnrankedField : int64_t { Rank, Pointer };

/// Enough for the pointers and indices of any target.
constexpr unsigned descriptorAlignment = 16;

} // namespace

/// The constant `fixed`, or else the field of `packed` at `position`.
static IndexValue readField(LLVMEmitter &emitter, Value packed,
                            IndexValue fixed, ArrayRef<int64_t> position) {
  if (!fixed.is(ShapedType::kDynamic))
    return fixed;
  return Build(emitter).extract(packed, position);
}

static IndexValues readFields(LLVMEmitter &emitter, Value packed,
                              ArrayRef<IndexValue> fixed, RankedField array) {
  IndexValues fields;
  for (int64_t dim : llvm::seq<int64_t>(fixed.size()))
    fields.push_back(readField(emitter, packed, fixed[dim], {array, dim}));
  return fields;
}

static Value writeField(LLVMEmitter &emitter, Value packed, IndexValue field,
                        ArrayRef<int64_t> position) {
  return Build(emitter).insert(packed, emitter.materialize(field), position);
}

void LLVMEmitter::applyStaticFields(MemRefType type, Descriptor &memref) {
  auto apply = [](IndexValue fixed, IndexValue &field) {
    if (!fixed.is(ShapedType::kDynamic))
      field = fixed;
  };
  const Descriptor &fixed = getStaticFields(type);
  apply(fixed.offset, memref.offset);
  for (size_t dim : llvm::seq(fixed.sizes.size())) {
    apply(fixed.sizes[dim], memref.sizes[dim]);
    apply(fixed.strides[dim], memref.strides[dim]);
  }
}

Descriptor LLVMEmitter::makeContiguous(Value allocated, Value aligned,
                                       ArrayRef<IndexValue> sizes) {
  return {allocated, aligned, 0, IndexValues(sizes),
          getContiguousStrides(sizes)};
}

Value LLVMEmitter::pack(MemRefType type, const Descriptor &memref) {
  Value packed = getPoison(convertType(type));
  packed = writeField(*this, packed, memref.allocated, {Allocated});
  packed = writeField(*this, packed, memref.aligned, {Aligned});
  packed = writeField(*this, packed, memref.offset, {Offset});
  for (int64_t dim : llvm::seq<int64_t>(memref.sizes.size())) {
    packed = writeField(*this, packed, memref.sizes[dim], {Sizes, dim});
    packed = writeField(*this, packed, memref.strides[dim], {Strides, dim});
  }
  return packed;
}

Value LLVMEmitter::pack(UnrankedMemRefType type, UnrankedDescriptor memref) {
  Value packed = getPoison(convertType(type));
  packed = writeField(*this, packed, memref.rank, {Rank});
  return writeField(*this, packed, memref.pointer, {Pointer});
}

Descriptor LLVMEmitter::unpack(MemRefType type, Value packed) {
  const Descriptor &fixed = getStaticFields(type);
  return {Build(*this).extract(packed, int64_t{Allocated}),
          Build(*this).extract(packed, int64_t{Aligned}),
          readField(*this, packed, fixed.offset, {Offset}),
          readFields(*this, packed, fixed.sizes, Sizes),
          readFields(*this, packed, fixed.strides, Strides)};
}

UnrankedDescriptor LLVMEmitter::unpackUnranked(Value packed) {
  return {Build(*this).extract(packed, int64_t{Rank}),
          Build(*this).extract(packed, int64_t{Pointer})};
}

Value LLVMEmitter::getElementAddress(MemRefType type, Value packed,
                                     ValueRange indices, bool inBounds) {
  const Descriptor &fixed = getStaticFields(type);
  Descriptor memref;
  memref.aligned = Build(*this).extract(packed, int64_t{Aligned});
  memref.offset = readField(*this, packed, fixed.offset, {Offset});
  memref.strides = readFields(*this, packed, fixed.strides, Strides);
  return getElementAddress(
      type, memref, IndexValues(indices.begin(), indices.end()), inBounds);
}

static int64_t getPointerBytes(const LLVMEmitter &emitter,
                               BaseMemRefType type) {
  auto pointer =
      cast<LLVM::LLVMPointerType>(emitter.getElementPointerType(type));
  return llvm::divideCeil(
      emitter.getConverter().getPointerBitwidth(pointer.getAddressSpace()), 8);
}

IndexValue LLVMEmitter::getDescriptorBytes(BaseMemRefType type,
                                           IndexValue rank) {
  int64_t indexBytes = getSizeInBytes(indexType).getConstant();
  return add(mul(rank, 2 * indexBytes),
             2 * getPointerBytes(*this, type) + indexBytes);
}

/// A descriptor is loaded and stored as a struct, which ends in padding when
/// an index is narrower than a pointer.
IndexValue LLVMEmitter::getPaddedDescriptorBytes(BaseMemRefType type,
                                                 IndexValue rank) {
  int64_t padding =
      getPointerBytes(*this, type) - getSizeInBytes(indexType).getConstant();
  return add(getDescriptorBytes(type, rank), std::max<int64_t>(padding, 0));
}

Value LLVMEmitter::allocateDescriptor(BaseMemRefType type, IndexValue rank,
                                      std::optional<int64_t> slotRank) {
  auto allocate = [&](Value bytes) -> Value {
    return create<LLVM::AllocaOp>(getPointerType(), builder.getI8Type(), bytes,
                                  descriptorAlignment);
  };
  Value bytes = materialize(getPaddedDescriptorBytes(type, rank));
  if (!slotRank || !entryBlock)
    return allocate(bytes);
  Value capacity = materialize(getPaddedDescriptorBytes(type, *slotRank));
  Value slot = hoist([&] { return allocate(capacity); });
  Value fits = create<LLVM::ICmpOp>(LLVM::ICmpPredicate::ule, bytes, capacity);
  Value overflow =
      allocate(create<LLVM::SelectOp>(fits, materialize(0), bytes));
  return create<LLVM::SelectOp>(fits, slot, overflow);
}

static UnrankedDescriptor copyTo(LLVMEmitter &emitter, UnrankedMemRefType type,
                                 UnrankedDescriptor memref, Value target) {
  Value bytes =
      emitter.materialize(emitter.getDescriptorBytes(type, memref.rank));
  emitter.create<LLVM::MemcpyOp>(target, memref.pointer, bytes,
                                 /*isVolatile=*/false);
  return {memref.rank, target};
}

UnrankedDescriptor LLVMEmitter::copyToHeap(UnrankedMemRefType type,
                                           UnrankedDescriptor memref) {
  Value bytes = materialize(getPaddedDescriptorBytes(type, memref.rank));
  return copyTo(*this, type, memref,
                callRuntime("malloc", getPointerType(), bytes));
}

UnrankedDescriptor LLVMEmitter::copyToStack(UnrankedMemRefType type,
                                            UnrankedDescriptor memref,
                                            std::optional<int64_t> slotRank) {
  return copyTo(*this, type, memref,
                allocateDescriptor(type, memref.rank, slotRank));
}

UnrankedDescriptor LLVMEmitter::moveToStack(UnrankedMemRefType type,
                                            UnrankedDescriptor memref,
                                            std::optional<int64_t> slotRank) {
  UnrankedDescriptor copy = copyToStack(type, memref, slotRank);
  callRuntime("free", {}, memref.pointer);
  return copy;
}

UnrankedDescriptor LLVMEmitter::storeOnStack(MemRefType type,
                                             const Descriptor &memref) {
  Value slot = allocateSlot(convertType(type));
  Build(*this).store(pack(type, memref), slot);
  return {type.getRank(), slot};
}

UnrankedDescriptor LLVMEmitter::storeOnHeap(MemRefType type,
                                            const Descriptor &memref) {
  Value bytes = materialize(getPaddedDescriptorBytes(type, type.getRank()));
  Value block = callRuntime("malloc", getPointerType(), bytes);
  Build(*this).store(pack(type, memref), block);
  return {type.getRank(), block};
}

} // namespace assay

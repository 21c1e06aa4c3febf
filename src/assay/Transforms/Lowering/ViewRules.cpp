// The ops that read a descriptor or make one from another. A bad view is only
// poison, so none of them may touch memory that a bad view would not have.

#include "assay/Transforms/Lowering/BodyLowering.h"
#include "assay/Transforms/Lowering/Rules.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "llvm/ADT/SmallBitVector.h"

using namespace mlir;

namespace assay::lowering {

/// The address of an index in a descriptor in memory: the offset is number 0,
/// and the sizes and strides follow.
static Value getFieldAddress(LLVMEmitter &emitter, BaseMemRefType type,
                             Value descriptor, IndexValue number) {
  Value offset =
      emitter.advance(descriptor, emitter.getElementPointerType(type), {2});
  return emitter.advance(offset, emitter.getIndexType(), number);
}

/// A new descriptor in memory, of which only the pointers are filled in.
static Value startDescriptor(BodyLowering &body, BaseMemRefType type,
                             IndexValue rank, Value allocated, Value aligned) {
  LLVMEmitter &emitter = body.emitter;
  Value descriptor = emitter.allocateDescriptor(type, rank, body.getSlotRank());
  emitter.create<LLVM::StoreOp>(allocated, descriptor);
  emitter.create<LLVM::StoreOp>(
      aligned, emitter.advance(descriptor, aligned.getType(), {1}));
  return descriptor;
}

static void lowerDim(BodyLowering &body, memref::DimOp op) {
  LLVMEmitter &emitter = body.emitter;
  const MemRefValue &memref = body.getMemRef(op.getSource());
  IndexValue index = body.getIndex(op.getIndex());
  if (!memref.rankedType) {
    Value address =
        getFieldAddress(emitter, cast<BaseMemRefType>(op.getSource().getType()),
                        memref.unranked.pointer, emitter.add(index, 1));
    return body.define(
        op, emitter.create<LLVM::LoadOp>(emitter.getIndexType(), address));
  }
  IndexValue size;
  for (auto [dim, candidate] : llvm::enumerate(memref.ranked.sizes))
    size = dim == 0 ? candidate
                    : emitter.selectIfEqual(index, static_cast<int64_t>(dim),
                                            candidate, size);
  body.defineIndex(op, size);
}

static void lowerRank(BodyLowering &body, memref::RankOp op) {
  const MemRefValue &memref = body.getMemRef(op.getMemref());
  body.defineIndex(op, memref.rankedType ? memref.rankedType.getRank()
                                         : memref.unranked.rank);
}

static void lowerAlignedPointer(BodyLowering &body,
                                memref::ExtractAlignedPointerAsIndexOp op) {
  body.define(
      op, body.emitter.create<LLVM::PtrToIntOp>(
              body.emitter.getIndexType(), body.getAligned(op.getSource())));
}

static void lowerStridedMetadata(BodyLowering &body,
                                 memref::ExtractStridedMetadataOp op) {
  const Descriptor &source = body.getRanked(op.getSource());
  body.defineRanked(op.getBaseBuffer(), {source.allocated, source.aligned});
  body.defineIndex(op.getOffset(), source.offset);
  for (size_t dim : llvm::seq(source.sizes.size())) {
    body.defineIndex(op.getSizes()[dim], source.sizes[dim]);
    body.defineIndex(op.getStrides()[dim], source.strides[dim]);
  }
}

static void lowerCast(BodyLowering &body, memref::CastOp op) {
  if (auto type = dyn_cast<MemRefType>(op.getResult().getType()))
    body.defineRanked(op, body.getAsRanked(op.getSource(), type));
  else
    body.defineMemRef(op, body.getMemRef(op.getSource()));
}

static void lowerMemorySpaceCast(BodyLowering &body,
                                 memref::MemorySpaceCastOp op) {
  LLVMEmitter &emitter = body.emitter;
  auto from = cast<BaseMemRefType>(op.getSource().getType());
  auto to = cast<BaseMemRefType>(op.getDest().getType());
  auto convert = [&](Value pointer) -> Value {
    Type type = emitter.getElementPointerType(to);
    return pointer.getType() == type
               ? pointer
               : emitter.create<LLVM::AddrSpaceCastOp>(type, pointer);
  };
  Value allocated = convert(body.getAllocated(op.getSource()));
  Value aligned = convert(body.getAligned(op.getSource()));
  MemRefValue memref = body.getMemRef(op.getSource());
  if (memref.rankedType) {
    memref.rankedType = MemRefType::Builder(memref.rankedType)
                            .setMemorySpace(to.getMemorySpace());
    memref.ranked.allocated = allocated;
    memref.ranked.aligned = aligned;
    return body.defineMemRef(op, std::move(memref));
  }
  auto [rank, source] = memref.unranked;
  Value target = startDescriptor(body, to, rank, allocated, aligned);
  IndexValue bytes = emitter.getSizeInBytes(
      emitter.getIndexType(), emitter.add(emitter.mul(rank, 2), 1));
  Value targetFields = getFieldAddress(emitter, to, target, 0);
  Value sourceFields = getFieldAddress(emitter, from, source, 0);
  emitter.create<LLVM::MemcpyOp>(targetFields, sourceFields,
                                 emitter.materialize(bytes),
                                 /*isVolatile=*/false);
  body.defineMemRef(op, {.unranked = {rank, target}});
}

/// The dimensions of size 1 that the result lacks. Where there is a choice, it
/// keeps the last ones whose strides fit. `SubViewOp::getDroppedDims` crashes
/// on some valid ops with steps other than 1.
static llvm::SmallBitVector findDroppedDims(LLVMEmitter &emitter,
                                            memref::SubViewOp op) {
  ArrayRef<int64_t> sizes = op.getStaticSizes();
  ArrayRef<int64_t> wanted = op.getType().getShape();
  const IndexValues &from = emitter.getStaticFields(op.getSourceType()).strides;
  const IndexValues &to = emitter.getStaticFields(op.getType()).strides;
  auto countTrailingOnes = [](ArrayRef<int64_t> shape) {
    return llvm::find_if(llvm::reverse(shape),
                         [](int64_t size) { return size != 1; }) -
           shape.rbegin();
  };
  llvm::SmallBitVector dropped(sizes.size());
  for (; sizes.size() > wanted.size(); sizes = sizes.drop_back()) {
    size_t dim = sizes.size() - 1;
    auto stride = SaturatedInteger::wrap(from[dim].getConstant()) *
                  SaturatedInteger::wrap(op.getStaticStrides()[dim]);
    auto ones = countTrailingOnes(wanted);
    if (countTrailingOnes(sizes) > ones &&
        (ones == 0 || !to[wanted.size() - 1].is(stride.asInteger())))
      dropped.set(dim);
    else
      wanted = wanted.drop_back();
  }
  return dropped;
}

static void lowerSubView(BodyLowering &body, memref::SubViewOp op) {
  LLVMEmitter &emitter = body.emitter;
  const Descriptor &source = body.getRanked(op.getSource());
  IndexValues offsets = body.getIndices(op.getMixedOffsets());
  IndexValues sizes = body.getIndices(op.getMixedSizes());
  IndexValues steps = body.getIndices(op.getMixedStrides());
  llvm::SmallBitVector dropped = findDroppedDims(emitter, op);
  Descriptor view{source.allocated, source.aligned, source.offset};
  for (auto [dim, stride] : llvm::enumerate(source.strides)) {
    view.offset = emitter.add(view.offset, emitter.mul(offsets[dim], stride));
    if (dropped.test(dim))
      continue;
    view.sizes.push_back(sizes[dim]);
    view.strides.push_back(emitter.mul(steps[dim], stride));
  }
  body.defineRanked(op, std::move(view));
}

static void lowerReinterpretCast(BodyLowering &body,
                                 memref::ReinterpretCastOp op) {
  body.defineRanked(op, {body.getAllocated(op.getSource()),
                         body.getAligned(op.getSource()),
                         body.getIndices(op.getMixedOffsets())[0],
                         body.getIndices(op.getMixedSizes()),
                         body.getIndices(op.getMixedStrides())});
}

static void lowerView(BodyLowering &body, memref::ViewOp op) {
  LLVMEmitter &emitter = body.emitter;
  const Descriptor &source = body.getRanked(op.getSource());
  Value start =
      emitter.advance(source.aligned, emitter.getBuilder().getI8Type(),
                      body.getIndex(op.getByteShift()));
  IndexValues sizes =
      LLVMEmitter::getSizes(op.getType(), body.getIndices(op.getSizes()));
  body.defineRanked(op, emitter.makeContiguous(source.allocated, start, sizes));
}

static void lowerTranspose(BodyLowering &body, memref::TransposeOp op) {
  const Descriptor &source = body.getRanked(op.getIn());
  Descriptor view = source;
  for (size_t dim : llvm::seq(source.sizes.size())) {
    unsigned from = op.getPermutation().getDimPosition(dim);
    view.sizes[dim] = source.sizes[from];
    view.strides[dim] = source.strides[from];
  }
  body.defineRanked(op, std::move(view));
}

static void lowerExpandShape(BodyLowering &body, memref::ExpandShapeOp op) {
  const Descriptor &source = body.getRanked(op.getSrc());
  Descriptor view{source.allocated, source.aligned, source.offset,
                  body.getIndices(op.getMixedOutputShape())};
  view.strides.assign(view.sizes.size(), 1);
  for (auto [group, stride] :
       llvm::zip_equal(op.getReassociationIndices(), source.strides)) {
    view.strides[group.back()] = stride;
    for (int64_t dim = group.back(); dim > group.front(); --dim)
      view.strides[dim - 1] =
          body.emitter.mul(view.strides[dim], view.sizes[dim]);
  }
  body.defineRanked(op, std::move(view));
}

static void lowerCollapseShape(BodyLowering &body, memref::CollapseShapeOp op) {
  LLVMEmitter &emitter = body.emitter;
  const Descriptor &source = body.getRanked(op.getSrc());
  Descriptor view{source.allocated, source.aligned, source.offset};
  view.strides = emitter.getStaticFields(op.getResultType()).strides;
  for (auto [group, stride] :
       llvm::zip_equal(op.getReassociationIndices(), view.strides)) {
    view.sizes.push_back(emitter.getNumElements(
        ArrayRef(source.sizes).slice(group.front(), group.size())));
    if (!stride.is(ShapedType::kDynamic))
      continue;
    // That of the last dimension whose size is not 1, or else of the last: any
    // other can be junk.
    stride = source.strides[group.back()];
    for (int64_t dim :
         group.size() > 1 ? ArrayRef<int64_t>(group) : ArrayRef<int64_t>())
      stride = emitter.selectIfEqual(source.sizes[dim], 1, stride,
                                     source.strides[dim]);
  }
  body.defineRanked(op, std::move(view));
}

static Value loadSize(BodyLowering &body, memref::ReshapeOp op,
                      IndexValue dim) {
  LLVMEmitter &emitter = body.emitter;
  auto type = cast<MemRefType>(op.getShape().getType());
  Value size = emitter.create<LLVM::LoadOp>(
      emitter.convertType(type.getElementType()),
      emitter.getElementAddress(type, body.getRanked(op.getShape()), dim));
  return emitter.castInteger(size, emitter.getIndexType(), /*isSigned=*/false);
}

static void reshapeToUnranked(BodyLowering &body, memref::ReshapeOp op,
                              Value allocated, Value aligned) {
  LLVMEmitter &emitter = body.emitter;
  auto type = cast<BaseMemRefType>(op.getResult().getType());
  IndexValue rank = body.getRanked(op.getShape()).sizes[0];
  Value descriptor = startDescriptor(body, type, rank, allocated, aligned);
  auto store = [&](Value field, IndexValue number) {
    emitter.create<LLVM::StoreOp>(
        field, getFieldAddress(emitter, type, descriptor, number));
  };
  store(emitter.materialize(0), 0);
  body.emitLoop(rank, emitter.materialize(1),
                [&](Value done, MutableArrayRef<Value> stride) {
                  IndexValue sizeField = emitter.sub(rank, done);
                  Value size = loadSize(body, op, emitter.sub(sizeField, 1));
                  store(size, sizeField);
                  store(stride[0], emitter.add(sizeField, rank));
                  stride[0] = emitter.mul(stride[0], size).getValue();
                });
  body.defineMemRef(op, {.unranked = {rank, descriptor}});
}

static void lowerReshape(BodyLowering &body, memref::ReshapeOp op) {
  Value allocated = body.getAllocated(op.getSource());
  Value aligned = body.getAligned(op.getSource());
  auto type = dyn_cast<MemRefType>(op.getResult().getType());
  if (!type)
    return reshapeToUnranked(body, op, allocated, aligned);
  IndexValues sizes;
  for (auto [dim, size] : llvm::enumerate(type.getShape()))
    sizes.push_back(
        ShapedType::isDynamic(size)
            ? IndexValue(loadSize(body, op, static_cast<int64_t>(dim)))
            : IndexValue(size));
  body.defineRanked(op, body.emitter.makeContiguous(allocated, aligned, sizes));
}

/// For the views that reach no element that their source does not.
template <auto Lower>
static void lowerWithHints(
    BodyLowering &body,
    typename llvm::function_traits<decltype(Lower)>::template arg_t<1> op) {
  Lower(body, op);
  body.inheritHints(op->getResult(0), op->getOperand(0));
}

void addViewRules(Rules &rules) {
  rules.add<lowerDim>();
  rules.add<lowerRank>();
  rules.add<lowerAlignedPointer>();
  rules.add<lowerStridedMetadata>();
  rules.add<lowerWithHints<lowerCast>>();
  rules.add<lowerMemorySpaceCast>();
  rules.add<lowerWithHints<lowerSubView>>();
  rules.add<lowerReinterpretCast>();
  rules.add<lowerView>();
  rules.add<lowerWithHints<lowerTranspose>>();
  rules.add<lowerWithHints<lowerExpandShape>>();
  rules.add<lowerWithHints<lowerCollapseShape>>();
  rules.addBranching<lowerReshape>();
}

} // namespace assay::lowering

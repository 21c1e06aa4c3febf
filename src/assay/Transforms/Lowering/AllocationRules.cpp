// The ops that make and release buffers.

#include "assay/Transforms/Lowering/AffineMaps.h"
#include "assay/Transforms/Lowering/BodyLowering.h"
#include "assay/Transforms/Lowering/Rules.h"
#include "assay/Transforms/Lowering/TargetLayout.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;

namespace assay::lowering {

/// Computes the offset and strides that a layout takes from `symbols`.
static void applySymbols(LLVMEmitter &emitter, AffineMap layout,
                         ArrayRef<IndexValue> symbols, Descriptor &memref) {
  IndexValues origin(layout.getNumDims());
  llvm::append_range(origin, symbols);
  memref.offset = evaluate(emitter, layout, origin).front();
  for (auto [dim, stride] : llvm::enumerate(memref.strides)) {
    if (!stride.is(ShapedType::kDynamic))
      continue;
    IndexValues neighbour = origin;
    neighbour[dim] = 1;
    stride = emitter.sub(evaluate(emitter, layout, neighbour).front(),
                         memref.offset);
  }
}

namespace {

/// A buffer that is yet to be given its pointers.
struct Request {
  MemRefType type;
  Descriptor memref;
  /// 1 if the allocator's own alignment will do.
  int64_t alignment = 1;
  /// The elements that negative strides put before the aligned pointer.
  IndexValue lead;
  /// Factors of the number of elements to allocate.
  IndexValues extent;
};

/// The names of the functions that manage the heap.
struct Allocator {
  StringLiteral allocate, allocateAligned, release;
};

} // namespace

static Request makeRequest(BodyLowering &body, MemRefType type,
                           ValueRange dynamicSizes, ValueRange symbolOperands,
                           std::optional<uint64_t> alignment) {
  LLVMEmitter &emitter = body.emitter;
  Request request{type};
  request.alignment = std::max<int64_t>(
      alignment.value_or(1),
      getElementAlignment(emitter.getConverter().getDataLayout(),
                          emitter.convertType(type.getElementType())));
  IndexValues sizes =
      LLVMEmitter::getSizes(type, body.getIndices(dynamicSizes));
  Descriptor &memref = request.memref;
  if (type.getLayout().isIdentity()) {
    memref = emitter.makeContiguous({}, {}, sizes);
    request.extent = sizes;
    return request;
  }
  memref = emitter.getStaticFields(type);
  memref.sizes = sizes;
  if (!symbolOperands.empty())
    applySymbols(emitter, type.getLayout().getAffineMap(),
                 body.getIndices(symbolOperands), memref);
  Footprint footprint = emitter.getFootprint(memref);
  request.lead = emitter.alignUp(footprint.before, request.alignment);
  request.extent = {emitter.add(request.lead, footprint.after)};
  return request;
}

static Descriptor place(LLVMEmitter &emitter, Request request, Value allocated,
                        Value aligned) {
  request.memref.allocated = allocated;
  request.memref.aligned = emitter.advance(
      aligned, emitter.convertType(request.type.getElementType()),
      request.lead);
  return std::move(request.memref);
}

static Value castPointer(LLVMEmitter &emitter, Value pointer, Type type) {
  if (pointer.getType() == type)
    return pointer;
  return emitter.create<LLVM::AddrSpaceCastOp>(type, pointer);
}

/// Advances rather than rounds the pointer, so that it keeps its provenance.
static Value alignPointer(LLVMEmitter &emitter, Value pointer,
                          int64_t alignment) {
  if (alignment == 1)
    return pointer;
  Build build(emitter);
  Value address =
      build.convert<LLVM::PtrToIntOp>(pointer, emitter.getIndexType());
  Value negated = emitter.sub(0, address).getValue();
  Value padding =
      build.same<LLVM::AndOp>({negated, emitter.materialize(alignment - 1)});
  return emitter.advance(pointer, emitter.getBuilder().getI8Type(), {padding});
}

static constexpr Allocator ofLibc{"malloc", "aligned_alloc", "free"};
static constexpr Allocator ofUser{"_mlir_memref_to_llvm_alloc",
                                  "_mlir_memref_to_llvm_aligned_alloc",
                                  "_mlir_memref_to_llvm_free"};

static const Allocator &getAllocator(BodyLowering &body) {
  return body.options.useGenericFunctions ? ofUser : ofLibc;
}

static Descriptor allocateOnHeap(BodyLowering &body, Request request) {
  LLVMEmitter &emitter = body.emitter;
  Type generic = emitter.getPointerType();
  Type pointer = emitter.getElementPointerType(request.type);
  IndexValue bytes =
      emitter.getSizeInBytes(request.type.getElementType(), request.extent);
  // A bare pointer is both the one to access and the one to free.
  bool mustNotPad = body.survey.hasBarePointers && request.alignment > 1;
  if (body.options.useAlignedAlloc || mustNotPad) {
    // No less than malloc gives; and C wants a size that is a multiple of it.
    int64_t alignment = std::max<int64_t>(request.alignment, 16);
    Value block = emitter.callRuntime(
        getAllocator(body).allocateAligned, generic,
        {emitter.materialize(alignment),
         emitter.materialize(emitter.alignUp(bytes, alignment))});
    block = castPointer(emitter, block, pointer);
    return place(emitter, std::move(request), block, block);
  }
  Value padded = emitter.materialize(emitter.add(bytes, request.alignment - 1));
  Value block = castPointer(
      emitter,
      emitter.callRuntime(getAllocator(body).allocate, generic, padded),
      pointer);
  Value aligned = alignPointer(emitter, block, request.alignment);
  return place(emitter, std::move(request), block, aligned);
}

static void release(BodyLowering &body, Value memref) {
  LLVMEmitter &emitter = body.emitter;
  emitter.callRuntime(getAllocator(body).release, {},
                      castPointer(emitter, body.getAllocated(memref),
                                  emitter.getPointerType()));
}

static void lowerAlloc(BodyLowering &body, memref::AllocOp op) {
  Request request = makeRequest(body, op.getType(), op.getDynamicSizes(),
                                op.getSymbolOperands(), op.getAlignment());
  body.defineRanked(op, allocateOnHeap(body, std::move(request)));
}

static void lowerAlloca(BodyLowering &body, memref::AllocaOp op) {
  LLVMEmitter &emitter = body.emitter;
  MemRefType type = op.getType();
  Request request = makeRequest(body, type, op.getDynamicSizes(),
                                op.getSymbolOperands(), op.getAlignment());
  Type element = emitter.convertType(type.getElementType());
  // An explicit alignment replaces the element's own, so it must not be less.
  LLVM::AllocaOp::Properties properties{.elem_type =
                                            body.build.typeAttr(element)};
  if (request.alignment != 1)
    properties.alignment =
        body.build.integerAttr(emitter.getBuilder().getI64Type(),
                               std::max<int64_t>(request.alignment, 16));
  Value block = body.build.op<LLVM::AllocaOp>(
      emitter.getElementPointerType(type),
      emitter.materialize(emitter.getNumElements(request.extent)), properties);
  body.defineRanked(op, place(emitter, std::move(request), block, block));
}

static void lowerDealloc(BodyLowering &body, memref::DeallocOp op) {
  release(body, op.getMemref());
}

static void lowerRealloc(BodyLowering &body, memref::ReallocOp op) {
  LLVMEmitter &emitter = body.emitter;
  const Descriptor &old = body.getRanked(op.getSource());
  Descriptor fresh = allocateOnHeap(
      body, makeRequest(body, op.getType(), op->getOperands().drop_front(), {},
                        op.getAlignment()));
  IndexValue lost = emitter.max(emitter.sub(old.sizes[0], fresh.sizes[0]), 0);
  IndexValue bytes = emitter.getSizeInBytes(op.getType().getElementType(),
                                            emitter.sub(old.sizes[0], lost));
  emitter.create<LLVM::MemcpyOp>(fresh.aligned, old.aligned,
                                 emitter.materialize(bytes),
                                 /*isVolatile=*/false);
  release(body, op.getSource());
  body.defineRanked(op, std::move(fresh));
}

static void lowerGetGlobal(BodyLowering &body, memref::GetGlobalOp op) {
  // Upstream's mark of a buffer that must not be freed; runtimes test for it.
  constexpr int64_t notAllocated = 0xdeadbeef;
  LLVMEmitter &emitter = body.emitter;
  Type pointer = emitter.getElementPointerType(op.getType());
  Descriptor memref = emitter.getStaticFields(op.getType());
  memref.allocated = emitter.create<LLVM::IntToPtrOp>(
      pointer, emitter.materialize(notAllocated));
  memref.aligned = emitter.create<LLVM::AddressOfOp>(pointer, op.getNameAttr());
  body.defineRanked(op, std::move(memref));
}

void addAllocationRules(Rules &rules) {
  rules.add<lowerAlloc>();
  rules.add<lowerAlloca>();
  rules.add<lowerDealloc>();
  rules.add<lowerRealloc>();
  rules.add<lowerGetGlobal>();
}

} // namespace assay::lowering

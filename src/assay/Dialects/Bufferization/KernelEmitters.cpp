#include "assay/Dialects/Common/KernelIndices.h"
#include "assay/Dialects/Common/Kernels.h"
#include "assay/Dialects/MemRef/KernelBuffers.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace assay::gen {

static void emitAllocTensor(KernelWriter &k) {
  k.favour(Feature::DynamicShapes);
  Attribute space;
  if (k.has(Feature::MemorySpaces))
    space = k.builder().getI64IntegerAttr(1);
  if (k.chance(45)) {
    Value source = k.pick(Want{holder::tensor});
    k.op()
        .with(ValueRange())
        .with(source)
        .with(Value())
        .set("memory_space", space)
        .giveLike(source);
    return;
  }
  Shape extents = k.drawExtents(k.below(3)), shape = hideSome(k, extents);
  Value tensor =
      k.op()
          .with(dynamicSizesOf(k, shape, extents))
          .with(Value())
          .with(Value())
          .set("memory_space", space)
          .give(RankedTensorType::get(shape, k.drawElement(element::number)),
                extents);
  k.add(k.chance(30) ? "tensor.dim" : "linalg.fill", tensor);
}

static void emitDeallocTensor(KernelWriter &k) {
  Value source = k.pick(Want{holder::tensor});
  Value copy = k.op("bufferization.alloc_tensor")
                   .with(ValueRange())
                   .with(source)
                   .with(Value())
                   .giveLike(source);
  k.add("tensor.extract", copy);
  k.op().with(copy).make();
  k.forget(copy);
}

static void emitToTensor(KernelWriter &k) {
  Value buffer = k.pick(Want{holder::buffer});
  auto type = cast<MemRefType>(buffer.getType());
  k.op()
      .with(buffer)
      .flag("restrict", 75)
      .flag("writable", 15)
      .give(RankedTensorType::get(type.getShape(), type.getElementType()),
            k.extentsOf(buffer));
}

static void emitToBuffer(KernelWriter &k) {
  Value tensor = k.pick(Want{holder::tensor});
  auto type = cast<RankedTensorType>(tensor.getType());
  MemRefLayoutAttrInterface layout;
  if (k.chance(35))
    layout =
        StridedLayoutAttr::get(k.context(), ShapedType::kDynamic,
                               Shape(type.getRank(), ShapedType::kDynamic));
  // Whether a write to it shows in the tensor is left open.
  Value buffer =
      k.op()
          .with(tensor)
          .flag("read_only", 90)
          .give(MemRefType::get(type.getShape(), type.getElementType(), layout),
                k.extentsOf(tensor));
  if (k.chance(40))
    k.add(k.chance(30) ? "memref.dim" : "memref.load", buffer);
}

static void emitMaterialize(KernelWriter &k) {
  Value source = k.pick(Want{holder::tensor});
  if (k.chance(50)) {
    Value dest = k.like(source);
    k.op().with({source, dest}).giveLike(dest);
    return;
  }
  Value dest = k.pickShaped(holder::buffer, k.extentsOf(source),
                            getElementTypeOrSelf(source));
  k.op().with({source, dest}).flag("restrict", 40).flag("writable", 100).make();
}

static void emitClone(KernelWriter &k) {
  bool frees = k.chance(40);
  Value source = frees ? ownedBuffer(k, 0, 2) : k.pick(Want{holder::buffer});
  Value clone = k.op().with(source).giveLike(source);
  if (!frees)
    return;
  if (k.chance(50))
    k.add("memref.store", k.chance(50) ? source : clone);
  Value dead = k.chance(50) ? source : clone;
  copyOut(k, dead);
  k.op("memref.dealloc").with(dead).make();
  k.forget(dead);
}

/// `buffer`, or a view of it.
static Value drawAlias(KernelWriter &k, Value buffer) {
  if (k.chance(20))
    if (Operation *view = k.add("memref.cast", buffer))
      return view->getResult(0);
  if (!k.chance(20))
    return buffer;
  Operation *parts = k.add("memref.extract_strided_metadata", buffer);
  return parts ? parts->getResult(0) : buffer;
}

static void emitDealloc(KernelWriter &k) {
  size_t knownBefore = k.values().size();
  Type boolean = k.builder().getI1Type();
  Values freed, conditions, retained;
  for (unsigned count = k.oneOf({1, 2, 3, 1, 0}); count > 0; --count) {
    if (k.chance(15)) // One that nothing else uses.
      freed.push_back(k.make<memref::AllocOp>(MemRefType::get({}, boolean)));
    else
      freed.push_back(drawAlias(k, ownedBuffer(k, 0, 1)));
    conditions.push_back(k.pick(boolean));
  }
  for (unsigned count = k.below(3); count > 0; --count)
    retained.push_back(drawAlias(k, k.pick(Want{holder::buffer})));
  Values buffers = freed;
  for (const Known &one :
       k.values().drop_front(std::min(knownBefore, k.values().size())))
    if (holderOf(one.value.getType()) == holder::buffer)
      buffers.push_back(one.value);
  k.op()
      .with(freed)
      .with(conditions)
      .with(retained)
      .make(SmallVector<Type>(retained.size(), boolean));
  for (Value buffer : buffers)
    k.forget(buffer);
}

void addBufferizationKernels(KernelRules &rules) {
  rules.require(Feature::Deallocs, "bufferization", "dealloc dealloc_tensor");
  rules.add("bufferization", "alloc_tensor", emitAllocTensor);
  rules.add("bufferization", "dealloc_tensor", emitDeallocTensor);
  rules.add("bufferization", "to_tensor", emitToTensor);
  rules.add("bufferization", "to_buffer", emitToBuffer);
  rules.add("bufferization", "materialize_in_destination", emitMaterialize);
  rules.add("bufferization", "clone", emitClone);
  rules.add("bufferization", "dealloc", emitDealloc);
  rules.addFamily("bufferization",
                  "to_tensor to_buffer tensor.cast tensor.dim memref.cast");
  rules.addFamily("bufferization",
                  "materialize_in_destination alloc_tensor tensor.insert_slice "
                  "tensor.extract_slice linalg.fill linalg.generic");
}

} // namespace assay::gen

// Slices of tensors, and the reshapes that group their dimensions.

#include "assay/Dialects/Common/KernelIndices.h"
#include "assay/Dialects/Common/Kernels.h"
#include "assay/Dialects/Tensor/KernelTensors.h"
#include "mlir/Dialect/Utils/ReshapeOpsUtils.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace assay::gen {

/// A supplier that asks for another dynamic tensor often declines, so that the
/// asking ends.
static bool declines(KernelWriter &k, RankedTensorType type) {
  return !type.hasStaticShape() && !k.chance(50);
}

static Value extractSlice(KernelWriter &k, Value source,
                          const NominalSlice &slice, const Mixed &sizes,
                          Type type, ArrayRef<int64_t> extents) {
  return k.op("tensor.extract_slice")
      .with(source)
      .mixed("static_offsets", offsetsOf(k, slice))
      .mixed("static_sizes", sizes)
      .mixed("static_strides", mixedOf(k, slice.strides))
      .give(type, extents);
}

/// The sizes of `slice`, with values where `part` has dynamic sizes.
static Mixed sizesOfPart(KernelWriter &k, const NominalSlice &slice,
                         RankedTensorType part, ArrayRef<int64_t> extents) {
  Shape shape = slice.sizes;
  size_t next = 0;
  for (int64_t &size : shape)
    if (next < extents.size() && size == extents[next])
      size = part.getDimSize(next++);
  return sizesOf(k, shape, slice.sizes);
}

static Value supplySlice(KernelWriter &k, Type type,
                         ArrayRef<int64_t> extents) {
  auto tensor = dyn_cast<RankedTensorType>(type);
  if (!tensor || declines(k, tensor))
    return nullptr;
  NominalSlice slice = drawSliceOfSizes(k, extents);
  Value source =
      k.pickShaped(holder::tensor, slice.whole, tensor.getElementType());
  return extractSlice(k, source, slice, sizesOfPart(k, slice, tensor, extents),
                      type, extents);
}

static Value collapse(KernelWriter &k, Value source, const Grouping &grouping) {
  return k.op("tensor.collapse_shape")
      .with(source)
      .set("reassociation",
           getReassociationIndicesAttribute(k.builder(), grouping.groups()))
      .give(rankedTypeOf(source).clone(
                grouping.collapse(rankedTypeOf(source).getShape())),
            grouping.collapse(grouping.expanded));
}

static Value expand(KernelWriter &k, Value source, const Grouping &grouping,
                    ArrayRef<int64_t> shape) {
  return k.op("tensor.expand_shape")
      .with(source)
      .set("reassociation",
           getReassociationIndicesAttribute(k.builder(), grouping.groups()))
      .mixed("static_output_shape", sizesOf(k, shape, grouping.expanded))
      .give(rankedTypeOf(source).clone(shape), grouping.expanded);
}

static Value supplyReshaped(KernelWriter &k, Type type,
                            ArrayRef<int64_t> extents) {
  auto tensor = dyn_cast<RankedTensorType>(type);
  if (!tensor || declines(k, tensor))
    return nullptr;
  if (k.chance(50)) {
    Grouping grouping = drawExpansion(k, extents);
    Type from = tensor.clone(grouping.expand(k, tensor.getShape()));
    return collapse(k, k.pick(Want{.extents = grouping.expanded, .type = from}),
                    grouping);
  }
  Grouping grouping = drawCollapse(k, extents);
  if (grouping.counts.size() == extents.size())
    return nullptr;
  Value source =
      k.pick(Want{.extents = grouping.collapse(extents),
                  .type = tensor.clone(grouping.collapse(tensor.getShape()))});
  return expand(k, source, grouping, tensor.getShape());
}

static void emitExtractSlice(KernelWriter &k) {
  Value source = pickTensor(k, 1);
  NominalSlice slice = drawSlice(k, k.extentsOf(source));
  Mixed sizes = mixedOf(k, slice.sizes);
  Shape shape = shapeOf(sizes), extents = slice.sizes;
  dropUnitDims(k, shape, extents);
  extractSlice(k, source, slice, sizes, rankedTypeOf(source).clone(shape),
               extents);
}

static Value insertSlice(KernelWriter &k, Value source, Value dest,
                         const NominalSlice &slice, const Mixed &sizes) {
  return k.op("tensor.insert_slice")
      .with(source)
      .with(dest)
      .mixed("static_offsets", offsetsOf(k, slice))
      .mixed("static_sizes", sizes)
      .mixed("static_strides", mixedOf(k, slice.strides))
      .giveLike(dest);
}

static void emitInsertSlice(KernelWriter &k) {
  Value source, dest;
  NominalSlice slice;
  Mixed sizes;
  if (k.chance(50)) {
    source = pickTensor(k);
    slice = drawSliceOfSizes(k, k.extentsOf(source));
    sizes = sizesOfPart(k, slice, rankedTypeOf(source), k.extentsOf(source));
    Type element = getElementTypeOrSelf(source);
    if (k.chance(50))
      dest = k.find({.holders = holder::tensor,
                     .element = element,
                     .extents = slice.whole});
    if (!dest)
      dest = pickDestination(k, holder::tensor, slice.whole, element, true);
  } else {
    dest = pickTensor(k, 1);
    slice = drawSlice(k, k.extentsOf(dest));
    sizes = mixedOf(k, slice.sizes);
    Shape shape = shapeOf(sizes), extents = slice.sizes;
    dropUnitDims(k, shape, extents);
    source = k.pick(
        Want{.extents = extents, .type = rankedTypeOf(dest).clone(shape)});
  }
  insertSlice(k, source, dest, slice, sizes);
}

Value updateSlice(KernelWriter &k, Value tensor, ArrayRef<StringRef> writers) {
  NominalSlice slice = drawSlice(k, k.extentsOf(tensor));
  Mixed sizes = mixedOf(k, slice.sizes);
  Value part =
      extractSlice(k, tensor, slice, sizes,
                   rankedTypeOf(tensor).clone(shapeOf(sizes)), slice.sizes);
  Value changed = k.update(part, writers);
  return insertSlice(k, changed ? changed : part, tensor, slice, sizes);
}

static void emitCollapse(KernelWriter &k) {
  Value source =
      k.pick(Want{holder::tensor, anyElement, k.chance(85) ? 2u : 1u, 6});
  collapse(k, source, drawCollapse(k, k.extentsOf(source)));
}

static void emitExpand(KernelWriter &k) {
  Value source = pickTensor(k);
  Grouping grouping = drawExpansion(k, k.extentsOf(source));
  expand(k, source, grouping,
         grouping.expand(k, rankedTypeOf(source).getShape()));
}

void addTensorSliceKernels(KernelRules &rules) {
  rules.addSuppliers("", {supplySlice, supplyReshaped});
  rules.add("tensor", "extract_slice", emitExtractSlice);
  rules.add("tensor", "insert_slice", emitInsertSlice);
  rules.add("tensor", "collapse_shape", emitCollapse);
  rules.add("tensor", "expand_shape", emitExpand);
}

} // namespace assay::gen

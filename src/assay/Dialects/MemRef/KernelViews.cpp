#include "assay/Dialects/Common/KernelIndices.h"
#include "assay/Dialects/Common/Kernels.h"
#include "assay/Dialects/MemRef/KernelBuffers.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace assay::gen {

static MemRefType typeOf(Value buffer) {
  return cast<MemRefType>(buffer.getType());
}

/// Upstream computes the types of views only for strided layouts.
static Value pickStrided(KernelWriter &k, unsigned minRank = 0,
                         bool isDense = false) {
  Value buffer =
      k.pick(Want{holder::buffer, element::number, minRank, 5, false, isDense});
  if (typeOf(buffer).isStrided())
    return buffer;
  return k.argument(
      MemRefType::get(k.extentsOf(buffer), getElementTypeOrSelf(buffer)));
}

static void emitSubview(KernelWriter &k) {
  Value source = pickStrided(k, 1);
  NominalSlice slice = drawSlice(k, k.extentsOf(source));
  Mixed offsets = offsetsOf(k, slice), sizes = mixedOf(k, slice.sizes);
  Mixed strides = mixedOf(k, slice.strides);
  if (k.has(Feature::NegativeStrides) && slice.sizes[0] > 0 && k.chance(30)) {
    int64_t last = slice.offsets[0] + (slice.sizes[0] - 1) * slice.strides[0];
    offsets[0] = mixedOf(k, last)[0];
    strides[0] = mixedOf(k, -slice.strides[0])[0];
  }
  Shape shape = shapeOf(sizes), extents = slice.sizes;
  dropUnitDims(k, shape, extents);
  k.op()
      .with(source)
      .mixed("static_offsets", offsets)
      .mixed("static_sizes", sizes)
      .mixed("static_strides", strides)
      .give(memref::SubViewOp::inferRankReducedResultType(
                shape, typeOf(source), offsets, sizes, strides),
            extents);
}

/// `type`, with other sizes known and perhaps less of its layout.
static MemRefType drawCompatible(KernelWriter &k, MemRefType type,
                                 ArrayRef<int64_t> extents) {
  auto hide = [&](int64_t &number) {
    if (k.chance(45))
      number = ShapedType::kDynamic;
  };
  Shape shape(extents);
  llvm::for_each(shape, hide);
  if (!type.isStrided() || (type.getLayout().isIdentity() && !k.chance(35)))
    return MemRefType::Builder(type).setShape(shape);
  auto [strides, offset] = type.getStridesAndOffset();
  llvm::for_each(strides, hide);
  hide(offset);
  return MemRefType::Builder(type).setShape(shape).setLayout(
      StridedLayoutAttr::get(k.context(), offset, strides));
}

static void emitCast(KernelWriter &k) {
  Value source =
      k.pick(Want{holder::buffer, element::number, 0, 5, false, false, true});
  Shape extents = k.extentsOf(source);
  auto from = cast<BaseMemRefType>(source.getType());
  Type to =
      UnrankedMemRefType::get(from.getElementType(), from.getMemorySpace());
  if (!from.hasRank()) {
    Shape unknown(extents.size(), ShapedType::kDynamic);
    to = MemRefType::get(
        extents, from.getElementType(),
        StridedLayoutAttr::get(k.context(), ShapedType::kDynamic, unknown),
        from.getMemorySpace());
  } else if (!k.has(Feature::Unranked) || !k.chance(60)) {
    to = drawCompatible(k, typeOf(source), extents);
  }
  k.op().with(source).give(to, extents);
}

static Value supplyCast(KernelWriter &k, Type type, ArrayRef<int64_t> extents) {
  auto buffer = dyn_cast<MemRefType>(type);
  if (!buffer || (buffer.hasStaticShape() && buffer.getLayout().isIdentity()))
    return nullptr;
  Type plain = MemRefType::get(extents, buffer.getElementType());
  if (!memref::CastOp::areCastCompatible(plain, type))
    plain = buffer.clone(extents);
  return k.make<memref::CastOp>(type, k.argument(plain));
}

static void emitSpaceCast(KernelWriter &k) {
  Value source = pickStrided(k);
  Attribute space;
  if (!typeOf(source).getMemorySpace() && k.chance(85))
    space = k.builder().getI64IntegerAttr(1);
  MemRefType to = MemRefType::Builder(typeOf(source)).setMemorySpace(space);
  k.op().with(source).give(to, k.extentsOf(source));
}

static void emitCollapse(KernelWriter &k) {
  Value source = pickStrided(k, k.chance(85) ? 2 : 1);
  Grouping grouping = drawCollapse(k, k.extentsOf(source));
  auto groups = grouping.groups();
  if (!memref::CollapseShapeOp::isGuaranteedCollapsible(typeOf(source), groups))
    return k.reject();
  k.setExtents(k.make<memref::CollapseShapeOp>(source, groups),
               grouping.collapse(grouping.expanded));
}

static void emitExpand(KernelWriter &k) {
  Value source = pickStrided(k);
  Grouping grouping = drawExpansion(k, k.extentsOf(source));
  Shape shape = grouping.expand(k, typeOf(source).getShape());
  auto groups = grouping.groups();
  FailureOr<MemRefType> type =
      memref::ExpandShapeOp::computeExpandedType(typeOf(source), shape, groups);
  if (failed(type))
    return k.reject();
  k.op()
      .with(source)
      .set("reassociation",
           getReassociationIndicesAttribute(k.builder(), groups))
      .mixed("static_output_shape", sizesOf(k, shape, grouping.expanded))
      .give(*type, grouping.expanded);
}

static void emitTranspose(KernelWriter &k) {
  Value source = pickStrided(k, 1);
  Shape order = k.drawPermutation(typeOf(source).getRank());
  auto map =
      AffineMapAttr::get(AffineMap::getPermutationMap(order, k.context()));
  k.setExtents(k.make<memref::TransposeOp>(source, map),
               applyPermutation(ArrayRef(k.extentsOf(source)), order));
}

static void reinterpret(KernelWriter &k, Value source, const Mixed &offset,
                        const Mixed &sizes, const Mixed &strides,
                        ArrayRef<int64_t> extents) {
  auto layout =
      StridedLayoutAttr::get(k.context(), shapeOf(offset)[0], shapeOf(strides));
  Shape shape = shapeOf(sizes);
  MemRefType type =
      MemRefType::Builder(typeOf(source)).setShape(shape).setLayout(layout);
  k.op("memref.reinterpret_cast")
      .with(source)
      .mixed("static_offsets", offset)
      .mixed("static_sizes", sizes)
      .mixed("static_strides", strides)
      .give(k.chance(50) ? type.canonicalizeStridedLayout() : type, extents);
}

/// A slice of any reshape of a dense buffer stays within it.
static void emitReinterpret(KernelWriter &k) {
  Value source = pickStrided(k, 0, /*isDense=*/k.chance(80));
  Shape whole = drawReshape(k, k.extentsOf(source)), steps;
  if (llvm::product_of(whole) == 0)
    return k.reject();
  NominalSlice slice = drawSlice(k, whole);
  int64_t first = 0;
  for (auto [row, offset, stride] :
       llvm::zip(computeSuffixProduct(whole), slice.offsets, slice.strides)) {
    first += row * offset;
    steps.push_back(row * stride);
  }
  Mixed offset = mixedOf(k, first), sizes = mixedOf(k, slice.sizes);
  reinterpret(k, source, offset, sizes, mixedOf(k, steps), slice.sizes);
}

static void emitMetadata(KernelWriter &k) {
  Value source = pickStrided(k);
  auto op = k.make<memref::ExtractStridedMetadataOp>(source);
  k.forget(op.getBaseBuffer());
  if (!k.chance(40))
    return;
  Mixed sizes(op.getSizes().begin(), op.getSizes().end());
  Mixed strides(op.getStrides().begin(), op.getStrides().end());
  Shape extents = k.extentsOf(source);
  if (!sizes.empty() && k.chance(30)) {
    std::swap(sizes.front(), sizes.back());
    std::swap(strides.front(), strides.back());
    std::swap(extents.front(), extents.back());
  }
  reinterpret(k, op.getBaseBuffer(), {op.getOffset()}, sizes, strides, extents);
}

/// Addresses differ between runs, but not whether two are the same.
static void emitPointer(KernelWriter &k) {
  Type index = k.builder().getIndexType();
  Value first = k.op().with(pickStrided(k)).give(index);
  Value second = k.op().with(pickStrided(k)).give(index);
  k.make<arith::CmpIOp>(arith::CmpIPredicate::eq, first, second);
  k.forget(first);
  k.forget(second);
}

static void emitReshape(KernelWriter &k) {
  Value source = pickStrided(k, 0, /*isDense=*/true);
  Shape extents = drawReshape(k, k.extentsOf(source));
  Value list = k.make<memref::AllocOp>(
      MemRefType::get(std::ssize(extents), k.builder().getIndexType()));
  k.forget(list);
  for (auto [dim, extent] : llvm::enumerate(extents)) {
    Value size = indexOf(k, extent);
    k.make<memref::StoreOp>(size, list, indexOf(k, dim));
  }
  k.op()
      .with({source, list})
      .give(MemRefType::get(hideSome(k, extents),
                            typeOf(source).getElementType(), AffineMap(),
                            typeOf(source).getMemorySpace()),
            extents);
}

static void emitView(KernelWriter &k) {
  Type element = k.drawElement(element::i8 | element::i16 | element::i32);
  Shape extents = k.drawExtents(k.below(3));
  int64_t bytes = widthOf(element) / 8, shift = bytes * k.oneOf({0, 1, 4});
  Shape length = {shift + bytes * llvm::product_of(extents)};
  Value source = localBuffer(
      k, MemRefType::get(hideSome(k, length), k.builder().getI8Type()), length,
      false);
  Shape shape = hideSome(k, extents);
  k.op()
      .with(source)
      .with(indexOf(k, shift))
      .with(dynamicSizesOf(k, shape, extents))
      .give(MemRefType::get(shape, element), extents);
}

static void emitAssumeAlignment(KernelWriter &k) {
  Value source = pickStrided(k);
  k.op()
      .with(source)
      .integer("alignment", k.oneOf({1, 4, 2, 16}), 32)
      .giveLike(source);
}

static void emitDistinct(KernelWriter &k) {
  Values buffers = {pickStrided(k)};
  if (k.chance(80))
    buffers.push_back(k.argument(buffers[0].getType()));
  k.op().with(buffers).makeLike(buffers);
}

void addMemRefViewKernels(KernelRules &rules) {
  rules.require(
      Feature::Views, "memref",
      "subview cast collapse_shape expand_shape transpose reshape view "
      "reinterpret_cast extract_strided_metadata");
  rules.require(Feature::MemorySpaces, "memref", "memory_space_cast");
  rules.addSuppliers("", supplyCast);
  rules.add("memref", "subview", emitSubview);
  rules.add("memref", "cast", emitCast);
  rules.add("memref", "memory_space_cast", emitSpaceCast);
  rules.add("memref", "collapse_shape", emitCollapse);
  rules.add("memref", "expand_shape", emitExpand);
  rules.add("memref", "transpose", emitTranspose);
  rules.add("memref", "reinterpret_cast", emitReinterpret);
  rules.add("memref", "extract_strided_metadata", emitMetadata);
  rules.add("memref", "extract_aligned_pointer_as_index", emitPointer);
  rules.add("memref", "reshape", emitReshape);
  rules.add("memref", "view", emitView);
  rules.add("memref", "assume_alignment", emitAssumeAlignment);
  rules.add("memref", "distinct_objects", emitDistinct);
  rules.addFamily("memref", "subview cast");
  rules.addFamily("memref", "expand_shape collapse_shape cast");
  rules.addFamily(
      "memref",
      "load store copy subview expand_shape collapse_shape cast transpose");
  rules.addFamily(
      "memref",
      "extract_strided_metadata reinterpret_cast subview cast expand_shape "
      "collapse_shape alloc memory_space_cast assume_alignment");
  rules.addFamily(
      "memref", "dim alloc alloca subview view reshape cast expand_shape rank");
}

} // namespace assay::gen

// Second names for the memory of a buffer. No view overlaps itself.

#include "assay/Dialects/Arith/EmitScalars.h"
#include "assay/Dialects/Common/EmitElements.h"
#include "assay/Dialects/Func/Emitters.h"
#include "assay/Dialects/MemRef/EmitBuffers.h"
#include "assay/Dialects/MemRef/Emitters.h"
#include "assay/Generator/Scopes.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;

namespace assay::gen {

static MemRefType typeOf(const Pooled &buffer) {
  return memRefTypeOf(buffer.value);
}

static StridedLayoutAttr hiddenStrides(MemRefType type) {
  return StridedLayoutAttr::get(type.getContext(), ShapedType::kDynamic,
                                Shape(type.getRank(), ShapedType::kDynamic));
}

/// Passes a view, mostly with its offset and strides known only at run time, to
/// a callee that reads it or gives it back.
static void passToCallee(Writer &w, Value view, bool mayReturn) {
  auto type = memRefTypeOf(view);
  if (isa<StridedLayoutAttr>(type.getLayout()) && w.chance(70))
    view = castTo(
        w, view,
        MemRefType(MemRefType::Builder(type).setLayout(hiddenStrides(type))));
  callOn(w, view, [&](Value inner) {
    if (mayReturn && w.chance(70))
      currentFunction(w).results = {Port{inner.getType()}};
    else
      w.offer(readElement(w, inner));
  });
}

void addView(Writer &w, Pooled source, Value view) {
  source.value = view;
  source.owned = source.pending = false;
  w.pool().add(source);
  auto type = dyn_cast<MemRefType>(view.getType());
  if (!type)
    return;
  unsigned use = w.below(8);
  bool mayReturn = !source.readOnly && w.has(Feature::AliasingResults);
  if ((use == 5 || (use == 4 && mayReturn)) && w.has(Feature::Calls)) {
    w.pool().noteWrite(source);
    return passToCallee(w, view, mayReturn);
  }
  if (use < 3 && !source.readOnly) {
    w.pool().noteWrite(source);
    writeElement(w, w.pick(type.getElementType()), view);
  } else if (use < 7) {
    w.offer(use == 6 ? checksum(w, view) : readElement(w, view));
  }
}

/// A buffer with strides and elements whose type `accept` takes.
static std::optional<Pooled> findSource(Writer &w,
                                        function_ref<bool(MemRefType)> accept) {
  anyBuffer(w, /*forWriting=*/false);
  return findBuffer(w, /*forWriting=*/false, [&](MemRefType type) {
    return (type.getLayout().isIdentity() ||
            isa<StridedLayoutAttr>(type.getLayout())) &&
           !mayBeEmpty(w, type) && accept(type);
  });
}

static bool hasDimensions(MemRefType type) { return type.getRank() > 0; }

static bool isDense(MemRefType type) {
  return type.getLayout().isIdentity() && type.hasStaticShape();
}

static void emitSubView(Writer &w) {
  auto source = findSource(w, hasDimensions);
  if (!source)
    return;
  Slice slice = drawSlice(w, source->value);
  MemRefType type = memref::SubViewOp::inferResultType(
      typeOf(*source), slice.offsets, slice.sizes, slice.strides);
  if (Shape shape(type.getShape());
      llvm::count(shape, 1) == 1 && w.chance(60)) {
    llvm::erase(shape, 1);
    type = memref::SubViewOp::inferRankReducedResultType(
        shape, typeOf(*source), slice.offsets, slice.sizes, slice.strides);
  }
  addView(w, *source,
          w.make<memref::SubViewOp>(type, source->value, slice.offsets,
                                    slice.sizes, slice.strides));
}

/// Forgets sizes or strides, and perhaps remembers them again.
static void emitCast(Writer &w) {
  auto source = findSource(w, [](MemRefType) { return true; });
  if (!source)
    return;
  MemRefType from = typeOf(*source);
  Shape shape(from.getShape());
  for (int64_t &size : shape)
    if (w.maybe(Feature::DynamicShapes, 60))
      size = ShapedType::kDynamic;
  MemRefLayoutAttrInterface layout = from.getLayout();
  if (w.chance(50))
    layout = hiddenStrides(from);
  Type to = MemRefType::get(shape, from.getElementType(), layout,
                            from.getMemorySpace());
  bool isUnranked = w.maybe(Feature::Unranked, 60);
  if (isUnranked)
    to = UnrankedMemRefType::get(from.getElementType(), from.getMemorySpace());
  Value view = castTo(w, source->value, to);
  if (isUnranked || w.chance(25))
    view = castTo(w, view, from);
  if (view != source->value)
    addView(w, *source, view);
}

static void emitTranspose(Writer &w) {
  auto source = findSource(w, [](MemRefType t) { return t.getRank() > 1; });
  if (!source)
    return;
  auto order = llvm::to_vector(llvm::seq<unsigned>(typeOf(*source).getRank()));
  std::rotate(order.begin(), order.begin() + 1, order.end());
  addView(w, *source,
          w.make<memref::TransposeOp>(
              source->value, AffineMapAttr::get(AffineMap::getPermutationMap(
                                 order, w.builder().getContext()))));
}

static void emitCollapse(Writer &w) {
  auto source = findSource(w, [](MemRefType type) {
    return type.getRank() > 1 && type.getLayout().isIdentity() &&
           type.getNumDynamicDims() < 2;
  });
  if (!source)
    return;
  if (MemRefType type = typeOf(*source); type.getRank() == 2 && isDense(type) &&
                                         w.maybe(Feature::DynamicShapes, 40))
    return addView(w, *source, refold(w, source->value));
  addView(w, *source,
          w.make<memref::CollapseShapeOp>(
              source->value, mergeAt(typeOf(*source).getRank(),
                                     w.below(typeOf(*source).getRank() - 1))));
}

/// Splits a dimension in two, whose sizes may be known only at run time.
static void emitExpand(Writer &w) {
  auto source = findSource(w, [](MemRefType type) {
    return type.hasStaticShape() && type.getRank() > 0 && type.getRank() < 3;
  });
  if (!source)
    return;
  MemRefType from = typeOf(*source);
  unsigned at = w.below(from.getRank());
  Shape shape(from.getShape()), hidden = shape;
  int64_t inner = drawDivisor(w, shape[at]);
  shape[at] /= inner;
  shape.insert(shape.begin() + at + 1, inner);
  SmallVector<OpFoldResult> sizes =
      getAsIndexOpFoldResult(from.getContext(), shape);
  Value value = source->value;
  if (w.maybe(Feature::DynamicShapes, 70)) {
    hidden[at] = ShapedType::kDynamic;
    value = castTo(w, value,
                   MemRefType(MemRefType::Builder(from).setShape(hidden)));
    unsigned which = w.choices().oneOf({1, 2, 3, 3});
    for (unsigned i : {0, 1})
      if (which >> i & 1)
        sizes[at + i] = constantIndex(
            w, std::exchange(shape[at + i], ShapedType::kDynamic));
  }
  auto groups = mergeAt(shape.size(), at);
  FailureOr<MemRefType> to = memref::ExpandShapeOp::computeExpandedType(
      memRefTypeOf(value), shape, groups);
  if (succeeded(to))
    addView(w, *source,
            w.make<memref::ExpandShapeOp>(*to, value, groups, sizes));
}

/// Rows of a dense buffer, with gaps, perhaps backwards.
static void emitReinterpret(Writer &w) {
  auto source = findSource(w, isDense);
  if (!source)
    return;
  MemRefType from = typeOf(*source);
  int64_t total = from.getNumElements();
  int64_t columns = w.choices().between(1, std::min<int64_t>(total, 4));
  int64_t pitch = columns + w.below(2);
  int64_t most = std::min<int64_t>((total - columns) / pitch + 1, 6);
  Shape shape{most - w.below(most), columns}, strides{pitch, 1};
  int64_t offset = w.below(total - (shape[0] - 1) * pitch - columns + 1);
  if (w.chance(35)) {
    shape.erase(shape.begin());
    strides.erase(strides.begin());
  }
  for (auto [size, stride] : llvm::zip(shape, strides))
    if (w.maybe(Feature::NegativeStrides, 60)) {
      offset += (size - 1) * stride;
      stride = -stride;
    }
  auto hide = [&](int64_t &value) -> OpFoldResult {
    if (w.maybe(Feature::DynamicShapes, 25))
      return constantIndex(w, std::exchange(value, ShapedType::kDynamic));
    return w.builder().getIndexAttr(value);
  };
  OpFoldResult start = hide(offset);
  auto sizes = llvm::map_to_vector(shape, hide);
  auto steps = llvm::map_to_vector(strides, hide);
  auto to = MemRefType::get(
      shape, from.getElementType(),
      StridedLayoutAttr::get(from.getContext(), offset, strides),
      from.getMemorySpace());
  addView(w, *source,
          w.make<memref::ReinterpretCastOp>(to, source->value, start, sizes,
                                            steps));
}

/// Takes a buffer apart and puts it together again.
static void emitMetadata(Writer &w) {
  auto source = findSource(w, hasDimensions);
  if (!source)
    return;
  MemRefType from = typeOf(*source);
  auto parts = w.make<memref::ExtractStridedMetadataOp>(source->value);
  SmallVector<OpFoldResult> sizes = getAsOpFoldResult(parts.getSizes());
  for (auto [size, known] : llvm::zip(sizes, from.getShape()))
    if (ShapedType::isStatic(known))
      size = w.builder().getIndexAttr(known);
  MemRefType to = MemRefType::Builder(from).setLayout(hiddenStrides(from));
  addView(w, *source,
          w.make<memref::ReinterpretCastOp>(
              to, parts.getBaseBuffer(), OpFoldResult(parts.getOffset()), sizes,
              getAsOpFoldResult(parts.getStrides())));
}

/// A new shape that is read from memory.
static void emitReshape(Writer &w) {
  auto source = findSource(w, [](MemRefType type) {
    return isDense(type) && type.getNumElements() <= 12;
  });
  if (!source)
    return;
  MemRefType from = typeOf(*source);
  int64_t columns = drawDivisor(w, from.getNumElements());
  Shape shape{from.getNumElements() / columns, columns};
  Value sizes =
      w.make<memref::AllocOp>(MemRefType::get(2, w.builder().getIndexType()));
  for (auto [i, size] : llvm::enumerate(shape)) {
    Value value = constantIndex(w, size);
    storeAt(w, value, sizes, constantIndex(w, i));
    if (w.maybe(Feature::DynamicShapes, 50))
      size = ShapedType::kDynamic;
  }
  // The source's layout may be `strided<[1]>`, which fits no other rank.
  MemRefType to = MemRefType::Builder(from).setShape(shape).setLayout({});
  Value view = w.make<memref::ReshapeOp>(to, source->value, sizes);
  release(w, sizes);
  addView(w, *source, view);
}

/// Elements within a block of bytes.
static void emitByteView(Writer &w) {
  Shape shape = w.types().drawShape(/*allowDynamic=*/false);
  auto type = MemRefType::get(shape, w.types().drawElement());
  int64_t width = widthOf(type.getElementType()) / 8, skipped = w.below(3);
  Value bytes = w.make<memref::AllocOp>(MemRefType::get(
      (type.getNumElements() + skipped) * width, w.builder().getI8Type()));
  Values sizes;
  for (int64_t &size : shape)
    if (w.maybe(Feature::DynamicShapes, 35))
      sizes.push_back(
          constantIndex(w, std::exchange(size, ShapedType::kDynamic)));
  Value view = w.make<memref::ViewOp>(type.clone(shape), bytes,
                                      constantIndex(w, skipped * width), sizes);
  initialise(w, view);
  writeElement(w, w.pick(type.getElementType()), view);
  w.offer(checksum(w, view));
  release(w, bytes);
}

static void emitSpaceCast(Writer &w) {
  auto source = findSource(w, [](MemRefType) { return true; });
  if (!source || !w.has(Feature::Views))
    return;
  MemRefType from = typeOf(*source);
  MemRefType to = MemRefType::Builder(from).setMemorySpace(
      from.getMemorySpace() ? Attribute() : w.builder().getI64IntegerAttr(1));
  addView(w, *source, w.make<memref::MemorySpaceCastOp>(to, source->value));
}

static void emitAssumeAlignment(Writer &w) {
  if (auto source = findSource(w, isDense))
    addView(w, *source, w.make<memref::AssumeAlignmentOp>(source->value, 1));
}

void addViewEmitters(Grammar &grammar) {
  grammar.addEmitters({
      {"memref", "subview", Feature::Views, 5, emitSubView},
      {"memref", "cast", Feature::Views, 2, emitCast},
      {"memref", "transpose", Feature::Views, 1, emitTranspose},
      {"memref", "collapse", Feature::Views, 2, emitCollapse},
      {"memref", "expand", Feature::Views, 3, emitExpand},
      {"memref", "reinterpret", Feature::Views, 2, emitReinterpret},
      {"memref", "reversed-view", Feature::NegativeStrides, 3, emitReinterpret},
      {"memref", "metadata", Feature::Views, 1, emitMetadata},
      {"memref", "reshape", Feature::Views, 1, emitReshape},
      {"memref", "byte-view", Feature::Views, 1, emitByteView},
      {"memref", "assume-alignment", Feature::Views, 1, emitAssumeAlignment},
      {"memref", "space-cast", Feature::MemorySpaces, 2, emitSpaceCast},
  });
}

} // namespace assay::gen

#include "assay/Dialects/Arith/KernelScalars.h"
#include "assay/Dialects/Common/KernelElementwise.h"
#include "assay/Dialects/Common/KernelIndices.h"
#include "assay/Dialects/Common/Kernels.h"
#include "assay/Dialects/Linalg/KernelOperands.h"
#include "assay/Dialects/Tensor/KernelTensors.h"
#include "mlir/Dialect/Utils/ReshapeOpsUtils.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace assay::gen {

constexpr unsigned anyElement = element::number | element::complex;

static Value pickTensor(KernelWriter &k, unsigned minRank = 0) {
  return k.pick(Want{holder::tensor, anyElement, minRank});
}

static RankedTensorType typeOf(Value tensor) {
  return cast<RankedTensorType>(tensor.getType());
}

Value emptyTensor(KernelWriter &k, RankedTensorType type,
                  ArrayRef<int64_t> extents) {
  return k.op("tensor.empty")
      .with(dynamicSizesOf(k, type.getShape(), extents))
      .give(type, extents);
}

Value pickDestination(KernelWriter &k, unsigned holder,
                      ArrayRef<int64_t> extents, Type element, bool isRead) {
  if (holder != holder::tensor || !k.chance(isRead ? 35 : 55))
    return k.pickShaped(holder, extents, element);
  auto type = RankedTensorType::get(hideSome(k, extents), element);
  return isRead ? filledTensor(k, type, extents)
                : emptyTensor(k, type, extents);
}

void emitDim(KernelWriter &k, unsigned holder) {
  Value array = k.pick(Want{holder, anyElement, 1, 6, false, false, true});
  Shape extents = k.extentsOf(array);
  auto type = cast<ShapedType>(array.getType());
  if (extents.empty())
    return k.reject();
  unsigned dim = k.below(extents.size());
  if (type.hasRank() && !type.isDynamicDim(dim))
    dim = k.below(extents.size());
  Value size =
      k.op().with(array).with(indexOf(k, dim)).give(k.builder().getIndexType());
  k.setSpan(size, {extents[dim], extents[dim]});
}

void emitRank(KernelWriter &k, unsigned holder) {
  Value array = k.pick(Want{holder, anyElement, 0, 6, false, false, true});
  k.op().with(array).give(k.builder().getIndexType());
}

// Ops that make a tensor, each of which is a supplier too.

static Value supplyEmpty(KernelWriter &k, Type type,
                         ArrayRef<int64_t> extents) {
  return emptyTensor(k, cast<RankedTensorType>(type), extents);
}

static Value supplySplat(KernelWriter &k, Type type,
                         ArrayRef<int64_t> extents) {
  auto tensor = cast<RankedTensorType>(type);
  return k.op("tensor.splat")
      .with(k.pick(tensor.getElementType()))
      .with(dynamicSizesOf(k, tensor.getShape(), extents))
      .give(type, extents);
}

static Value supplyElements(KernelWriter &k, Type type, ArrayRef<int64_t>) {
  auto tensor = cast<RankedTensorType>(type);
  if (!tensor.hasStaticShape() || tensor.getNumElements() > 8)
    return nullptr;
  Values elements;
  while (std::ssize(elements) < tensor.getNumElements())
    elements.push_back(k.pick(tensor.getElementType()));
  return k.op("tensor.from_elements").with(elements).give(type);
}

/// Fills the region of `op`, which computes an element from its indices.
static void yieldElement(KernelWriter &k, Operation *op, Value fixed = {}) {
  RankedTensorType type = typeOf(op->getResult(0));
  SmallVector<Type> indices(type.getRank(), k.builder().getIndexType());
  k.body(op->getRegion(0), indices, [&](ValueRange place) {
    Value element = fixed ? fixed : compute(k, place, type.getElementType());
    k.op("tensor.yield").with(element).make();
  });
}

static Value supplyGenerated(KernelWriter &k, Type type,
                             ArrayRef<int64_t> extents) {
  Value made =
      k.op("tensor.generate")
          .with(dynamicSizesOf(k, cast<ShapedType>(type).getShape(), extents))
          .regions(1)
          .give(type, extents);
  yieldElement(k, made.getDefiningOp());
  return made;
}

static Value supplyCast(KernelWriter &k, Type type, ArrayRef<int64_t> extents) {
  auto tensor = cast<RankedTensorType>(type);
  Shape shape(extents);
  if (tensor.hasStaticShape())
    llvm::replace(shape, nominalSize, ShapedType::kDynamic);
  if (ArrayRef(shape) == tensor.getShape())
    return nullptr;
  return k.op("tensor.cast")
      .with(k.pick(tensor.clone(shape)))
      .give(type, extents);
}

static Value extractSlice(KernelWriter &k, Value source, const Slice &slice,
                          const Mixed &sizes, Type type,
                          ArrayRef<int64_t> extents) {
  return k.op("tensor.extract_slice")
      .with(source)
      .mixed("static_offsets", offsetsOf(k, slice))
      .mixed("static_sizes", sizes)
      .mixed("static_strides", mixedOf(k, slice.strides))
      .give(type, extents);
}

/// The sizes of `slice`, with values where `part` has dynamic sizes.
static Mixed sizesOfPart(KernelWriter &k, const Slice &slice,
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
  auto tensor = cast<RankedTensorType>(type);
  Slice slice = drawSliceOfSizes(k, extents);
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
      .give(typeOf(source).clone(grouping.collapse(typeOf(source).getShape())),
            grouping.collapse(grouping.expanded));
}

static Value expand(KernelWriter &k, Value source, const Grouping &grouping,
                    ArrayRef<int64_t> shape) {
  return k.op("tensor.expand_shape")
      .with(source)
      .set("reassociation",
           getReassociationIndicesAttribute(k.builder(), grouping.groups()))
      .mixed("static_output_shape", sizesOf(k, shape, grouping.expanded))
      .give(typeOf(source).clone(shape), grouping.expanded);
}

static Value supplyReshaped(KernelWriter &k, Type type,
                            ArrayRef<int64_t> extents) {
  auto tensor = cast<RankedTensorType>(type);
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

/// `supply`, for ranked tensors alone. One that asks for another dynamic tensor
/// often declines, so that the asking ends.
template <KernelSupplier supply, bool isForAnySizes = true>
static Value onTensors(KernelWriter &k, Type type, ArrayRef<int64_t> extents) {
  auto tensor = dyn_cast<RankedTensorType>(type);
  if (!tensor || (!isForAnySizes && !tensor.hasStaticShape() && !k.chance(50)))
    return nullptr;
  return supply(k, type, extents);
}

template <KernelSupplier supply>
static void emitNew(KernelWriter &k) {
  Shape extents = k.drawExtents(k.oneOf({1, 2, 1, 0, 3}));
  Type element = k.drawElement(element::number);
  if (!supply(k, RankedTensorType::get(hideSome(k, extents), element), extents))
    k.reject();
}

// Ops on a tensor.

static void emitCast(KernelWriter &k) {
  Value source =
      k.pick(Want{holder::tensor, anyElement, 0, 6, false, false, true});
  Shape extents = k.extentsOf(source), shape = extents;
  for (int64_t &size : shape)
    if (k.chance(45))
      size = ShapedType::kDynamic;
  Type element = getElementTypeOrSelf(source);
  Type type = RankedTensorType::get(shape, element);
  if (k.has(Feature::Unranked) && k.chance(60))
    type = UnrankedTensorType::get(element);
  k.op().with(source).give(type, extents);
}

static void emitExtract(KernelWriter &k) {
  Value source = pickTensor(k);
  k.op()
      .with(source)
      .with(drawIndices(k, k.extentsOf(source)))
      .give(getElementTypeOrSelf(source));
}

static void emitInsert(KernelWriter &k) {
  Value dest = pickTensor(k);
  k.op()
      .with(k.pick(getElementTypeOrSelf(dest)))
      .with(dest)
      .with(drawIndices(k, k.extentsOf(dest)))
      .giveLike(dest);
}

static void emitExtractSlice(KernelWriter &k) {
  Value source = pickTensor(k, 1);
  Slice slice = drawSlice(k, k.extentsOf(source));
  Mixed sizes = mixedOf(k, slice.sizes);
  Shape shape = shapeOf(sizes), extents = slice.sizes;
  dropUnitDims(k, shape, extents);
  extractSlice(k, source, slice, sizes, typeOf(source).clone(shape), extents);
}

static Value insertSlice(KernelWriter &k, Value source, Value dest,
                         const Slice &slice, const Mixed &sizes) {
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
  Slice slice;
  Mixed sizes;
  if (k.chance(50)) {
    source = pickTensor(k);
    slice = drawSliceOfSizes(k, k.extentsOf(source));
    sizes = sizesOfPart(k, slice, typeOf(source), k.extentsOf(source));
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
    source =
        k.pick(Want{.extents = extents, .type = typeOf(dest).clone(shape)});
  }
  insertSlice(k, source, dest, slice, sizes);
}

Value updateSlice(KernelWriter &k, Value tensor, ArrayRef<StringRef> writers) {
  Slice slice = drawSlice(k, k.extentsOf(tensor));
  Mixed sizes = mixedOf(k, slice.sizes);
  Value part = extractSlice(k, tensor, slice, sizes,
                            typeOf(tensor).clone(shapeOf(sizes)), slice.sizes);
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
  expand(k, source, grouping, grouping.expand(k, typeOf(source).getShape()));
}

static void emitReshape(KernelWriter &k) {
  Value source = pickTensor(k);
  Shape extents = drawReshape(k, k.extentsOf(source));
  Values sizes;
  for (int64_t extent : extents)
    sizes.push_back(indexOf(k, extent));
  auto listType =
      RankedTensorType::get(std::ssize(extents), k.builder().getIndexType());
  Value list =
      k.chance(50)
          ? k.op("tensor.from_elements").with(sizes).give(listType)
          : k.constant(k.builder().getIndexTensorAttr(extents), listType);
  for (Value size : sizes)
    k.forget(size);
  k.op()
      .with({source, list})
      .give(typeOf(source).clone(hideSome(k, extents)), extents);
}

static void emitConcat(KernelWriter &k) {
  Values inputs = {pickTensor(k, 1)};
  Shape extents = k.extentsOf(inputs[0]), part = extents;
  unsigned dim = k.habit("axis", 12) % extents.size();
  for (unsigned more = k.oneOf({1, 1, 2, 0}); more > 0; --more) {
    if (k.chance(60))
      part[dim] = k.has(Feature::EmptyShapes) ? k.below(2) : k.drawSize();
    inputs.push_back(
        k.pickShaped(holder::tensor, part, getElementTypeOrSelf(inputs[0])));
    extents[dim] += part[dim];
  }
  std::swap(inputs[0], inputs[k.below(inputs.size())]);
  k.op()
      .with(inputs)
      .integer("dim", dim)
      .give(typeOf(inputs[0]).clone(hideSome(k, extents)), extents);
}

static void emitPad(KernelWriter &k) {
  Value source = pickTensor(k, 1);
  Shape extents = k.extentsOf(source), before, after;
  unsigned lowPercent = k.oneOf({0, 50, 50}),
           highPercent = k.oneOf({60, 60, 30, 0});
  for (int64_t &extent : extents) {
    before.push_back(k.chance(lowPercent) ? 1 + k.below(3) : 0);
    after.push_back(k.chance(highPercent) ? 1 + k.below(3) : 0);
    extent += before.back() + after.back();
  }
  Mixed low = mixedOf(k, before), high = mixedOf(k, after);
  Shape shape = extents;
  for (auto [dim, size] : llvm::enumerate(shape))
    if ((typeOf(source).isDynamicDim(dim) || isa<Value>(low[dim]) ||
         isa<Value>(high[dim])) &&
        !k.chance(25))
      size = ShapedType::kDynamic;
  Want scalar{.element = getElementTypeOrSelf(source)};
  Value padding = k.chance(60) ? k.find(scalar) : nullptr;
  if (!padding && !k.chance(15))
    padding = k.pick(scalar);
  Value padded = k.op()
                     .with(source)
                     .mixed("static_low", low)
                     .mixed("static_high", high)
                     .flag("nofold", 15)
                     .regions(1)
                     .give(typeOf(source).clone(shape), extents);
  yieldElement(k, padded.getDefiningOp(), padding);
}

/// `gather` and `scatter`, at places that differ from each other.
static void emitIndexed(KernelWriter &k) {
  Value array = k.pick(Want{holder::tensor, element::number, 1, 3, true});
  Shape extents = k.extentsOf(array), dims;
  for (size_t dim = 0; dim < extents.size(); ++dim)
    if (k.chance(50) || (dims.empty() && dim + 1 == extents.size()))
      dims.push_back(dim);
  int64_t count = 1 + k.below(extents[dims[0]]);
  Shape places, part = {count};
  for (int64_t row = count; row-- > 0;)
    for (int64_t dim : dims)
      places.push_back(dim == dims[0] ? row : k.below(extents[dim]));
  auto listType = RankedTensorType::get({count, std::ssize(dims)},
                                        k.builder().getIndexType());
  Value list =
      k.chance(25)
          ? k.argument(listType)
          : k.constant(DenseIntElementsAttr::get(listType, ArrayRef(places)),
                       listType);
  bool keepsRank = k.chance(50);
  for (auto [dim, extent] : llvm::enumerate(extents))
    if (bool isIndexed = llvm::is_contained(dims, int64_t(dim));
        keepsRank || !isIndexed)
      part.push_back(isIndexed ? 1 : extent);
  Type partType = typeOf(array).clone(part);
  if (k.name() == "tensor.gather")
    k.op()
        .with({array, list})
        .array("gather_dims", dims)
        .flag("unique", 40)
        .give(partType);
  else
    k.op()
        .with({k.pick(partType), array, list})
        .array("scatter_dims", dims)
        .flag("unique", 100)
        .giveLike(array);
}

void addTensorKernels(KernelRules &rules) {
  rules.require(Feature::Tensors, "tensor");
  rules.addSuppliers(
      "", {onTensors<supplyCast>, onTensors<supplyCast>, onTensors<supplySplat>,
           onTensors<supplyElements>, onTensors<supplyGenerated>,
           onTensors<supplySlice, false>, onTensors<supplyReshaped, false>});
  rules.add("tensor", "empty", emitNew<supplyEmpty>);
  rules.add("tensor", "splat", emitNew<supplySplat>);
  rules.add("tensor", "from_elements", emitNew<supplyElements>);
  rules.add("tensor", "generate", emitNew<supplyGenerated>);
  rules.add("tensor", "dim",
            [](KernelWriter &k) { emitDim(k, holder::tensor); });
  rules.add("tensor", "rank",
            [](KernelWriter &k) { emitRank(k, holder::tensor); });
  rules.add("tensor", "cast", emitCast);
  rules.add("tensor", "extract", emitExtract);
  rules.add("tensor", "insert", emitInsert);
  rules.add("tensor", "extract_slice", emitExtractSlice);
  rules.add("tensor", "insert_slice", emitInsertSlice);
  rules.add("tensor", "collapse_shape", emitCollapse);
  rules.add("tensor", "expand_shape", emitExpand);
  rules.add("tensor", "reshape", emitReshape);
  rules.add("tensor", "concat", emitConcat);
  rules.add("tensor", "pad", emitPad);
  rules.add("tensor", "gather scatter", emitIndexed);
  constexpr unsigned bits = element::integer | element::real;
  addConversions(rules, "tensor", {holder::tensor},
                 {{"bitcast", bits, bits, Conversion::Same}});
  for (const char *family :
       {"extract_slice insert_slice", "extract_slice insert_slice pad cast",
        "expand_shape collapse_shape", "extract_slice pad",
        "expand_shape collapse_shape cast reshape extract_slice",
        "expand_shape collapse_shape splat from_elements empty",
        "extract insert from_elements generate splat cast collapse_shape "
        "arith.index_cast",
        "dim cast empty reshape pad concat generate extract_slice expand_shape "
        "collapse_shape rank",
        "concat cast empty extract_slice"})
    rules.addFamily("tensor", family);
}

} // namespace assay::gen

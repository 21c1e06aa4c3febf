#include "assay/Dialects/Arith/KernelScalars.h"
#include "assay/Dialects/Common/KernelElementwise.h"
#include "assay/Dialects/Common/KernelIndices.h"
#include "assay/Dialects/Common/Kernels.h"
#include "assay/Dialects/Linalg/KernelOperands.h"
#include "assay/Dialects/Tensor/KernelTensors.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace assay::gen {

Value pickTensor(KernelWriter &k, unsigned minRank) {
  return k.pick(Want{holder::tensor, anyElement, minRank});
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
  // A static size just folds.
  k.favour(Feature::DynamicShapes);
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
  RankedTensorType type = rankedTypeOf(op->getResult(0));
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

/// `supply`, for ranked tensors alone.
template <KernelSupplier supply>
static Value onTensors(KernelWriter &k, Type type, ArrayRef<int64_t> extents) {
  return isa<RankedTensorType>(type) ? supply(k, type, extents) : nullptr;
}

template <KernelSupplier supply>
static void emitNew(KernelWriter &k) {
  Shape extents = k.drawExtents(k.oneOf({1, 2, 1, 0, 3}));
  Type element = k.drawElement(element::number);
  if (!supply(k, RankedTensorType::get(hideSome(k, extents), element), extents))
    k.reject();
}

// Ops on a tensor.

/// An empty tensor is defined in its sizes alone, until it is filled.
static void emitEmpty(KernelWriter &k) {
  emitNew<supplyEmpty>(k);
  Operation *last = &k.builder().getBlock()->back();
  StringRef reshaper = k.choices().oneOf<StringRef>(
      {"tensor.cast", "tensor.extract_slice", "tensor.expand_shape",
       "tensor.collapse_shape"});
  if (Operation *reshaped =
          k.chance(40) ? k.add(reshaper, last->getResult(0)) : nullptr)
    last = reshaped;
  if (k.chance(75))
    k.add(k.chance(40) ? "tensor.dim" : "linalg.fill", last->getResult(0));
}

static void emitCast(KernelWriter &k) {
  k.favour(Feature::DynamicShapes);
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
      .give(rankedTypeOf(source).clone(hideSome(k, extents)), extents);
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
      .give(rankedTypeOf(inputs[0]).clone(hideSome(k, extents)), extents);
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
    if ((rankedTypeOf(source).isDynamicDim(dim) || isa<Value>(low[dim]) ||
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
                     .give(rankedTypeOf(source).clone(shape), extents);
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
  Type partType = rankedTypeOf(array).clone(part);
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
  rules.addSuppliers("", {onTensors<supplyCast>, onTensors<supplyCast>,
                          onTensors<supplySplat>, onTensors<supplyElements>,
                          onTensors<supplyGenerated>});
  rules.add("tensor", "empty", emitEmpty);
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

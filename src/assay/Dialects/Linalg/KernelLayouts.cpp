// The ops that move elements about, and softmax.

#include "assay/Dialects/Common/KernelIndices.h"
#include "assay/Dialects/Common/Kernels.h"
#include "assay/Dialects/Linalg/KernelOperands.h"
#include "assay/Dialects/Tensor/KernelTensors.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace assay::gen {
namespace {
/// How an array of the extents `plain` is packed.
struct Packing {
  Shape plain, dims, tiles, order;

  /// The extents of the packed array.
  Shape packed() const {
    Shape outer = plain;
    for (auto [dim, tile] : llvm::zip(dims, tiles))
      outer[dim] = llvm::divideCeilSigned(outer[dim], tile);
    if (!order.empty())
      outer = Shape(ArrayRef(applyPermutation(ArrayRef(outer), order)));
    outer.append(tiles);
    return outer;
  }
  bool needsPadding() const {
    return llvm::product_of(packed()) != llvm::product_of(plain);
  }
};
} // namespace

static Value destinationFor(KernelWriter &k, Value source,
                            ArrayRef<int64_t> extents) {
  return pickDestination(k, holderOf(source.getType()), extents,
                         getElementTypeOrSelf(source), false);
}

/// Their operands agree on which sizes are dynamic, as the verifiers ask.
static Value destinationAs(KernelWriter &k, Value source,
                           ArrayRef<int64_t> shape, ArrayRef<int64_t> extents) {
  Type element = getElementTypeOrSelf(source);
  if (isa<MemRefType>(source.getType()))
    return k.pick(Want{.extents = Shape(extents),
                       .type = MemRefType::get(shape, element)});
  auto type = RankedTensorType::get(shape, element);
  return k.chance(35) ? k.pick(Want{.extents = Shape(extents), .type = type})
                      : emptyTensor(k, type, extents);
}

static ArrayRef<int64_t> staticShapeOf(Value array) {
  return cast<ShapedType>(array.getType()).getShape();
}

static void emitTranspose(KernelWriter &k) {
  Value source = k.pick(Want{holder::array, element::number, 1});
  Shape extents = k.extentsOf(source),
        order = k.drawPermutation(extents.size());
  Value dest =
      destinationAs(k, source, applyPermutation(staticShapeOf(source), order),
                    applyPermutation(ArrayRef(extents), order));
  OpDraft draft = k.op("linalg.transpose");
  makeNamed(k, draft.with({source, dest}).array("permutation", order), dest);
}

static void emitBroadcast(KernelWriter &k) {
  Value source = k.pick(Want{holder::array, element::number, 0, 3});
  Shape extents = k.extentsOf(source), shape(staticShapeOf(source)), added;
  for (size_t dim = 0; dim <= extents.size() && added.size() < 2; ++dim) {
    if (!k.chance(dim == extents.size() && added.empty() ? 85 : 35))
      continue;
    extents.insert(extents.begin() + dim, k.drawSize());
    shape.insert(shape.begin() + dim, hideSome(k, extents[dim])[0]);
    added.push_back(dim);
  }
  Value dest = destinationAs(k, source, shape, extents);
  OpDraft draft = k.op();
  makeNamed(k, draft.with({source, dest}).array("dimensions", added), dest);
}

static Value supplyFilled(KernelWriter &k, Type type,
                          ArrayRef<int64_t> extents) {
  auto tensor = dyn_cast<RankedTensorType>(type);
  return tensor ? filledTensor(k, tensor, extents) : nullptr;
}

static Value supplyTransposed(KernelWriter &k, Type type,
                              ArrayRef<int64_t> extents) {
  auto tensor = dyn_cast<RankedTensorType>(type);
  if (!tensor || !tensor.hasStaticShape() || extents.size() < 2)
    return nullptr;
  Shape order = k.drawPermutation(extents.size());
  Value source = k.pick(
      tensor.clone(applyPermutation(extents, invertPermutationVector(order))));
  Value empty = emptyTensor(k, tensor, extents);
  OpDraft draft = k.op("linalg.transpose");
  return makeNamed(k, draft.with({source, empty}).array("permutation", order),
                   empty)
      ->getResult(0);
}

static Value supplyBroadcast(KernelWriter &k, Type type,
                             ArrayRef<int64_t> extents) {
  auto tensor = dyn_cast<RankedTensorType>(type);
  if (!tensor || !tensor.hasStaticShape() || extents.empty())
    return nullptr;
  int64_t added = k.below(extents.size());
  Value source = k.pick(
      RankedTensorType(RankedTensorType::Builder(tensor).dropDim(added)));
  Value empty = emptyTensor(k, tensor, extents);
  OpDraft draft = k.op("linalg.broadcast");
  return makeNamed(k, draft.with({source, empty}).array("dimensions", added),
                   empty)
      ->getResult(0);
}

static void emitSoftmax(KernelWriter &k) {
  Value source = k.pick(Want{holder::array, element::real, 1});
  Shape extents = k.extentsOf(source);
  Value dest = destinationFor(k, source, extents);
  k.op()
      .with({source, dest})
      .integer("dimension", k.below(extents.size()))
      .makeLike(isa<TensorType>(dest.getType()) ? ValueRange(dest)
                                                : ValueRange());
}

// For `echo`, a packing is four lists of the plain rank: the extents, the tiles
// or 0, the order of the tiles, and that of the outer dimensions.

static Packing packingFrom(ArrayRef<int64_t> numbers) {
  size_t rank = numbers.size() / 4;
  Packing packing{Shape(numbers.take_front(rank))};
  for (int64_t dim : numbers.slice(2 * rank, rank)) {
    if (int64_t tile = numbers[rank + dim]; tile > 0) {
      packing.dims.push_back(dim);
      packing.tiles.push_back(tile);
    }
  }
  if (!isIdentityPermutation(numbers.take_back(rank)))
    packing.order = Shape(numbers.take_back(rank));
  return packing;
}

static bool isPacking(ArrayRef<int64_t> numbers) {
  size_t rank = numbers.size() / 4;
  return llvm::all_of(numbers, [](int64_t number) { return number >= 0; }) &&
         isPermutationVector(numbers.slice(2 * rank, rank)) &&
         isPermutationVector(numbers.take_back(rank));
}

static Shape drawPacking(KernelWriter &k, ArrayRef<int64_t> plain) {
  Shape numbers(plain);
  for (int64_t extent : plain) {
    int64_t tile = k.choices().oneOf<int64_t>({2, extent, 1, 2, 3, 4});
    numbers.push_back(k.chance(65) ? tile : 0);
  }
  for (unsigned percent : {40, 35})
    numbers.append(k.chance(percent)
                       ? k.drawPermutation(plain.size())
                       : llvm::to_vector<4>(llvm::seq<int64_t>(plain.size())));
  return numbers;
}

static OpDraft &withPacking(OpDraft &draft, const Packing &packing,
                            const Mixed &tiles) {
  if (!packing.order.empty())
    draft.array("outer_dims_perm", packing.order);
  return draft.array("inner_dims_pos", packing.dims)
      .mixed("static_inner_tiles", tiles);
}

static void emitPack(KernelWriter &k) {
  Value source = k.pick(Want{holder::tensor, element::number, 1, 3});
  Shape plain = k.extentsOf(source);
  Packing packing = packingFrom(k.echo(
      "packing",
      [&](ArrayRef<int64_t> old) {
        return isPacking(old) && packingFrom(old).plain == plain;
      },
      [&] { return drawPacking(k, plain); }));
  Mixed tiles = mixedOf(k, packing.tiles);
  Shape extents = packing.packed(), shape = hideSome(k, extents);
  llvm::copy(shapeOf(tiles), shape.begin() + plain.size());
  Value dest = destinationAs(k, source, shape, extents);
  Value padding = packing.needsPadding() || k.chance(20)
                      ? k.pick(getElementTypeOrSelf(source))
                      : nullptr;
  withPacking(k.op().with(source).with(dest).with(padding), packing, tiles)
      .giveLike(dest);
}

/// A packing that gives `packed`. Its last tiles may be cut short.
static Shape drawUnpacking(KernelWriter &k, ArrayRef<int64_t> packed) {
  size_t tiled = 1 + k.below(packed.size() / 2), rank = packed.size() - tiled;
  Shape numbers = drawPacking(k, packed.take_front(rank));
  ArrayRef<int64_t> dims = ArrayRef(numbers).slice(2 * rank, rank);
  for (size_t dim = 0; dim < rank; ++dim) {
    numbers[numbers[3 * rank + dim]] = packed[dim];
    numbers[rank + dim] = 0;
  }
  for (auto [dim, tile] : llvm::zip(dims, packed.take_back(tiled))) {
    numbers[rank + dim] = tile;
    numbers[dim] *= tile;
    if (numbers[dim] > 0 && k.chance(35))
      numbers[dim] -= k.below(tile);
  }
  return numbers;
}

static void emitUnpack(KernelWriter &k) {
  Value source = k.pick(Want{holder::tensor, element::number, 2, 6});
  Shape packed = k.extentsOf(source);
  Packing packing = packingFrom(k.echo(
      "packing",
      [&](ArrayRef<int64_t> old) {
        return isPacking(old) && packingFrom(old).packed() == packed;
      },
      [&] { return drawUnpacking(k, packed); }));
  Mixed tiles = sizesOf(
      k, staticShapeOf(source).take_back(packing.tiles.size()), packing.tiles);
  Value dest = destinationFor(k, source, packing.plain);
  withPacking(k.op().with(source).with(dest), packing, tiles).giveLike(dest);
}

void addLinalgLayoutKernels(KernelRules &rules) {
  rules.addSuppliers("", {supplyFilled, supplyTransposed, supplyBroadcast});
  rules.add("linalg", "transpose", emitTranspose);
  rules.add("linalg", "broadcast", emitBroadcast);
  rules.add("linalg", "softmax", emitSoftmax);
  rules.add("linalg", "pack", emitPack);
  rules.add("linalg", "unpack", emitUnpack);
  for (const char *family :
       {"pack unpack", "transpose broadcast elementwise",
        "pack unpack transpose fill generic tensor.pad tensor.extract_slice "
        "tensor.cast tensor.empty",
        "pack unpack tensor.expand_shape tensor.collapse_shape",
        "generic tensor.expand_shape tensor.collapse_shape tensor.pad",
        "generic generalized map reduce",
        "fill copy transpose tensor.concat tensor.pad tensor.insert_slice "
        "tensor.extract "
        "tensor.expand_shape tensor.collapse_shape"})
    rules.addFamily("linalg", family);
}

} // namespace assay::gen

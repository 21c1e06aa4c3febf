#include "assay/Dialects/Common/KernelIndices.h"
#include "assay/Dialects/Common/Kernels.h"
#include "assay/Dialects/MemRef/KernelBuffers.h"
#include "assay/Dialects/Vector/KernelVectors.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace assay::gen {
namespace {
/// Which lanes of an array a transfer moves.
struct Transfer {
  /// For each dimension of the vector: its size, and the dimension of the array
  /// that it runs along, or `broadcast`.
  Shape dims, along;
  static constexpr int64_t broadcast = -1;
};
} // namespace

static Transfer transferFrom(ArrayRef<int64_t> numbers) {
  return {Shape(numbers.take_front(numbers.size() / 2)),
          Shape(numbers.take_back(numbers.size() / 2))};
}

static Shape drawTransferNumbers(KernelWriter &k, ArrayRef<int64_t> extents,
                                 bool mayBroadcast) {
  size_t rank = k.chance(35) ? k.below(extents.size() + 1) : extents.size();
  Shape along = k.chance(30)
                    ? k.drawPermutation(extents.size())
                    : llvm::to_vector<4>(llvm::seq<int64_t>(extents.size()));
  along.erase(along.begin(), along.end() - rank);
  if (mayBroadcast && k.chance(18))
    along.insert(along.begin() + k.below(along.size() + 1),
                 Transfer::broadcast);
  bool isWhole = k.chance(35);
  Shape numbers = drawDims(k, along.size());
  for (auto [size, dim] : llvm::zip(numbers, along)) {
    if (dim == Transfer::broadcast || size < 0 || extents[dim] == 0)
      continue;
    if (isWhole || (size > extents[dim] && k.chance(65)))
      size = extents[dim];
  }
  numbers.append(along);
  return numbers;
}

static Transfer drawTransfer(KernelWriter &k, ArrayRef<int64_t> extents,
                             bool mayBroadcast) {
  auto fits = [&](ArrayRef<int64_t> numbers) {
    Transfer old = transferFrom(numbers);
    return !llvm::is_contained(old.dims, 0) &&
           llvm::all_of(old.along, [&](int64_t dim) {
             return dim >= (mayBroadcast ? Transfer::broadcast : 0) &&
                    dim < std::ssize(extents);
           });
  };
  return transferFrom(k.echo("transfer", fits, [&] {
    return drawTransferNumbers(k, extents, mayBroadcast);
  }));
}

/// Adds the operands and attributes that reads and writes share, and builds.
static void finishTransfer(KernelWriter &k, OpDraft &draft, Value array,
                           const Transfer &transfer, Value padding) {
  Builder &b = k.builder();
  Shape starts = k.extentsOf(array);
  bool staysInside = k.habit("transfers stay inside", 5) < 3;
  SmallVector<AffineExpr> results;
  SmallVector<bool> isInBounds;
  for (auto [size, dim] : llvm::zip(transfer.dims, transfer.along)) {
    if (dim == Transfer::broadcast) {
      results.push_back(b.getAffineConstantExpr(0));
      isInBounds.push_back(true);
      continue;
    }
    bool fits = staysInside && size > 0 && size <= starts[dim];
    starts[dim] -= fits ? size - 1 : 0;
    results.push_back(b.getAffineDimExpr(dim));
    isInBounds.push_back(fits && !k.chance(20));
  }
  AffineMap map = AffineMap::get(starts.size(), 0, results, k.context());
  VectorType type = vectorType(transfer.dims, getElementTypeOrSelf(array));
  draft.with(array).with(drawIndices(k, starts));
  if (padding)
    draft.with(padding);
  Value mask;
  if (k.habit("masks transfers", 5) == 4 && !map.isConstant() && k.chance(85)) {
    VectorType maskType = vector::inferTransferOpMaskType(type, map);
    mask = maskType.isScalable() ? k.pick(maskType)
                                 : pickMask(k, maskType.getShape());
  }
  draft.with(mask)
      .set("permutation_map", AffineMapAttr::get(map))
      .set("in_bounds", b.getBoolArrayAttr(isInBounds));
  Operation *op = padding ? draft.make(type)
                          : draft.makeLike(isa<TensorType>(array.getType())
                                               ? ValueRange(array)
                                               : ValueRange());
  if (!mask && !map.isConstant())
    maybeMask(k, op);
}

static Value pickArray(KernelWriter &k, unsigned minRank = 0) {
  Want want{k.chance(40) ? holder::buffer : holder::array, element::number,
            minRank, 4};
  return k.pick(want);
}

static void emitRead(KernelWriter &k) {
  Value array = pickArray(k);
  Transfer transfer =
      drawTransfer(k, k.extentsOf(array), /*mayBroadcast=*/true);
  // The lanes that an earlier op moved, in another arrangement.
  if (transfer.dims.size() > 1 && k.chance(15)) {
    std::swap(transfer.dims.front(), transfer.dims.back());
    std::swap(transfer.along.front(), transfer.along.back());
  }
  if (k.chance(8)) {
    transfer.dims.insert(transfer.dims.begin(), 2);
    transfer.along.insert(transfer.along.begin(), Transfer::broadcast);
  }
  OpDraft draft = k.op();
  finishTransfer(k, draft, array, transfer,
                 k.pick(getElementTypeOrSelf(array)));
}

static void emitWrite(KernelWriter &k) {
  Value array = pickArray(k);
  Transfer transfer =
      drawTransfer(k, k.extentsOf(array), /*mayBroadcast=*/false);
  OpDraft draft = k.op();
  draft.with(k.pick(vectorType(transfer.dims, getElementTypeOrSelf(array))));
  finishTransfer(k, draft, array, transfer, nullptr);
}

/// `load` and `store`, and their masked and compressing forms.
static void emitContiguous(KernelWriter &k) {
  bool isMasked = k.name() != "vector.load" && k.name() != "vector.store";
  Value buffer = k.pick(
      Want{holder::buffer, element::number, isMasked || k.chance(90), 3});
  Type element = getElementTypeOrSelf(buffer);
  Shape starts = k.extentsOf(buffer), dims;
  bool compresses =
      k.name() == "vector.expandload" || k.name() == "vector.compressstore";
  bool isMatrix = !compresses && k.habit("loads matrices", 6) == 5;
  size_t rank = std::min<size_t>(starts.size(), isMatrix ? 2 : 1);
  for (int64_t &room : MutableArrayRef(starts).take_back(rank)) {
    dims.push_back(room -
                   k.habit("lanes left out", 3) % std::max<int64_t>(room, 1));
    room -= dims.back() - 1;
  }
  if (isMasked && rank > 0 && k.chance(25))
    dims.back() += k.below(3);
  if (rank > 0 && k.has("scalable-vectors"))
    dims.back() = -(dims.back() + 1) / 2;
  Type type = vectorType(dims, element);
  bool loads = k.name().ends_with("load");
  OpDraft draft = k.op();
  if (!loads && !isMasked)
    draft.with(k.pick(type));
  draft.with(buffer).with(drawIndices(k, starts));
  if (isMasked)
    draft.with(pickMask(k, dims)).with(k.pick(type));
  draft.set("alignment", drawAlignment(k, element))
      .make(loads ? TypeRange(type) : TypeRange());
}

/// Offsets within `room`: consecutive, scattered, or anything.
static Value drawOffsets(KernelWriter &k, ArrayRef<int64_t> dims,
                         int64_t room) {
  Type index = k.builder().getIndexType();
  if (dims.size() == 1 && k.chance(15))
    return k.op("vector.step").give(vectorType(dims, index));
  VectorType type =
      vectorType(dims, k.choices().oneOf<Type>({k.builder().getI32Type(), index,
                                                k.builder().getI8Type()}));
  if (type.isScalable() || k.chance(30))
    return k.argument(type);
  int64_t first = k.oneOf({0, 0, 1}), step = k.oneOf({1, 1, 3, 0});
  SmallVector<APInt> offsets;
  for (int64_t lane = 0; lane < type.getNumElements(); ++lane)
    offsets.emplace_back(widthOf(type.getElementType()),
                         (first + lane * step) %
                             std::clamp<int64_t>(room, 1, 100));
  return k.constant(DenseElementsAttr::get(type, offsets), type);
}

static void emitIndexed(KernelWriter &k) {
  Value array = pickArray(k, 1);
  Type element = getElementTypeOrSelf(array);
  Shape starts = k.extentsOf(array), dims = drawDims(k, k.oneOf({1, 1, 1, 2}));
  int64_t room = starts.back() - k.below(2);
  starts.back() -= room - 1;
  // Flattened indices, which run on through the rows.
  if (starts.size() > 1 && k.chance(40)) {
    room = llvm::product_of(k.extentsOf(array));
    starts.assign(starts.size(), 1);
  }
  Type type = vectorType(dims, element);
  OpDraft draft = k.op();
  draft.with(array)
      .with(drawIndices(k, starts))
      .with(drawOffsets(k, dims, room))
      .with(pickMask(k, dims))
      .with(k.pick(type));
  bool onTensor = isa<TensorType>(array.getType());
  if (!onTensor)
    draft.set("alignment", drawAlignment(k, element));
  if (k.name() == "vector.gather")
    draft.make(type);
  else
    draft.makeLike(onTensor ? ValueRange(array) : ValueRange());
}

/// The buffer of one vector is read at once, since nothing else works on one.
static void emitTypeCast(KernelWriter &k) {
  Value buffer =
      k.pick(Want{holder::buffer, element::number, 1, 2, true, true});
  Type vector = vectorType(k.extentsOf(buffer), getElementTypeOrSelf(buffer));
  Value whole = k.op().with(buffer).give(MemRefType::get({}, vector));
  k.op("memref.load").with(whole).give(vector);
  k.forget(whole);
}

void addVectorMemoryKernels(KernelRules &rules) {
  rules.add("vector", "transfer_read", emitRead);
  rules.add("vector", "transfer_write", emitWrite);
  rules.addTurns("vector", "transfer_read transfer_write", 4);
  rules.add("vector",
            "load store maskedload maskedstore expandload compressstore",
            emitContiguous);
  rules.add("vector", "gather scatter", emitIndexed);
  rules.add("vector", "type_cast", emitTypeCast);
  rules.addFamily("vector", "transfer_read transfer_write");
  rules.addFamily("vector",
                  "transfer_read transfer_write mask tensor.extract_slice "
                  "tensor.insert_slice tensor.cast");
  for (StringRef name : {"transfer_read", "transfer_write", "load", "store",
                         "maskedload", "maskedstore", "gather"})
    rules.addRelatives(
        ("vector." + name).str(),
        "memref.subview memref.cast memref.expand_shape memref.collapse_shape "
        "memref.store extract broadcast transpose load store");
}

} // namespace assay::gen

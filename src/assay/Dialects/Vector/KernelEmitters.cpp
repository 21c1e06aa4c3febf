// The ops that move the lanes of vectors about.

#include "assay/Dialects/Common/KernelElementwise.h"
#include "assay/Dialects/Common/KernelIndices.h"
#include "assay/Dialects/Common/Kernels.h"
#include "assay/Dialects/Vector/KernelVectors.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace assay::gen {

static Type withDims(Value model, ArrayRef<int64_t> dims) {
  return vectorType(dims, getElementTypeOrSelf(model));
}

static Value pickFixed(KernelWriter &k, unsigned minRank) {
  return k.pick(
      Want{holder::vector, element::number, minRank, 3, /*isStatic=*/true});
}

static void emitBroadcast(KernelWriter &k) {
  Value source = k.chance(35) ? k.pick(Want{}) : pickVector(k, 0, 3);
  Shape dims = drawDims(k, k.oneOf({1, 0, 1, 2}));
  for (int64_t size : dimsOf(source))
    dims.push_back(size == 1 && k.chance(55) ? k.drawSize() : size);
  k.op().with(source).give(withDims(source, dims));
}

static Value supplyBroadcast(KernelWriter &k, Type type,
                             ArrayRef<int64_t> extents) {
  auto vector = dyn_cast<VectorType>(type);
  if (!vector)
    return nullptr;
  Type from = vector.getElementType();
  if (!vector.isScalable() && !extents.empty() && k.chance(50)) {
    Shape dims(extents.drop_front(k.below(extents.size())));
    if (k.chance(40))
      dims[k.below(dims.size())] = 1;
    from = VectorType::get(dims, vector.getElementType());
  }
  return k.op("vector.broadcast").with(k.pick(from)).give(type);
}

static Mixed drawPosition(KernelWriter &k, Value vector, size_t count) {
  Shape bounds = k.extentsOf(vector);
  bounds.resize(count);
  Mixed position = mixedOf(k, drawPlace(k, bounds));
  if (count > 0 && k.chance(12))
    position.back() = drawIndices(k, bounds.back())[0];
  if (count > 0 && k.has(Feature::GuardedPoison) && k.chance(25))
    position[k.below(count)] = k.builder().getIndexAttr(-1);
  return position;
}

static size_t drawDepth(KernelWriter &k, size_t rank) {
  return rank - std::min<size_t>(rank, k.habit("lanes left", 4) * 3 / 4);
}

static void emitExtract(KernelWriter &k) {
  Value source = pickVector(k, 0);
  Shape dims = dimsOf(source);
  size_t count =
      k.chance(35) ? k.below(dims.size() + 1) : drawDepth(k, dims.size());
  k.op()
      .with(source)
      .mixed("static_position", drawPosition(k, source, count))
      .give(valueType(ArrayRef(dims).drop_front(count),
                      getElementTypeOrSelf(source)));
}

static void emitInsert(KernelWriter &k) {
  Value dest, part;
  if (k.chance(30)) {
    part = k.pick(Want{holder::scalar | holder::vector, element::number, 1, 2});
    Shape dims = k.drawExtents(1 + k.below(2));
    dims.append(dimsOf(part));
    dest = k.pick(withDims(part, dims));
  } else {
    dest = pickVector(k, 0);
    Shape dims = dimsOf(dest);
    part =
        k.pick(valueType(ArrayRef(dims).drop_front(drawDepth(k, dims.size())),
                         getElementTypeOrSelf(dest)));
  }
  Shape outer = k.extentsOf(dest);
  outer.resize(outer.size() - dimsOf(part).size());
  dest = k.op()
             .with(part)
             .with(dest)
             .mixed("static_position", drawPosition(k, dest, outer.size()))
             .giveLike(dest);
  int64_t places = llvm::product_of(outer);
  if (places > 6 || !k.chance(15))
    return;
  // And then everywhere, or nearly.
  for (int64_t place = k.chance(25); place < places; ++place)
    dest = k.op()
               .with(k.like(part))
               .with(dest)
               .array("static_position",
                      delinearize(place, computeSuffixProduct(outer)))
               .giveLike(dest);
}

/// Lanes of one vector, in their order or nearly.
static Values drawLanes(KernelWriter &k, Value source) {
  Shape extents = k.extentsOf(source);
  int64_t all = llvm::product_of(extents), first = 0, count = all;
  if (all > 8 || k.chance(40)) {
    count = std::min<int64_t>(extents.empty() ? 1 : extents.back(), 8);
    first = k.below(all - count + 1);
    if (k.chance(70))
      first -= first % count;
  }
  Values lanes;
  Operation *split = all <= 16 && k.chance(50)
                         ? k.make<vector::ToElementsOp>(source).getOperation()
                         : nullptr;
  for (int64_t lane = first; lane < first + count; ++lane)
    lanes.push_back(
        split ? Value(split->getResult(lane))
              : k.make<vector::ExtractOp>(
                    source, delinearize(lane, computeSuffixProduct(extents))));
  if (split)
    for (Value lane : split->getResults())
      k.forget(lane);
  if (k.chance(25))
    std::swap(lanes.front(), lanes[k.below(count)]);
  return lanes;
}

static void emitFromElements(KernelWriter &k) {
  Values lanes = k.chance(45) ? drawLanes(k, pickFixed(k, 0))
                              : pickAlike(k, {}, k.oneOf({2, 4, 1, 3, 6}));
  if (k.chance(15))
    llvm::fill(lanes, Value(lanes.front()));
  k.op().with(lanes).give(
      withDims(lanes[0], drawReshape(k, std::ssize(lanes))));
}

static void emitToElements(KernelWriter &k) {
  Value source = pickFixed(k, 0);
  if (llvm::product_of(k.extentsOf(source)) > 12)
    return k.reject();
  k.make<vector::ToElementsOp>(source);
}

static void emitShuffle(KernelWriter &k) {
  Value first = pickFixed(k, 0);
  Shape dims = dimsOf(first);
  int64_t rows = dims.empty() ? 1 : dims[0], otherRows = rows;
  if (!dims.empty() && k.chance(25))
    otherRows = dims[0] = k.drawSize();
  Value second = k.pick(withDims(first, dims));
  Shape mask;
  unsigned pattern = k.below(6);
  for (int64_t row = 0,
               count = k.choices().oneOf<int64_t>({rows, 2 * rows, 1, 3});
       row < count; ++row) {
    int64_t from[] = {row, row / 2 + row % 2 * rows, row + rows,
                      k.below(rows + otherRows)};
    mask.push_back(from[std::min(pattern, 3u)] % (rows + otherRows));
  }
  if (k.has(Feature::GuardedPoison))
    mask[k.below(mask.size())] = -1;
  k.make<vector::ShuffleOp>(first, second, mask);
}

static void emitInterleave(KernelWriter &k) {
  Values halves = pickAlike(k, {holder::vector, element::number, 0, 3}, 2);
  k.make<vector::InterleaveOp>(halves[0], halves[1]);
}

static void emitDeinterleave(KernelWriter &k) {
  Value source = pickVector(k, 1);
  Shape dims = dimsOf(source);
  dims.back() /= 2;
  k.op().with(source).make({withDims(source, dims), withDims(source, dims)});
}

/// Strides are 1, and a scalable dimension is taken whole.
static NominalSlice drawLaneSlice(KernelWriter &k, Value vector) {
  NominalSlice slice = drawSlice(k, k.extentsOf(vector));
  for (auto [dim, offset, size] :
       llvm::zip(dimsOf(vector), slice.offsets, slice.sizes)) {
    offset = dim < 0 ? 0 : offset;
    size = dim < 0 ? dim : std::max<int64_t>(size, 1);
  }
  return slice;
}

static void emitExtractSlice(KernelWriter &k) {
  Builder &b = k.builder();
  Value source = pickVector(k, 1);
  NominalSlice slice = drawLaneSlice(k, source);
  size_t count = slice.sizes.size();
  while (count > 1 && slice.sizes[count - 1] == dimsOf(source)[count - 1] &&
         k.chance(60))
    --count;
  Type type = withDims(source, slice.sizes);
  k.op()
      .with(source)
      .set("offsets",
           b.getI64ArrayAttr(ArrayRef(slice.offsets).take_front(count)))
      .set("sizes", b.getI64ArrayAttr(
                        cast<VectorType>(type).getShape().take_front(count)))
      .set("strides", b.getI64ArrayAttr(Shape(count, 1)))
      .give(type);
}

static void emitInsertSlice(KernelWriter &k) {
  Value dest = pickVector(k, 1);
  NominalSlice slice = drawLaneSlice(k, dest);
  ArrayRef<int64_t> dims = slice.sizes;
  while (dims.size() > 1 && dims.front() > 0 &&
         k.chance(dims.front() == 1 ? 60 : 15))
    dims = dims.drop_front();
  k.op()
      .with({k.pick(withDims(dest, dims)), dest})
      .set("offsets", k.builder().getI64ArrayAttr(slice.offsets))
      .set("strides", k.builder().getI64ArrayAttr(Shape(dims.size(), 1)))
      .giveLike(dest);
}

static void emitScalablePart(KernelWriter &k) {
  Value first = pickVector(k, 1, 1);
  int64_t size = dimsOf(first)[0], parts = k.oneOf({2, 1, 4});
  bool isWhole = size < 0 && size % parts == 0;
  Value whole =
      isWhole ? first : k.pick(withDims(first, -std::abs(size) * parts));
  int64_t length = isWhole ? size / parts * k.oneOf({-1, 1}) : size;
  int64_t position = std::abs(length) * k.below(parts);
  Type part = withDims(first, length);
  if (k.name().ends_with("extract"))
    k.op().with(whole).integer("pos", position).give(part);
  else
    k.op()
        .with({isWhole ? k.pick(part) : first, whole})
        .integer("pos", position)
        .giveLike(whole);
}

static void emitTranspose(KernelWriter &k) {
  Value source = pickVector(k, k.chance(85) ? 2 : 0);
  Shape dims = dimsOf(source), order = k.drawPermutation(dims.size());
  k.op()
      .with(source)
      .array("permutation", order)
      .give(withDims(source, applyPermutation(ArrayRef(dims), order)));
}

static void emitShapeCast(KernelWriter &k) {
  Value source = pickVector(k, 0);
  Shape dims = drawReshape(k, k.extentsOf(source));
  for (int64_t size : dimsOf(source)) {
    auto *same = llvm::find(dims, -size);
    if (size < 0 && !dims.empty())
      *(same == dims.end() ? &dims.back() : same) *= -1;
  }
  k.op().with(source).give(withDims(source, dims));
}

static Value supplyRearranged(KernelWriter &k, Type type,
                              ArrayRef<int64_t> extents) {
  auto vector = dyn_cast<VectorType>(type);
  if (!vector || vector.isScalable())
    return nullptr;
  if (extents.size() < 2 || k.chance(35))
    return k.op("vector.shape_cast")
        .with(k.pick(
            VectorType::get(drawReshape(k, extents), vector.getElementType())))
        .give(type);
  Shape order = k.drawPermutation(extents.size());
  Value source = k.pick(cast<ShapedType>(vector).clone(
      applyPermutation(extents, invertPermutationVector(order))));
  return k.op("vector.transpose")
      .with(source)
      .array("permutation", order)
      .give(type);
}

static Value supplyExtended(KernelWriter &k, Type type, ArrayRef<int64_t>) {
  Type element = getElementTypeOrSelf(type);
  if (!isa<VectorType>(type) ||
      !(elementOf(type) & (element::f32 | element::i32)))
    return nullptr;
  Type narrow = isFloat(element) ? Type(k.builder().getF16Type())
                                 : k.builder().getI8Type();
  StringRef name =
      k.habit("unsigned conversions", 4) == 3 ? "arith.extui" : "arith.extsi";
  return k.op(isFloat(element) ? "arith.extf" : name)
      .with(k.pick(withElement(type, narrow)))
      .give(type);
}

static void emitBitcast(KernelWriter &k) {
  constexpr unsigned bits = element::integer | element::real;
  Value source = pickVector(k, 0, 3, bits);
  Shape dims = dimsOf(source);
  int64_t row =
      widthOf(getElementTypeOrSelf(source)) * (dims.empty() ? 1 : dims.back());
  Type to = k.drawElement(bits);
  for (unsigned tried = 0; tried < 4 && (row % widthOf(to) != 0 ||
                                         to == getElementTypeOrSelf(source));
       ++tried)
    to = k.drawElement(bits);
  if (!dims.empty())
    dims.back() = row / int64_t(widthOf(to));
  k.op().with(source).give(vectorType(dims, to));
}

static void emitPrint(KernelWriter &k) {
  if (k.chance(8)) {
    k.make<vector::PrintOp>("text");
  } else if (k.chance(15)) {
    k.make<vector::PrintOp>(vector::PrintPunctuation(
        k.below(vector::getMaxEnumValForPrintPunctuation() + 1)));
  } else {
    constexpr unsigned printable = element::number & ~element::odd;
    k.make<vector::PrintOp>(
        k.pick(Want{holder::scalar | holder::vector, printable, 0, 2}));
  }
}

void addVectorKernels(KernelRules &rules) {
  rules.addFeature(
      {"scalable-vectors", 12, "Kernels: vectors such as `vector<[4]xf32>`"});
  rules.require(Feature::Vectors, "vector");
  rules.require(Feature::Prints, "vector", "print");
  rules.require("scalable-vectors", "vector",
                "vscale vector.scalable.insert vector.scalable.extract");
  rules.addSuppliers(
      "", {supplyBroadcast, supplyBroadcast, supplyRearranged, supplyExtended});
  rules.add("vector", "broadcast", emitBroadcast);
  rules.add("vector", "extract", emitExtract);
  rules.add("vector", "insert", emitInsert);
  rules.add("vector", "from_elements", emitFromElements);
  rules.add("vector", "to_elements", emitToElements);
  rules.add("vector", "shuffle", emitShuffle);
  rules.add("vector", "interleave", emitInterleave);
  rules.add("vector", "deinterleave", emitDeinterleave);
  rules.add("vector", "extract_strided_slice", emitExtractSlice);
  rules.add("vector", "insert_strided_slice", emitInsertSlice);
  rules.add("vector", "vector.scalable.insert vector.scalable.extract",
            emitScalablePart);
  rules.add("vector", "transpose", emitTranspose);
  rules.add("vector", "shape_cast", emitShapeCast);
  rules.add("vector", "bitcast", emitBitcast);
  rules.add("vector", "print", emitPrint);
  rules.add("vector", "vscale",
            [](KernelWriter &k) { k.op().give(k.builder().getIndexType()); });
  rules.add("vector", "step", [](KernelWriter &k) {
    k.op().give(vectorType(drawDims(k, 1), k.builder().getIndexType()));
  });
  addElementwise(rules, "vector", {holder::vector},
                 {{"fma", 3, element::real}});
  for (const char *family :
       {"extract insert", "extract insert transpose broadcast shape_cast",
        "broadcast transpose shape_cast",
        "interleave deinterleave shuffle broadcast",
        "extract_strided_slice insert_strided_slice extract broadcast",
        "from_elements to_elements extract broadcast shape_cast transpose "
        "shuffle",
        "bitcast extract extract_strided_slice insert_strided_slice insert "
        "arith.trunci arith.extsi arith.extui",
        "broadcast transpose extract fma arith.addi arith.mulf arith.select "
        "arith.extf"})
    rules.addFamily("vector", family);
  rules.addRelatives("vector.step", "arith.cmpi arith.addi extract broadcast");
}

} // namespace assay::gen

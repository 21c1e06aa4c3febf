// The ops that move elements about, and those on shapes.

#include "assay/Dialects/Common/KernelIndices.h"
#include "assay/Dialects/Common/Kernels.h"
#include "assay/Dialects/Tosa/KernelTensors.h"
#include "mlir/AsmParser/AsmParser.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace assay::gen {

static Type shapeType(KernelWriter &k, size_t rank) {
  return parseType("!tosa.shape<" + std::to_string(rank) + ">", k.context());
}

Value constantShape(KernelWriter &k, ArrayRef<int64_t> numbers) {
  return k.op("tosa.const_shape")
      .set("values", k.builder().getIndexTensorAttr(numbers))
      .give(shapeType(k, numbers.size()));
}

static Value pickAny(KernelWriter &k, unsigned minRank = 1,
                     unsigned maxRank = 4) {
  return pickTosa(k, tosaNumbers | element::i1, minRank, maxRank);
}

static void giveMoved(KernelWriter &k, OpDraft &draft, Value input) {
  giveInferred(k, draft, getElementTypeOrSelf(input));
}

static void emitConcat(KernelWriter &k) {
  Values inputs = {pickAny(k)};
  Shape part = k.extentsOf(inputs[0]);
  unsigned axis = k.habit("axis", 12) % part.size();
  for (unsigned more = k.oneOf({1, 1, 2, 0}); more > 0; --more) {
    if (k.chance(50))
      part[axis] = k.drawSize();
    inputs.push_back(
        k.pickShaped(holder::tensor, part, getElementTypeOrSelf(inputs[0])));
  }
  std::swap(inputs[0], inputs[k.below(inputs.size())]);
  giveMoved(k, k.op().with(inputs).integer("axis", axis, 32), inputs[0]);
}

static void emitPad(KernelWriter &k) {
  Value input = pickAny(k);
  size_t rank = k.extentsOf(input).size();
  // Windows take over the padding of an image's height and width alone.
  bool isOfImage = rank == 4 && k.chance(75);
  unsigned percent = k.oneOf({50, 50, 80, 0});
  Shape padding;
  for (size_t side = 0; side < 2 * rank; ++side)
    padding.push_back((!isOfImage || (side >= 2 && side < 6)) &&
                              k.chance(percent)
                          ? k.oneOf({1, 1, 2})
                          : 0);
  auto type = RankedTensorType::get(1, getElementTypeOrSelf(input));
  Attribute fill = k.builder().getZeroAttr(type);
  if (auto real = dyn_cast<FloatType>(type.getElementType());
      real && k.chance(40))
    fill = DenseElementsAttr::get(
        type, APFloat::getLargest(real.getFloatSemantics(), true));
  Value value = k.chance(50) ? k.pick(type) : k.constant(fill, type);
  giveMoved(k, k.op().with({input, constantShape(k, padding), value}), input);
}

static void emitReshape(KernelWriter &k) {
  Value input = pickAny(k, 0);
  Shape shape = drawReshape(k, k.extentsOf(input));
  if (!shape.empty() &&
      (k.chance(10) || !cast<ShapedType>(input.getType()).hasStaticShape()))
    shape[k.below(shape.size())] = -1;
  giveMoved(k, k.op().with({input, constantShape(k, shape)}), input);
}

static void emitReverse(KernelWriter &k) {
  Value input = pickAny(k);
  k.op()
      .with(input)
      .integer("axis", k.below(k.extentsOf(input).size()), 32)
      .giveLike(input);
}

static void emitSlice(KernelWriter &k) {
  Value input = pickAny(k);
  NominalSlice slice = drawSlice(k, k.extentsOf(input));
  for (auto [whole, offset, size] :
       llvm::zip(slice.whole, slice.offsets, slice.sizes))
    if (offset + size == whole && k.chance(8))
      size = -1;
  giveMoved(k,
            k.op().with({input, constantShape(k, slice.offsets),
                         constantShape(k, slice.sizes)}),
            input);
}

static void emitTile(KernelWriter &k) {
  Value input = pickAny(k);
  Shape multiples = k.extentsOf(input);
  for (int64_t &multiple : multiples)
    multiple = k.oneOf({1, 1, 2, 3});
  giveMoved(k, k.op().with({input, constantShape(k, multiples)}), input);
}

static void emitTranspose(KernelWriter &k) {
  Value input = pickAny(k, k.chance(90) ? 2 : 1);
  Shape order = k.drawPermutation(k.extentsOf(input).size());
  giveMoved(k,
            k.op().with(input).set(
                "perms", k.builder().getDenseI32ArrayAttr(
                             SmallVector<int32_t>(order.begin(), order.end()))),
            input);
}

static void emitIndexed(KernelWriter &k) {
  Value values = pickTosa(k, tosaNumbers, 3, 3);
  Type element = getElementTypeOrSelf(values);
  Shape extents = k.extentsOf(values), rows;
  bool gathers = k.name() == "tosa.gather";
  int64_t count = gathers ? k.drawSize() : 1 + k.below(extents[1]);
  for (int64_t batch = 0; batch < extents[0]; ++batch)
    for (int64_t row = count, first = k.below(extents[1]); row-- > 0;)
      rows.push_back((first + row) % std::max<int64_t>(extents[1], 1));
  Value indices = rows.empty() || (gathers && k.chance(30))
                      ? k.argument(RankedTensorType::get(
                            {extents[0], count}, k.builder().getI32Type()))
                      : constantList(k, rows, 32, {extents[0], count});
  OpDraft draft = k.op();
  draft.with({values, indices});
  if (!gathers)
    draft.with(
        k.pickShaped(holder::tensor, {extents[0], count, extents[2]}, element));
  giveInferred(k, draft, element);
}

/// Has `shape`, which holds `numbers`, seen as the sizes of a tensor.
static void showShape(KernelWriter &k, Value shape, ArrayRef<int64_t> numbers) {
  Type element = k.drawElement(tosaNumbers);
  Value flat =
      k.argument(RankedTensorType::get(llvm::product_of(numbers), element));
  k.op("tosa.reshape")
      .with({flat, shape})
      .give(RankedTensorType::get(hideSome(k, numbers), element), numbers);
}

/// An op on shapes whose operands are from 2 to 5, and from 1 to 3.
static auto onShapes(unsigned arity, int64_t (*compute)(int64_t, int64_t)) {
  return [=](KernelWriter &k) {
    Shape left, right, result;
    for (unsigned rank = 1 + k.below(2); rank > 0; --rank) {
      left.push_back(2 + k.below(4));
      right.push_back(1 + k.below(3));
      result.push_back(compute(left.back(), right.back()));
    }
    if (*llvm::min_element(result) <= 0)
      return k.reject();
    Value shape = k.op()
                      .with(constantShape(k, left))
                      .with(arity > 1 ? constantShape(k, right) : nullptr)
                      .give(shapeType(k, left.size()));
    showShape(k, shape, result);
  };
}

static void emitShapePart(KernelWriter &k) {
  Shape numbers = k.drawExtents(3);
  ArrayRef<int64_t> all = numbers;
  unsigned cut = 1 + k.below(2);
  OpDraft draft = k.op();
  if (k.name() == "tosa.concat_shape") {
    draft.with({constantShape(k, all.take_front(cut)),
                constantShape(k, all.drop_front(cut))});
  } else if (k.name() == "tosa.slice_shape") {
    draft.with({constantShape(k, all), constantList(k, cut, 32),
                constantList(k, 3 - cut, 32)});
    all = all.drop_front(cut);
  } else {
    draft.with(k.pickShaped(holder::tensor, all, k.drawElement(tosaNumbers)))
        .integer("axis", cut, 32);
    all = all.slice(cut, 1);
  }
  showShape(k, draft.give(shapeType(k, all.size())), all);
}

void addTosaLayoutKernels(KernelRules &rules) {
  using Size = int64_t;
  rules.add("tosa", "concat", emitConcat);
  rules.add("tosa", "pad", emitPad);
  rules.add("tosa", "reshape", emitReshape);
  rules.add("tosa", "reverse", emitReverse);
  rules.add("tosa", "slice", emitSlice);
  rules.add("tosa", "tile", emitTile);
  rules.add("tosa", "transpose", emitTranspose);
  rules.add("tosa", "gather scatter", emitIndexed);
  rules.add("tosa", "concat_shape slice_shape dim", emitShapePart);
  rules.add("tosa", "add_shape",
            onShapes(2, [](Size a, Size b) { return a + b; }));
  rules.add("tosa", "sub_shape",
            onShapes(2, [](Size a, Size b) { return a - b; }));
  rules.add("tosa", "mul_shape",
            onShapes(2, [](Size a, Size b) { return a * b; }));
  rules.add("tosa", "mod_shape",
            onShapes(2, [](Size a, Size b) { return a % b; }));
  rules.add("tosa", "div_floor_shape",
            onShapes(2, [](Size a, Size b) { return a / b; }));
  rules.add("tosa", "div_ceil_shape",
            onShapes(2, [](Size a, Size b) { return (a + b - 1) / b; }));
  rules.add("tosa", "max_shape",
            onShapes(2, [](Size a, Size b) { return std::max(a, b); }));
  rules.add("tosa", "min_shape",
            onShapes(2, [](Size a, Size b) { return std::min(a, b); }));
  rules.add("tosa", "exp2_shape",
            onShapes(1, [](Size a, Size) { return Size(1) << a; }));
  rules.add("tosa", "log2_floor_shape",
            onShapes(1, [](Size a, Size) { return Size(llvm::Log2_64(a)); }));
  rules.add("tosa", "log2_ceil_shape", onShapes(1, [](Size a, Size) {
              return Size(llvm::Log2_64_Ceil(a));
            }));
  rules.addFamily("tosa", "slice concat pad");
  rules.addFamily("tosa", "reshape transpose tile reverse reduce_sum");
}

} // namespace assay::gen

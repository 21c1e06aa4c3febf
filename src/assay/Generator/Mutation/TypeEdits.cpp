#include "assay/Generator/Mutation/Edits.h"
#include "assay/Generator/Mutation/Numbers.h"
#include "assay/Generator/Mutation/Retype.h"
#include "assay/Generator/Mutation/Values.h"

using namespace mlir;

namespace assay::mutation {

/// One of the sizes in the function around `op`, if it has any.
static std::optional<int64_t> drawSize(Operation *op, Choices &choices) {
  SmallVector<int64_t> sizes =
      sizesIn(op->getParentOfType<FunctionOpInterface>());
  return sizes.empty() ? std::nullopt : std::optional(choices.among(sizes));
}

/// Sizes that are 1, 0 or equal to another are where patterns differ.
static int64_t drawOtherSize(Operation *op, Choices &choices) {
  if (choices.chance(25))
    if (int64_t other = drawSize(op, choices).value_or(0); other > 0)
      return other;
  return choices.oneOf({1, 2, 3, 1, 4, 5, 1, 6, 7, 8, 9, 16, 0});
}

bool changeSize(Operation *op, Editor &editor) {
  std::optional<int64_t> from = drawSize(op, editor.choices);
  int64_t to = drawOtherSize(op, editor.choices);
  if (!from || from == to)
    return false;
  replaceSizes(
      editor.module, [&](int64_t size) { return size == from ? to : size; },
      /*inNumbers=*/!editor.choices.chance(25));
  return true;
}

static Type drawElementType(Type old, Choices &choices) {
  Builder builder(old.getContext());
  bool keepsClass = !choices.chance(20);
  if (isa<FloatType>(old) == keepsClass)
    return choices.oneOf<Type>({builder.getF32Type(), builder.getF64Type(),
                                builder.getF16Type(), builder.getBF16Type()});
  if (choices.chance(12))
    return builder.getIndexType();
  return builder.getIntegerType(
      choices.oneOf({32, 8, 64, 1, 16, 8, 1, 2, 4, 33}));
}

bool changeElementType(Operation *op, Editor &editor) {
  SmallVector<Type> elements =
      elementTypesIn(op->getParentOfType<FunctionOpInterface>());
  // Most ops that take indices and conditions take nothing else there.
  auto data = llvm::filter_to_vector(elements, [](Type type) {
    return !type.isIndex() && !type.isInteger(1);
  });
  if (!data.empty() && !editor.choices.chance(15))
    elements.assign(data);
  if (elements.empty())
    return false;
  Type from = editor.choices.among(elements);
  Type to = drawElementType(from, editor.choices);
  replaceElementType(editor.module, from, to);
  return from != to;
}

/// Makes a module of scalars compute on vectors or tensors.
static void liftScalars(Editor &editor) {
  Numbers shape(editor.choices.oneOf({1, 1, 2, 0}));
  for (int64_t &size : shape)
    size = editor.choices.between(1, 4);
  bool makesTensors = editor.choices.chance(30);
  retype(editor.module, [&](Type type) -> Type {
    if (!type.isIntOrIndexOrFloat())
      return isa<FunctionType>(type) ? nullptr : type;
    if (makesTensors)
      return RankedTensorType::get(shape, type);
    return VectorType::get(shape, type);
  });
}

bool changeRank(Operation *op, Editor &editor) {
  SmallVector<size_t> ranks;
  forEachType(op->getParentOfType<FunctionOpInterface>(), [&](Type type) {
    if (!shapeOf(type).empty())
      ranks.push_back(shapeOf(type).size());
  });
  if (ranks.empty()) {
    liftScalars(editor);
    return true;
  }
  size_t rank = editor.choices.among(ranks);
  unsigned dim = editor.choices.below(rank);
  dropDimensions(editor.module, [&](ArrayRef<int64_t> shape) {
    return shape.size() == rank ? std::optional(dim) : std::nullopt;
  });
  return true;
}

static Type withScalable(VectorType vector, int64_t size) {
  SmallVector<bool> areScalable(vector.getScalableDims());
  for (auto [isScalable, own] : llvm::zip(areScalable, vector.getShape()))
    isScalable ^= own == size;
  return VectorType::get(vector.getShape(), vector.getElementType(),
                         areScalable);
}

// A vector's size is dynamic when it is scalable.
bool makeSizeDynamic(Operation *op, Editor &editor) {
  std::optional<int64_t> size = drawSize(op, editor.choices);
  func::FuncOp function = openFunctionOf(op);
  if (!size || !function)
    return false;
  bool hasChanged = false;
  for (Value argument : function.getArguments()) {
    Numbers shape(shapeOf(argument.getType()));
    llvm::replace(shape, *size, ShapedType::kDynamic);
    if (Type type = withShape(argument.getType(), shape)) {
      hasChanged |= type != argument.getType();
      argument.setType(type);
    }
  }
  if (!hasChanged && editor.choices.chance(30))
    retype(editor.module, [&](Type type) {
      auto vector = dyn_cast<VectorType>(type);
      hasChanged |= vector != nullptr;
      return vector ? withScalable(vector, *size) : nullptr;
    });
  return hasChanged;
}

/// `buffer` as a part of a larger one: with an offset, or gaps as well.
static Type withLayout(MemRefType buffer, Choices &choices) {
  Numbers strides(buffer.getRank());
  int64_t stride = choices.oneOf<int64_t>({1, 2, 1, ShapedType::kDynamic});
  for (int64_t dim = buffer.getRank(); dim-- > 0;) {
    strides[dim] = stride;
    if (ShapedType::isDynamic(stride) || buffer.isDynamicDim(dim))
      stride = ShapedType::kDynamic;
    else
      stride *= buffer.getDimSize(dim) + choices.between(1, 2);
  }
  auto layout = StridedLayoutAttr::get(
      buffer.getContext(), choices.oneOf<int64_t>({0, 3, ShapedType::kDynamic}),
      strides);
  return MemRefType::get(buffer.getShape(), buffer.getElementType(), layout,
                         buffer.getMemorySpace());
}

bool changeArgument(Operation *op, Editor &editor) {
  func::FuncOp function = openFunctionOf(op);
  if (!function)
    return false;
  auto shaped = llvm::filter_to_vector(function.getArguments(), [](Value one) {
    return !shapeOf(one.getType()).empty();
  });
  if (shaped.empty())
    return false;
  Choices &choices = editor.choices;
  Value argument = choices.among(shaped);
  Numbers shape(shapeOf(argument.getType()));
  shape[choices.below(shape.size())] = drawOtherSize(op, choices);
  Type type = withShape(argument.getType(), shape);
  if (auto buffer = dyn_cast<MemRefType>(argument.getType());
      buffer && choices.chance(50))
    type = withLayout(buffer, choices);
  if (type)
    argument.setType(type);
  return type != nullptr;
}

} // namespace assay::mutation

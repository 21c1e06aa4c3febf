#include "assay/Generator/Mutation/Retype.h"

#include "assay/Generator/Mutation/Numbers.h"
#include "mlir/IR/AttrTypeSubElements.h"
#include "mlir/IR/SymbolTable.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/SetVector.h"

using namespace mlir;

namespace assay::mutation {

ArrayRef<int64_t> shapeOf(Type type) {
  auto shaped = dyn_cast<ShapedType>(type);
  return shaped && shaped.hasRank() ? shaped.getShape() : ArrayRef<int64_t>();
}

Type withShape(Type type, ArrayRef<int64_t> shape) {
  auto isSize = [](int64_t size) {
    return size >= 0 || ShapedType::isDynamic(size);
  };
  if (!llvm::all_of(shape, isSize))
    return nullptr;
  bool keepsRank = shapeOf(type).size() == shape.size();
  if (auto vector = dyn_cast<VectorType>(type)) {
    if (llvm::any_of(shape, [](int64_t size) { return size <= 0; }))
      return nullptr;
    return VectorType::get(shape, vector.getElementType(),
                           keepsRank ? vector.getScalableDims()
                                     : ArrayRef<bool>());
  }
  if (auto buffer = dyn_cast<MemRefType>(type))
    return MemRefType::get(shape, buffer.getElementType(),
                           keepsRank ? buffer.getLayout() : nullptr,
                           buffer.getMemorySpace());
  auto tensor = dyn_cast<RankedTensorType>(type);
  if (!tensor || (tensor.getEncoding() && !keepsRank))
    return nullptr;
  return tensor.clone(shape);
}

static Attribute convertScalar(Attribute scalar, Type type) {
  auto parts = dyn_cast<ArrayAttr>(scalar);
  if (auto complex = dyn_cast<ComplexType>(type); complex && parts)
    return ArrayAttr::get(
        type.getContext(), llvm::map_to_vector(parts, [&](Attribute part) {
          Attribute converted = convertScalar(part, complex.getElementType());
          return converted ? converted : part;
        }));
  auto integer = dyn_cast<IntegerAttr>(scalar);
  auto real = dyn_cast<FloatAttr>(scalar);
  if ((!integer && !real) || !type.isIntOrIndexOrFloat())
    return nullptr;
  if (cast<TypedAttr>(scalar).getType() == type)
    return scalar;
  double number =
      real ? real.getValueAsDouble() : integer.getValue().signedRoundToDouble();
  if (isa<FloatType>(type))
    return FloatAttr::get(type, number);
  constexpr double largest = 1e18;
  APInt bits = APInt(64, std::abs(number) < largest ? int64_t(number) : 1);
  if (integer)
    bits = integer.getValue();
  unsigned width = type.isIndex() ? 64 : type.getIntOrFloatBitWidth();
  return IntegerAttr::get(type, bits.sextOrTrunc(width));
}

/// Where element `position` of shape `to` comes from in shape `from`: from the
/// same indices if there are such, so that a corner stays as it is.
static int64_t sourceOf(int64_t position, ShapedType to, ShapedType from) {
  if (to.getRank() != from.getRank())
    return position % from.getNumElements();
  int64_t source = 0, stride = 1;
  for (int64_t dim = to.getRank(); dim-- > 0;) {
    source += position % to.getDimSize(dim) % from.getDimSize(dim) * stride;
    position /= to.getDimSize(dim);
    stride *= from.getDimSize(dim);
  }
  return source;
}

Attribute convertConstant(Attribute constant, Type type) {
  auto shaped = dyn_cast<ShapedType>(type);
  auto dense = dyn_cast<DenseIntOrFPElementsAttr>(constant);
  if ((shaped && !shaped.hasStaticShape()) || (dense && dense.empty()))
    return nullptr;
  Type element = getElementTypeOrSelf(type);
  Attribute first = convertScalar(
      dense ? *dense.value_begin<Attribute>() : constant, element);
  if (!first || !shaped)
    return first;
  constexpr int64_t mostDistinct = 1 << 16;
  int64_t count = shaped.getNumElements();
  if (count > 0 && (!dense || dense.isSplat() || count > mostDistinct))
    return DenseElementsAttr::get(shaped, first);
  SmallVector<Attribute> elements;
  for (int64_t position : llvm::seq(count))
    elements.push_back(convertScalar(dense.getValues<Attribute>()[sourceOf(
                                         position, shaped, dense.getType())],
                                     element));
  return DenseElementsAttr::get(shaped, elements);
}

void retypeConstant(Operation *constant, Type type) {
  Type old = constant->getResult(0).getType();
  constant->getResult(0).setType(type);
  for (NamedAttribute attribute : attributesOf(constant)) {
    auto typed = dyn_cast<TypedAttr>(attribute.getValue());
    bool isValue = typed ? typed.getType() == old : isa<ComplexType>(old);
    if (isValue && type != old)
      if (Attribute converted = convertConstant(attribute.getValue(), type))
        constant->setAttr(attribute.getName(), converted);
  }
}

static void forEachValue(Operation *root, function_ref<void(Value)> visit) {
  root->walk([&](Block *block) {
    llvm::for_each(block->getArguments(), visit);
    for (Operation &op : *block)
      llvm::for_each(op.getResults(), visit);
  });
}

void forEachType(Operation *root, function_ref<void(Type)> visit) {
  forEachValue(root, [&](Value value) { visit(value.getType()); });
}

SmallVector<int64_t> sizesIn(Operation *root) {
  SmallVector<int64_t> sizes;
  forEachType(root, [&](Type type) {
    for (int64_t size : shapeOf(type))
      if (!llvm::is_contained(sizes, size))
        sizes.push_back(size);
  });
  llvm::sort(sizes, std::greater<>());
  return sizes;
}

SmallVector<Type> elementTypesIn(Operation *root) {
  llvm::SetVector<Type, SmallVector<Type>> elements;
  forEachType(root, [&](Type type) {
    Type element = getElementTypeOrSelf(type);
    if (auto complex = dyn_cast<ComplexType>(element))
      element = complex.getElementType();
    if (element.isIntOrIndexOrFloat())
      elements.insert(element);
  });
  return elements.takeVector();
}

/// Signatures, and the types and contents of globals.
static void retypeAttributes(Operation *op, AttrTypeReplacer &replacer) {
  for (NamedAttribute attribute : attributesOf(op)) {
    Attribute value = attribute.getValue(), changed;
    auto elements = dyn_cast<ElementsAttr>(value);
    if (isa<TypeAttr>(value))
      changed = replacer.replace(value);
    else if (elements && isa<SymbolOpInterface>(op))
      if (Type type = replacer.replace(elements.getType());
          type != elements.getType())
        changed = convertConstant(value, type);
    if (changed && changed != value)
      op->setAttr(attribute.getName(), changed);
  }
}

void retype(Operation *root, function_ref<Type(Type)> replacement) {
  AttrTypeReplacer replacer;
  replacer.addReplacement(
      [&](Type type) -> std::optional<std::pair<Type, WalkResult>> {
        if (Type other = replacement(type))
          return std::pair(other, WalkResult::skip());
        return std::nullopt;
      });
  // The offsets of a layout and the like are no values of the program.
  replacer.addReplacement(
      [](Attribute part) -> std::optional<std::pair<Attribute, WalkResult>> {
        if (isa<TypeAttr>(part))
          return std::nullopt;
        return std::pair(part, WalkResult::skip());
      });
  forEachValue(root, [&](Value value) {
    Type type = replacer.replace(value.getType());
    Operation *producer = value.getDefiningOp();
    if (producer && producer->hasTrait<OpTrait::ConstantLike>())
      retypeConstant(producer, type);
    else
      value.setType(type);
  });
  root->walk([&](Operation *op) { retypeAttributes(op, replacer); });
}

/// `attribute` with `replacement` applied to those of its numbers that may be
/// sizes. Enums and positions are integers too, but no indices.
static Attribute replaceNumbers(Attribute attribute,
                                function_ref<int64_t(int64_t)> replacement) {
  if (auto integer = dyn_cast<IntegerAttr>(attribute);
      integer && integer.getType().isIndex())
    return IntegerAttr::get(integer.getType(), replacement(integer.getInt()));
  if (auto map = dyn_cast<AffineMapAttr>(attribute)) {
    SmallVector<AffineExpr> results(map.getValue().getResults());
    for (AffineExpr &result : results)
      if (auto constant = dyn_cast<AffineConstantExpr>(result))
        result = getAffineConstantExpr(replacement(constant.getValue()),
                                       map.getContext());
    return AffineMapAttr::get(AffineMap::get(map.getValue().getNumDims(),
                                             map.getValue().getNumSymbols(),
                                             results, map.getContext()));
  }
  auto dense = dyn_cast<DenseElementsAttr>(attribute);
  std::optional<Numbers> numbers = numbersOf(attribute);
  bool isData = dense && !dense.getElementType().isIndex();
  if (!numbers || isData || isPermutation(*numbers))
    return attribute;
  return withNumbers(attribute, llvm::map_to_vector(*numbers, replacement));
}

static Type replaceStrides(Type type,
                           function_ref<int64_t(int64_t)> replacement) {
  auto buffer = dyn_cast_if_present<MemRefType>(type);
  auto layout =
      buffer ? dyn_cast<StridedLayoutAttr>(buffer.getLayout()) : nullptr;
  if (!layout)
    return type;
  return MemRefType::get(
      buffer.getShape(), buffer.getElementType(),
      StridedLayoutAttr::get(
          type.getContext(), layout.getOffset(),
          llvm::map_to_vector(layout.getStrides(), replacement)),
      buffer.getMemorySpace());
}

void replaceSizes(Operation *root, function_ref<int64_t(int64_t)> replacement,
                  bool inNumbers) {
  SmallVector<int64_t> sizes = sizesIn(root);
  auto replaceNumber = [&](int64_t number) {
    bool isSize = inNumbers && number > 1 && llvm::is_contained(sizes, number);
    return isSize ? replacement(number) : number;
  };
  retype(root, [&](Type type) {
    return replaceStrides(
        withShape(type, llvm::map_to_vector(shapeOf(type), replacement)),
        replaceNumber);
  });
  if (inNumbers)
    root->walk([&](Operation *op) {
      for (NamedAttribute attribute : attributesOf(op))
        op->setAttr(attribute.getName(),
                    replaceNumbers(attribute.getValue(), replaceNumber));
    });
}

void replaceElementType(Operation *root, Type from, Type to) {
  retype(root, [&](Type type) { return type == from ? to : nullptr; });
}

} // namespace assay::mutation

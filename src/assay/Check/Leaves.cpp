#include "assay/Check/Leaves.h"

#include "mlir/Dialect/Quant/IR/QuantTypes.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace assay {

Types leavesOf(TypeRange types) {
  Types leaves;
  for (Type type : types) {
    if (auto tuple = dyn_cast<TupleType>(type))
      leaves.append(leavesOf(tuple.getTypes()));
    else
      leaves.push_back(type);
  }
  return leaves;
}

Data toLeaves(TypeRange types, ArrayRef<Datum> values) {
  Data leaves;
  for (auto [type, value] : llvm::zip(types, values)) {
    if (auto tuple = dyn_cast<TupleType>(type))
      leaves.append(toLeaves(tuple.getTypes(), value.aggregate().elements));
    else
      leaves.push_back(value);
  }
  return leaves;
}

static Data consume(TypeRange types, ArrayRef<Datum> &leaves) {
  Data values;
  for (Type type : types) {
    if (auto tuple = dyn_cast<TupleType>(type)) {
      Data fields = consume(tuple.getTypes(), leaves);
      values.push_back(Datum::ofFields({fields.begin(), fields.end()}));
    } else {
      values.push_back(leaves.consume_front());
    }
  }
  return values;
}

Data fromLeaves(TypeRange types, ArrayRef<Datum> leaves) {
  return consume(types, leaves);
}

bool isObservable(Type type) {
  if (auto shaped = dyn_cast<ShapedType>(type))
    return !isShaped(shaped.getElementType()) &&
           isObservable(shaped.getElementType());
  return type.isIntOrIndexOrFloat() ||
         isa<ComplexType, quant::QuantizedType>(type);
}

static const Aggregate *asAggregate(const Datum &datum) {
  return datum.object ? dynamic_cast<const Aggregate *>(datum.object.get())
                      : nullptr;
}

void forEachScalar(const Datum &leaf, function_ref<void(const Datum &)> visit) {
  const Aggregate *aggregate = asAggregate(leaf);
  if (!aggregate)
    return visit(leaf);
  for (const Datum &element : aggregate->elements)
    forEachScalar(element, visit);
}

static void append(std::string &text, ArrayRef<int64_t> shape,
                   ArrayRef<Datum> &elements, ScalarType type, size_t &most) {
  if (shape.empty()) {
    const Datum &next = elements.consume_front();
    if (const Aggregate *inner = asAggregate(next)) {
      ArrayRef<Datum> innerElements = inner->elements;
      return append(text, inner->shape, innerElements, type, most);
    }
    text += formatScalar(next, type);
    most -= most > 0;
    return;
  }
  text += "[";
  for (int64_t i = 0; i < shape[0]; ++i) {
    text += i > 0 ? ", " : "";
    if (most == 0) {
      text += "...";
      break;
    }
    append(text, shape.drop_front(), elements, type, most);
    most -= most > 0 && llvm::is_contained(shape, 0);
  }
  text += "]";
}

std::string formatLeaf(const Datum &leaf, Type type, size_t most) {
  if (!isObservable(type))
    return "<opaque>";
  // Nothing limits how many rows an empty tensor has.
  constexpr size_t mostEmptyRows = 4096;
  if (const Aggregate *all = asAggregate(leaf); all && all->elements.empty())
    most = std::min(most, mostEmptyRows);
  std::string text;
  ArrayRef<Datum> elements(leaf);
  append(text, {}, elements, ScalarType::of(type), most);
  return text;
}

static TypedAttr toNumber(const Datum &value, Type type) {
  ScalarType scalar = ScalarType::of(type);
  if (scalar.semantics)
    return FloatAttr::get(
        type, APFloat(*scalar.semantics, value.integer(scalar.width)));
  return IntegerAttr::get(type, value.integer(scalar.width));
}

/// An element as `DenseElementsAttr` takes it.
static Attribute toElement(const Datum &value, Type type) {
  auto complex = dyn_cast<ComplexType>(type);
  if (!complex)
    return toNumber(value, type);
  ArrayRef<Datum> parts = value.aggregate().elements;
  return ArrayAttr::get(type.getContext(),
                        {toNumber(parts[0], complex.getElementType()),
                         toNumber(parts[1], complex.getElementType())});
}

TypedAttr toAttribute(const Datum &leaf, Type type) {
  Type element = getElementTypeOrSelf(type);
  if (type.isIntOrIndexOrFloat())
    return toNumber(leaf, type);
  if (!element.isIntOrIndexOrFloat() && !isa<ComplexType>(element))
    return nullptr;
  // A complex number has no constant that keeps its bits, but a tensor has.
  if (element == type)
    return DenseElementsAttr::get(RankedTensorType::get({}, type),
                                  toElement(leaf, type));
  const Aggregate &all = leaf.aggregate();
  constexpr size_t mostElements = 4096;
  if (all.elements.size() > mostElements)
    return nullptr;
  ShapedType shaped = isa<VectorType>(type)
                          ? cast<ShapedType>(type)
                          : RankedTensorType::get(all.shape, element);
  return DenseElementsAttr::get(
      shaped, llvm::map_to_vector(all.elements, [&](const Datum &value) {
        return toElement(value, element);
      }));
}

} // namespace assay

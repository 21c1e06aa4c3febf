// Draws the contents of constants.

#include "assay/Generator/Writer.h"

#include <limits>

using namespace mlir;

namespace assay::gen {

TypedAttr drawLiteral(Choices &choices, Type type) {
  if (isa<FloatType>(type)) {
    using Limits = std::numeric_limits<double>;
    if (choices.chance(12))
      return FloatAttr::get(
          type, choices.oneOf({Limits::infinity(), -Limits::infinity(),
                               Limits::quiet_NaN(), 1e30, 1e-40, 16777217.0}));
    return FloatAttr::get(
        type, choices.oneOf({0.0, 1.0, -0.0, -1.0, 2.0, 0.5, 3.0, 0.1, -2.5}));
  }
  unsigned width = widthOf(type);
  APInt value(width, 0);
  switch (choices.below(8)) {
  case 5:
    value = APInt::getSignedMinValue(width) + choices.oneOf({0, -1, 1});
    break;
  case 6:
    value = APInt::getOneBitSet(width, choices.below(width)) - choices.below(2);
    break;
  case 7:
    value += choices.below(200);
    break;
  default:
    value += choices.oneOf<int64_t>({0, 1, -1, 2, 0, 1, 3, 4, -2, 5, 7, 8});
  }
  return IntegerAttr::get(type, value);
}

DenseElementsAttr drawLiterals(Choices &choices, ShapedType type) {
  Type element = type.getElementType();
  auto tensor = isa<VectorType>(type)
                    ? type
                    : RankedTensorType::get(type.getShape(), element);
  if (type.getNumElements() == 0)
    return DenseElementsAttr::get(tensor, ArrayRef<Attribute>());
  if (!choices.chance(80))
    return DenseElementsAttr::get(tensor,
                                  Attribute(drawLiteral(choices, element)));
  // Distinct elements show a wrong index; few choices keep the context small.
  int64_t next = choices.oneOf({1, -3, 20}), step = choices.oneOf({1, 7});
  SmallVector<Attribute, 32> elements(type.getNumElements());
  for (Attribute &attribute : elements) {
    if (isa<FloatType>(element))
      attribute = FloatAttr::get(element, double(next) / 2);
    else
      attribute = IntegerAttr::get(
          element, APInt(64, next).sextOrTrunc(widthOf(element)));
    next += step;
  }
  return DenseElementsAttr::get(tensor, elements);
}

} // namespace assay::gen

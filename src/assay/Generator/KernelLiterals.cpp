// Draws the contents of a kernel's constants.

#include "assay/Generator/KernelWriter.h"

#include <cmath>

using namespace mlir;

namespace assay::gen {

static APFloat drawFloat(Choices &choices, FloatType type) {
  const llvm::fltSemantics &format = type.getFloatSemantics();
  // These lack a NaN, a sign or a zero, but every pattern of bits is a value.
  if (type.getWidth() <= 8)
    return APFloat(format,
                   APInt(type.getWidth(), choices.below(1 << type.getWidth())));
  APFloat value(0.0);
  switch (choices.below(10)) {
  case 9:
    return choices.oneOf({APFloat::getLargest(format),
                          APFloat::getSmallest(format),
                          APFloat::getLargest(format, true),
                          APFloat::getSmallestNormalized(format)});
  case 8:
    value = APFloat(choices.oneOf<double>({NAN, INFINITY, -INFINITY}));
    break;
  case 7: // Where integers end, and where they stop being exact.
    value = APFloat(
        std::ldexp(1.0, choices.oneOf({7, 8, 15, 23, 24, 31, 32, 52, 63})));
    value = value + APFloat(choices.oneOf({0.0, -0.5, 1.0, -1.0}));
    if (choices.chance(35))
      value.changeSign();
    break;
  case 6:
  case 5:
    value = APFloat(choices.between(-32, 32) / 4.0);
    break;
  case 4:
    value =
        APFloat(choices.oneOf({2.0, 0.5, 3.0, -0.5, 0.75, -2.0, 0.1, 0.25}));
    break;
  default:
    value = APFloat(choices.oneOf({0.0, 1.0, -0.0, -1.0, 1.0, 0.0}));
  }
  bool isInexact;
  value.convert(format, APFloat::rmNearestTiesToEven, &isInexact);
  return value;
}

static APInt drawInteger(Choices &choices, unsigned width) {
  APInt value(width, 0);
  switch (choices.below(12)) {
  case 11:
  case 10:
    return APInt::getSignedMinValue(width) + choices.oneOf({0, -1, 0, -1, 1});
  case 9: // Where a narrower type ends.
    value.setBit(choices.oneOf({7, 8, 31, 32, 16, 63}) % width);
    return (choices.chance(25) ? -value : value) + choices.oneOf({0, -1, 1});
  case 8:
    return APInt::getOneBitSet(width, choices.below(width)) - choices.below(2);
  case 7:
    return value + choices.oneOf({width - 1, width, width / 2});
  case 6:
    return value + choices.between(-20, 100);
  case 5:
  case 4:
    return value + choices.oneOf({2, 3, 4, -2, 5, 7, 8, -3});
  default:
    return value + choices.oneOf({0, 1, -1, 0, 1});
  }
}

static Attribute drawScalar(Choices &choices, Type type) {
  if (auto real = dyn_cast<FloatType>(type))
    return FloatAttr::get(type, drawFloat(choices, real));
  if (auto complex = dyn_cast<ComplexType>(type)) {
    Type part = complex.getElementType();
    Attribute real = drawScalar(choices, part);
    Attribute imaginary = FloatAttr::get(part, 0.0);
    if (choices.chance(60))
      imaginary = drawScalar(choices, part);
    return ArrayAttr::get(type.getContext(), {real, imaginary});
  }
  if (!type.isIntOrIndex())
    return nullptr;
  return IntegerAttr::get(type, drawInteger(choices, widthOf(type)));
}

Attribute drawEdgeLiteral(Choices &choices, Type type) {
  auto shaped = dyn_cast<ShapedType>(type);
  if (!shaped)
    return drawScalar(choices, type);
  Type element = shaped.getElementType();
  if (isa<BaseMemRefType>(type) || !shaped.hasStaticShape() ||
      !element.isIntOrIndexOrFloat())
    return nullptr;
  auto vector = dyn_cast<VectorType>(type);
  bool isScalable = vector && vector.isScalable();
  if (shaped.getNumElements() == 0)
    return DenseElementsAttr::get(shaped, ArrayRef<Attribute>());
  if (isScalable || !choices.chance(55))
    return DenseElementsAttr::get(shaped, drawScalar(choices, element));
  if (widthOf(element) > 8 && choices.chance(60))
    return drawLiterals(choices, shaped);
  // A period that divides no usual size, so that rows differ.
  constexpr size_t period = 7;
  SmallVector<Attribute, 32> elements(shaped.getNumElements());
  for (auto [position, one] : llvm::enumerate(elements))
    one = position < period ? drawScalar(choices, element)
                            : elements[position - period];
  return DenseElementsAttr::get(shaped, elements);
}

} // namespace assay::gen

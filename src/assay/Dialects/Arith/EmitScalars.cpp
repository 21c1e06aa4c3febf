#include "assay/Dialects/Arith/EmitScalars.h"

#include "assay/Dialects/Arith/Emitters.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Index/IR/IndexOps.h"

using namespace mlir;

namespace assay::gen {

Value makeConstant(Writer &w, TypedAttr value) {
  for (auto [known, result] : w.pool().shared())
    if (known == value)
      return result;
  Value result = w.make<arith::ConstantOp>(value);
  w.pool().share(value, result);
  return result;
}

Value constantInt(Writer &w, Type type, int64_t value) {
  // Looking through the block's constants is cheaper than uniquing another.
  for (auto [known, result] : w.pool().shared())
    if (result.getType() == type && isa<IntegerAttr>(known) &&
        cast<IntegerAttr>(known).getValue().trySExtValue() == value)
      return result;
  return makeConstant(
      w, IntegerAttr::get(type, APInt(64, value).sextOrTrunc(widthOf(type))));
}

Value constantFloat(Writer &w, Type type, double value) {
  return makeConstant(w, FloatAttr::get(type, value));
}

Value constantIndex(Writer &w, int64_t value) {
  return constantInt(w, w.builder().getIndexType(), value);
}

Value drawConstant(Writer &w, Type type) {
  return makeConstant(w, drawLiteral(w.choices(), type));
}

Value pickInteger(Writer &w) {
  auto found = w.pool().find([](const Pooled &pooled) {
    Type type = pooled.value.getType();
    if (auto integer = dyn_cast<IntegerType>(type))
      return integer.isSignless() && integer.getWidth() != 1;
    return isa<IndexType>(type);
  });
  return found && !w.chance(10) ? found->value
                                : w.pick(w.types().drawInteger());
}

Value pickCondition(Writer &w) {
  if (w.maybe(Feature::DeadCode, 25)) {
    if (!w.chance(50))
      return constantInt(w, w.builder().getI1Type(), w.below(2));
    Value value = drawConstant(w, w.builder().getI64Type());
    return compare(w, value, value);
  }
  auto found = w.pool().find(
      [](const Pooled &pooled) { return pooled.value.getType().isInteger(1); });
  if (found && (found->value.use_empty() || w.chance(35)))
    return found->value;
  Value lhs = w.maybe(Feature::Floats, 20) ? w.pick(w.types().drawFloat())
                                           : pickInteger(w);
  Value rhs = w.pick(lhs.getType());
  Value result =
      compare(w, lhs, rhs == lhs ? drawConstant(w, lhs.getType()) : rhs);
  w.offer(result);
  return result;
}

Value bounded(Writer &w, Type type, int64_t mask) {
  Value value = convert(w, pickInteger(w), type);
  return w.make<arith::AndIOp>(value, constantInt(w, type, mask));
}

/// Values out of range, and NaNs, become zero first.
static Value floatToInteger(Writer &w, Value value, Type type) {
  Type from = value.getType();
  bool isUnsigned = w.chance(25);
  Value above =
      w.make<arith::CmpFOp>(arith::CmpFPredicate::OGT, value,
                            constantFloat(w, from, isUnsigned ? 0 : -1e4));
  Value under = w.make<arith::CmpFOp>(arith::CmpFPredicate::OLT, value,
                                      constantFloat(w, from, 1e4));
  Value safe = w.make<arith::SelectOp>(w.make<arith::AndIOp>(above, under),
                                       value, constantFloat(w, from, 0));
  Type wide = w.builder().getI64Type();
  return convert(w,
                 isUnsigned ? Value(w.make<arith::FPToUIOp>(wide, safe))
                            : w.make<arith::FPToSIOp>(wide, safe),
                 type);
}

static Value convertFloat(Writer &w, Value value, Type type) {
  Type from = value.getType();
  if (!isFloat(type))
    return floatToInteger(w, value, type);
  if (widthOf(from) < widthOf(type))
    return w.make<arith::ExtFOp>(type, value);
  if (widthOf(from) == widthOf(type))
    return convert(w, convert(w, value, w.builder().getF64Type()), type);
  return w.make<arith::TruncFOp>(type, value);
}

/// Builds `UnsignedOp` or `SignedOp`.
template <typename UnsignedOp, typename SignedOp>
static Value makeCast(Writer &w, bool isUnsigned, Type type, Value value) {
  if (isUnsigned)
    return w.make<UnsignedOp>(type, value);
  return w.make<SignedOp>(type, value);
}

Value convert(Writer &w, Value value, Type type) {
  Type from = value.getType();
  if (from == type)
    return value;
  if (isFloat(from))
    return convertFloat(w, value, type);
  bool isUnsigned = w.chance(30);
  if (isFloat(type)) {
    if (from.isIndex())
      value = convert(w, value, w.builder().getI64Type());
    return makeCast<arith::UIToFPOp, arith::SIToFPOp>(w, isUnsigned, type,
                                                      value);
  }
  if (from.isIndex() || type.isIndex()) {
    if (w.maybe(Feature::IndexDialect, 30))
      return makeCast<index::CastUOp, index::CastSOp>(w, isUnsigned, type,
                                                      value);
    return makeCast<arith::IndexCastUIOp, arith::IndexCastOp>(w, isUnsigned,
                                                              type, value);
  }
  if (widthOf(from) > widthOf(type))
    return w.make<arith::TruncIOp>(type, value);
  return makeCast<arith::ExtUIOp, arith::ExtSIOp>(w, isUnsigned, type, value);
}

Value mix(Writer &w, Value into, Value extra) {
  extra = convert(w, extra, into.getType());
  if (isFloat(into.getType()))
    return w.make<arith::SubFOp>(into, extra);
  return w.make<arith::AddIOp>(into, extra);
}

/// An argument that hides a value, a conversion of another, or a constant.
static Value makeScalar(Writer &w, Type type) {
  if (w.chance(45))
    if (std::optional<Pooled> argument = w.newArgument(type))
      return argument->value;
  auto source = w.pool().find([&](const Pooled &pooled) {
    Type from = pooled.value.getType();
    return isScalar(from) && (!isFloat(from) || isFloat(type));
  });
  if (source && w.chance(75))
    return convert(w, source->value, type);
  return drawConstant(w, type);
}

/// The generator folds narrower scalars itself, so this is a wide integer.
static void observeWords(Writer &w, Value value,
                         function_ref<void(Value)> yield) {
  Type type = value.getType();
  Values words{value};
  for (unsigned bit = 64; bit < widthOf(type); bit += 64)
    words.push_back(w.make<arith::ShRUIOp>(value, constantInt(w, type, bit)));
  for (Value word : words)
    yield(convert(w, word, w.builder().getI64Type()));
}

void addScalarTypes(Grammar &grammar) {
  grammar.addType({.name = "scalar",
                   .matches = isScalar,
                   .make = makeScalar,
                   .observe = observeWords});
}

} // namespace assay::gen

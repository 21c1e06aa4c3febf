// Constants, conversions, and picking values from the pool.

#include "assay/Generator/Emitters/Emitters.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Index/IR/IndexOps.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

#include <limits>

namespace assay::gen {

Value Writer::constant(TypedAttr value) {
  for (auto [known, result] : frame->constants)
    if (known == value)
      return result;
  Value result = make<arith::ConstantOp>(value);
  frame->constants.emplace_back(value, result);
  return result;
}

Value Writer::integer(Type type, int64_t value) {
  // Looking through the block's constants is cheaper than uniquing another.
  for (auto [known, result] : frame->constants)
    if (auto number = dyn_cast<IntegerAttr>(known);
        number && result.getType() == type &&
        number.getValue().trySExtValue() == value)
      return result;
  return constant(
      IntegerAttr::get(type, APInt(64, value).sextOrTrunc(widthOf(type))));
}

Value Writer::real(Type type, double value) {
  return constant(FloatAttr::get(type, value));
}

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

Value Writer::literal(Type type) {
  return constant(drawLiteral(choices, type));
}

DenseElementsAttr Writer::literals(ShapedType type) {
  Type element = type.getElementType();
  auto tensor = isa<VectorType>(type)
                    ? type
                    : RankedTensorType::get(type.getShape(), element);
  if (type.getNumElements() == 0)
    return DenseElementsAttr::get(tensor, ArrayRef<Attribute>());
  if (!chance(80))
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

/// Values out of range, and NaNs, become zero first.
static Value floatToInteger(Writer &w, Value value, Type type) {
  Type from = value.getType();
  bool isUnsigned = w.chance(25);
  Value above = w.make<arith::CmpFOp>(arith::CmpFPredicate::OGT, value,
                                      w.real(from, isUnsigned ? 0 : -1e4));
  Value under = w.make<arith::CmpFOp>(arith::CmpFPredicate::OLT, value,
                                      w.real(from, 1e4));
  Value safe = w.make<arith::SelectOp>(w.make<arith::AndIOp>(above, under),
                                       value, w.real(from, 0));
  Type wide = w.builder.getI64Type();
  return w.convert(isUnsigned ? Value(w.make<arith::FPToUIOp>(wide, safe))
                              : w.make<arith::FPToSIOp>(wide, safe),
                   type);
}

Value Writer::convert(Value value, Type type) {
  Type from = value.getType();
  if (from == type)
    return value;
  bool widens = widthOf(from) < widthOf(type);
  if (isa<FloatType>(from)) {
    if (!isa<FloatType>(type))
      return floatToInteger(*this, value, type);
    if (widens)
      return make<arith::ExtFOp>(type, value);
    if (widthOf(from) == widthOf(type))
      return convert(convert(value, builder.getF64Type()), type);
    return make<arith::TruncFOp>(type, value);
  }
  bool isUnsigned = chance(30);
  if (isa<FloatType>(type)) {
    if (from.isIndex())
      value = convert(value, builder.getI64Type());
    if (isUnsigned)
      return make<arith::UIToFPOp>(type, value);
    return make<arith::SIToFPOp>(type, value);
  }
  if (from.isIndex() || type.isIndex()) {
    if (maybe(Feature::IndexDialect, 30))
      return isUnsigned ? Value(make<index::CastUOp>(type, value))
                        : make<index::CastSOp>(type, value);
    if (isUnsigned)
      return make<arith::IndexCastUIOp>(type, value);
    return make<arith::IndexCastOp>(type, value);
  }
  if (!widens)
    return make<arith::TruncIOp>(type, value);
  if (isUnsigned)
    return make<arith::ExtUIOp>(type, value);
  return make<arith::ExtSIOp>(type, value);
}

std::optional<Entry> Writer::find(function_ref<bool(const Entry &)> accept) {
  SmallVector<const Entry *, 32> candidates;
  const Entry *unused = nullptr;
  for (const Entry &entry : llvm::reverse(frame->pool)) {
    if (!accept(entry))
      continue;
    candidates.push_back(&entry);
    if (!unused && entry.value.use_empty())
      unused = &entry;
  }
  if (candidates.empty())
    return std::nullopt;
  return unused && !chance(40) ? *unused : *choices.among(candidates);
}

std::optional<Entry> Writer::newArgument(Type type) {
  Block &entry = frame->function->op.front();
  if (frame->nesting > 0 || entry.getNumArguments() >= 8)
    return std::nullopt;
  Value argument = entry.addArgument(type, loc);
  return frame->pool.emplace_back(Entry{argument, /*pending=*/false,
                                        /*lifetime=*/0,
                                        argument.getAsOpaquePointer()});
}

Value Writer::makeValue(Type type) {
  if (auto tensor = dyn_cast<TensorType>(type))
    return makeTensor(*this, tensor);
  if (auto tuple = dyn_cast<TupleType>(type))
    return makeTuple(*this, tuple);
  if (auto function = dyn_cast<FunctionType>(type))
    return makeFunctionValue(*this, function);
  if (auto buffer = dyn_cast<MemRefType>(type))
    return newBuffer(*this, buffer).value;
  if (isa<UnrankedMemRefType>(type))
    return adoptBuffer(*this, freshBuffer(*this, type), /*owned=*/true).value;
  if (auto vector = dyn_cast<VectorType>(type)) {
    if (!chance(50))
      return constant(literals(vector));
    return make<vector::BroadcastOp>(vector, pick(vector.getElementType()));
  }
  if (chance(45))
    if (std::optional<Entry> argument = newArgument(type))
      return argument->value;
  auto source = find([&](const Entry &entry) {
    Type from = entry.value.getType();
    return from.isIntOrIndex() ||
           (isa<FloatType>(from) && isa<FloatType>(type));
  });
  return source && chance(75) ? convert(source->value, type) : literal(type);
}

Value Writer::pick(Type type) {
  if (isScalar(type) && chance(15))
    return literal(type);
  auto found = find([&](const Entry &entry) {
    return entry.value.getType() == type && !entry.readOnly;
  });
  if (!found || (isa<TupleType, TensorType>(type) && chance(20)))
    return makeValue(type);
  if (isa<BaseMemRefType>(type))
    noteWrite(*found);
  return found->value;
}

void Writer::noteWrite(const Entry &buffer) {
  // An entry point's own buffers, of lifetime 0, are observed by its caller.
  for (Entry &entry : frame->pool)
    if (entry.value.getAsOpaquePointer() == buffer.root && entry.lifetime > 0)
      entry.pending = true;
}

bool Writer::canPick(Type type) {
  auto buffer = dyn_cast<MemRefType>(type);
  return !buffer || canAllocate(*this, buffer) ||
         llvm::any_of(frame->pool, [&](const Entry &entry) {
           return entry.value.getType() == type && !entry.readOnly;
         });
}

Value Writer::pickInteger() {
  auto found = find([&](const Entry &entry) {
    Type type = entry.value.getType();
    return type.isIntOrIndex() && !type.isInteger(1);
  });
  return found && !chance(10) ? found->value : pick(integerType());
}

Value Writer::condition() {
  if (maybe(Feature::DeadCode, 25)) {
    if (!chance(50))
      return integer(builder.getI1Type(), below(2));
    Value value = literal(builder.getI64Type());
    return compare(*this, value, value);
  }
  auto found = find(
      [](const Entry &entry) { return entry.value.getType().isInteger(1); });
  if (found && (found->value.use_empty() || chance(35)))
    return found->value;
  Value lhs = maybe(Feature::Floats, 20) ? pick(floatType()) : pickInteger();
  Value rhs = pick(lhs.getType());
  Value result = compare(*this, lhs, rhs == lhs ? literal(lhs.getType()) : rhs);
  offer(result);
  return result;
}

Value Writer::bounded(Type type, int64_t mask) {
  Value value = convert(pickInteger(), type);
  return make<arith::AndIOp>(value, integer(type, mask));
}

} // namespace assay::gen

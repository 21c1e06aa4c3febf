#include "assay/Dialects/Arith/KernelScalars.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace assay::gen {

Value numberOf(KernelWriter &k, Type type, int64_t number) {
  APInt bits = APInt(64, number).sextOrTrunc(widthOf(type));
  return k.setSpan(k.make<arith::ConstantOp>(IntegerAttr::get(type, bits)),
                   {number, number});
}

static Value convertFloat(KernelWriter &k, Value value, Type type) {
  unsigned from = widthOf(value.getType()), to = widthOf(type);
  if (from == to)
    return convertTo(k, convertTo(k, value, k.builder().getF32Type()), type);
  return k.op(from < to ? "arith.extf" : "arith.truncf").with(value).give(type);
}

Value convertTo(KernelWriter &k, Value value, Type type) {
  Type from = value.getType();
  if (from == type)
    return value;
  auto by = [&](StringRef name) { return k.op(name).with(value).give(type); };
  auto through = [&](Type middle) {
    return convertTo(k, convertTo(k, value, middle), type);
  };
  if (auto complex = dyn_cast<ComplexType>(from))
    return convertTo(
        k, k.op("complex.re").with(value).give(complex.getElementType()), type);
  if (auto complex = dyn_cast<ComplexType>(type)) {
    Value part = convertTo(k, value, complex.getElementType());
    return k.op("complex.create").with(part).with(part).give(type);
  }
  if (isFloat(from) && isFloat(type))
    return convertFloat(k, value, type);
  bool hasFloat = isFloat(from) || isFloat(type);
  if (from.isIndex() || type.isIndex())
    return hasFloat ? through(k.builder().getI32Type())
                    : by("arith.index_cast");
  bool isUnsigned = k.habit("unsigned conversions", 4) == 3;
  if (isFloat(type))
    return by(isUnsigned ? "arith.uitofp" : "arith.sitofp");
  if (isFloat(from))
    return by("arith.fptosi");
  if (widthOf(from) > widthOf(type))
    return by("arith.trunci");
  return by(isUnsigned ? "arith.extui" : "arith.extsi");
}

using Names = std::initializer_list<StringRef>;

/// The first of each list is the sum, which is drawn half of the time.
static Value applyOneOf(KernelWriter &k, Value left, Value right,
                        Names integers, Names floats, Names complexes) {
  Type element = getElementTypeOrSelf(left);
  Names names = isFloat(element) ? floats : integers;
  if (isa<ComplexType>(element))
    names = complexes;
  StringRef name = k.chance(55) ? k.choices().oneOf(names) : *names.begin();
  if (k.chance(25))
    std::swap(left, right);
  return k.op(name).with(left).with(right).giveLike(left);
}

Value accumulate(KernelWriter &k, Value sum, Value term) {
  return applyOneOf(k, sum, term,
                    {"arith.addi", "arith.muli", "arith.maxsi", "arith.minsi",
                     "arith.maxui", "arith.minui", "arith.andi", "arith.ori",
                     "arith.xori"},
                    {"arith.addf", "arith.mulf", "arith.maximumf",
                     "arith.minimumf", "arith.maxnumf", "arith.minnumf"},
                    {"complex.add", "complex.mul"});
}

Value combine(KernelWriter &k, Value left, Value right) {
  if (k.chance(25))
    return accumulate(k, left, right);
  return applyOneOf(
      k, left, right,
      {"arith.addi", "arith.muli", "arith.subi", "arith.xori", "arith.muli",
       "arith.subi"},
      {"arith.addf", "arith.mulf", "arith.subf", "arith.mulf", "arith.divf"},
      {"complex.add", "complex.mul", "complex.sub"});
}

Value vary(KernelWriter &k, Value value) {
  static constexpr StringRef integers[] = {
      "arith.addi",  "arith.muli",   "arith.muli",  "arith.subi", "math.absi",
      "arith.divsi", "arith.select", "arith.remui", "arith.shrsi"};
  static constexpr StringRef floats[] = {
      "arith.addf", "arith.mulf", "arith.negf",   "math.absf",     "math.exp",
      "math.floor", "arith.divf", "arith.select", "arith.maximumf"};
  Type element = getElementTypeOrSelf(value);
  Value varied =
      k.update(value, isFloat(element) ? ArrayRef(floats) : ArrayRef(integers));
  return varied ? varied : value;
}

Value compute(KernelWriter &k, ValueRange inputs, Type type) {
  Value result;
  for (Value input : inputs) {
    // A conversion from a float is poison on too many inputs.
    bool isRisky = isFloat(input.getType()) && !isFloat(type);
    if (k.chance(isRisky ? 70 : 8))
      continue;
    Value term = convertTo(k, input, type);
    if (k.chance(10))
      term = vary(k, term);
    result = result ? combine(k, result, term) : term;
  }
  if (!result)
    return k.pick(type);
  return k.chance(20) ? vary(k, result) : result;
}

} // namespace assay::gen

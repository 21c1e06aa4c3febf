#include "assay/Dialects/Common/KernelElementwise.h"
#include "assay/Dialects/Common/Kernels.h"

using namespace mlir;

namespace assay::gen {

static Value pickComplex(KernelWriter &k) {
  return k.pick(Want{holder::scalar, element::complex});
}

static Type partOf(Value number) {
  return cast<ComplexType>(number.getType()).getElementType();
}

static Value makeConstant(KernelWriter &k, Attribute value, Type type) {
  if (!isa<ComplexType>(type))
    return nullptr;
  return k.op("complex.constant").set("value", value).give(type);
}

static void emitPart(KernelWriter &k) {
  Value number = pickComplex(k);
  k.op().with(number).give(partOf(number));
}

static void emitCreate(KernelWriter &k) {
  Values parts;
  if (k.chance(30)) {
    Value number = pickComplex(k);
    for (StringRef part : {"complex.re", "complex.im"})
      parts.push_back(k.op(part).with(number).give(partOf(number)));
    if (k.chance(25))
      std::swap(parts[0], parts[1]);
  } else {
    parts = pickAlike(k, {holder::scalar, element::real}, 2);
  }
  k.op().with(parts).give(ComplexType::get(parts[0].getType()));
}

static void emitIntegerPower(KernelWriter &k) {
  Value base = pickComplex(k);
  Value power = k.pick(Want{holder::scalar, element::integer});
  k.op().with({base, power}).giveLike(base);
}

static void emitBitcast(KernelWriter &k) {
  Builder &b = k.builder();
  Value source = k.pick(
      Want{holder::scalar, element::complex | element::i64 | element::f64});
  Type to = ComplexType::get(b.getF32Type());
  if (isa<ComplexType>(source.getType()))
    to = b.getIntegerType(2 * widthOf(partOf(source)));
  if (to.isInteger(64) && k.chance(40))
    to = b.getF64Type();
  k.op().with(source).give(to);
}

void addComplexKernels(KernelRules &rules) {
  rules.require(Feature::Floats, "complex");
  rules.addConstant("", makeConstant);
  addElementwise(
      rules, "complex", {},
      {{"add sub mul div pow atan2", 2, element::complex},
       {"eq neq", 2, element::complex, true},
       {"conj cos exp expm1 log log1p neg rsqrt sign sin sqrt tan tanh", 1,
        element::complex}});
  rules.add("complex", "abs angle re im", emitPart);
  rules.add("complex", "create", emitCreate);
  rules.add("complex", "powi", emitIntegerPower);
  rules.add("complex", "bitcast", emitBitcast);
  rules.add("complex", "constant", [](KernelWriter &k) {
    k.drawConstant(k.drawElement(element::complex));
  });
  for (const char *family : {"add sub neg", "mul div conj", "exp log",
                             "re im create neg conj", "bitcast arith.bitcast"})
    rules.addFamily("complex", family);
}

} // namespace assay::gen

#include "assay/Dialects/Common/KernelElementwise.h"
#include "assay/Dialects/Common/Kernels.h"
#include "mlir/Dialect/Index/IR/IndexAttrs.h"

using namespace mlir;

namespace assay::gen {

static Value makeConstant(KernelWriter &k, Attribute value, Type type) {
  if (!type.isIndex())
    return nullptr;
  return k.op("index.constant").set("value", value).give(type);
}

static void emitCompare(KernelWriter &k) {
  Values operands = pickAlike(k, {holder::scalar, element::index}, 2);
  auto predicate = index::IndexCmpPredicate(
      k.below(index::getMaxEnumValForIndexCmpPredicate() + 1));
  k.op()
      .with(operands)
      .set("pred", index::IndexCmpPredicateAttr::get(k.context(), predicate))
      .give(k.builder().getI1Type());
}

void addIndexKernels(KernelRules &rules) {
  constexpr unsigned integers = element::integer | element::index;
  const char *divisions =
      "divs divu rems remu ceildivs ceildivu floordivs shl shrs shru";
  rules.require(Feature::IndexDialect, "index");
  rules.require(Feature::Division, "index", divisions);
  rules.addConstant("index", makeConstant);
  addElementwise(
      rules, "index", {},
      {{"add sub mul and or xor maxs maxu mins minu", 2, element::index},
       {divisions, 2, element::index}});
  addConversions(rules, "index", {}, {{"casts castu", integers, integers}});
  rules.add("index", "cmp", emitCompare);
  rules.add("index", "sizeof",
            [](KernelWriter &k) { k.op().give(k.builder().getIndexType()); });
  rules.add("index", "constant", [](KernelWriter &k) {
    k.drawConstant(k.builder().getIndexType());
  });
  rules.add("index", "index.bool.constant", [](KernelWriter &k) {
    k.op().boolean("value", 50).give(k.builder().getI1Type());
  });
  rules.addFamily("index", "cmp sub add maxs maxu mins minu");
  rules.addFamily("index", "casts castu arith.trunci arith.extsi arith.extui");
}

} // namespace assay::gen

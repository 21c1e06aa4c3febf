#include "assay/Dialects/Common/Kernels.h"
#include "assay/Generator/KernelWriter.h"

using namespace mlir;

namespace assay::gen {

static Value supplyPoison(KernelWriter &k, Type type, ArrayRef<int64_t>) {
  bool isNumbers = holderOf(type) & (holder::scalar | holder::vector);
  // Most ops would spread it over their result, and leave nothing to compare.
  if (!isNumbers || !elementOf(type) || !k.has(Feature::GuardedPoison) ||
      !k.chance(40))
    return nullptr;
  return k.op("ub.poison").give(type);
}

/// Poison, and an op that may well discard it.
static void emitPoison(KernelWriter &k) {
  Type type = k.drawElement(element::number);
  StringRef user = "arith.select";
  if (k.chance(50)) {
    type = VectorType::get(k.drawExtents(1 + k.below(2)), type);
    user = k.choices().oneOf({user,
                              {"vector.insert"},
                              {"vector.shuffle"},
                              {"vector.insert_strided_slice"}});
  }
  Value poison = k.op().give(type);
  if (!k.add(user, poison))
    k.reject();
}

void addUbKernels(KernelRules &rules) {
  rules.require(Feature::GuardedPoison, "ub", "poison");
  rules.addSuppliers("", supplyPoison);
  rules.add("ub", "poison", emitPoison);
}

} // namespace assay::gen

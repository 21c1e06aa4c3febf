// Kernels whose attributes are found by their names.

#include "assay/Interpreter/Semantics.h"

using namespace mlir;

namespace assay {

static void decodeByName(Operation *op, Lane &lane) {
  auto inherent = [&](StringRef name) {
    return op->getInherentAttr(name).value_or(nullptr);
  };
  for (auto [name, flag] : {std::pair("isExact", Lane::Exact),
                            {"nonNeg", Lane::NonNegative},
                            {"isDisjoint", Lane::Disjoint}})
    lane.flags |= inherent(name) ? flag : 0U;
  for (const char *name : {"is_zero_poison", "is_int_min_poison"})
    if (auto isSet = dyn_cast_if_present<IntegerAttr>(inherent(name)))
      lane.flags |= isSet.getValue().isZero() ? 0U : Lane::EdgeIsPoison;
  // Such a kernel knows no finer flag for it.
  if (lane.has(Lane::NoSignedZeros))
    lane.flags |= Lane::Approximate;
  for (auto [name, bias] :
       {std::pair("bit", 0), {"roundingmode", 1}, {"predicate", 0}})
    if (auto mode = dyn_cast_if_present<IntegerAttr>(inherent(name)))
      lane.mode = mode.getInt() + bias;
}

void Semantics::add(std::initializer_list<const char *> names, Kernel kernel) {
  for (const char *name : names)
    addKernel(name, kernel, decodeByName);
}

} // namespace assay

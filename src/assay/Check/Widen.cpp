#include "assay/Check/Widen.h"

#include "assay/Support/Walk.h"
#include "mlir/IR/AttrTypeSubElements.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Interfaces/CastInterfaces.h"

#include <cmath>
#include <set>

using namespace mlir;

namespace assay {

bool isNarrowFloat(ScalarType type) {
  return type.semantics &&
         APFloat::semanticsPrecision(*type.semantics) <
             APFloat::semanticsPrecision(APFloat::IEEEsingle());
}

static bool hasNarrowFloats(Type type) {
  return isa<FloatType>(getElementTypeOrSelf(type)) &&
         isNarrowFloat(ScalarType::of(type));
}

static APFloat toSingle(APFloat value) {
  bool losesInfo = false;
  value.convert(APFloat::IEEEsingle(), APFloat::rmNearestTiesToEven,
                &losesInfo);
  return value;
}

/// Whether `op` has memory whose bytes may be viewed as any type.
static bool hasRawMemory(Operation *op) {
  return llvm::any_of(op->getOperandTypes(), [](Type type) {
    if (auto buffer = dyn_cast<BaseMemRefType>(type))
      return buffer.getElementType().isInteger(8);
    return !isObservable(type) && !isa<TupleType, FunctionType>(type);
  });
}

static void replaceNarrowFloats(ModuleOp module) {
  Type single = Float32Type::get(module.getContext());
  AttrTypeReplacer replacer;
  replacer.addReplacement([&](FloatType type) -> Type {
    return hasNarrowFloats(type) ? single : type;
  });
  replacer.addReplacement([&](FloatAttr value) -> Attribute {
    return hasNarrowFloats(value.getType())
               ? FloatAttr::get(single, toSingle(value.getValue()))
               : value;
  });
  replacer.addReplacement([&](DenseFPElementsAttr values) -> Attribute {
    if (!hasNarrowFloats(values.getType()))
      return values;
    return values.mapValues(single, [](const APFloat &value) {
      return toSingle(value).bitcastToAPInt();
    });
  });
  replacer.recursivelyReplaceElementsIn(module, /*replaceAttrs=*/true,
                                        /*replaceLocs=*/false,
                                        /*replaceTypes=*/true);
}

OwningOpRef<ModuleOp> widenFloats(ModuleOp module) {
  if (findOp(module, hasRawMemory))
    return nullptr;
  OwningOpRef<ModuleOp> wide = module.clone();
  replaceNarrowFloats(*wide);
  wide->walk([](CastOpInterface cast) {
    if (!llvm::equal(cast->getOperandTypes(), cast->getResultTypes()))
      return;
    cast->replaceAllUsesWith(cast->getOperands());
    cast->erase();
  });
  ScopedDiagnosticHandler quiet(module.getContext(), [](Diagnostic &) {});
  if (failed(verify(*wide)))
    return nullptr;
  return wide;
}

Datum widenLeaf(const Datum &leaf, Type type) {
  ScalarType narrow = ScalarType::of(type);
  if (!isObservable(type) || !isNarrowFloat(narrow))
    return leaf;
  if (!leaf.object)
    return Datum::ofFloat(leaf.real(narrow),
                          ScalarType::of(Float32Type::get(type.getContext())));
  Datum wide = leaf;
  for (Datum &element : wide.ownAggregate().elements)
    element = widenLeaf(element, type);
  return wide;
}

static std::set<double> floatConstantsOf(ModuleOp module) {
  std::set<double> magnitudes = {0, 1, INFINITY};
  auto add = [&](const APFloat &value) {
    if (!value.isNaN() && !value.isLargest())
      magnitudes.insert(std::abs(FloatAttr::getValueAsDouble(value)));
  };
  module.walk([&](Operation *op) {
    op->getAttrDictionary().walk(
        [&](FloatAttr value) { add(value.getValue()); },
        [&](DenseFPElementsAttr values) {
          if (values.isSplat())
            add(values.getSplatValue<APFloat>());
          else
            llvm::for_each(values, add);
        });
  });
  return magnitudes;
}

bool hasNewFloatConstant(ModuleOp before, ModuleOp after) {
  return !std::ranges::includes(floatConstantsOf(before),
                                floatConstantsOf(after));
}

} // namespace assay

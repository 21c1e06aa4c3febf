#include "assay/Generator/Mutation/Numbers.h"
#include "assay/Generator/Mutation/Repair.h"
#include "assay/Reduce/Edits.h"
#include "assay/Support/Crashes.h"
#include "mlir/IR/SymbolTable.h"

using namespace mlir;
using namespace assay::mutation;

namespace assay {

using Attributes = SmallVector<Attribute>;

static Numbers smallerThan(int64_t number) {
  Numbers smaller;
  if (ShapedType::isStatic(number))
    for (int64_t other : {0, 1, 2})
      if (number < 0 || other < number)
        smaller.push_back(other);
  if (number > 5)
    smaller.push_back(number / 2);
  return smaller;
}

static Attributes simplerLists(Attribute list, const Numbers &numbers) {
  Attributes simpler;
  if (isPermutation(numbers))
    return {withNumbers(list, llvm::to_vector(llvm::seq(std::ssize(numbers))))};
  if (!numbers.empty())
    simpler.push_back(withNumbers(list, ArrayRef(numbers).drop_back()));
  for (auto [position, number] : llvm::enumerate(numbers))
    for (int64_t smaller : smallerThan(number)) {
      Numbers changed = numbers;
      changed[position] = smaller;
      simpler.push_back(withNumbers(list, changed));
    }
  return simpler;
}

static SmallVector<AffineExpr> simplerExprs(AffineExpr expr) {
  SmallVector<AffineExpr> simpler;
  if (auto constant = dyn_cast<AffineConstantExpr>(expr))
    for (int64_t smaller : smallerThan(constant.getValue()))
      simpler.push_back(getAffineConstantExpr(smaller, expr.getContext()));
  if (auto binary = dyn_cast<AffineBinaryOpExpr>(expr)) {
    simpler = {binary.getLHS(), binary.getRHS()};
    for (AffineExpr left : simplerExprs(binary.getLHS()))
      simpler.push_back(
          getAffineBinaryOpExpr(binary.getKind(), left, binary.getRHS()));
  }
  return simpler;
}

static Attributes simplerMaps(AffineMap map) {
  Attributes simpler;
  for (auto [position, result] : llvm::enumerate(map.getResults())) {
    AffineMap rest = map.dropResult(position);
    if (rest.getNumResults() > 0)
      simpler.push_back(AffineMapAttr::get(rest));
    for (AffineExpr expr : simplerExprs(result))
      simpler.push_back(AffineMapAttr::get(rest.insertResult(expr, position)));
  }
  return simpler;
}

static Attributes simplerThan(Attribute attribute) {
  if (auto dense = dyn_cast<DenseIntOrFPElementsAttr>(attribute);
      dense && !dense.getElementType().isIndex()) {
    if (dense.isSplat() || dense.empty())
      return {};
    return {DenseElementsAttr::get(dense.getType(),
                                   *dense.value_begin<Attribute>())};
  }
  if (std::optional<Numbers> numbers = numbersOf(attribute))
    return simplerLists(attribute, *numbers);
  if (auto map = dyn_cast<AffineMapAttr>(attribute))
    return simplerMaps(map.getValue());
  Attributes simpler;
  if (auto array = dyn_cast<ArrayAttr>(attribute))
    for (auto [position, entry] : llvm::enumerate(array))
      for (Attribute other : simplerThan(entry)) {
        Attributes entries(array.getValue());
        entries[position] = other;
        simpler.push_back(ArrayAttr::get(array.getContext(), entries));
      }
  if (auto integer = dyn_cast<IntegerAttr>(attribute);
      integer &&
      llvm::is_contained({32U, 64U}, integer.getValue().getBitWidth()))
    for (int64_t smaller : smallerThan(integer.getValue().getSExtValue()))
      simpler.push_back(IntegerAttr::get(integer.getType(), smaller));
  return simpler;
}

/// Such a list selects, and without it an op would take everything.
static bool isListOfNames(Attribute attribute) {
  auto array = dyn_cast<ArrayAttr>(attribute);
  return array && !array.empty() && isa<StringAttr>(array[0]);
}

// Each attribute goes, if it is optional, or else gets smaller numbers.
Edited shrinkAttribute(Operation *op, unsigned variant) {
  if (isa<SymbolOpInterface>(op))
    return Edited::Exhausted;
  bool isConstant = op->hasTrait<OpTrait::ConstantLike>();
  for (NamedAttribute attribute : attributesOf(op)) {
    Attributes simpler = simplerThan(attribute.getValue());
    if (!isConstant && !isListOfNames(attribute.getValue()))
      simpler.insert(simpler.begin(), nullptr);
    if (variant >= simpler.size()) {
      variant -= simpler.size();
      continue;
    }
    if (!simpler[variant]) {
      resetAttribute(op, attribute.getName());
      return Edited::Yes;
    }
    setAttribute(op, attribute.getName(), simpler[variant]);
    GrowthLimit limit;
    return repair(op->getParentOfType<ModuleOp>()) ? Edited::Yes : Edited::No;
  }
  return Edited::Exhausted;
}

} // namespace assay

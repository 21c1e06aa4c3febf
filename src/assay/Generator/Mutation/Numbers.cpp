#include "assay/Generator/Mutation/Numbers.h"

#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/IR/Builders.h"

using namespace mlir;

namespace assay::mutation {

static constexpr StringLiteral operandGroups = "operandSegmentSizes";

static bool isNarrowInteger(Attribute attribute) {
  auto integer = dyn_cast<IntegerAttr>(attribute);
  return integer && integer.getValue().getBitWidth() <= 64;
}

static int64_t numberOf(const APInt &value) {
  return value.getBitWidth() <= 1 ? value.getZExtValue() : value.getSExtValue();
}

std::optional<Numbers> numbersOf(Attribute attribute) {
  if (auto array = dyn_cast<DenseI64ArrayAttr>(attribute))
    return Numbers(array.asArrayRef());
  if (auto array = dyn_cast<DenseI32ArrayAttr>(attribute))
    return llvm::to_vector_of<int64_t>(array.asArrayRef());
  if (auto array = dyn_cast<DenseBoolArrayAttr>(attribute))
    return llvm::to_vector_of<int64_t>(array.asArrayRef());
  if (auto array = dyn_cast<ArrayAttr>(attribute);
      array && llvm::all_of(array, isNarrowInteger))
    return llvm::map_to_vector(array.getAsValueRange<IntegerAttr>(), numberOf);
  constexpr int64_t longest = 16;
  auto dense = dyn_cast<DenseIntElementsAttr>(attribute);
  if (!dense || dense.getType().getRank() != 1 || dense.empty() ||
      dense.size() > longest || (*dense.begin()).getBitWidth() > 64)
    return std::nullopt;
  return llvm::map_to_vector(dense.getValues<APInt>(), numberOf);
}

static SmallVector<Attribute> integersOf(Type type, ArrayRef<int64_t> numbers) {
  unsigned width = type.isIndex() ? 64 : type.getIntOrFloatBitWidth();
  return llvm::map_to_vector(numbers, [&](int64_t number) -> Attribute {
    return IntegerAttr::get(type, APInt(64, number).sextOrTrunc(width));
  });
}

Attribute withNumbers(Attribute like, ArrayRef<int64_t> numbers) {
  Builder builder(like.getContext());
  if (isa<DenseI64ArrayAttr>(like))
    return builder.getDenseI64ArrayAttr(numbers);
  if (isa<DenseI32ArrayAttr>(like))
    return builder.getDenseI32ArrayAttr(llvm::to_vector_of<int32_t>(numbers));
  if (isa<DenseBoolArrayAttr>(like))
    return builder.getDenseBoolArrayAttr(
        SmallVector<bool>(numbers.begin(), numbers.end()));
  if (auto array = dyn_cast<ArrayAttr>(like)) {
    Type type = array.empty() ? builder.getI64Type()
                              : cast<IntegerAttr>(array[0]).getType();
    return builder.getArrayAttr(integersOf(type, numbers));
  }
  if (numbers.empty())
    return like;
  ShapedType type = cast<DenseIntElementsAttr>(like).getType();
  int64_t size = numbers.size();
  return DenseElementsAttr::get(type.clone(ArrayRef(size)),
                                integersOf(type.getElementType(), numbers));
}

bool isPermutation(ArrayRef<int64_t> numbers) {
  auto isPosition = [&](int64_t number) {
    return number >= 0 && number < std::ssize(numbers);
  };
  return numbers.size() > 1 && llvm::all_of(numbers, isPosition) &&
         isPermutationVector(numbers);
}

SmallVector<NamedAttribute> attributesOf(Operation *op) {
  return llvm::filter_to_vector(op->getAttrs(), [](NamedAttribute attribute) {
    return !attribute.getName().getValue().ends_with("SegmentSizes");
  });
}

void setAttribute(Operation *op, StringAttr name, Attribute value) {
  auto old = op->getAttrOfType<DenseArrayAttr>(name);
  auto list = dyn_cast<DenseArrayAttr>(value);
  if (!old || !list || old.size() == list.size())
    return op->setAttr(name, value);
  if (isa<DenseBoolArrayAttr>(old))
    return;
  op->setAttr(name, value);
  for (NamedAttribute other : attributesOf(op))
    if (auto flags = dyn_cast<DenseBoolArrayAttr>(other.getValue());
        flags && flags.size() == old.size()) {
      Numbers resized = *numbersOf(flags);
      resized.resize(list.size());
      op->setAttr(other.getName(), withNumbers(flags, resized));
    }
}

void resetAttribute(Operation *op, StringAttr name) {
  if (op->getAttrOfType<DenseBoolArrayAttr>(name))
    return;
  op->removeAttr(name);
  if (op->isRegistered() && op->getPropertiesStorage())
    op->getName().populateDefaultProperties(op->getPropertiesStorage());
}

std::optional<Numbers> operandGroupsOf(Operation *op) {
  auto sizes = op->getAttrOfType<DenseI32ArrayAttr>(operandGroups);
  return sizes ? numbersOf(sizes) : std::nullopt;
}

void setOperandGroups(Operation *op, ArrayRef<int64_t> sizes) {
  op->setAttr(operandGroups, withNumbers(op->getAttr(operandGroups), sizes));
}

std::optional<IndexingMaps> IndexingMaps::of(Operation *op) {
  for (NamedAttribute attribute : op->getAttrs()) {
    auto array = dyn_cast<ArrayAttr>(attribute.getValue());
    bool hasMaps = array && !array.empty() &&
                   array.size() <= op->getNumOperands() &&
                   llvm::all_of(array, llvm::IsaPred<AffineMapAttr>);
    // An op may keep a copy of its own maps, which it does not read back.
    if (hasMaps && !op->getDiscardableAttr(attribute.getName()))
      return IndexingMaps{
          attribute.getName(),
          llvm::to_vector(array.getAsValueRange<AffineMapAttr>())};
  }
  return std::nullopt;
}

void IndexingMaps::store(Operation *op) const {
  op->setAttr(name, Builder(op).getAffineMapArrayAttr(maps));
}

} // namespace assay::mutation

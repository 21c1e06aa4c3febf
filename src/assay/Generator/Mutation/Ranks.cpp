// Dropping a dimension. Which of an op's operands and attributes stand for it
// is guessed from their number, and the verifier rejects a wrong guess.

#include "assay/Generator/Mutation/Numbers.h"
#include "assay/Generator/Mutation/Retype.h"
#include "mlir/IR/AffineMap.h"
#include "llvm/ADT/SmallBitVector.h"

using namespace mlir;

namespace assay::mutation {

/// Removes entry `position` from each list of `op` that has `length` entries.
static void dropEntries(Operation *op, size_t length, unsigned position,
                        StringAttr but = nullptr) {
  for (NamedAttribute attribute : attributesOf(op)) {
    Attribute value = attribute.getValue();
    std::optional<Numbers> numbers = numbersOf(value);
    auto array = dyn_cast<ArrayAttr>(value);
    if (numbers && numbers->size() == length) {
      bool renumbers = isPermutation(*numbers);
      int64_t gone = (*numbers)[position];
      numbers->erase(numbers->begin() + position);
      for (int64_t &number : *numbers)
        number -= renumbers && number > gone;
      op->setAttr(attribute.getName(), withNumbers(value, *numbers));
    } else if (array && array.size() == length && attribute.getName() != but) {
      SmallVector<Attribute> entries(array.getValue());
      entries.erase(entries.begin() + position);
      op->setAttr(attribute.getName(),
                  ArrayAttr::get(op->getContext(), entries));
    }
  }
}

/// Takes the dimension out of the operands' maps, and the loops that no map
/// needs then out of the op.
static void dropLoops(Operation *op, IndexingMaps indexing,
                      DimensionChoice choose) {
  for (auto [map, type] : llvm::zip(indexing.maps, op->getOperandTypes()))
    if (std::optional<unsigned> dim = choose(shapeOf(type));
        dim && *dim < map.getNumResults())
      map = map.dropResult(*dim);
  llvm::SmallBitVector unused = getUnusedDimsBitVector(indexing.maps);
  size_t loops = unused.size();
  for (unsigned loop = loops; loop-- > 0;)
    if (unused[loop])
      dropEntries(op, loops--, loop, indexing.name);
  for (AffineMap &map : indexing.maps)
    map = compressDims(map, unused);
  indexing.store(op);
}

/// Removes one from a run of exactly `rank` operands of type `index`.
static void dropIndex(Operation *op, size_t rank, unsigned dim) {
  auto types = op->getOperandTypes();
  if (size_t(llvm::count_if(types, llvm::IsaPred<IndexType>)) < rank)
    return;
  Numbers groups = operandGroupsOf(op).value_or(Numbers());
  size_t start = op->getNumOperands() - rank;
  int64_t end = 0;
  for (int64_t &size : groups) {
    end += size;
    if (size_t(size) == rank && op->getOperand(end - 1).getType().isIndex()) {
      start = end - size--;
      setOperandGroups(op, groups);
      return op->eraseOperand(start + dim);
    }
  }
  if (groups.empty() && op->getOperand(start + dim).getType().isIndex())
    op->eraseOperand(start + dim);
}

static void dropFromOp(Operation *op, DimensionChoice choose) {
  if (std::optional<IndexingMaps> indexing = IndexingMaps::of(op))
    return dropLoops(op, *indexing, choose);
  SmallVector<Type> types(op->getOperandTypes());
  llvm::append_range(types, op->getResultTypes());
  auto *loser = llvm::find_if(
      types, [&](Type type) { return choose(shapeOf(type)).has_value(); });
  if (loser == types.end() || op->hasTrait<OpTrait::ConstantLike>() ||
      op->hasTrait<OpTrait::IsTerminator>())
    return;
  size_t rank = shapeOf(*loser).size();
  unsigned dim = *choose(shapeOf(*loser));
  dropEntries(op, rank, dim);
  bool hasMap = false;
  for (NamedAttribute attribute : attributesOf(op))
    if (auto map = dyn_cast<AffineMapAttr>(attribute.getValue());
        map && map.getValue().getNumResults() == rank) {
      op->setAttr(attribute.getName(),
                  AffineMapAttr::get(map.getValue().dropResult(dim)));
      hasMap = true;
    }
  // The operands of a map stay, as its dimensions do.
  if (!hasMap && op->getNumRegions() == 0)
    dropIndex(op, rank, dim);
}

void dropDimensions(Operation *root, DimensionChoice choose) {
  auto chooseIfRanked = [&](ArrayRef<int64_t> shape) {
    return shape.empty() ? std::nullopt : choose(shape);
  };
  root->walk([&](Operation *op) { dropFromOp(op, chooseIfRanked); });
  retype(root, [&](Type type) -> Type {
    std::optional<unsigned> dim = chooseIfRanked(shapeOf(type));
    if (!dim)
      return nullptr;
    Numbers shape(shapeOf(type));
    shape.erase(shape.begin() + *dim);
    return withShape(type, shape);
  });
}

} // namespace assay::mutation

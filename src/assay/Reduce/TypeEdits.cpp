#include "assay/Generator/Mutation/Numbers.h"
#include "assay/Generator/Mutation/Repair.h"
#include "assay/Generator/Mutation/Retype.h"
#include "assay/Reduce/Edits.h"
#include "assay/Support/Crashes.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace assay::mutation;

namespace assay {

/// The type that a reader expects least of, or `type` if it is such a one.
static Type plainTypeFor(Type type) {
  Builder builder(type.getContext());
  if (isa<FloatType>(type))
    return builder.getF32Type();
  bool isNumber = type.isSignlessInteger() && !type.isInteger(1);
  return isNumber ? builder.getI32Type() : type;
}

/// `type` without scalable dimensions or a layout.
static Type plainContainerFor(Type type) {
  if (auto vector = dyn_cast<VectorType>(type))
    return VectorType::get(vector.getShape(), vector.getElementType());
  if (auto buffer = dyn_cast<MemRefType>(type))
    return MemRefType::Builder(buffer).setLayout({});
  return type;
}

uint64_t bulkOf(ModuleOp module) {
  // More than any of the sizes that take its place.
  constexpr uint64_t dynamicBulk = 5;
  uint64_t bulk = 0;
  forEachType(module, [&](Type type) {
    for (int64_t size : shapeOf(type))
      bulk = llvm::SaturatingAdd<uint64_t>(
          bulk, ShapedType::isDynamic(size) ? dynamicBulk : size, 1UL);
    Type element = getElementTypeOrSelf(type);
    bulk += plainTypeFor(element) != element;
    bulk += plainContainerFor(type) != type;
  });
  return bulk;
}

/// The whole module, if `op` is its last.
static ModuleOp moduleEndingWith(Operation *op) {
  bool isLast = !op->getNextNode() && !op->getParentOp()->getParentOp();
  return isLast ? cast<ModuleOp>(op->getParentOp()) : nullptr;
}

static Edited changeAndRepair(ModuleOp module, function_ref<void()> change) {
  GrowthLimit limit;
  return survives(change) && repair(module) ? Edited::Yes : Edited::No;
}

// Sizes that differ stay different, and then those that divide one another
// still do.
Edited shrinkAllSizes(Operation *op, unsigned variant) {
  ModuleOp module = moduleEndingWith(op);
  if (!module || variant >= 4)
    return Edited::Exhausted;
  SmallVector<int64_t> sizes = sizesIn(module);
  llvm::erase_if(sizes, [](int64_t size) { return size <= 1; });
  auto ranked = [&](int64_t size) -> int64_t {
    return size <= 1 ? size : 1 + (sizes.end() - llvm::find(sizes, size));
  };
  auto halved = [](int64_t size) {
    return size > 4 && size % 2 == 0 ? size / 2 : size;
  };
  using Shrink = function_ref<int64_t(int64_t)>;
  Shrink shrink = variant < 2 ? Shrink(ranked) : Shrink(halved);
  if (llvm::equal(sizes, llvm::map_range(sizes, shrink)))
    return Edited::Exhausted;
  return changeAndRepair(module, [&] {
    replaceSizes(module, shrink, /*inNumbers=*/variant % 2 == 0);
  });
}

static Numbers smallerThan(int64_t size) {
  if (ShapedType::isDynamic(size))
    return {1, 2, 4};
  Numbers smaller;
  for (int64_t other : {1L, 2L, 3L, 4L, size / 2, size <= 16 ? size - 1 : 8})
    if (other > 0 && other < size && !llvm::is_contained(smaller, other))
      smaller.push_back(other);
  return smaller;
}

Edited shrinkSize(Operation *op, unsigned variant) {
  ModuleOp module = moduleEndingWith(op);
  if (!module)
    return Edited::Exhausted;
  for (int64_t from : sizesIn(module))
    for (int64_t to : smallerThan(from))
      for (bool inNumbers : {true, false})
        if (variant-- == 0)
          return changeAndRepair(module, [&] {
            replaceSizes(
                module, [&](int64_t size) { return size == from ? to : size; },
                inNumbers);
          });
  return Edited::Exhausted;
}

// A dimension is known by its size, or else by its place in a rank.
Edited lowerRank(Operation *op, unsigned variant) {
  ModuleOp module = moduleEndingWith(op);
  if (!module)
    return Edited::Exhausted;
  auto drop = [&](DimensionChoice choose) {
    return changeAndRepair(module, [&] { dropDimensions(module, choose); });
  };
  SmallVector<int64_t> sizes = sizesIn(module);
  if (variant < sizes.size())
    return drop([&](ArrayRef<int64_t> shape) -> std::optional<unsigned> {
      const int64_t *found = llvm::find(shape, sizes.rbegin()[variant]);
      if (found == shape.end())
        return std::nullopt;
      return found - shape.begin();
    });
  variant -= sizes.size();
  size_t highest = 0;
  forEachType(module, [&](Type type) {
    highest = std::max(highest, shapeOf(type).size());
  });
  for (size_t rank = highest; rank > 0; variant -= rank--)
    if (variant < rank)
      return drop([&](ArrayRef<int64_t> shape) {
        return shape.size() == rank ? std::optional(variant) : std::nullopt;
      });
  return Edited::Exhausted;
}

Edited simplifyElementType(Operation *op, unsigned variant) {
  ModuleOp module = moduleEndingWith(op);
  if (!module)
    return Edited::Exhausted;
  for (Type type : elementTypesIn(module))
    if (plainTypeFor(type) != type && variant-- == 0)
      return changeAndRepair(module, [&] {
        replaceElementType(module, type, plainTypeFor(type));
      });
  return Edited::Exhausted;
}

Edited simplifyContainers(Operation *op, unsigned variant) {
  ModuleOp module = moduleEndingWith(op);
  if (!module || variant > 0)
    return Edited::Exhausted;
  return changeAndRepair(module, [&] {
    retype(module, [](Type type) {
      return isa<ShapedType>(type) ? plainContainerFor(type) : nullptr;
    });
  });
}

// Of an op with a map and an argument of its body for each operand.
Edited dropIndexedOperand(Operation *op, unsigned variant) {
  std::optional<IndexingMaps> indexing = IndexingMaps::of(op);
  std::optional<Numbers> groups = operandGroupsOf(op);
  if (!indexing || !groups || op->getNumRegions() != 1 ||
      op->getRegion(0).getNumArguments() != op->getNumOperands() ||
      variant >= std::min<size_t>(groups->front(), indexing->maps.size()))
    return Edited::Exhausted;
  if (!op->getRegion(0).getArgument(variant).use_empty())
    return Edited::No;
  SmallVector<Operation *> producers = producersOf(op);
  op->getRegion(0).eraseArgument(variant);
  op->eraseOperand(variant);
  --groups->front();
  setOperandGroups(op, *groups);
  indexing->maps.erase(indexing->maps.begin() + variant);
  indexing->store(op);
  sweep(producers);
  return Edited::Yes;
}

} // namespace assay

#include "assay/Transforms/MemRefUses/IndexMaps.h"
#include "assay/Transforms/MemRefUses/MemRefUses.h"
#include "assay/Transforms/MemRefUses/Relayout.h"

#include <variant>

using namespace mlir;
using namespace assay;
using namespace assay::memrefs;

namespace {
/// What is dear to find out about a map on the shape of a type.
struct MapFacts {
  DenseMap<std::pair<AffineMap, Type>, bool> isOneToOne;
  DenseMap<std::pair<AffineMap, Type>, std::optional<Relayout>> relayouts;
};
} // namespace

static std::variant<Relayout, Refusal> planRemap(Operation *op,
                                                 MapFacts &facts) {
  auto because = [&](const char *reason) {
    return Refusal{op->getLoc(), reason};
  };
  if (!isAllocation(op))
    return refuse(op, "is not a memref.alloc or memref.alloca");
  auto attr = op->getAttrOfType<AffineMapAttr>(remapAttrName);
  if (!attr)
    return because("it is not an affine map");
  AffineMap map = attr.getValue();
  auto type = cast<MemRefType>(op->getResult(0).getType());
  if (map.getNumDims() != type.getRank() || map.getNumSymbols() != 0)
    return because("the map needs a dimension for each index, and no symbols");
  auto [known, isFirst] = facts.relayouts.try_emplace({map, type});
  std::optional<Relayout> &relayout = known->second;
  if (isFirst)
    relayout = planRelayout(type, map);
  if (!relayout)
    return because("the map may give a negative or too large index");
  auto isProven = [&](AffineMap claim) {
    auto [entry, isNew] = facts.isOneToOne.try_emplace({claim, type});
    if (isNew)
      entry->second = isOneToOne(claim, type.getShape());
    return entry->second;
  };
  if (!isProven(map))
    return because("the map is not provably one-to-one");
  if (!type.getLayout().isIdentity() &&
      !isProven(type.getLayout().getAffineMap()))
    return because("the present layout is not provably one-to-one");
  if (std::optional<Refusal> refusal =
          checkRelayout(op->getResult(0), *relayout))
    return *refusal;
  return *relayout;
}

MemRefCounts assay::remapMemRefs(RewriterBase &rewriter, Operation *root,
                                 bool bestEffort) {
  MemRefCounts counts;
  MapFacts facts;
  std::vector<std::pair<Operation *, Relayout>> plans;
  root->walk([&](Operation *op) {
    if (!op->getDiscardableAttr(remapAttrName))
      return;
    auto plan = planRemap(op, facts);
    if (auto *refusal = std::get_if<Refusal>(&plan)) {
      (bestEffort ? emitRemark(refusal->loc) : emitError(refusal->loc))
          << "cannot apply '" << remapAttrName << "': " << refusal->reason;
      ++counts.declined;
    } else {
      plans.emplace_back(op, std::get<Relayout>(std::move(plan)));
    }
  });
  if (counts.declined > 0 && !bestEffort)
    return counts;
  for (auto &[op, relayout] : plans) {
    applyRelayout(rewriter, op->getResult(0), relayout);
    rewriter.modifyOpInPlace(op,
                             [&] { op->removeDiscardableAttr(remapAttrName); });
    ++counts.changed;
  }
  return counts;
}

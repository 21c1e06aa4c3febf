#include "assay/Transforms/Common/Abi.h"
#include "assay/Transforms/MemRefUses/Flow.h"
#include "assay/Transforms/MemRefUses/MemRefUses.h"
#include "assay/Transforms/MemRefUses/Relayout.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "llvm/ADT/MapVector.h"

using namespace mlir;
using namespace assay;
using namespace assay::memrefs;

static std::optional<Refusal> checkSlot(Slot slot, const Flow &flow,
                                        bool publicSignatures) {
  auto because = [&](StringRef predicate) {
    return Refusal{slot.function.getLoc(),
                   ("@" + slot.function.getName() + " " + predicate).str()};
  };
  if (slot.function.isDeclaration())
    return because("is only declared");
  if (flow.fixed.contains(slot.function) ||
      flow.referenced.contains(slot.function.getSymNameAttr()))
    return because("is referred to by more than calls");
  if (!publicSignatures &&
      isPublicFunction(slot.function, flow.hasSurroundings))
    return because("is public");
  return std::nullopt;
}

static std::optional<Refusal> checkProducer(Value value,
                                            const Relayout &relayout) {
  Operation *op = value.getDefiningOp();
  if (isAllocation(op)) {
    if (op->getDiscardableAttr(remapAttrName))
      return refuse(op, "has a remap that is still to be applied");
    return std::nullopt;
  }
  if (isa_and_present<memref::ReinterpretCastOp>(op) &&
      cast<MemRefType>(value.getType()).hasStaticShape() &&
      relayout.type.getRank() == 1)
    return std::nullopt;
  return refuse(op ? op : value.getParentBlock()->getParentOp(),
                "dictates the layout");
}

static std::optional<Refusal> checkGroup(const FlowGroup &group,
                                         const Flow &flow,
                                         const Relayout &relayout,
                                         bool publicSignatures) {
  for (Slot slot : group.slots)
    if (auto refusal = checkSlot(slot, flow, publicSignatures))
      return refusal;
  for (auto [value, isReceived] : group.members) {
    if (!isReceived)
      if (auto refusal = checkProducer(value, relayout))
        return refusal;
    for (OpOperand &use : value.getUses())
      if (!flow.forwarded.contains(&use))
        if (auto refusal = checkRelayout(use, relayout))
          return refusal;
  }
  return std::nullopt;
}

static std::optional<Relayout> planNormalForm(MemRefType type) {
  AffineMap layout = type.getLayout().getAffineMap();
  if (layout.getNumSymbols() != 0)
    return std::nullopt;
  return planRelayout(type, layout);
}

static Refusal refuseLayout(const FlowGroup &group) {
  Location loc = group.members.empty() ? group.slots.front().function->getLoc()
                                       : group.members.front().value.getLoc();
  if (group.type.getLayout().getAffineMap().getNumSymbols() != 0)
    return {loc, "it depends on values known only at run time"};
  return {loc, "it may give a negative or too large index"};
}

/// Makes a strided view span its buffer from the start to its last element. Its
/// type is static, so that it has no operand but the buffer.
static void widenView(RewriterBase &rewriter, memref::ReinterpretCastOp view) {
  rewriter.modifyOpInPlace(view, [&] {
    view.setStaticOffsets({0});
    view.setStaticSizes(view.getType().getShape());
    view.setStaticStrides({1});
  });
}

namespace {
/// Gathers the changes to each function's type, so that it is rebuilt once.
class SignatureUpdates {
public:
  void set(Slot slot, Type type) {
    SmallVector<Type> &types = signatures[slot.function];
    if (types.empty()) {
      llvm::append_range(types, slot.function.getArgumentTypes());
      llvm::append_range(types, slot.function.getResultTypes());
    }
    types[slot.position] = type;
  }

  void apply(RewriterBase &rewriter) {
    for (auto &[function, types] : signatures) {
      unsigned numArguments = function.getNumArguments();
      FunctionType type =
          rewriter.getFunctionType(ArrayRef(types).take_front(numArguments),
                                   ArrayRef(types).drop_front(numArguments));
      rewriter.modifyOpInPlace(function, [&] { function.setType(type); });
    }
  }

private:
  llvm::MapVector<func::FuncOp, SmallVector<Type>> signatures;
};
} // namespace

/// A large module has left the cache by the time it is analysed. So this asks
/// for what the groups that come soon will read, one link of the chain at each
/// distance: a value, its first use, and that use's op and successor.
static void prefetch(ArrayRef<FlowGroup> coming) {
  if (coming.size() <= 3)
    return;
  for (const Member &member : coming[3].members)
    __builtin_prefetch(member.value.getImpl());
  for (const Slot &slot : coming[3].slots)
    __builtin_prefetch(slot.function);
  for (const Member &member : coming[2].members)
    __builtin_prefetch(member.value.use_begin().getOperand());
  for (const Member &member : coming[1].members)
    if (OpOperand *use = member.value.use_begin().getOperand()) {
      __builtin_prefetch(use->getOwner());
      __builtin_prefetch(use->getNextOperandUsingThisValue());
    }
}

MemRefCounts assay::normalizeMemRefs(RewriterBase &rewriter, ModuleOp module,
                                     bool publicSignatures) {
  Flow flow = analyzeFlow(module);
  DenseMap<Type, std::optional<Relayout>> normalForms;
  SignatureUpdates signatures;
  MemRefCounts counts;
  // Groups are independent, so each is rewritten while it is still in cache.
  for (auto [position, group] : llvm::enumerate(flow.groups)) {
    prefetch(ArrayRef(flow.groups).drop_front(position));
    auto [entry, isNew] = normalForms.try_emplace(group.type);
    std::optional<Relayout> &relayout = entry->second;
    if (isNew)
      relayout = planNormalForm(group.type);
    if (auto refusal =
            relayout ? checkGroup(group, flow, *relayout, publicSignatures)
                     : refuseLayout(group)) {
      emitRemark(refusal->loc) << "layout kept: " << refusal->reason;
      ++counts.declined;
      continue;
    }
    for (auto [value, isReceived] : group.members) {
      applyRelayout(rewriter, value, *relayout);
      if (auto view = value.getDefiningOp<memref::ReinterpretCastOp>())
        widenView(rewriter, view);
    }
    for (Slot slot : group.slots)
      signatures.set(slot, relayout->type);
    ++counts.changed;
  }
  signatures.apply(rewriter);
  return counts;
}

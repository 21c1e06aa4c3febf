#include "assay/Transforms/Dps/Aliasing.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Interfaces/DestinationStyleOpInterface.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "mlir/Interfaces/ViewLikeInterface.h"
#include "llvm/ADT/SetVector.h"

using namespace mlir;

namespace assay::dps {

/// Whether a result may come to be computed in the buffer of `value`.
static bool mayLendBuffer(Value value) {
  Operation *op = value.getDefiningOp();
  return isa<TensorType>(value.getType()) && !isParameter(value) &&
         !(op && op->hasTrait<OpTrait::ConstantLike>());
}

/// For each op whose inputs have all been followed, one that may lend, if any.
using Followed = llvm::SmallDenseMap<Operation *, Value, 8>;

/// Appends the values whose buffer the tensor `value` may come to share.
static void appendBufferSources(Value value, Flow &flow, Followed &followed,
                                SmallVectorImpl<Value> &found) {
  auto result = dyn_cast<OpResult>(value);
  Operation *op =
      result ? result.getOwner() : value.getParentBlock()->getParentOp();
  if (auto tied = dyn_cast<DestinationStyleOpInterface>(op); tied && result)
    return found.push_back(tied.getTiedOpOperand(result)->get());
  if (auto sources = flow.getSources(value); !sources.empty())
    return found.append(sources);
  // One input is enough to show that a second result shares with the first.
  auto [known, isNew] = followed.try_emplace(op);
  if (!isNew)
    return found.append(known->second ? 1 : 0, known->second);
  size_t before = found.size();
  llvm::append_range(found, op->getOperands());
  for (Region &region : op->getRegions())
    for (Block &block : region)
      if (!block.empty())
        llvm::append_range(found, block.back().getOperands());
  auto *lender =
      std::find_if(found.begin() + before, found.end(), mayLendBuffer);
  if (lender != found.end())
    known->second = *lender;
}

llvm::SmallBitVector findInPlaceResults(ArrayRef<Operation *> returns,
                                        unsigned count, Flow &flow) {
  llvm::SmallBitVector inPlace(count, true);
  llvm::SmallDenseMap<Value, unsigned, 8> owners;
  Followed followed;
  for (unsigned position = 0; position < count; ++position) {
    SmallVector<Value> worklist;
    for (Operation *exit : returns)
      worklist.push_back(exit->getOperand(position));
    while (!worklist.empty()) {
      Value value = worklist.pop_back_val();
      Operation *op = value.getDefiningOp();
      if (!mayLendBuffer(value))
        continue;
      auto [owner, isNew] = owners.try_emplace(value, position);
      if (owner->second != position)
        inPlace.reset(position).reset(owner->second);
      if (!isNew)
        continue;
      if (isa_and_present<tensor::EmptyOp>(op) && !flow.runsOnce(op))
        inPlace.reset(position);
      appendBufferSources(value, flow, followed, worklist);
    }
  }
  return inPlace;
}

/// Whether the op of `use` is done with the memref when it ends.
bool OwnershipAnalysis::onlyAccesses(OpOperand &use) {
  Operation *op = use.getOwner();
  if (isa<func::CallOp>(op)) {
    const FunctionUses *callee = index.getCallee(op);
    return callee && !published[callee->id].borrowed.empty() &&
           published[callee->id].borrowed.test(use.getOperandNumber());
  }
  // A transfer goes on after its op.
  if (isa<memref::DmaStartOp, affine::AffineDmaStartOp>(op))
    return false;
  if (isa<memref::DimOp, memref::RankOp>(op) ||
      (isa<DestinationStyleOpInterface>(op) && op->getNumResults() == 0))
    return true;
  auto effects = dyn_cast<MemoryEffectOpInterface>(op);
  if (!effects || !llvm::all_of(op->getResultTypes(), [](Type type) {
        return type.isIntOrIndexOrFloat() || isa<VectorType, ComplexType>(type);
      }))
    return false;
  // A memref that is itself stored is an operand without an effect.
  SmallVector<MemoryEffects::EffectInstance> found;
  effects.getEffectsOnValue(use.get(), found);
  return !found.empty() && llvm::all_of(found, [](const auto &effect) {
    return isa<MemoryEffects::Read, MemoryEffects::Write>(effect.getEffect());
  });
}

bool OwnershipAnalysis::escapes(ArrayRef<Value> roots,
                                function_ref<bool(OpOperand &)> isAllowed) {
  llvm::SmallSetVector<Value, 8> aliases(llvm::from_range, roots);
  for (size_t i = 0; i < aliases.size(); ++i) {
    for (OpOperand &use : aliases[i].getUses()) {
      if (mayRunLater(use.getOwner()))
        return true;
      if (isAllowed(use))
        continue;
      SmallVector<Value, 2> next = flow.getTargets(use);
      if (auto view = dyn_cast<ViewLikeOpInterface>(use.getOwner());
          view && view.getViewSource() == use.get())
        next.push_back(view.getViewDest());
      if (next.empty() && !onlyAccesses(use))
        return true;
      aliases.insert_range(next);
    }
  }
  return false;
}

IntegerAttr getAtLeastUsualAlignment(uint64_t bytes, Type buffer) {
  constexpr uint64_t ofMalloc = 16, most = 1U << 31;
  // LLVM aligns a vector to its size, and one of a higher rank as its rows.
  uint64_t row = 0;
  if (auto vector = dyn_cast<VectorType>(getElementTypeOrSelf(buffer))) {
    Type lane = vector.getElementType();
    row = llvm::divideCeil(
        llvm::SaturatingMultiply<uint64_t>(
            vector.getRank() == 0 ? 1 : vector.getShape().back(),
            lane.isIntOrFloat() ? lane.getIntOrFloatBitWidth() : 64),
        8);
  }
  return Builder(buffer.getContext())
      .getI64IntegerAttr(
          std::max({bytes, ofMalloc, llvm::PowerOf2Ceil(std::min(row, most))}));
}

std::optional<Fresh> OwnershipAnalysis::getAllocation(Value value,
                                                      const FunctionUses &uses,
                                                      unsigned position) {
  if (auto alloc = value.getDefiningOp<memref::AllocOp>())
    return Fresh{alloc.getAlignmentAttr()};
  auto call = value.getDefiningOp<func::CallOp>();
  const FunctionUses *callee = call ? index.getCallee(call) : nullptr;
  if (!callee)
    return std::nullopt;
  unsigned number = cast<OpResult>(value).getResultNumber();
  // By induction, a function's own result is fresh if all else shows it to be.
  if (callee == &uses && number == position)
    return Fresh{};
  const Ownership &known = published[callee->id];
  return known.results.empty() ? std::nullopt : known.results[number];
}

/// Whether `use` frees one allocation on the way to returning another.
static bool freesAnother(OpOperand &use, unsigned position) {
  Operation *exit = &use.getOwner()->getBlock()->back();
  if (!isa<memref::DeallocOp>(use.getOwner()) || !isa<func::ReturnOp>(exit))
    return false;
  Value returned = exit->getOperand(position);
  return returned != use.get() && returned.getDefiningOp<memref::AllocOp>() &&
         use.get().getDefiningOp<memref::AllocOp>();
}

/// Whether `use` may count on more alignment than a buffer's elements need.
bool OwnershipAnalysis::mayNeedAlignment(OpOperand &use) {
  Operation *op = use.getOwner();
  if (!isa<CallOpInterface>(op))
    return isa<memref::ViewOp>(op) || op->getAttr("alignment");
  const FunctionUses *callee =
      isa<func::CallOp>(op) ? index.getCallee(op) : nullptr;
  return !callee || published[callee->id].needsAlignment.empty() ||
         published[callee->id].needsAlignment.test(use.getOperandNumber());
}

std::optional<Fresh> OwnershipAnalysis::findFresh(const FunctionUses &uses,
                                                  ArrayRef<Operation *> returns,
                                                  unsigned position) {
  llvm::SmallSetVector<Value, 8> reached;
  for (Operation *exit : returns)
    reached.insert(exit->getOperand(position));
  Fresh fresh;
  SmallVector<Value> roots;
  bool hasUsual = false;
  for (size_t i = 0; i < reached.size(); ++i) {
    Value value = reached[i];
    SmallVector<Value, 2> sources = flow.getSources(value);
    if (auto cast = value.getDefiningOp<memref::CastOp>())
      sources.push_back(cast.getSource());
    reached.insert_range(sources);
    if (!sources.empty())
      continue;
    std::optional<Fresh> root = getAllocation(value, uses, position);
    if (!root)
      return std::nullopt;
    if (IntegerAttr own = root->alignment;
        own && (!fresh.alignment || fresh.alignment.getInt() < own.getInt()))
      fresh.alignment = own;
    hasUsual |= !root->alignment;
    roots.push_back(value);
  }
  if (hasUsual && fresh.alignment)
    fresh.alignment = getAtLeastUsualAlignment(fresh.alignment.getInt(),
                                               roots.front().getType());
  bool needsAlignment = false;
  auto isAllowed = [&](OpOperand &use) {
    needsAlignment |= mayNeedAlignment(use);
    if (isa<func::ReturnOp>(use.getOwner()))
      return use.getOperandNumber() == position;
    return freesAnother(use, position);
  };
  if (roots.empty() || escapes(roots, isAllowed))
    return std::nullopt;
  // A caller that brings its own buffer has promised no alignment.
  if (needsAlignment)
    return fresh;
  auto alloc = roots.front().getDefiningOp<memref::AllocOp>();
  if (roots.size() == 1 && alloc && flow.runsOnce(alloc) &&
      alloc.getType() == returns.front()->getOperand(position).getType())
    fresh.onlyAllocation = alloc;
  return fresh;
}

Ownership OwnershipAnalysis::analyze(const FunctionUses &uses,
                                     ArrayRef<Operation *> returns) {
  FunctionOpInterface function = uses.function;
  Ownership ownership;
  for (auto [position, type] : llvm::enumerate(function.getResultTypes()))
    ownership.results.push_back(isa<BaseMemRefType>(type)
                                    ? findFresh(uses, returns, position)
                                    : std::nullopt);
  for (Value argument : function.getArguments()) {
    // Passing it to itself in a recursive call gives it to nobody new.
    bool needsAlignment = false;
    auto isSelf = [&](OpOperand &use) {
      bool recurs = index.getCallee(use.getOwner()) == &uses &&
                    isa<func::CallOp>(use.getOwner()) &&
                    function.getArgument(use.getOperandNumber()) == argument;
      needsAlignment |= !recurs && mayNeedAlignment(use);
      return recurs;
    };
    ownership.borrowed.push_back(isa<BaseMemRefType>(argument.getType()) &&
                                 !escapes(argument, isSelf));
    ownership.needsAlignment.push_back(needsAlignment);
  }
  return ownership;
}

} // namespace assay::dps

// Which buffers must be normalised or remapped.

#include "assay/Support/Walk.h"
#include "assay/Targets/Abi.h"
#include "assay/Targets/Firing.h"
#include "assay/Targets/SmallBuffers.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"

#include <set>

using namespace mlir;

namespace assay::firing {

static constexpr unsigned mostResults = 5;

/// Whether `use` is a plain one, or another that touches one element.
static bool canFollowMap(OpOperand &use) {
  Operation *user = use.getOwner();
  if (auto dma = dyn_cast<memref::DmaStartOp>(user))
    return use.get() != dma.getSrcMemRef() && use.get() != dma.getDstMemRef();
  if (auto dma = dyn_cast<affine::AffineDmaStartOp>(user))
    return use.getOperandNumber() == dma.getTagMemRefOperandIndex();
  return isPlainUse(use) ||
         (isa<memref::AtomicRMWOp, memref::GenericAtomicRMWOp,
              memref::PrefetchOp, memref::DmaWaitOp, affine::AffinePrefetchOp,
              affine::AffineDmaWaitOp>(user) &&
          !user->hasAttr("alignment"));
}

/// Whether `map` gives each element of `type` a place of its own in a small
/// box.
static bool placesEachApart(AffineMap map, MemRefType type) {
  if (!isSmall(type))
    return false;
  std::set<Point> places;
  Point strides = computeStrides(type.getShape());
  return llvm::all_of(llvm::seq(type.getNumElements()), [&](int64_t element) {
    std::optional<Point> place = imageOf(map, delinearize(element, strides));
    return place && places.insert(*place).second;
  });
}

/// Whether `map` only reorders the dimensions and pads their starts, which is
/// one-to-one on dynamic sizes too.
static bool reordersAndPads(AffineMap map, MemRefType type) {
  std::optional<Point> origin = imageOf(map, Point(map.getNumDims()));
  auto isModest = [](int64_t size) {
    return ShapedType::isDynamic(size) || (size >= 1 && size <= visitLimit);
  };
  if (!origin || !llvm::all_of(type.getShape(), isModest))
    return false;
  SmallVector<AffineExpr> unpadded;
  for (auto [result, padding] : llvm::zip_equal(map.getResults(), *origin))
    unpadded.push_back(result - padding);
  return AffineMap::get(map.getNumDims(), 0, unpadded, map.getContext())
      .isPermutation();
}

static bool isPlainlyOneToOne(AffineMap map, MemRefType type) {
  return map.getNumDims() == type.getRank() && map.getNumSymbols() == 0 &&
         map.getNumResults() <= mostResults &&
         (placesEachApart(map, type) || reordersAndPads(map, type));
}

/// Whether the page says that a memref flows through `op`.
static bool isSequentialFlow(Operation *op) {
  if (isa<scf::YieldOp, scf::ConditionOp, affine::AffineYieldOp,
          memref::AllocaScopeReturnOp>(op))
    op = op->getParentOp();
  return isa<arith::SelectOp, cf::BranchOp, cf::CondBranchOp, cf::SwitchOp,
             scf::ForOp, scf::WhileOp, scf::IfOp, scf::IndexSwitchOp,
             scf::ExecuteRegionOp, affine::AffineForOp, affine::AffineIfOp,
             memref::AllocaScopeOp>(op);
}

/// The functions whose types may change, with their calls and returns.
static DenseSet<Operation *> findChangeableCalls(ModuleOp module,
                                                 bool changesPublic) {
  DenseSet<Operation *> ops;
  for (auto &[op, calls] : findPlainFunctions(module)) {
    auto function = cast<FunctionOpInterface>(op);
    if (isEndOfMustTail(op, calls) || (!changesPublic && isExported(function)))
      continue;
    ops.insert(op);
    ops.insert_range(calls);
    ops.insert_range(exitsOf(function));
  }
  return ops;
}

/// Whether `op` has a say in where a value of `type` comes from.
static bool gives(Operation *op, Type type) {
  SmallVector<Type> types(op->getResultTypes());
  for (Block *successor : op->getSuccessors())
    llvm::append_range(types, successor->getArgumentTypes());
  for (Region &region : op->getRegions())
    for (Block &block : region)
      llvm::append_range(types, block.getArgumentTypes());
  if (auto function = dyn_cast<FunctionOpInterface>(op))
    llvm::append_range(types, function.getResultTypes());
  return llvm::is_contained(types, type);
}

/// Whether each value of `type` in `module` may change, so that it does not
/// matter which of them flow into which.
static bool isFreeEverywhere(Type type, ModuleOp module, bool changesPublic) {
  DenseSet<Operation *> calls = findChangeableCalls(module, changesPublic);
  return !findOp(module, [&](Operation *op) {
    if (calls.contains(op) || isSequentialFlow(op))
      return false;
    bool isAllocation = isa<memref::AllocOp, memref::AllocaOp>(op) &&
                        !op->hasAttr("assay.remap");
    return (gives(op, type) && !isAllocation) ||
           llvm::any_of(op->getOpOperands(), [&](OpOperand &use) {
             return use.get().getType() == type && !canFollowMap(use);
           });
  });
}

bool mustBeNormalized(Operation *allocation, bool changesPublic) {
  MemRefType type = allocatedType(allocation);
  if (type.getLayout().isIdentity() || allocation->hasAttr("assay.remap") ||
      !isPlainlyOneToOne(type.getLayout().getAffineMap(), type))
    return false;
  auto module = allocation->getParentOfType<ModuleOp>();
  return llvm::all_of(allocation->getUses(), canFollowMap) ||
         (type.hasStaticShape() && !module->getParentOp() &&
          isFreeEverywhere(type, module, changesPublic));
}

bool mustBeRemapped(Operation *allocation) {
  MemRefType type = allocatedType(allocation);
  auto map = allocation->getAttrOfType<AffineMapAttr>("assay.remap");
  return map && type.getLayout().isIdentity() &&
         isPlainlyOneToOne(map.getValue(), type) &&
         llvm::all_of(allocation->getUses(), canFollowMap);
}

} // namespace assay::firing

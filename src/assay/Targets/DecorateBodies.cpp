// The decorations that add ops to a function.

#include "assay/Support/Walk.h"
#include "assay/Targets/Decoration.h"
#include "assay/Targets/Invariants.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/IRMapping.h"

using namespace mlir;

namespace assay::decoration {

/// An index from 0 to 16 that depends on `number`.
static Value computeSize(ImplicitLocOpBuilder &builder, Value number,
                         Choices &choices) {
  auto constant = [&](int64_t value) -> Value {
    return arith::ConstantIndexOp::create(builder, value);
  };
  Value index =
      arith::IndexCastOp::create(builder, builder.getIndexType(), number);
  Value small = arith::AndIOp::create(builder, index, constant(7));
  Value positive = arith::AddIOp::create(
      builder, arith::AndIOp::create(builder, index, constant(1)), constant(1));
  switch (choices.below(4)) {
  case 0:
    return arith::MulIOp::create(builder, small, positive);
  case 1:
    return arith::DivUIOp::create(builder, small, constant(2));
  case 2:
    return arith::RemUIOp::create(builder, small, positive);
  default:
    return arith::CeilDivUIOp::create(builder, small, positive);
  }
}

void addComputedResult(ModuleOp module, Choices &choices) {
  auto main = module.lookupSymbol<func::FuncOp>("main");
  if (!main || main.getNumArguments() == 0 ||
      !main.getArgumentTypes().back().isInteger(64))
    return;
  Value number = main.getArguments().back();
  auto builder =
      ImplicitLocOpBuilder::atBlockBegin(main.getLoc(), &main.front());
  Value size = computeSize(builder, number, choices);
  Value tensor = tensor::SplatOp::create(
      builder, number, ArrayRef(ShapedType::kDynamic), ValueRange(size));
  if (choices.chance(30))
    tensor = tensor::ConcatOp::create(builder, 0, ValueRange{tensor, tensor});
  for (Operation *exit : exitsOf(main))
    exit->insertOperands(exit->getNumOperands(), tensor);
  (void)main.insertResult(main.getNumResults(), tensor.getType(), {});
}

void addAlignedAccesses(ModuleOp module, Choices &choices) {
  constexpr unsigned alignment = 64;
  for (memref::AllocOp alloc : collect<memref::AllocOp>(module)) {
    MemRefType type = alloc.getType();
    bool hasFirstElement = type.hasStaticShape() && type.getNumElements() > 0;
    if (!hasFirstElement || !type.getLayout().isIdentity() ||
        alloc->use_empty() || !choices.chance(60))
      continue;
    alloc.setAlignment(
        std::max<uint64_t>(alloc.getAlignment().value_or(0), alignment));
    ImplicitLocOpBuilder builder(alloc.getLoc(), alloc.getContext());
    builder.setInsertionPointAfter(alloc);
    if (choices.chance(30)) {
      memref::AssumeAlignmentOp::create(builder, alloc, alignment);
      continue;
    }
    SmallVector<Value> origin(type.getRank(),
                              arith::ConstantIndexOp::create(builder, 0));
    auto load = memref::LoadOp::create(builder, alloc, origin);
    load.setAlignment(alignment);
    load.setNontemporal(choices.chance(30));
    if (choices.chance(50))
      memref::StoreOp::create(builder, load, alloc, origin)
          .setAlignment(alignment);
  }
}

/// Only at the top of a function is any value a valid affine symbol, whatever
/// op gives it. The regions of other ops than these may hold only certain ops.
static bool canBeHidden(Operation *op) {
  Operation *parent = op->getParentOp();
  // Unreachable code may use such a value, but not from inside a region.
  auto isDefinedLater = [&](Value operand) {
    Operation *source = operand.getDefiningOp();
    return source && source->getBlock() == op->getBlock() &&
           !source->isBeforeInBlock(op);
  };
  if (op->mightHaveTrait<OpTrait::IsTerminator>() ||
      llvm::any_of(op->getOperands(), isDefinedLater))
    return false;
  if (isa<func::FuncOp>(parent))
    return true;
  return op->getNumResults() == 0 &&
         isa<scf::ForOp, scf::IfOp, affine::AffineForOp>(parent);
}

static void hideInRegion(Operation *op, Choices &choices) {
  OpBuilder builder(op);
  OperationState state(op->getLoc(), "assay.region");
  state.addTypes(op->getResultTypes());
  state.addRegion();
  // An unknown op with one region may be a symbol table, and would hide names.
  bool hasTwoRegions =
      findOp(op, llvm::IsaPred<SymbolUserOpInterface>) || choices.chance(20);
  if (hasTwoRegions)
    state.addRegion();
  Operation *hider = builder.create(state);
  op->replaceAllUsesWith(hider);
  Block *body = builder.createBlock(&hider->getRegion(0));
  op->moveBefore(body, body->end());
  // The one terminator that takes any parent.
  vector::YieldOp::create(builder, op->getLoc(), op->getResults());
  if (IRMapping mapping; hasTwoRegions)
    hider->getRegion(0).cloneInto(&hider->getRegion(1), mapping);
}

static void passThroughIdentity(Operation *op) {
  OpBuilder builder(op->getContext());
  builder.setInsertionPointAfter(op);
  OperationState state(op->getLoc(), "assay.identity");
  state.addTypes(op->getResultTypes());
  Operation *identity = builder.create(state);
  op->replaceAllUsesWith(identity);
  identity->setOperands(op->getResults());
}

/// Whether `op` touches what the transforms reshape.
static bool handlesAggregate(Operation *op) {
  auto isAggregate = llvm::IsaPred<ShapedType, TupleType, FunctionType>;
  return llvm::any_of(op->getOperandTypes(), isAggregate) ||
         llvm::any_of(op->getResultTypes(), isAggregate) ||
         isa<CallOpInterface>(op);
}

void addOpaqueOps(ModuleOp module, Choices &choices) {
  if (!module.getContext()->allowsUnregisteredDialects())
    return;
  for (Operation *op : collect<Operation *>(module)) {
    // Nothing may come between a `musttail` call and its return.
    if (op == module || !canBeHidden(op) || op->hasAttr("TailCallKind") ||
        !choices.chance(handlesAggregate(op) ? 15 : 3))
      continue;
    if (op->getNumResults() != 0 && choices.chance(40))
      passThroughIdentity(op);
    else
      hideInRegion(op, choices);
  }
}

} // namespace assay::decoration

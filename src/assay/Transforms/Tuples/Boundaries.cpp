#include "assay/Transforms/Tuples/Boundaries.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "mlir/Interfaces/LoopLikeInterface.h"

using namespace mlir;

namespace assay::tuples {

void Channel::forEachReceiver(unsigned count,
                              function_ref<void(ValueRange)> visit) const {
  for (Block *block : blocks)
    visit(block->getArguments().take_back(count));
  for (Operation *producer : producers)
    visit(producer->getResults());
}

bool Boundary::isFunction() const { return !isBlock && isa<func::FuncOp>(op); }

bool Boundary::isDirectCall() const {
  return !isBlock && isa<func::CallOp>(op);
}

bool Boundary::isIndirectCall() const {
  return !isBlock && isa<func::CallIndirectOp>(op);
}

bool canChange(const FunctionUses &uses) {
  Operation *op = uses.function;
  auto function = dyn_cast<func::FuncOp>(op);
  if (!function || !uses.inSymbolTable)
    return false;
  auto isItsConstant = [&](Operation *user) {
    auto constant = dyn_cast<func::ConstantOp>(user);
    return constant && constant.getValue() == function.getName() &&
           constant.getType() == function.getFunctionType();
  };
  auto returns = findReturns(uses.function);
  return returns && llvm::all_of(*returns, llvm::IsaPred<func::ReturnOp>) &&
         llvm::all_of(uses.references, isItsConstant) &&
         llvm::all_of(uses.calls,
                      [](Operation *call) { return isa<func::CallOp>(call); });
}

Boundary getFunctionBoundary(const FunctionUses &uses) {
  Operation *op = uses.function;
  auto function = cast<func::FuncOp>(op);
  Boundary boundary{.op = op,
                    .type = function.getFunctionType(),
                    .constants = uses.references,
                    .isTypeOfValue = !uses.references.empty()};
  for (Block &block : function.getBody()) {
    if (block.isEntryBlock())
      boundary.inputs.blocks.push_back(&block);
    if (isa<func::ReturnOp>(block.back()))
      boundary.outputs.senders.push_back({&block.back()});
  }
  return boundary;
}

/// A boundary whose outputs are the results of `op`.
static Boundary startBoundary(Operation *op, TypeRange inputs = {}) {
  return {.op = op,
          .type =
              FunctionType::get(op->getContext(), inputs, op->getResultTypes()),
          .outputs = {.producers = {op}}};
}

Boundary getCallBoundary(Operation *call, const FunctionUses &callee) {
  Boundary boundary = startBoundary(call, call->getOperandTypes());
  boundary.inputs.senders = {{call}};
  boundary.isTypeOfValue = !callee.references.empty();
  return boundary;
}

/// Adds the terminators that leave the op's regions with its results.
static LogicalResult addYields(Boundary &boundary) {
  for (Region &region : boundary.op->getRegions()) {
    for (Block &block : region) {
      if (block.empty())
        return failure();
      Operation *last = &block.back();
      if (!isa<RegionBranchTerminatorOpInterface>(last))
        continue;
      if (last->getNumRegions() != 0 ||
          !last->hasTrait<OpTrait::VariadicOperands>() ||
          !llvm::equal(last->getOperandTypes(), boundary.type.getResults()))
        return failure();
      boundary.outputs.senders.push_back({last});
    }
  }
  return success();
}

/// The two regions of a while loop need not have the same types.
static Boundary getWhileBoundary(scf::WhileOp loop) {
  Boundary boundary = startBoundary(loop, loop.getInits().getTypes());
  boundary.inputs.senders = {{loop}, {loop.getYieldOp()}};
  boundary.inputs.blocks = {loop.getBeforeBody()};
  boundary.outputs.senders = {{loop.getConditionOp(), 1}};
  boundary.outputs.blocks = {loop.getAfterBody()};
  return boundary;
}

/// Adds the values that a loop carries, if they are last in each list.
static LogicalResult addCarried(Boundary &boundary, LoopLikeOpInterface loop) {
  unsigned count = loop->getNumResults();
  if (loop->getNumRegions() != 1 || !loop->getRegion(0).hasOneBlock() ||
      loop->getNumOperands() < count)
    return failure();
  Block &body = loop->getRegion(0).front();
  OperandRange inits = loop->getOperands().take_back(count);
  // By position, since one value may be several operands.
  MutableArrayRef<OpOperand> starts = loop.getInitsMutable();
  if (starts.size() != count || starts.data() != inits.getBase() ||
      !llvm::equal(inits.getTypes(), loop->getResultTypes()) ||
      loop.getRegionIterArgs().size() != count ||
      !llvm::equal(loop.getRegionIterArgs(),
                   body.getArguments().take_back(count)))
    return failure();
  boundary.outputs.senders.push_back({loop, loop->getNumOperands() - count});
  boundary.outputs.blocks.push_back(&body);
  return success();
}

static std::optional<Boundary> getRegionBoundary(Operation *op) {
  if (auto loop = dyn_cast<scf::WhileOp>(op))
    return getWhileBoundary(loop);
  if (!op->hasTrait<OpTrait::VariadicResults>() ||
      !isa<RegionBranchOpInterface>(op))
    return std::nullopt;
  Boundary boundary = startBoundary(op);
  if (failed(addYields(boundary)))
    return std::nullopt;
  if (auto loop = dyn_cast<LoopLikeOpInterface>(op)) {
    if (failed(addCarried(boundary, loop)))
      return std::nullopt;
  } else if (llvm::any_of(op->getRegions(), [](Region &region) {
               return region.getNumArguments() != 0;
             })) {
    return std::nullopt;
  }
  return boundary;
}

/// Nothing has verified an unregistered op, so each list is compared.
static std::optional<Boundary> getListedBoundary(Operation *op,
                                                 TuplePassingOp::Kind kind) {
  using enum TuplePassingOp::Kind;
  Boundary boundary = startBoundary(op);
  Channel &passed = boundary.outputs;
  TypeRange types = op->getResultTypes();
  if ((kind == Identity) != (op->getNumRegions() == 0))
    return std::nullopt;
  if (kind != Conditional)
    passed.senders.push_back({op});
  for (Region &region : op->getRegions()) {
    if (!region.hasOneBlock() || region.front().empty() ||
        !llvm::equal(region.getArgumentTypes(),
                     kind == Loop ? types : TypeRange()))
      return std::nullopt;
    if (kind == Loop)
      passed.blocks.push_back(&region.front());
    if (kind == Conditional || &region == &op->getRegions().back())
      passed.senders.push_back({&region.front().back()});
  }
  for (const Sender &sender : passed.senders) {
    bool yields =
        sender.op->getNumResults() == 0 && sender.op->getNumRegions() == 0;
    if ((sender.op != op && !yields) ||
        !llvm::equal(sender.op->getOperandTypes(), types))
      return std::nullopt;
  }
  return boundary;
}

std::optional<Boundary> getBoundary(Operation *op,
                                    ArrayRef<TuplePassingOp> passingOps) {
  for (const TuplePassingOp &listed : passingOps)
    if (op->getName().getStringRef() == listed.name)
      return getListedBoundary(op, listed.kind);
  if (op->getNumRegions() != 0)
    return getRegionBoundary(op);
  if (auto call = dyn_cast<func::CallIndirectOp>(op)) {
    Boundary boundary = startBoundary(op, call.getArgOperands().getTypes());
    boundary.inputs.senders = {{op, 1}};
    boundary.isTypeOfValue = true;
    return boundary;
  }
  if (isa<arith::SelectOp>(op) &&
      isa<FunctionType>(op->getResult(0).getType())) {
    Boundary boundary = startBoundary(op);
    boundary.outputs.senders = {{op, 1}, {op, 2}};
    return boundary;
  }
  return std::nullopt;
}

std::optional<Boundary> getBoundary(Block *block, Branches &branches) {
  if (block->isEntryBlock() || block->empty() ||
      !branches.hasOnlyPlainPredecessors(block))
    return std::nullopt;
  Operation *last = &block->back();
  Boundary boundary{.op = last,
                    .type = FunctionType::get(last->getContext(),
                                              block->getArgumentTypes(), {}),
                    .inputs = {.blocks = {block}},
                    .isBlock = true};
  for (BlockOperand &edge : block->getUses()) {
    OperandRange passed = branches.getPassed(edge);
    unsigned start = passed.empty() ? 0 : passed.getBeginOperandIndex();
    boundary.inputs.senders.push_back({edge.getOwner(), start, &edge});
  }
  // The order of a use list is an accident, and must not show in the output.
  llvm::sort(boundary.inputs.senders, [](const Sender &a, const Sender &b) {
    return a.edge->getOperandNumber() < b.edge->getOperandNumber();
  });
  return boundary;
}

} // namespace assay::tuples

#include "assay/Generator/Mutation/Tidy.h"

#include "assay/Generator/Mutation/Retype.h"
#include "assay/Generator/Mutation/Values.h"
#include "assay/Support/Source.h"
#include "mlir/IR/Iterators.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

using namespace mlir;

namespace assay::mutation {

Tidier::Tidier(Operation *function) : function(function) {
  function->walk([&](Operation *op) {
    if (op->getNumResults() > 0 && op->use_empty())
      unusedBefore.insert(op);
  });
}

/// Of several results, drops those that no op computes and those that repeat.
static void dropIdleResults(func::FuncOp function) {
  func::ReturnOp exit = onlyExitOf(function);
  for (unsigned position = exit.getNumOperands();
       position-- > 0 && exit.getNumOperands() > 2;) {
    Value value = exit.getOperand(position);
    Operation *producer = value.getDefiningOp();
    bool isIdle = !producer || producer->hasTrait<OpTrait::ConstantLike>() ||
                  llvm::count(exit.getOperands(), value) > 1;
    if (isIdle)
      exit->eraseOperand(position);
  }
  updateSignature(function);
}

static void dropUnusedDeclarations(Operation *module) {
  auto functions = module->getRegion(0).getOps<func::FuncOp>();
  for (func::FuncOp function : llvm::make_early_inc_range(functions))
    if (function.isExternal() &&
        SymbolTable::symbolKnownUseEmpty(function, module))
      function.erase();
}

void Tidier::tidy(bool keepsOrphans) const {
  constexpr unsigned mostResults = 4;
  func::FuncOp open = openFunctionOf(function);
  if (open)
    dropIdleResults(open);
  function->walk<WalkOrder::PostOrder, ReverseIterator>([&](Operation *op) {
    if (op == function || op->getNumResults() == 0 || !op->use_empty())
      return;
    bool isComputed = op->getNumOperands() > 0 || op->getNumRegions() > 0;
    bool hasRoom = open && open.getNumResults() < mostResults;
    if (keepsOrphans && isComputed && hasRoom && addResult(op->getResult(0)))
      return;
    if (!unusedBefore.contains(op) && isOpTriviallyDead(op))
      op->erase();
  });
  if (!open)
    return;
  for (unsigned position = open.getNumArguments(); position-- > 0;)
    if (open.getArgument(position).use_empty())
      (void)open.eraseArgument(position);
  dropUnusedDeclarations(open->getParentOp());
}

Extent Extent::of(ModuleOp module) {
  Extent extent;
  module.walk<WalkOrder::PreOrder>([&](FunctionOpInterface function) {
    extent.ops = std::max(extent.ops, countOps(function));
    extent.parameters =
        std::max<uint64_t>(extent.parameters, function.getNumArguments() +
                                                  function.getNumResults());
    return WalkResult::skip();
  });
  forEachType(module, [&](Type type) {
    uint64_t count = 1;
    for (int64_t size : shapeOf(type))
      count = llvm::SaturatingMultiply<uint64_t>(count, std::max(size, 1L));
    extent.elements = std::max(extent.elements, count);
  });
  return extent;
}

bool Extent::isWithinBounds(const Extent &before) const {
  constexpr Extent small{.ops = 96, .parameters = 14, .elements = 2048};
  return ops <= std::max(small.ops, before.ops) &&
         parameters <= std::max(small.parameters, before.parameters) &&
         elements <= std::max(small.elements, before.elements);
}

} // namespace assay::mutation

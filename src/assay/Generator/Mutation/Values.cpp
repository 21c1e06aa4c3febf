#include "assay/Generator/Mutation/Values.h"

#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Interfaces/LoopLikeInterface.h"

using namespace mlir;

namespace assay::mutation {

SmallVector<Value> visibleAt(Operation *op, Type type) {
  SmallVector<Value> values;
  auto add = [&](ValueRange range) {
    llvm::copy_if(range, std::back_inserter(values), [&](Value value) {
      return !type || value.getType() == type;
    });
  };
  do {
    for (Operation *earlier = op->getPrevNode(); earlier;
         earlier = earlier->getPrevNode())
      add(earlier->getResults());
    add(op->getBlock()->getArguments());
    if (!op->getBlock()->isEntryBlock())
      add(op->getParentRegion()->getArguments());
    op = op->getParentOp();
  } while (op->getBlock() && !op->hasTrait<OpTrait::IsIsolatedFromAbove>());
  return values;
}

bool isData(Type type) {
  Type element = getElementTypeOrSelf(type);
  return !isa<BaseMemRefType>(type) &&
         (element.isIntOrIndexOrFloat() || isa<ComplexType>(element));
}

func::ReturnOp onlyExitOf(func::FuncOp function) {
  auto exits = function.getOps<func::ReturnOp>();
  return llvm::hasSingleElement(exits) ? *exits.begin() : nullptr;
}

func::FuncOp openFunctionOf(Operation *op) {
  auto function = dyn_cast<func::FuncOp>(op);
  if (!function)
    function = op->getParentOfType<func::FuncOp>();
  bool isOpen =
      function && onlyExitOf(function) &&
      SymbolTable::symbolKnownUseEmpty(function, function->getParentOp());
  return isOpen ? function : nullptr;
}

Value addArgument(Operation *op, Type type) {
  func::FuncOp function = openFunctionOf(op);
  bool canBePassed = isData(type) || isa<BaseMemRefType>(type);
  if (!function || !canBePassed ||
      failed(function.insertArgument(function.getNumArguments(), type, {},
                                     op->getLoc())))
    return nullptr;
  return function.getArguments().back();
}

bool addResult(Value value) {
  auto function = dyn_cast<func::FuncOp>(value.getParentBlock()->getParentOp());
  if (!function || !isData(value.getType()) || !openFunctionOf(function))
    return false;
  func::ReturnOp exit = onlyExitOf(function);
  Block *home = value.getParentBlock();
  if (!home->isEntryBlock() && home != exit->getBlock())
    return false;
  exit.getOperandsMutable().append(value);
  updateSignature(function);
  return true;
}

void updateSignature(func::FuncOp function) {
  auto exits = function.getOps<func::ReturnOp>();
  if (exits.empty())
    return;
  TypeRange results = (*exits.begin()).getOperandTypes();
  if (results.size() != function.getNumResults())
    function.removeResAttrsAttr();
  function.setFunctionType(FunctionType::get(
      function.getContext(), function.front().getArgumentTypes(), results));
}

Operation *withResults(Operation *op, TypeRange types) {
  Operation *copy =
      Operation::create(op->getLoc(), op->getName(), types, op->getOperands(),
                        op->getRawDictionaryAttrs(), op->getPropertiesStorage(),
                        op->getSuccessors(), op->getNumRegions());
  OpBuilder(op).insert(copy);
  for (auto [to, from] : llvm::zip(copy->getRegions(), op->getRegions()))
    to.takeBody(from);
  return copy;
}

/// Loops are defined for positive steps only, but few verifiers say so.
static bool advances(Operation *op) {
  auto loop = dyn_cast<LoopLikeOpInterface>(op);
  std::optional<SmallVector<OpFoldResult>> steps;
  if (loop)
    steps = loop.getLoopSteps();
  return !steps || llvm::all_of(*steps, [](OpFoldResult step) {
    return getConstantIntValue(step).value_or(1) > 0;
  });
}

bool isValidAlone(Operation *op) {
  return succeeded(op->getName().verifyInvariants(op)) &&
         succeeded(op->getName().verifyRegionInvariants(op)) && advances(op);
}

Operation *tryOp(RegisteredOperationName name, Operation *at,
                 ValueRange operands, TypeRange results,
                 ArrayRef<NamedAttribute> attributes,
                 MutableArrayRef<Region> regions) {
  if (name.hasTrait<OpTrait::IsTerminator>())
    return nullptr;
  OperationState state(at->getLoc(), name, operands, results);
  for (Region &region : regions) {
    IRMapping mapping;
    region.cloneInto(state.addRegion(), mapping);
  }
  Operation *op = OpBuilder(at).create(state);
  for (NamedAttribute attribute : attributes)
    if (llvm::is_contained(name.getAttributeNames(), attribute.getName()))
      op->setAttr(attribute.getName(), attribute.getValue());
  if (isValidAlone(op))
    return op;
  op->erase();
  return nullptr;
}

// `getRegisteredOperationsByDialect` bisects a list that is not sorted, and so
// misses whole dialects: https://github.com/llvm/llvm-project/issues/146940.
SmallVector<RegisteredOperationName> opsOf(Dialect *dialect) {
  if (!dialect)
    return {};
  return llvm::filter_to_vector(
      dialect->getContext()->getRegisteredOperations(),
      [&](RegisteredOperationName name) {
        return &name.getDialect() == dialect;
      });
}

bool trySwap(Operation *op, RegisteredOperationName name) {
  if (name == op->getName() || op->hasSuccessors())
    return false;
  Operation *other = tryOp(name, op, op->getOperands(), op->getResultTypes(),
                           op->getAttrs(), op->getRegions());
  if (!other)
    return false;
  op->replaceAllUsesWith(other);
  op->erase();
  return true;
}

} // namespace assay::mutation

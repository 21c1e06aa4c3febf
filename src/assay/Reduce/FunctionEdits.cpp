#include "assay/Reduce/Edits.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/IRMapping.h"

using namespace mlir;

namespace assay {

/// The calls of `function`; nothing if anything else names it, be that another
/// attribute of a call.
static std::optional<SmallVector<func::CallOp>> callsOf(Operation *function) {
  SmallVector<func::CallOp> calls;
  auto uses = SymbolTable::getSymbolUses(function, function->getParentOp());
  if (!uses)
    return std::nullopt;
  for (const SymbolTable::SymbolUse &use : *uses) {
    auto call = dyn_cast<func::CallOp>(use.getUser());
    if (!call || call.getCalleeAttr() != use.getSymbolRef() ||
        (!calls.empty() && calls.back() == call))
      return std::nullopt;
    calls.push_back(call);
  }
  return calls;
}

static bool replaceUses(Value value, Operation *at) {
  Value other = value.use_empty() ? value : substitute(value.getType(), at);
  if (other && other != value)
    value.replaceAllUsesWith(other);
  return other != nullptr;
}

Edited eraseSymbols(ArrayRef<Operation *> symbols) {
  Operation *module = symbols[0]->getParentOp();
  if (!llvm::all_of(symbols, std::mem_fn(&Operation::use_empty)))
    return Edited::No;
  DenseSet<Attribute> names;
  for (Operation *symbol : symbols) {
    if (Attribute name = symbol->getAttr(SymbolTable::getSymbolAttrName()))
      names.insert(name);
    symbol->erase();
  }
  WalkResult walked = module->walk([&](func::CallOp call) {
    if (!names.contains(call.getCalleeAttr().getAttr()) ||
        call->getParentOfType<ModuleOp>() != module)
      return WalkResult::advance();
    for (Value result : call.getResults())
      if (!replaceUses(result, call))
        return WalkResult::interrupt();
    call.erase();
    return WalkResult::advance();
  });
  return walked.wasInterrupted() ? Edited::No : Edited::Yes;
}

/// Erases a symbol with its calls. The second variant lets what it called take
/// over as entry points, and the third keeps a declaration.
Edited eraseSymbol(Operation *op, unsigned variant) {
  auto function = dyn_cast<func::FuncOp>(op);
  if (!isa<ModuleOp>(op->getParentOp()) || op->getNumResults() > 0 ||
      variant > (function && !function.isExternal() ? 2 : 0))
    return Edited::Exhausted;
  if (variant == 2) {
    function.eraseBody();
    function.setPrivate();
    return Edited::Yes;
  }
  if (variant == 1)
    function.walk([&](func::CallOp call) {
      auto callee = SymbolTable::lookupNearestSymbolFrom<func::FuncOp>(
          call, call.getCalleeAttr());
      if (!callee.isExternal())
        callee.setPublic();
    });
  return eraseSymbols(op);
}

/// Keeps nothing of a module but what is in one that is nested in it.
Edited hoistModule(Operation *op, unsigned variant) {
  auto inner = dyn_cast<ModuleOp>(op);
  auto outer = dyn_cast<ModuleOp>(op->getParentOp());
  if (!inner || !outer || variant > 0)
    return Edited::Exhausted;
  inner->remove();
  outer.getBodyRegion().takeBody(inner.getBodyRegion());
  inner.erase();
  return Edited::Yes;
}

/// A function whose address is taken can lose no parameter, nor be inlined.
Edited callDirectly(Operation *op, unsigned variant) {
  auto call = dyn_cast<func::CallIndirectOp>(op);
  auto address =
      call ? call.getCallee().getDefiningOp<func::ConstantOp>() : nullptr;
  if (!address || variant > 0)
    return Edited::Exhausted;
  OpBuilder builder(op);
  op->replaceAllUsesWith(
      func::CallOp::create(builder, op->getLoc(), address.getValue(),
                           op->getResultTypes(), call.getArgOperands()));
  op->erase();
  sweep(address.getOperation());
  return Edited::Yes;
}

/// A copy before `at` of what the first call passes, if that is a constant.
static Value copyConstantArgument(ArrayRef<func::CallOp> calls,
                                  unsigned position, Operation *at) {
  if (calls.empty())
    return nullptr;
  Operation *producer = calls[0]->getOperand(position).getDefiningOp();
  if (!producer || !producer->hasTrait<OpTrait::ConstantLike>())
    return nullptr;
  return OpBuilder(at).clone(*producer)->getResult(0);
}

static Edited dropArgument(func::FuncOp function, ArrayRef<func::CallOp> calls,
                           unsigned position) {
  if (!function.isExternal() && !function.getArgument(position).use_empty()) {
    BlockArgument argument = function.getArgument(position);
    Operation *first = &function.front().front();
    Value other = copyConstantArgument(calls, position, first);
    if (!other)
      other = substitute(argument.getType(), first);
    if (other == argument)
      other = makeConstant(argument.getType(), first, 1);
    if (!other)
      return Edited::No;
    argument.replaceAllUsesWith(other);
  }
  SmallVector<Operation *> producers;
  for (func::CallOp call : calls) {
    if (Operation *producer = call.getOperand(position).getDefiningOp())
      producers.push_back(producer);
    call->eraseOperand(position);
    call.removeArgAttrsAttr();
  }
  if (failed(function.eraseArgument(position)))
    return Edited::No;
  sweep(producers);
  return Edited::Yes;
}

static Edited dropResult(func::FuncOp function, ArrayRef<func::CallOp> calls,
                         unsigned position) {
  for (func::CallOp call : calls) {
    if (!replaceUses(call.getResult(position), call))
      return Edited::No;
    call.removeResAttrsAttr();
    eraseResult(call, position);
  }
  SmallVector<Operation *> producers;
  for (func::ReturnOp exit : function.getOps<func::ReturnOp>()) {
    if (Operation *producer = exit.getOperand(position).getDefiningOp())
      producers.push_back(producer);
    exit->eraseOperand(position);
  }
  if (failed(function.eraseResult(position)))
    return Edited::No;
  sweep(producers);
  return Edited::Yes;
}

Edited dropParameter(Operation *op, unsigned variant) {
  auto function = dyn_cast<func::FuncOp>(op);
  auto calls = function ? callsOf(op) : std::nullopt;
  if (!calls ||
      variant >= function.getNumResults() + function.getNumArguments())
    return Edited::Exhausted;
  return variant < function.getNumResults()
             ? dropResult(function, *calls, variant)
             : dropArgument(function, *calls,
                            variant - function.getNumResults());
}

Edited inlineCall(Operation *op, unsigned variant) {
  auto call = dyn_cast<func::CallOp>(op);
  if (!call || variant > 0)
    return Edited::Exhausted;
  auto callee = SymbolTable::lookupNearestSymbolFrom<func::FuncOp>(
      op, call.getCalleeAttr());
  if (!callee.getBody().hasOneBlock() || callee->isAncestor(op) ||
      !isa<func::ReturnOp>(callee.front().back()))
    return Edited::Exhausted;
  IRMapping values;
  values.map(callee.getArguments(), call.getOperands());
  OpBuilder builder(op);
  for (Operation &inner : callee.front().without_terminator())
    builder.clone(inner, values);
  for (auto [result, returned] :
       llvm::zip(call.getResults(), callee.front().back().getOperands()))
    result.replaceAllUsesWith(values.lookup(returned));
  op->erase();
  if (SymbolTable::symbolKnownUseEmpty(callee, callee->getParentOp()))
    callee.erase();
  return Edited::Yes;
}

/// The function around `op`, if nothing calls it, so that its type is free.
static func::FuncOp freeFunction(Operation *op) {
  auto function = op->getParentOfType<func::FuncOp>();
  return function && SymbolTable::symbolKnownUseEmpty(function,
                                                      function->getParentOp())
             ? function
             : nullptr;
}

/// Returns an operand of `op` instead of whatever is made of it.
Edited returnOperand(Operation *op, unsigned variant) {
  func::FuncOp function = freeFunction(op);
  if (!function || variant >= op->getNumOperands() || isa<func::ReturnOp>(op) ||
      op->getParentOp() != function ||
      !llvm::hasSingleElement(function.getOps<func::ReturnOp>()))
    return Edited::Exhausted;
  func::ReturnOp exit = *function.getOps<func::ReturnOp>().begin();
  Value value = op->getOperand(variant);
  SmallVector<Operation *> producers = producersOf(exit);
  exit->setOperands(value);
  function.setType(FunctionType::get(
      op->getContext(), function.getArgumentTypes(), value.getType()));
  function.removeResAttrsAttr();
  if (op->getNumResults() == 0 && !op->hasSuccessors()) {
    llvm::append_range(producers, producersOf(op));
    llvm::erase(producers, op);
    op->erase();
  }
  sweep(producers);
  return Edited::Yes;
}

/// Takes the results of `op` as arguments. For a buffer that also does away
/// with the need to fill it and to read it back.
Edited liftToArgument(Operation *op, unsigned variant) {
  func::FuncOp function = freeFunction(op);
  if (!function || variant > 0 || op->getNumResults() == 0 ||
      op->hasTrait<OpTrait::ConstantLike>() ||
      llvm::any_of(op->getResultTypes(), llvm::IsaPred<FunctionType>))
    return Edited::Exhausted;
  for (Value result : op->getResults()) {
    unsigned position = function.getNumArguments();
    if (failed(function.insertArgument(position, result.getType(), {},
                                       op->getLoc())))
      return Edited::No;
    result.replaceAllUsesWith(function.getArgument(position));
  }
  SmallVector<Operation *> producers = producersOf(op);
  op->erase();
  sweep(producers);
  return Edited::Yes;
}

} // namespace assay

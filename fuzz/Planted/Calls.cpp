// Wrong optimisations across calls, and wrong variants of Signature.

#include "Fault.h"
#include "assay/Transforms/Signature/Signature.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"

#include <numeric>

using namespace mlir;
using func::CallOp;
using func::FuncOp;

namespace assay::planted {

namespace {
struct Uses {
  SmallVector<CallOp> calls;
  /// Whether there may be other calls, from outside or through an address.
  bool escapes = false;
};
} // namespace

static Uses usesOf(FuncOp function) {
  auto all = function.getSymbolUses(function->getParentOp());
  if (!all || !function.isPrivate() || function.isExternal())
    return {{}, true};
  Uses uses;
  for (const SymbolTable::SymbolUse &use : *all)
    if (auto call = dyn_cast<CallOp>(use.getUser()))
      uses.calls.push_back(call);
    else
      uses.escapes = true;
  return uses;
}

static SmallVector<Operation *> returnsOf(FuncOp function) {
  SmallVector<Operation *> returns;
  for (func::ReturnOp exit : function.getOps<func::ReturnOp>())
    returns.push_back(exit);
  return returns;
}

static Attribute constantOf(Value value) {
  auto constant = value.getDefiningOp<arith::ConstantOp>();
  return constant ? constant.getValue() : Attribute();
}

/// Whether no op of the callee has effects, but for those that it `overlooks`.
static bool seemsPure(CallOp call, function_ref<bool(Operation &)> overlooks) {
  auto callee =
      SymbolTable::lookupNearestSymbolFrom<FuncOp>(call, call.getCalleeAttr());
  return callee && !callee.isExternal() &&
         llvm::all_of(callee.getOps(), [&](Operation &op) {
           return !hasEffects(&op) || overlooks(op);
         });
}

static void eraseDeadCall(Editor &editor, CallOp call) {
  if (call->use_empty() && seemsPure(call, [&](Operation &op) {
        return editor.slips && isa<CallOpInterface>(op);
      }))
    editor.eraseOp(call);
}

static void shareCalls(Editor &editor, CallOp call) {
  auto isScalar = [](Type type) { return type.isIntOrIndexOrFloat(); };
  if (!llvm::all_of(call.getResultTypes(), isScalar) ||
      !(editor.slips || seemsPure(call, [](Operation &) { return false; })))
    return;
  for (Operation *at = call->getPrevNode(); at; at = at->getPrevNode())
    if (auto earlier = dyn_cast<CallOp>(at);
        earlier && earlier.getCallee() == call.getCallee() &&
        llvm::equal(earlier.getOperands(), call.getOperands()))
      return editor.replaceOp(call, earlier);
}

static void propagateArguments(Editor &editor, FuncOp function) {
  Uses uses = usesOf(function);
  if (uses.escapes || uses.calls.empty())
    return;
  editor.setInsertionPointToStart(&function.front());
  for (auto [i, argument] : llvm::enumerate(function.getArguments())) {
    Value first = uses.calls[0].getOperand(i);
    auto agrees = [&](CallOp call) {
      Attribute given = constantOf(call.getOperand(i));
      return given && (editor.slips || given == constantOf(first));
    };
    if (llvm::all_of(uses.calls, agrees))
      editor.replaceAllUsesWith(
          argument, editor.clone(*first.getDefiningOp())->getResult(0));
  }
}

static void forwardReturnedArgument(Editor &editor, FuncOp function) {
  SmallVector<Operation *> returns = returnsOf(function);
  if (returns.empty() || (returns.size() > 1 && !editor.slips))
    return;
  for (OpOperand &returned : returns[0]->getOpOperands())
    if (auto argument = dyn_cast<BlockArgument>(returned.get());
        argument && argument.getOwner()->isEntryBlock())
      for (CallOp call : usesOf(function).calls)
        editor.replaceAllUsesWith(call.getResult(returned.getOperandNumber()),
                                  call.getOperand(argument.getArgNumber()));
}

static void eraseUncalled(Editor &editor, FuncOp function) {
  Uses uses = usesOf(function);
  if (function.isPrivate() && !function.isExternal() && uses.calls.empty() &&
      (editor.slips || !uses.escapes))
    editor.eraseOp(function);
}

/// Makes the operands that are equal in the first of `ops` equal in them all.
static void assumeLikeFirst(ArrayRef<Operation *> ops) {
  if (ops.empty())
    return;
  OperandRange model = ops[0]->getOperands();
  for (auto [i, value] : llvm::enumerate(model))
    for (Operation *op : ops.drop_front())
      op->setOperand(i,
                     op->getOperand(llvm::find(model, value) - model.begin()));
}

static void dedupByFirstCall(Editor &editor, ModuleOp module) {
  for (FuncOp function : module.getOps<FuncOp>())
    if (Uses uses = usesOf(function); editor.slips && !uses.escapes)
      assumeLikeFirst(llvm::to_vector_of<Operation *>(uses.calls));
  editor.declined = failed(dedupArguments(editor, module));
}

static void dedupByFirstReturn(Editor &editor, ModuleOp module) {
  for (FuncOp function : module.getOps<FuncOp>())
    if (editor.slips && !usesOf(function).escapes)
      assumeLikeFirst(returnsOf(function));
  editor.declined = failed(dedupArguments(editor, module));
}

/// Swaps two arguments of one type in `function` and in `calls`.
static void swapArguments(Editor &editor, FuncOp function,
                          ArrayRef<CallOp> calls) {
  ArrayRef<Type> types = function.getArgumentTypes();
  const Type *pair = std::adjacent_find(types.begin(), types.end());
  if (pair == types.end())
    return;
  SignatureMap map;
  map.arguments.resize(types.size());
  std::iota(map.arguments.begin(), map.arguments.end(), 0);
  size_t first = pair - types.begin();
  std::swap(map.arguments[first], map.arguments[first + 1]);
  editor.declined |= failed(remapFunction(editor, function, map));
  for (CallOp call : calls)
    editor.declined |= failed(remapCall(editor, call, map));
}

static void swapAtOuterCalls(Editor &editor, ModuleOp module) {
  for (FuncOp function : module.getOps<FuncOp>()) {
    Uses uses = usesOf(function);
    llvm::erase_if(uses.calls, [&](CallOp call) {
      return editor.slips && function->isAncestor(call);
    });
    if (!uses.escapes)
      swapArguments(editor, function, uses.calls);
  }
}

static void swapAtDirectCalls(Editor &editor, ModuleOp module) {
  for (FuncOp function : module.getOps<FuncOp>())
    if (Uses uses = usesOf(function); function.isPrivate() &&
                                      !function.isExternal() &&
                                      (editor.slips || !uses.escapes))
      swapArguments(editor, function, uses.calls);
}

std::vector<Fault> callFaults() {
  return {
      {"dead-call", "Erases a call whose effects are in a deeper call",
       each(eraseDeadCall)},
      {"cse-call", "Shares calls that have effects", each(shareCalls)},
      {"constant-argument", "Takes constant arguments for equal ones",
       each(propagateArguments)},
      {"returned-argument", "Forwards an argument that only one exit returns",
       each(forwardReturnedArgument)},
      {"dead-function", "Erases a function whose address is taken",
       each(eraseUncalled)},
      {"signature-first-call", "Merges arguments that one call repeats",
       dedupByFirstCall},
      {"signature-first-return", "Merges results that one exit repeats",
       dedupByFirstReturn},
      {"signature-recursion", "Does not remap recursive calls",
       swapAtOuterCalls},
      {"signature-address", "Remaps a function whose address is taken",
       swapAtDirectCalls},
  };
}

} // namespace assay::planted

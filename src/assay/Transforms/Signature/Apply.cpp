#include "assay/Transforms/Signature/Apply.h"

#include "assay/Transforms/Common/Abi.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "llvm/ADT/Sequence.h"

using namespace mlir;

namespace assay::signature {

StringRef findObstacle(FunctionOpInterface function) {
  if (auto lowered = dyn_cast<LLVM::LLVMFuncOp>(*function);
      lowered && lowered.isVarArg())
    return "it is variadic";
  if (makesMustTailCall(function))
    return "it makes a musttail call";
  if (StringRef use = findPositionalUse(function); !use.empty())
    return use;
  if (!function.isExternal() &&
      !llvm::equal(function.front().getArgumentTypes(),
                   function.getArgumentTypes()))
    return "its entry block has arguments that its type does not show";
  return {};
}

bool shardsEachResult(Operation *call) {
  return isShardingList(call->getDiscardableAttr(shardingName));
}

StringRef findObstacle(const FunctionUses &uses) {
  FunctionOpInterface function = uses.function;
  if (function.isExternal())
    return "its body is elsewhere";
  if (!uses.inSymbolTable)
    return "it is not directly in a symbol table, so its calls are unknown";
  if (!uses.references.empty())
    return "its address is taken";
  for (CallOpInterface call : uses.calls) {
    if (!llvm::equal(call.getArgOperands().getTypes(),
                     function.getArgumentTypes()) ||
        !llvm::equal(call->getResultTypes(), function.getResultTypes()))
      return "the types of a call differ from its own";
    if (isMustTail(call))
      return "a musttail call calls it";
  }
  return findObstacle(function);
}

void pinResults(ArrayAttr arguments, llvm::SmallBitVector &pinned) {
  if (!arguments)
    return;
  for (auto entry : arguments.getAsRange<DictionaryAttr>()) {
    if (entry.contains(returnedName))
      pinned.set();
    for (NamedAttribute attribute : entry)
      if (uint64_t named = getNamedResult(attribute).value_or(-1);
          named < pinned.size())
        pinned.set(named);
  }
}

llvm::SmallBitVector findPinnedResults(const FunctionUses &uses) {
  FunctionOpInterface function = uses.function;
  llvm::SmallBitVector pinned(function.getNumResults());
  pinResults(function.getArgAttrsAttr(), pinned);
  for (CallOpInterface call : uses.calls)
    pinResults(call.getArgAttrsAttr(), pinned);
  if (llvm::any_of(uses.calls, shardsEachResult))
    pinned.set();
  return pinned;
}

bool survivesMerging(DictionaryAttr attrs) {
  // Each of these says that the position has its memory to itself.
  static constexpr StringLiteral exclusive[] = {
      "bufferize.result",  "llvm.byval", "llvm.inalloca",     "llvm.noalias",
      "llvm.preallocated", "llvm.sret",  "transform.consumed"};
  return !attrs || llvm::none_of(exclusive, [&](StringRef name) {
    return attrs.contains(name);
  });
}

SmallVector<int64_t> getIdentity(size_t size) {
  return llvm::to_vector(llvm::seq<int64_t>(0, size));
}

bool isIdentity(ArrayRef<int64_t> map) {
  return llvm::equal(map, llvm::seq<int64_t>(0, map.size()));
}

Origins getOrigins(ArrayRef<int64_t> map) {
  Origins origins(map.empty() ? 0 : *llvm::max_element(map) + 1, noOrigin);
  for (auto [position, target] : llvm::enumerate(map))
    if (target != SignatureMap::dropped && origins[target] == noOrigin)
      origins[target] = position;
  return origins;
}

template <typename Range>
static auto gather(Range old, const Origins &origins) {
  return llvm::map_to_vector<8>(origins, [&](int64_t i) { return old[i]; });
}

static void remapRange(RewriterBase &rewriter, Operation *op,
                       OperandRange operands, ArrayRef<int64_t> map) {
  if (!isIdentity(map))
    replaceOperands(rewriter, op, operands.getBeginOperandIndex(),
                    operands.size(), gather(operands, getOrigins(map)));
}

void remapOperands(RewriterBase &rewriter, ArrayRef<CallOpInterface> calls,
                   ArrayRef<Operation *> returns, const SignatureMap &map) {
  for (CallOpInterface call : calls)
    remapRange(rewriter, call, call.getArgOperands(), map.arguments);
  for (Operation *exit : returns)
    remapRange(rewriter, exit, exit->getOperands(), map.results);
}

static void redirect(RewriterBase &rewriter, ValueRange from, ValueRange to,
                     ArrayRef<int64_t> map) {
  for (auto [value, target] : llvm::zip_equal(from, map))
    if (target != SignatureMap::dropped)
      rewriter.replaceAllUsesWith(value, to[target]);
}

/// Moves the attributes of a function or a call to their new positions.
static void moveAttrs(RewriterBase &rewriter, Operation *op,
                      const SignatureMap &map) {
  auto holder = cast<ArgAndResultAttrsOpInterface>(op);
  ArrayAttr arguments = holder.getArgAttrsAttr();
  ArrayAttr results = holder.getResAttrsAttr();
  if (!arguments && !results)
    return;
  auto follow = [&](size_t, int64_t named) {
    return uint64_t(named) < map.results.size() ? map.results[named] : named;
  };
  arguments = gatherAttrs(arguments, getOrigins(map.arguments));
  setPositionAttrs(rewriter, op, renumberResults(arguments, follow),
                   gatherAttrs(results, getOrigins(map.results)));
}

void remapValues(RewriterBase &rewriter, FunctionOpInterface function,
                 const SignatureMap &map) {
  Origins arguments = getOrigins(map.arguments);
  Origins results = getOrigins(map.results);
  if (!function.isExternal() && !isIdentity(map.arguments)) {
    Block &entry = function.front();
    size_t count = map.arguments.size();
    rewriter.modifyOpInPlace(function, [&] {
      for (BlockArgument old : gather(entry.getArguments(), arguments))
        entry.addArgument(old.getType(), old.getLoc());
      redirect(rewriter, entry.getArguments().take_front(count),
               entry.getArguments().drop_front(count), map.arguments);
      entry.eraseArguments(0, count);
    });
  }
  setSignature(rewriter, function,
               gather(function.getArgumentTypes(), arguments),
               gather(function.getResultTypes(), results));
  moveAttrs(rewriter, function, map);
}

CallOpInterface remapValues(RewriterBase &rewriter, CallOpInterface call,
                            const SignatureMap &map) {
  moveAttrs(rewriter, call, map);
  if (isIdentity(map.results))
    return call;
  Origins results = getOrigins(map.results);
  Operation *twin = rebuildWithResults(
      rewriter, call, gather(TypeRange(call->getResults()), results));
  redirect(rewriter, call->getResults(), twin->getResults(), map.results);
  rewriter.eraseOp(call);
  return cast<CallOpInterface>(twin);
}

void remapValues(RewriterBase &rewriter, CallIndex &index, FunctionUses &uses,
                 const SignatureMap &map) {
  remapValues(rewriter, uses.function, map);
  for (unsigned i = 0; i < uses.calls.size(); ++i)
    if (CallOpInterface call = remapValues(rewriter, uses.calls[i], map);
        call != uses.calls[i])
      index.replaceCall(uses, i, call);
}

} // namespace assay::signature

#include "assay/Transforms/Signature/Dedup.h"

#include "assay/Transforms/Signature/Apply.h"

using namespace mlir;

namespace assay {
using namespace signature;

Candidate *Candidates::leftBy(Operation *op) {
  if (op->getNextNode() || op->getNumSuccessors() != 0 ||
      !op->hasTrait<OpTrait::ReturnLike>())
    return nullptr;
  Candidate *candidate = get(index.lookup(op->getParentOp()));
  return candidate && !candidate->returns.empty() ? candidate : nullptr;
}

Candidate *Candidates::entered(Value value) {
  auto argument = dyn_cast<BlockArgument>(value);
  if (!argument || !argument.getOwner()->isEntryBlock() ||
      argument.getParentRegion()->getRegionNumber() != 0)
    return nullptr;
  return get(index.lookup(argument.getOwner()->getParentOp()));
}

/// Fails only if the function that the user named cannot be changed.
static LogicalResult admit(FunctionUses &uses, const DedupOptions &options,
                           Candidates &candidates) {
  FunctionOpInterface function = uses.function;
  bool isProtected = uses.exported && !options.includePublic;
  StringRef obstacle = isProtected
                           ? "it is public, and public=true was not given"
                           : findObstacle(uses);
  if (obstacle.empty()) {
    candidates[uses].uses = &uses;
    if (auto returns = findReturns(function))
      candidates[uses].returns = std::move(*returns);
    else
      emitRemark(function.getLoc())
          << "the results of @" << function.getName()
          << " are kept: it has an exit that is not a plain return";
    return success();
  }
  if (options.function)
    return emitError(function.getLoc())
           << "cannot change @" << function.getName() << ": " << obstacle;
  if (!isProtected && !function.isExternal())
    emitRemark(function.getLoc())
        << "@" << function.getName() << " is left alone: " << obstacle;
  return success();
}

static void appendDropped(ValueRange values, ArrayRef<int64_t> map,
                          SmallVectorImpl<Value> &dropped) {
  for (auto [value, target] : llvm::zip_equal(values, map))
    if (target == SignatureMap::dropped && !value.use_empty())
      dropped.push_back(value);
}

/// Applies all maps at once, since what one function drops may still be passed
/// to what another drops. Counts the positions that go.
static void applyMaps(RewriterBase &rewriter, CallIndex &index,
                      Candidates &candidates, unsigned &arguments,
                      unsigned &results) {
  SmallVector<Candidate *> changed;
  SmallVector<Value> dropped;
  for (Candidate &candidate : candidates.active()) {
    const SignatureMap &map = candidate.map;
    if (isIdentity(map.arguments) && isIdentity(map.results))
      continue;
    changed.push_back(&candidate);
    arguments += map.arguments.size() - getOrigins(map.arguments).size();
    results += map.results.size() - getOrigins(map.results).size();
    FunctionUses &uses = *candidate.uses;
    remapOperands(rewriter, uses.calls, candidate.returns, map);
    appendDropped(uses.function.getArguments(), map.arguments, dropped);
    for (CallOpInterface call : uses.calls)
      appendDropped(call->getResults(), map.results, dropped);
  }
  eraseDeadUsers(rewriter, std::move(dropped));
  for (Candidate *candidate : changed)
    remapValues(rewriter, index, *candidate->uses, candidate->map);
}

FailureOr<DedupStatistics> dedupArguments(RewriterBase &rewriter,
                                          Operation *root,
                                          const DedupOptions &options) {
  CallIndex index(root);
  Candidates candidates(index);
  for (FunctionUses &uses : index.functions())
    if ((!options.function || options.function == uses.function) &&
        failed(admit(uses, options, candidates)))
      return failure();

  // Merging can make a position dead, but dropping makes no two values equal,
  // so once each in this order leaves nothing for a second run.
  DedupStatistics counts;
  findEqualPositions(candidates);
  applyMaps(rewriter, index, candidates, counts.mergedArguments,
            counts.mergedResults);
  if (options.unused) {
    findDeadPositions(root, candidates);
    applyMaps(rewriter, index, candidates, counts.droppedArguments,
              counts.droppedResults);
  }
  return counts;
}

} // namespace assay

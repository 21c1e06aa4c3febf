#include "assay/Transforms/Signature/Dedup.h"

#include "assay/Transforms/Signature/Apply.h"
#include "llvm/ADT/IntEqClasses.h"
#include "llvm/ADT/Sequence.h"

using namespace mlir;

namespace assay {
using namespace signature;

Candidate &Candidates::add(FunctionUses &uses) {
  places[uses.id] = all.size();
  return all.emplace_back(&uses);
}

void Candidates::clear() {
  for (const Candidate &candidate : all)
    places[candidate.uses->id] = absent;
  all.clear();
}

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
    Candidate &candidate = candidates.add(uses);
    if (auto returns = findReturns(function))
      candidate.returns = std::move(*returns);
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

static bool isChosen(const FunctionUses &uses, const DedupOptions &options) {
  return !options.function || options.function == uses.function;
}

/// Divides the functions into groups whose maps cannot depend on each other, so
/// that all the work on one is done while it is in the cache. Gives their ids;
/// the id after the last stands for what is outside all functions.
static LogicalResult
forEachGroup(ArrayRef<FunctionUses> functions, const DedupOptions &options,
             function_ref<LogicalResult(ArrayRef<unsigned>)> visit) {
  auto outside = static_cast<unsigned>(functions.size());
  llvm::IntEqClasses groups(outside + 1);
  for (const FunctionUses &uses : functions) {
    groups.join(uses.id, std::min(uses.home, outside));
    if (isChosen(uses, options) && (!uses.exported || options.includePublic))
      for (unsigned caller : uses.callers)
        groups.join(uses.id, std::min(caller, outside));
  }
  groups.compress();
  auto ids = llvm::to_vector(llvm::seq(outside + 1));
  llvm::sort(ids, [&](unsigned a, unsigned b) {
    return std::pair(groups[a], a) < std::pair(groups[b], b);
  });
  for (ArrayRef<unsigned> rest = ids; !rest.empty();) {
    ArrayRef<unsigned> group = rest.take_while(
        [&](unsigned id) { return groups[id] == groups[rest.front()]; });
    if (failed(visit(group)))
      return failure();
    rest = rest.drop_front(group.size());
  }
  return success();
}

FailureOr<DedupStatistics> dedupArguments(RewriterBase &rewriter,
                                          Operation *root,
                                          const DedupOptions &options) {
  CallIndex index(root);
  MutableArrayRef<FunctionUses> functions = index.functions();
  Candidates candidates(index);
  DedupStatistics counts;
  auto dedupGroup = [&](ArrayRef<unsigned> ids) -> LogicalResult {
    candidates.clear();
    SmallVector<Operation *> homes;
    for (unsigned id : ids) {
      if (id == functions.size()) {
        homes.push_back(root);
        continue;
      }
      FunctionUses &uses = functions[id];
      if (uses.home == id)
        homes.push_back(uses.function);
      if (isChosen(uses, options) && failed(admit(uses, options, candidates)))
        return failure();
    }
    // Merging can make a position dead, but dropping makes no two values equal,
    // so once each in this order leaves nothing for a second run.
    findEqualPositions(candidates);
    applyMaps(rewriter, index, candidates, counts.mergedArguments,
              counts.mergedResults);
    if (options.unused && !candidates.active().empty()) {
      findDeadPositions(homes, candidates);
      applyMaps(rewriter, index, candidates, counts.droppedArguments,
                counts.droppedResults);
    }
    return success();
  };
  if (failed(forEachGroup(functions, options, dedupGroup)))
    return failure();
  return counts;
}

} // namespace assay

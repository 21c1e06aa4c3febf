// Checks a map that the user gave against the program, and applies it.

#include "assay/Transforms/Common/Abi.h"
#include "assay/Transforms/Signature/Apply.h"
#include "assay/Transforms/Signature/Signature.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"

using namespace mlir;

namespace assay {
using namespace signature;

namespace {

/// The arguments or the results, wherever they appear.
struct Side {
  StringRef noun;
  ArrayRef<int64_t> map;
  /// The operands that send them and the values that receive them.
  SmallVector<OperandRange> senders;
  SmallVector<ValueRange> receivers;
  SmallVector<std::pair<Location, ArrayAttr>> attrs;
};

/// Checks a well-formed map against the functions and calls that it is shown.
class Checker {
public:
  explicit Checker(const SignatureMap &map)
      : arguments{"argument", map.arguments}, results{"result", map.results} {}

  void add(FunctionOpInterface function, ArrayRef<Operation *> returns);
  void add(CallOpInterface call);
  LogicalResult check();

private:
  void assume(const Side &side);
  LogicalResult checkMerges(const Side &side) const;
  LogicalResult checkDrops(const Side &side) const;
  LogicalResult checkArgumentAttrs() const;

  Side arguments, results;
  TypeRange argumentTypes;
  Operation *shardedCall = nullptr;
  /// What the map itself brings about. A recursive call may rely on it, by
  /// induction on the length of the run.
  DenseMap<Value, Value> mergedInto;
  DenseSet<OpOperand *> vanishing;
};

} // namespace

void Checker::add(FunctionOpInterface function, ArrayRef<Operation *> returns) {
  arguments.attrs.emplace_back(function.getLoc(), function.getArgAttrsAttr());
  results.attrs.emplace_back(function.getLoc(), function.getResAttrsAttr());
  argumentTypes = function.getArgumentTypes();
  if (!function.isExternal())
    arguments.receivers.emplace_back(function.getArguments());
  for (Operation *exit : returns)
    results.senders.push_back(exit->getOperands());
}

void Checker::add(CallOpInterface call) {
  arguments.attrs.emplace_back(call.getLoc(), call.getArgAttrsAttr());
  results.attrs.emplace_back(call.getLoc(), call.getResAttrsAttr());
  argumentTypes = TypeRange(call.getArgOperands());
  arguments.senders.push_back(call.getArgOperands());
  results.receivers.emplace_back(call->getResults());
  if (shardsEachResult(call))
    shardedCall = call;
}

void Checker::assume(const Side &side) {
  Origins origins = getOrigins(side.map);
  for (auto [position, target] : llvm::enumerate(side.map)) {
    if (target == SignatureMap::dropped) {
      for (OperandRange operands : side.senders)
        vanishing.insert(operands.getBase() + position);
      continue;
    }
    for (ValueRange values : side.receivers)
      mergedInto[values[position]] = values[origins[target]];
  }
}

static InFlightDiagnostic refuseMerge(Location loc, StringRef noun,
                                      int64_t first, int64_t second) {
  return emitError(loc) << "cannot merge " << noun << " " << second << " with "
                        << noun << " " << first << ": ";
}

LogicalResult Checker::checkMerges(const Side &side) const {
  auto resolve = [&](Value value) {
    return mergedInto.lookup_or(value, value);
  };
  Origins origins = getOrigins(side.map);
  for (int64_t i = 0, size = side.map.size(); i < size; ++i) {
    int64_t target = side.map[i];
    if (target == SignatureMap::dropped || origins[target] == i)
      continue;
    int64_t first = origins[target];
    for (auto [loc, attrs] : side.attrs) {
      if (getAttrsAt(attrs, first) != getAttrsAt(attrs, i))
        return refuseMerge(loc, side.noun, first, i)
               << "their attributes differ";
      if (!survivesMerging(getAttrsAt(attrs, i)))
        return refuseMerge(loc, side.noun, first, i)
               << "their attributes say that they are distinct";
    }
    for (OperandRange operands : side.senders)
      if (resolve(operands[first]) != resolve(operands[i]))
        return refuseMerge(operands.getBase()->getOwner()->getLoc(), side.noun,
                           first, i)
               << "they are different values here";
  }
  return success();
}

LogicalResult Checker::checkDrops(const Side &side) const {
  for (auto [position, target] : llvm::enumerate(side.map)) {
    if (target != SignatureMap::dropped)
      continue;
    for (ValueRange values : side.receivers)
      for (OpOperand &use : values[position].getUses())
        if (!vanishing.contains(&use))
          return emitError(use.getOwner()->getLoc())
                 << "cannot drop " << side.noun << " " << position
                 << ": it is used here";
  }
  return success();
}

/// `findMisplacedAttr` for the arguments at `origins`, once a memref among them
/// has been lowered to its several fields.
static StringRef findMisplacedField(ArrayAttr attrs, ArrayRef<int64_t> origins,
                                    TypeRange types) {
  Origins fields;
  for (int64_t origin : origins) {
    if (isa<BaseMemRefType>(types[origin]))
      fields.push_back(noOrigin);
    fields.push_back(origin);
  }
  return findMisplacedAttr(gatherAttrs(attrs, fields));
}

/// Some attributes of arguments depend on where they or a result stand.
LogicalResult Checker::checkArgumentAttrs() const {
  SmallVector<unsigned> sharers(results.map.size());
  for (int64_t target : results.map)
    if (target != SignatureMap::dropped)
      ++sharers[target];
  Origins origins = getOrigins(arguments.map);
  for (auto [loc, attrs] : arguments.attrs) {
    StringRef rule = findMisplacedAttr(gatherAttrs(attrs, origins));
    if (rule.empty() && attrs &&
        findMisplacedField(attrs, getIdentity(argumentTypes.size()),
                           argumentTypes)
            .empty())
      rule = findMisplacedField(attrs, origins, argumentTypes);
    if (!rule.empty() && findMisplacedAttr(attrs).empty())
      return emitError(loc) << "cannot move the arguments so: " << rule;
    llvm::SmallBitVector pinned(results.map.size());
    pinResults(attrs, pinned);
    for (unsigned position : pinned.set_bits())
      if (int64_t target = results.map[position];
          target == SignatureMap::dropped || sharers[target] > 1)
        return emitError(loc)
               << "cannot drop or merge result " << position
               << ": an argument's attribute, such as llvm.returned, needs it";
  }
  return success();
}

LogicalResult Checker::check() {
  if (shardedCall && !isIdentity(results.map))
    return emitError(shardedCall->getLoc())
           << "cannot change the results: this call's sharding lists them";
  assume(arguments);
  assume(results);
  return success(
      succeeded(checkMerges(arguments)) && succeeded(checkMerges(results)) &&
      succeeded(checkDrops(arguments)) && succeeded(checkDrops(results)) &&
      succeeded(checkArgumentAttrs()));
}

/// Spells out an omitted map, and checks a given one against `types`.
static LogicalResult complete(SmallVector<int64_t> &map, TypeRange types,
                              StringRef noun, Location loc) {
  int64_t size = types.size();
  if (map.empty())
    map = getIdentity(size);
  if (map.size() != types.size())
    return emitError(loc) << "the " << noun << " map has length " << map.size()
                          << ", not " << size << ": " << noun << " "
                          << std::min(map.size(), types.size())
                          << (map.size() < types.size() ? " has no target"
                                                        : " does not exist");
  for (auto [position, target] : llvm::enumerate(map))
    if (target < SignatureMap::dropped || target >= size)
      return emitError(loc) << noun << " " << position << " is mapped to "
                            << target << ", which is out of range";
  Origins origins = getOrigins(map);
  if (auto *gap = llvm::find(origins, noOrigin); gap != origins.end())
    return emitError(loc) << "the map leaves a gap: nothing becomes " << noun
                          << " " << gap - origins.begin();
  for (auto [position, target] : llvm::enumerate(map))
    if (target != SignatureMap::dropped &&
        types[position] != types[origins[target]])
      return refuseMerge(loc, noun, origins[target], position)
             << "their types differ";
  return success();
}

static FailureOr<SignatureMap> complete(SignatureMap map, TypeRange arguments,
                                        TypeRange results, Location loc) {
  if (failed(complete(map.arguments, arguments, "argument", loc)) ||
      failed(complete(map.results, results, "result", loc)))
    return failure();
  return map;
}

static LogicalResult refuse(FunctionOpInterface function, StringRef reason) {
  return emitError(function.getLoc())
         << "cannot remap @" << function.getName() << ": " << reason;
}

/// Remaps a function, and its calls if there is an `index`.
static LogicalResult remap(RewriterBase &rewriter, FunctionOpInterface function,
                           const SignatureMap &given, CallIndex *index) {
  FailureOr<SignatureMap> map =
      complete(given, function.getArgumentTypes(), function.getResultTypes(),
               function.getLoc());
  if (failed(map))
    return failure();
  if (isIdentity(map->arguments) && isIdentity(map->results))
    return success();

  FunctionUses *uses = index ? index->lookup(function) : nullptr;
  StringRef obstacle = uses ? findObstacle(*uses) : findObstacle(function);
  if (!obstacle.empty())
    return refuse(function, obstacle);
  auto found = findReturns(function);
  if (!found && !isIdentity(map->results))
    return refuse(function, "it has an exit that is not a plain return");
  ArrayRef<Operation *> returns = found ? *found : ArrayRef<Operation *>();
  ArrayRef<CallOpInterface> calls =
      uses ? uses->calls : ArrayRef<CallOpInterface>();

  Checker checker(*map);
  checker.add(function, returns);
  for (CallOpInterface call : calls)
    checker.add(call);
  if (failed(checker.check()))
    return failure();

  remapOperands(rewriter, calls, returns, *map);
  if (uses)
    remapValues(rewriter, *index, *uses, *map);
  else
    remapValues(rewriter, function, *map);
  return success();
}

LogicalResult remapSignature(RewriterBase &rewriter, Operation *root,
                             FunctionOpInterface function,
                             const SignatureMap &map) {
  if (!root->isProperAncestor(function))
    return refuse(function, "it is not under the root");
  CallIndex index(root);
  return remap(rewriter, function, map, &index);
}

LogicalResult remapFunction(RewriterBase &rewriter,
                            FunctionOpInterface function,
                            const SignatureMap &map) {
  return remap(rewriter, function, map, nullptr);
}

FailureOr<CallOpInterface> remapCall(RewriterBase &rewriter,
                                     CallOpInterface call,
                                     const SignatureMap &map) {
  FailureOr<SignatureMap> whole =
      complete(map, call.getArgOperands().getTypes(), call->getResultTypes(),
               call.getLoc());
  if (failed(whole))
    return failure();
  Checker checker(*whole);
  checker.add(call);
  if (failed(checker.check()))
    return failure();
  remapOperands(rewriter, call, {}, *whole);
  return remapValues(rewriter, call, *whole);
}

} // namespace assay

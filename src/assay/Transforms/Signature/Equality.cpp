// Finds equal positions optimistically: all that could be merged start in one
// class, and each call and return splits the classes that it contradicts. What
// survives holds by induction on the length of a run, through any recursion.

#include "assay/Transforms/Signature/Apply.h"
#include "assay/Transforms/Signature/Dedup.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SetVector.h"

using namespace mlir;

namespace assay::signature {

/// Classes are numbered by their first member, which makes them a map.
using Classes = SmallVector<int64_t>;

/// Separates the positions whose keys differ, and says whether any did.
template <typename GetKey>
static bool split(Classes &classes, GetKey getKey) {
  if (isIdentity(classes))
    return false;
  llvm::SmallDenseMap<std::pair<int64_t, decltype(getKey(0))>, int64_t, 8> seen;
  bool changed = false;
  for (auto [position, number] : llvm::enumerate(classes)) {
    int64_t refined =
        seen.try_emplace({number, getKey(position)}, seen.size()).first->second;
    changed |= std::exchange(number, refined) != refined;
  }
  return changed;
}

/// With no call or no return, any claim would hold, and none is made.
static Classes groupByType(ArrayRef<Type> types, bool hasEvidence) {
  if (!hasEvidence)
    return getIdentity(types.size());
  Classes classes(types.size(), 0);
  split(classes, [&](size_t i) { return types[i]; });
  return classes;
}

static bool splitByAttrs(Classes &classes, ArrayAttr attrs) {
  return attrs && split(classes, [&](size_t i) {
           DictionaryAttr entry = getAttrsAt(attrs, i);
           return std::pair(entry, survivesMerging(entry) ? 0 : i + 1);
         });
}

static SignatureMap groupByType(const Candidate &candidate) {
  FunctionOpInterface function = candidate.uses->function;
  return {
      groupByType(function.getArgumentTypes(), !candidate.uses->calls.empty()),
      groupByType(function.getResultTypes(), !candidate.returns.empty())};
}

namespace {

class Refiner {
public:
  explicit Refiner(Candidates &candidates) : candidates(candidates) {}
  void run();

private:
  bool start(Candidate &candidate);
  bool splitByValues(Classes &classes, ValueRange values);
  void visit(Operation *op);
  void revisitUsers(ValueRange values);
  void explain(Candidate &candidate);

  Candidates &candidates;
  llvm::SmallSetVector<Operation *, 8> worklist;
};

} // namespace

/// Sets the first classes, and says whether attributes kept any apart.
bool Refiner::start(Candidate &candidate) {
  SignatureMap &map = candidate.map = groupByType(candidate);
  bool separated = false;
  auto respect = [&](auto holder) {
    separated |= splitByAttrs(map.arguments, holder.getArgAttrsAttr());
    separated |= splitByAttrs(map.results, holder.getResAttrsAttr());
  };
  respect(candidate.uses->function);
  llvm::for_each(candidate.uses->calls, respect);
  llvm::SmallBitVector pinned = findPinnedResults(*candidate.uses);
  if (pinned.any())
    separated |=
        split(map.results, [&](size_t i) { return pinned[i] ? i + 1 : 0; });
  if (!isIdentity(map.arguments))
    for (Operation *call : candidate.uses->calls)
      worklist.insert(call);
  if (!isIdentity(map.results))
    worklist.insert_range(candidate.returns);
  return separated;
}

bool Refiner::splitByValues(Classes &classes, ValueRange values) {
  return split(classes, [&](size_t i) -> std::pair<const void *, int64_t> {
    Value value = values[i];
    if (auto result = dyn_cast<OpResult>(value)) {
      if (auto constant = dyn_cast<arith::ConstantOp>(result.getOwner()))
        return {constant.getValue().getAsOpaquePointer(), -1};
      if (Candidate *callee = candidates.calledBy(result.getOwner()))
        return {result.getOwner(),
                callee->map.results[result.getResultNumber()]};
    } else if (Candidate *owner = candidates.entered(value)) {
      return {owner,
              owner->map.arguments[cast<BlockArgument>(value).getArgNumber()]};
    }
    return {value.getAsOpaquePointer(), -1};
  });
}

void Refiner::revisitUsers(ValueRange values) {
  for (Value value : values)
    for (Operation *user : value.getUsers())
      if (candidates.calledBy(user) || candidates.leftBy(user))
        worklist.insert(user);
}

void Refiner::visit(Operation *op) {
  // A recursive site reads the classes that it splits, so it works on a copy.
  auto refine = [&](Classes &classes, ValueRange values) {
    Classes refined = classes;
    bool changed = splitByValues(refined, values);
    classes = std::move(refined);
    return changed;
  };
  if (Candidate *callee = candidates.calledBy(op)) {
    if (refine(callee->map.arguments,
               cast<CallOpInterface>(op).getArgOperands()))
      revisitUsers(callee->uses->function.getArguments());
  } else if (Candidate *owner = candidates.leftBy(op)) {
    if (refine(owner->map.results, op->getOperands()))
      for (Operation *call : owner->uses->calls)
        revisitUsers(call->getResults());
  }
}

/// Remarks on the first position that only its attributes kept from a merge.
void Refiner::explain(Candidate &candidate) {
  SignatureMap equal = groupByType(candidate);
  for (CallOpInterface call : candidate.uses->calls)
    splitByValues(equal.arguments, call.getArgOperands());
  for (Operation *exit : candidate.returns)
    splitByValues(equal.results, exit->getOperands());

  FunctionOpInterface function = candidate.uses->function;
  auto compare = [&](StringRef noun, Classes &could, Classes &will) {
    if (auto *at = llvm::mismatch(could, will).first; at != could.end())
      emitRemark(function.getLoc())
          << noun << " " << at - could.begin() << " of @" << function.getName()
          << " equals another, but its attributes would not stay true";
  };
  compare("argument", equal.arguments, candidate.map.arguments);
  compare("result", equal.results, candidate.map.results);
}

void Refiner::run() {
  SmallVector<Candidate *> withAttrs;
  for (Candidate &candidate : candidates.active())
    if (start(candidate))
      withAttrs.push_back(&candidate);
  while (!worklist.empty())
    visit(worklist.pop_back_val());
  for (Candidate *candidate : withAttrs)
    explain(*candidate);
}

void findEqualPositions(Candidates &candidates) { Refiner(candidates).run(); }

} // namespace assay::signature

// Other passes may have run since the records were made, so none is trusted.

#include "assay/Transforms/Tuples/Boundaries.h"
#include "assay/Transforms/Tuples/Tuples.h"
#include "mlir/Dialect/Arith/IR/Arith.h"

using namespace mlir;

namespace assay {
using namespace tuples;

namespace {

class Restorer {
public:
  Restorer(RewriterBase &rewriter, ArrayRef<TupleOpFamily> names,
           ArrayRef<TuplePassingOp> passingOps)
      : rewriter(rewriter), passingOps(passingOps),
        families(rewriter.getContext(), names), ops(rewriter, types, families) {
  }
  unsigned run(Operation *root);

private:
  SmallVector<Type> getLeaves(TypeRange recorded);
  bool fits(TypeRange current, TypeRange recorded);
  bool add(std::optional<Boundary> boundary, Attribute record, Location loc);
  void addFunction(const FunctionUses &uses, Attribute record);
  void predict(const Channel &channel, TypeRange current, TypeRange recorded);
  bool functionTypesAgree();

  RewriterBase &rewriter;
  ArrayRef<TuplePassingOp> passingOps;
  Branches branches;
  TupleTypes types;
  Families families;
  TupleOps ops;
  std::vector<Boundary> boundaries;
  /// The function types that values will have and operands will need, where
  /// those are not the present ones.
  DenseMap<Value, Type> given;
  DenseMap<OpOperand *, Type> needed;
};

} // namespace

SmallVector<Type> Restorer::getLeaves(TypeRange recorded) {
  SmallVector<Type> leaves;
  for (Type type : recorded)
    types.appendLeaves(type, leaves);
  return leaves;
}

/// Leaves of function type are left to `functionTypesAgree`.
bool Restorer::fits(TypeRange current, TypeRange recorded) {
  return current == recorded ||
         llvm::equal(current, getLeaves(recorded), [](Type now, Type then) {
           return now == then ||
                  (isa<FunctionType>(now) && isa<FunctionType>(then));
         });
}

/// Whether the op of `boundary` is still one that can have these results.
static bool canGive(const Boundary &boundary, TypeRange results) {
  if (boundary.isBlock || boundary.isFunction())
    return true;
  if (isa<arith::SelectOp>(boundary.op))
    return results.size() == 1 && isa<FunctionType>(results.front());
  // A conditional that gave only empty tuples may since have lost its else.
  return llvm::none_of(boundary.op->getRegions(),
                       [](Region &region) { return region.empty(); });
}

bool Restorer::add(std::optional<Boundary> boundary, Attribute record,
                   Location loc) {
  FunctionType target;
  if (auto attribute = dyn_cast<TypeAttr>(record))
    target = dyn_cast<FunctionType>(attribute.getValue());
  if (!boundary || !target ||
      !fits(boundary->type.getInputs(), target.getInputs()) ||
      !fits(boundary->type.getResults(), target.getResults()) ||
      !canGive(*boundary, target.getResults())) {
    emitRemark(loc) << "tuples are not restored here: the record no longer "
                       "describes the IR";
    return false;
  }
  boundary->target = target;
  boundaries.push_back(std::move(*boundary));
  return true;
}

void Restorer::addFunction(const FunctionUses &uses, Attribute record) {
  if (!add(canChange(uses) ? std::optional(getFunctionBoundary(uses))
                           : std::nullopt,
           record, uses.function->getLoc()))
    return;
  FunctionType target = boundaries.back().target;
  for (Operation *call : uses.calls)
    boundaries.emplace_back(getCallBoundary(call, uses)).target = target;
}

void Restorer::predict(const Channel &channel, TypeRange current,
                       TypeRange recorded) {
  if (current == recorded)
    return;
  unsigned count = current.size();
  SmallVector<Type> leaves = getLeaves(recorded);
  for (unsigned i = 0; i < count; ++i) {
    if (leaves[i] == current[i])
      continue;
    channel.forEachReceiver(
        count, [&](ValueRange values) { given[values[i]] = leaves[i]; });
    for (const Sender &sender : channel.senders)
      needed[sender.getOperands(count).getBase() + i] = leaves[i];
  }
}

/// No op converts one function type to another, so every value must come to
/// have exactly the type that all its uses come to need.
bool Restorer::functionTypesAgree() {
  for (const Boundary &boundary : boundaries) {
    FunctionType now = boundary.type, then = boundary.target;
    if (now == then)
      continue;
    predict(boundary.inputs, now.getInputs(), then.getInputs());
    predict(boundary.outputs, now.getResults(), then.getResults());
    for (Operation *constant : boundary.constants)
      given[constant->getResult(0)] = then;
    if (boundary.isIndirectCall())
      needed[&boundary.op->getOpOperand(0)] = then;
  }
  for (auto [value, type] : given)
    for (OpOperand &use : value.getUses())
      if (needed.lookup(&use) != type)
        return false;
  return llvm::all_of(
      needed, [&](auto &entry) { return given.contains(entry.first->get()); });
}

unsigned Restorer::run(Operation *root) {
  CallIndex index(root);
  root->walk<WalkOrder::PreOrder>([&](Operation *op) {
    families.observe(op);
    if (Attribute record = op->getDiscardableAttr(opRecordName)) {
      if (FunctionUses *uses = index.lookup(op))
        addFunction(*uses, record);
      else
        add(getBoundary(op, passingOps), record, op->getLoc());
    }
    if (Attribute record = op->getDiscardableAttr(blockRecordName))
      add(op != root && !op->getNextNode()
              ? getBoundary(op->getBlock(), branches)
              : std::nullopt,
          record, op->getLoc());
  });
  if (boundaries.empty() || !families.checkBuildable(root->getLoc()))
    return 0;
  if (!functionTypesAgree()) {
    emitRemark(root->getLoc())
        << "no tuples are restored: a value of function type has a source or "
           "a use whose record is missing or differs";
    return 0;
  }
  return regroup(rewriter, types, ops, boundaries, Direction::Restore);
}

unsigned retuple(RewriterBase &rewriter, Operation *root,
                 ArrayRef<TupleOpFamily> families) {
  return retuple(rewriter, root, families, getDefaultTuplePassingOps());
}

unsigned retuple(RewriterBase &rewriter, Operation *root,
                 ArrayRef<TupleOpFamily> families,
                 ArrayRef<TuplePassingOp> passingOps) {
  return Restorer(rewriter, families, passingOps).run(root);
}

} // namespace assay

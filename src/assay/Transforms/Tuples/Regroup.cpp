// The rewrite itself, which is the same in both directions: first every value
// is given its new form, then every operand. So no order of blocks or functions
// matters, and each region is moved once however deep it is.

#include "assay/Transforms/Common/Abi.h"
#include "assay/Transforms/Common/ValueAttrs.h"
#include "assay/Transforms/Tuples/Boundaries.h"
#include "assay/Transforms/Tuples/LeafAttrs.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"

using namespace mlir;

namespace assay::tuples {

/// Where attributes are recorded if the leaves do not show what they were, as
/// an empty tuple's do not.
static constexpr StringLiteral argAttrsRecordName = "assay.tuple_arg_attrs";
static constexpr StringLiteral resAttrsRecordName = "assay.tuple_res_attrs";

namespace {

class Regrouper {
public:
  Regrouper(RewriterBase &rewriter, TupleTypes &types, TupleOps &ops,
            Direction direction)
      : rewriter(rewriter), types(types), ops(ops), direction(direction) {}

  void updateDeclaration(const Boundary &boundary);
  void updateReceivers(const Channel &channel, TypeRange from, TypeRange to);
  void updateSenders(const Channel &channel, TypeRange from, TypeRange to);
  /// Each switch changes once, after all its edges have been seen.
  void finishSenders() { branches.commit(rewriter); }

private:
  bool isRestoring() const { return direction == Direction::Restore; }
  Origins getOrigins(TypeRange from, TypeRange to);
  SmallVector<Value> convert(Location loc, ValueRange values, TypeRange to,
                             bool toLeaves);
  ArrayAttr regroupAttrs(Operation *op, ArrayAttr attrs, StringRef recordName,
                         TypeRange from, TypeRange to, TypeRange results = {});
  void updateArguments(Block *block, TypeRange from, TypeRange to);

  RewriterBase &rewriter;
  TupleTypes &types;
  TupleOps &ops;
  Direction direction;
  Branches branches;
  /// What became of the ops whose results changed.
  llvm::SmallDenseMap<Operation *, Operation *, 8> rebuilt;
};

} // namespace

/// A leaf comes from its tuple, and a tuple from its first leaf.
Origins Regrouper::getOrigins(TypeRange from, TypeRange to) {
  if (!isRestoring())
    return types.getLeafOwners(from);
  Origins origins(to.size(), noOrigin);
  for (auto [leaf, owner] : llvm::enumerate(types.getLeafOwners(to)))
    if (origins[owner] == noOrigin)
      origins[owner] = leaf;
  return origins;
}

SmallVector<Value> Regrouper::convert(Location loc, ValueRange values,
                                      TypeRange to, bool toLeaves) {
  SmallVector<Value> converted;
  if (toLeaves)
    for (Value value : values)
      ops.unpack(loc, value, converted);
  else
    for (Type type : to)
      converted.push_back(ops.pack(loc, type, values));
  return converted;
}

/// `results` are the new ones, which the attributes of arguments may name.
ArrayAttr Regrouper::regroupAttrs(Operation *op, ArrayAttr attrs,
                                  StringRef recordName, TypeRange from,
                                  TypeRange to, TypeRange results) {
  ArrayAttr saved;
  if (isRestoring())
    saved =
        dyn_cast_if_present<ArrayAttr>(op->removeDiscardableAttr(recordName));
  if (!attrs && !saved)
    return nullptr;
  Origins origins = getOrigins(from, to);
  if (saved && saved.size() == to.size() &&
      llvm::all_of(saved, llvm::IsaPred<DictionaryAttr>))
    return saved;
  if (direction == Direction::FlattenAndRecord) {
    Origins distinct = origins;
    if (llvm::unique(distinct) != distinct.begin() + from.size() ||
        dependsOnGrouping(attrs))
      op->setDiscardableAttr(recordName, attrs);
  }
  if (!isRestoring())
    return shareAmongLeaves(attrs, from, types);
  // These were added to the leaves, and name a leaf: now it is its tuple.
  Origins owners = types.getLeafOwners(results);
  return renumberResults(
      gatherAttrs(attrs, origins), [&](size_t, int64_t named) {
        return uint64_t(named) < owners.size() ? owners[named] : named;
      });
}

/// Updates all that is not a value: records, attributes and a function's type.
void Regrouper::updateDeclaration(const Boundary &boundary) {
  Operation *owner = rebuilt.lookup_or(boundary.op, boundary.op);
  StringRef name = boundary.getRecordName();
  if (direction != Direction::Flatten && !boundary.isDirectCall())
    rewriter.modifyOpInPlace(owner, [&] {
      if (isRestoring())
        owner->removeDiscardableAttr(name);
      else if (!owner->getDiscardableAttr(name))
        owner->setDiscardableAttr(name, TypeAttr::get(boundary.type));
    });
  if (!boundary.isFunction() && !boundary.isDirectCall() &&
      !boundary.isIndirectCall())
    return;

  FunctionType from = boundary.type, to = boundary.target;
  auto holder = cast<ArgAndResultAttrsOpInterface>(owner);
  ArrayAttr arguments, results;
  rewriter.modifyOpInPlace(owner, [&] {
    arguments =
        regroupAttrs(owner, holder.getArgAttrsAttr(), argAttrsRecordName,
                     from.getInputs(), to.getInputs(), to.getResults());
    results = regroupAttrs(owner, holder.getResAttrsAttr(), resAttrsRecordName,
                           from.getResults(), to.getResults());
  });
  if (!isRestoring())
    arguments = nameLeafResults(arguments, from, types);
  setPositionAttrs(rewriter, owner, arguments, results);
  if (!boundary.isFunction())
    return dropRejectedAttrs(rewriter, owner, to);
  setSignature(rewriter, cast<FunctionOpInterface>(owner), to.getInputs(),
               to.getResults());
  dropRejectedAttrs(rewriter, cast<FunctionOpInterface>(owner));
  for (Operation *constant : boundary.constants)
    rewriter.modifyOpInPlace(constant,
                             [&] { constant->getResult(0).setType(to); });
}

void Regrouper::updateArguments(Block *block, TypeRange from, TypeRange to) {
  unsigned start = block->getNumArguments() - from.size();
  Operation *parent = block->getParentOp();
  rewriter.modifyOpInPlace(parent, [&] {
    for (auto [type, origin] : llvm::zip_equal(to, getOrigins(from, to)))
      block->addArgument(type,
                         origin == noOrigin
                             ? parent->getLoc()
                             : block->getArgument(start + origin).getLoc());
    rewriter.setInsertionPointToStart(block);
    rewriter.replaceAllUsesWith(
        block->getArguments().slice(start, from.size()),
        convert(parent->getLoc(), block->getArguments().take_back(to.size()),
                from, isRestoring()));
    block->eraseArguments(start, from.size());
  });
}

void Regrouper::updateReceivers(const Channel &channel, TypeRange from,
                                TypeRange to) {
  if (from == to)
    return;
  for (Block *block : channel.blocks)
    updateArguments(block, from, to);
  for (Operation *op : channel.producers) {
    Operation *twin = rebuilt[op] = rebuildWithResults(rewriter, op, to);
    if (to.size() == 1 && !isa<TupleType>(to.front()))
      rewriter.modifyOpInPlace(twin, [&] { shardAsOneLeaf(twin); });
    rewriter.replaceOp(
        op, convert(op->getLoc(), twin->getResults(), from, isRestoring()));
  }
}

void Regrouper::updateSenders(const Channel &channel, TypeRange from,
                              TypeRange to) {
  if (from == to)
    return;
  for (Sender sender : channel.senders) {
    Operation *op = sender.op = rebuilt.lookup_or(sender.op, sender.op);
    rewriter.setInsertionPoint(op);
    SmallVector<Value> values = convert(
        op->getLoc(), sender.getOperands(from.size()), to, !isRestoring());
    if (sender.edge)
      branches.pass(*sender.edge, values);
    else
      replaceOperands(rewriter, op, sender.start, from.size(), values);
  }
}

unsigned regroup(RewriterBase &rewriter, TupleTypes &types, TupleOps &ops,
                 ArrayRef<Boundary> boundaries, Direction direction) {
  Regrouper regrouper(rewriter, types, ops, direction);
  unsigned count = 0;
  for (const Boundary &each : boundaries) {
    count += !each.isDirectCall();
    FunctionType from = each.type, to = each.target;
    regrouper.updateDeclaration(each);
    regrouper.updateReceivers(each.inputs, from.getInputs(), to.getInputs());
    regrouper.updateReceivers(each.outputs, from.getResults(), to.getResults());
  }
  ops.cancelGets();
  for (const Boundary &each : boundaries) {
    FunctionType from = each.type, to = each.target;
    regrouper.updateSenders(each.inputs, from.getInputs(), to.getInputs());
    regrouper.updateSenders(each.outputs, from.getResults(), to.getResults());
  }
  regrouper.finishSenders();
  ops.cancelMakes();
  ops.eraseDead();
  return count;
}

} // namespace assay::tuples

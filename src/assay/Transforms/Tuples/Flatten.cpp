#include "assay/Transforms/Common/Abi.h"
#include "assay/Transforms/Tuples/Boundaries.h"
#include "assay/Transforms/Tuples/LeafAttrs.h"
#include "assay/Transforms/Tuples/Tuples.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"

using namespace mlir;

namespace assay {
using namespace tuples;

namespace {

/// What has to be known about the whole root before any part of it changes.
class RootSurvey {
public:
  RootSurvey(Operation *root, const FlattenOptions &options);

  /// Whether the signature of a function is to be flattened. The first question
  /// about one must come before it or any of its calls changes.
  bool flattens(const FunctionUses &uses);

  /// Whether each function can be flattened by itself, while it is in the
  /// cache. Function-typed values tie them all together.
  bool isDivisible() const { return !hasSignatureValues && !families.empty(); }

  const CallIndex &getIndex() const { return index; }

  const FlattenOptions &options;
  TupleTypes types;
  Families families;

private:
  void observe(Operation *op);
  StringRef findFlatteningObstacle(const FunctionUses &uses);

  bool hasSignatureValues = false;
  /// After all that `observe` needs, since building it calls that.
  CallIndex index;
  std::vector<std::optional<bool>> decisions;
};

/// Flattens a root or, if that is divisible, one function of it.
class Flattener {
public:
  Flattener(RewriterBase &rewriter, RootSurvey &survey)
      : rewriter(rewriter), survey(survey), options(survey.options),
        types(survey.types), ops(rewriter, types, survey.families) {}
  unsigned run(Operation *root);

private:
  void visit(Operation *op);
  void visit(Block *block);
  void note(ValueRange values);
  // Inlined, these give `visit` 2 KB of stack for each level of nesting.
  LLVM_ATTRIBUTE_NOINLINE void flattenApart(Operation *function);
  LLVM_ATTRIBUTE_NOINLINE void addBlock(Block *block);
  LLVM_ATTRIBUTE_NOINLINE void addFunction(Operation *function);
  LLVM_ATTRIBUTE_NOINLINE void addOp(Operation *op);
  void splitSelect(arith::SelectOp select);
  void freezeStranded();
  void freezeUncovered(const DenseSet<Value> &values,
                       const DenseSet<OpOperand *> &operands);
  FunctionType chooseTarget(const Boundary &boundary);

  RewriterBase &rewriter;
  RootSurvey &survey;
  const FlattenOptions &options;
  TupleTypes &types;
  TupleOps ops;
  Branches branches;
  unsigned changed = 0;
  SmallVector<Boundary, 4> boundaries;
  SmallVector<arith::SelectOp> selects;
  /// The values whose types hold a function type that holds a tuple.
  SmallVector<Value> signatureValues;
};

} // namespace

RootSurvey::RootSurvey(Operation *root, const FlattenOptions &options)
    : options(options), families(root->getContext(), options.families),
      index(root, [&](Operation *op) { observe(op); }),
      decisions(index.functions().size()) {
  // An op that names a function may be rebuilt before either is reached.
  for (const FunctionUses &uses : index.functions())
    if (!uses.references.empty())
      flattens(uses);
}

void RootSurvey::observe(Operation *op) {
  families.observe(op);
  auto search = [&](auto &&list) {
    for (Type type : list)
      hasSignatureValues |= types.holdsSignature(type);
  };
  search(op->getResultTypes());
  for (Region &region : op->getRegions())
    for (Block &block : region)
      search(block.getArgumentTypes());
  if (auto function = dyn_cast<func::FuncOp>(op);
      function && function.isExternal()) {
    search(function.getArgumentTypes());
    search(function.getResultTypes());
  }
}

StringRef RootSurvey::findFlatteningObstacle(const FunctionUses &uses) {
  if (!canChange(uses))
    return "it is defined, named or left by an op outside the func dialect";
  if (makesMustTailCall(uses.function) || llvm::any_of(uses.calls, isMustTail))
    return "it is at one end of a musttail call";
  if (StringRef use = findPositionalUse(uses.function); !use.empty())
    return use;
  for (CallOpInterface call : uses.calls)
    if (StringRef rule = findMisplacedLeafAttr(call, types); !rule.empty())
      return rule;
  Operation *function = uses.function;
  return findAttrObstacle(cast<func::FuncOp>(function), types);
}

bool RootSurvey::flattens(const FunctionUses &uses) {
  std::optional<bool> &decision = decisions[uses.id];
  if (decision)
    return *decision;
  FunctionOpInterface function = uses.function;
  bool isWanted =
      options.signatures && (types.holdsTuple(function.getArgumentTypes()) ||
                             types.holdsTuple(function.getResultTypes()));
  StringRef obstacle = isWanted ? findFlatteningObstacle(uses) : "";
  decision = isWanted && obstacle.empty();
  if (!obstacle.empty())
    emitRemark(function.getLoc())
        << "@" << function.getName() << " keeps its signature: " << obstacle;
  return *decision;
}

void Flattener::note(ValueRange values) {
  for (Value value : values) {
    if (types.holdsSignature(value.getType()))
      signatureValues.push_back(value);
    if (types.isOversized(value.getType()))
      emitRemark(value.getLoc())
          << "a tuple is kept whole: it is deeper than " << TupleTypes::maxDepth
          << " or has more than " << TupleTypes::maxNodes << " parts";
  }
}

void Flattener::visit(Block *block) {
  note(block->getArguments());
  if (!block->isEntryBlock() && types.holdsTuple(block->getArgumentTypes()))
    addBlock(block);
  for (Operation &op : *block) {
    if (isa<func::FuncOp>(op) && survey.isDivisible())
      flattenApart(&op);
    else
      visit(&op);
  }
}

void Flattener::flattenApart(Operation *function) {
  changed += Flattener(rewriter, survey).run(function);
}

void Flattener::addBlock(Block *block) {
  if (auto boundary = getBoundary(block, branches))
    boundaries.push_back(std::move(*boundary));
  else
    emitRemark(block->getArgument(0).getLoc())
        << "a block keeps its tuples: an unknown kind of branch enters it";
}

void Flattener::addFunction(Operation *function) {
  const FunctionUses *uses = survey.getIndex().lookup(function);
  if (uses && survey.flattens(*uses))
    boundaries.push_back(getFunctionBoundary(*uses));
}

void Flattener::addOp(Operation *op) {
  if (const FunctionUses *callee = survey.getIndex().getCallee(op)) {
    if (survey.flattens(*callee))
      boundaries.push_back(getCallBoundary(op, *callee));
  } else if (auto boundary = getBoundary(op, options.passingOps)) {
    boundaries.push_back(std::move(*boundary));
  } else if (op->getNumRegions() != 0) {
    emitRemark(op->getLoc())
        << "'" << op->getName()
        << "' keeps its tuples: it is not known to only pass them on";
  }
}

void Flattener::visit(Operation *op) {
  note(op->getResults());
  if (ops.adopt(op))
    return;
  auto select = dyn_cast<arith::SelectOp>(op);
  if (select && types.getSplittable(select.getType()))
    return selects.push_back(select);

  if (types.holdsTuple(op->getResultTypes()) ||
      types.holdsTuple(op->getOperandTypes()))
    addOp(op);
  if (op->getNumRegions() != 0 && isa<FunctionOpInterface>(op))
    addFunction(op);
  for (Region &region : op->getRegions())
    for (Block &block : region)
      visit(&block);
}

/// The operands' leaves come from get ops, which cancel with the rest.
void Flattener::splitSelect(arith::SelectOp select) {
  Location loc = select.getLoc();
  rewriter.setInsertionPoint(select);
  SmallVector<Value> onTrue, onFalse, chosen;
  ops.unpack(loc, select.getTrueValue(), onTrue);
  ops.unpack(loc, select.getFalseValue(), onFalse);
  for (auto [first, second] : llvm::zip_equal(onTrue, onFalse)) {
    auto leaf = arith::SelectOp::create(rewriter, loc, select.getCondition(),
                                        first, second);
    leaf->setDiscardableAttrs(select->getRawDictionaryAttrs());
    if (auto boundary = getBoundary(leaf, {}))
      boundaries.push_back(std::move(*boundary));
    chosen.push_back(leaf);
  }
  ValueRange leaves = chosen;
  Value tuple = ops.pack(loc, select.getType(), leaves);
  rewriter.replaceOp(select, tuple);
}

/// A tuple can be rebuilt for an unknown op, but a function of tuples cannot.
/// So a function type that such an op gives or takes stays, everywhere.
void Flattener::freezeStranded() {
  for (const Boundary &boundary : boundaries)
    types.freezeOversized(boundary.type);
  if (signatureValues.empty())
    return;
  DenseSet<Value> values;
  DenseSet<OpOperand *> operands;
  auto cover = [&](const Channel &channel, unsigned count) {
    channel.forEachReceiver(
        count, [&](ValueRange received) { values.insert_range(received); });
    for (const Sender &sender : channel.senders)
      for (unsigned i = 0; i < count; ++i)
        operands.insert(sender.getOperands(count).getBase() + i);
  };
  for (const Boundary &boundary : boundaries) {
    cover(boundary.inputs, boundary.type.getNumInputs());
    cover(boundary.outputs, boundary.type.getNumResults());
    for (Operation *constant : boundary.constants)
      values.insert(constant->getResult(0));
    if (boundary.isIndirectCall() &&
        findMisplacedLeafAttr(cast<CallOpInterface>(boundary.op), types)
            .empty())
      operands.insert(&boundary.op->getOpOperand(0));
  }
  freezeUncovered(values, operands);
}

void Flattener::freezeUncovered(const DenseSet<Value> &values,
                                const DenseSet<OpOperand *> &operands) {
  DenseSet<Operation *> splitting;
  for (Operation *select : selects)
    splitting.insert(select);
  auto goes = [&](Operation *op) {
    return ops.isTracked(op) || splitting.contains(op);
  };
  for (Value value : signatureValues) {
    types.freezeOversized(value.getType());
    bool canChange = (values.contains(value) || goes(value.getDefiningOp())) &&
                     llvm::all_of(value.getUses(), [&](OpOperand &use) {
                       return operands.contains(&use) || goes(use.getOwner());
                     });
    if (options.signatures && !canChange && !types.isFrozen(value.getType()))
      emitRemark(value.getLoc())
          << "a function type keeps its tuples: an op that is not flattened "
             "gives or takes this value";
    if (!canChange || !options.signatures)
      types.freeze(value.getType());
  }
}

FunctionType Flattener::chooseTarget(const Boundary &boundary) {
  if (boundary.isTypeOfValue && types.isFrozen(boundary.type))
    return boundary.type;
  return types.flatten(boundary.type);
}

unsigned Flattener::run(Operation *root) {
  visit(root);
  if ((!boundaries.empty() || !selects.empty()) &&
      !survey.families.checkBuildable(root->getLoc()))
    return 0;
  freezeStranded();

  for (arith::SelectOp select : selects)
    splitSelect(select);
  for (Boundary &boundary : boundaries)
    boundary.target = chooseTarget(boundary);
  llvm::erase_if(boundaries, [](const Boundary &boundary) {
    return boundary.target == boundary.type;
  });
  changed += regroup(rewriter, types, ops, boundaries,
                     options.record ? Direction::FlattenAndRecord
                                    : Direction::Flatten);
  ops.sinkBuilt();
  ops.settle(root);
  return changed + selects.size();
}

unsigned flattenTuples(RewriterBase &rewriter, Operation *root,
                       const FlattenOptions &options) {
  RootSurvey survey(root, options);
  return Flattener(rewriter, survey).run(root);
}

} // namespace assay

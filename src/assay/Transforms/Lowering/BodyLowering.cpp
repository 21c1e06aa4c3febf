// The walk itself, and the blocks that it makes.

#include "assay/Transforms/Lowering/BodyLowering.h"

#include "assay/Transforms/Lowering/Rules.h"
#include "mlir/IR/RegionGraphTraits.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/SCCIterator.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;

namespace assay::lowering {

const Rules &Rules::get() {
  static const Rules rules = [] {
    Rules all;
    for (auto add :
         {addAccessRules, addAllocationRules, addArithmeticRules,
          addComplexRules, addControlRules, addHintRules, addMathRules,
          addPrintRules, addReductionRules, addRegionRules, addValueRules,
          addVectorAccessRules, addVectorRules, addViewRules})
      add(all);
    return all;
  }();
  return rules;
}

bool BodyLowering::mayAddBlocks() {
  Operation *parent = emitter.getBuilder().getInsertionBlock()->getParentOp();
  return scope && !confined && !parent->mightHaveTrait<OpTrait::SingleBlock>();
}

Block *BodyLowering::addBlock(TypeRange argumentTypes) {
  OpBuilder &builder = emitter.getBuilder();
  OpBuilder::InsertionGuard guard(builder);
  Block *current = builder.getInsertionBlock();
  return builder.createBlock(
      current->getParent(), std::next(current->getIterator()), argumentTypes,
      SmallVector<Location>(argumentTypes.size(), emitter.getLoc()));
}

void BodyLowering::continueIn(Block *block) {
  emitter.getBuilder().setInsertionPointToEnd(block);
}

void BodyLowering::emitLoop(
    IndexValue count, ArrayRef<Value> initial,
    function_ref<void(Value, MutableArrayRef<Value>)> emitBody) {
  SmallVector<Value> state{emitter.materialize(0)};
  llvm::append_range(state, initial);
  Block *exit = addBlock(), *body = addBlock();
  Block *header = addBlock(ValueRange(state).getTypes());
  build.branch(header, state);

  continueIn(header);
  state.assign(header->args_begin(), header->args_end());
  Value more = build.compare(LLVM::ICmpPredicate::slt, state[0],
                             emitter.materialize(count));
  build.branchIf(more, body, {}, exit, {});

  continueIn(body);
  emitBody(state[0], MutableArrayRef(state).drop_front());
  state[0] = emitter.add(state[0], 1, /*noWrap=*/true).getValue();
  build.branch(header, state);
  continueIn(exit);
}

Value BodyLowering::emitIf(Value condition, function_ref<Value()> emitThen,
                           Value otherwise) {
  auto asRange = [](const Value &value) {
    return ValueRange(ArrayRef(&value, value ? 1 : 0));
  };
  Block *exit = addBlock(asRange(otherwise).getTypes()), *then = addBlock();
  build.branchIf(condition, then, {}, exit, asRange(otherwise));
  continueIn(then);
  build.branch(exit, asRange(emitThen()));
  continueIn(exit);
  return otherwise ? exit->getArgument(0) : Value();
}

Block *BodyLowering::createBlockFor(ValueRange values, Convention convention,
                                    Region &target, Region::iterator before) {
  SmallVector<Type, 16> types;
  SmallVector<Location, 16> locations;
  for (Value value : values) {
    appendFieldTypes(value.getType(), convention, types);
    locations.resize(types.size(), value.getLoc());
  }
  OpBuilder::InsertionGuard guard(emitter.getBuilder());
  return emitter.getBuilder().createBlock(&target, before, types, locations);
}

Block *BodyLowering::addBlockFor(ValueRange values) {
  Block *current = emitter.getBuilder().getInsertionBlock();
  return createBlockFor(values, Convention::Branch, *current->getParent(),
                        std::next(current->getIterator()));
}

void BodyLowering::lowerOp(Operation *op) {
  Rule rule = Rules::get().find(op->getName());
  if (!rule.lower || survey.kept.contains(op))
    return keep(op);
  Block *block = emitter.getBuilder().getInsertionBlock();
  Operation *before = block->empty() ? nullptr : &block->back();
  rule.lower(*this, op);
  ++numLowered;
  if (!op->getRawDictionaryAttrs().empty() && op->getNumRegions() == 0)
    copyRemainingAttributes(
        op, {before ? std::next(before->getIterator()) : block->begin(),
             block->end()});
}

void BodyLowering::lowerOps(Block &source) {
  bool hasKept = !survey.kept.empty();
  if (hasKept)
    castForKept(source.getArguments());
  for (Operation &op : llvm::make_early_inc_range(source)) {
    emitter.setLoc(op.getLoc());
    if (&source == confined)
      lowerWithinBlock(&op);
    else
      lowerOp(&op);
    if (hasKept && op.getBlock() == &source)
      castForKept(op.getResults());
  }
}

void BodyLowering::lowerBlocks(Region &source) {
  if (source.hasOneBlock())
    return lowerOps(source.front());

  // This order sees definitions before uses, and skips unreachable blocks.
  llvm::ReversePostOrderTraversal<Block *> order(&source.front());
  DenseMap<Block *, bool> isInCycle;
  for (auto scc = llvm::scc_begin(&source.front()); !scc.isAtEnd(); ++scc) {
    bool hasCycle = scc.hasCycle();
    for (Block *block : *scc)
      isInCycle[block] = hasCycle;
  }
  for (Block &block : llvm::reverse(llvm::drop_begin(source)))
    if (isInCycle.contains(&block))
      blocks[&block] = survey.keptBlocks.contains(&block)
                           ? addKeptBlock(block)
                           : addBlockFor(block.getArguments());
  for (Block *block : order) {
    llvm::SaveAndRestore repeats(inLoop, inLoop || isInCycle.at(block));
    if (Block *lowered = getBlock(block)) {
      continueIn(lowered);
      if (!survey.keptBlocks.contains(block))
        receive(block->getArguments(), lowered->getArguments());
    }
    lowerOps(*block);
  }
}

void BodyLowering::lowerRegion(Region &source,
                               function_ref<void(Operation *)> leave) {
  llvm::SaveAndRestore innermost(leaveCurrent, leave);
  lowerBlocks(source);
}

void BodyLowering::leaveRegion(Operation *terminator) {
  leaveCurrent(terminator);
}

void BodyLowering::lowerBody(Region &source, Region &target,
                             Convention convention) {
  OpBuilder::InsertionGuard guard(emitter.getBuilder());
  scope =
      createBlockFor(source.getArguments(), convention, target, target.end());
  emitter.reuseValuesIn(scope);
  continueIn(scope);
  receive(source.getArguments(), scope->getArguments(), convention);
  lowerBlocks(source);
  forgetValues();
}

void BodyLowering::forgetValues() {
  scope = nullptr;
  emitter.reuseValuesIn(nullptr);
  scalars.clear();
  memrefs.clear();
  memrefStorage.DestroyAll();
  rows.clear();
  rowStorage.Reset();
  hints.clear();
  unlowered.clear();
  blocks.clear();
}

} // namespace assay::lowering

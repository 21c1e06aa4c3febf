#include "assay/Transforms/Lowering/ControlFlow.h"

#include "mlir/Conversion/SCFToControlFlow/SCFToControlFlow.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Rewrite/PatternApplicator.h"

using namespace mlir;

namespace assay::lowering {

/// Upstream's pattern compares only the low 32 bits of the index.
static LogicalResult lowerIndexSwitch(scf::IndexSwitchOp op,
                                      PatternRewriter &rewriter) {
  Block *head = op->getBlock();
  Block *tail = rewriter.splitBlock(head, op->getIterator());
  SmallVector<Value> results;
  for (Type type : op.getResultTypes())
    results.push_back(tail->addArgument(type, op.getLoc()));
  auto inlineCase = [&](Region &region) {
    Block *entry = &region.front();
    Operation *yield = region.back().getTerminator();
    rewriter.setInsertionPoint(yield);
    rewriter.replaceOpWithNewOp<cf::BranchOp>(yield, tail,
                                              yield->getOperands());
    rewriter.inlineRegionBefore(region, tail);
    return entry;
  };
  SmallVector<APInt> values;
  SmallVector<Block *> cases;
  for (auto [value, region] : llvm::zip(op.getCases(), op.getCaseRegions())) {
    values.emplace_back(64, value, /*isSigned=*/true);
    cases.push_back(inlineCase(region));
  }
  Block *otherwise = inlineCase(op.getDefaultRegion());
  rewriter.setInsertionPointToEnd(head);
  Value flag = arith::IndexCastOp::create(rewriter, op.getLoc(),
                                          rewriter.getI64Type(), op.getArg());
  cf::SwitchOp::create(rewriter, op.getLoc(), flag, otherwise, ValueRange(),
                       values, cases, SmallVector<ValueRange>(cases.size()));
  rewriter.replaceOp(op, results);
  return success();
}

/// A parallel loop without dimensions runs once. Upstream's pattern moves its
/// body to the end of the block, after the ops that follow the loop.
static LogicalResult inlineSingleTrip(scf::ParallelOp op,
                                      PatternRewriter &rewriter) {
  if (op.getNumLoops() != 0)
    return rewriter.notifyMatchFailure(op, "it has dimensions");
  auto reduce = cast<scf::ReduceOp>(op.getBody()->getTerminator());
  rewriter.inlineBlockBefore(op.getBody(), op);
  SmallVector<Value> results;
  for (auto [region, initial, value] : llvm::zip_equal(
           reduce.getReductions(), op.getInitVals(), reduce.getOperands())) {
    Operation *yield = region.front().getTerminator();
    rewriter.inlineBlockBefore(&region.front(), op, {initial, value});
    results.push_back(yield->getOperand(0));
    rewriter.eraseOp(yield);
  }
  rewriter.eraseOp(reduce);
  rewriter.replaceOp(op, results);
  return success();
}

/// Whether the step after the last trip may go beyond the counter's type.
static bool mayWrap(scf::ForOp op) {
  APInt step, end;
  if (!matchPattern(op.getStep(), m_ConstantInt(&step)))
    return true;
  if (step.isOne())
    return false;
  if (!matchPattern(op.getUpperBound(), m_ConstantInt(&end)))
    return true;
  bool wraps = false;
  (void)(op.getUnsignedCmp() ? end.uadd_ov(step, wraps)
                             : end.sadd_ov(step, wraps));
  return wraps;
}

/// Upstream's pattern steps first and compares then, so a counter that wraps
/// starts over. This one goes on while more than a step is left.
static LogicalResult lowerWrappingLoop(scf::ForOp op,
                                       PatternRewriter &rewriter) {
  using Predicate = arith::CmpIPredicate;
  if (!mayWrap(op))
    return rewriter.notifyMatchFailure(op, "its counter cannot wrap");
  Location loc = op.getLoc();
  Block *head = op->getBlock(), *body = op.getBody();
  Block *tail = rewriter.splitBlock(head, op->getIterator());
  SmallVector<Value> results;
  for (Type type : op.getResultTypes())
    results.push_back(tail->addArgument(type, loc));
  auto branch = [&](Predicate predicate, Value lhs, Value rhs, Value counter,
                    ValueRange carried) {
    SmallVector<Value> arguments{counter};
    llvm::append_range(arguments, carried);
    Value more = arith::CmpIOp::create(rewriter, loc, predicate, lhs, rhs);
    return cf::CondBranchOp::create(rewriter, loc, more, body, arguments, tail,
                                    carried);
  };
  rewriter.setInsertionPointToEnd(head);
  branch(op.getUnsignedCmp() ? Predicate::ult : Predicate::slt,
         op.getLowerBound(), op.getUpperBound(), op.getLowerBound(),
         op.getInitArgs());

  Operation *yield = body->getTerminator();
  rewriter.setInsertionPoint(yield);
  Value counter = op.getInductionVar();
  Value left =
      arith::SubIOp::create(rewriter, loc, op.getUpperBound(), counter);
  Value next = arith::AddIOp::create(rewriter, loc, counter, op.getStep());
  branch(Predicate::ugt, left, op.getStep(), next, yield->getOperands())
      ->setDiscardableAttrs(op->getDiscardableAttrDictionary());
  rewriter.eraseOp(yield);
  rewriter.inlineRegionBefore(op.getRegion(), tail);
  rewriter.replaceOp(op, results);
  return success();
}

/// Terminators have no patterns: they go with their parents.
static bool isStructured(Operation *op) {
  return isa<scf::SCFDialect>(op->getDialect()) &&
         !op->hasTrait<OpTrait::IsTerminator>();
}

static void appendOutermost(Operation *parent,
                            SmallVectorImpl<Operation *> &ops) {
  for (Region &region : parent->getRegions())
    for (Operation &op : region.getOps()) {
      if (isStructured(&op))
        ops.push_back(&op);
      else
        appendOutermost(&op, ops);
    }
}

namespace {

/// Notes the loop that a parallel loop turns into: the first to be created.
struct NewLoopListener : RewriterBase::ForwardingListener {
  using ForwardingListener::ForwardingListener;

  void notifyOperationInserted(Operation *op,
                               OpBuilder::InsertPoint previous) override {
    ForwardingListener::notifyOperationInserted(op, previous);
    if (!loop && !previous.isSet() && isStructured(op))
      loop = op;
  }

  Operation *loop = nullptr;
};

} // namespace

void flattenControlFlow(RewriterBase &rewriter,
                        ArrayRef<Operation *> functions) {
  SmallVector<Operation *> pending, inner;
  for (Operation *function : functions)
    appendOutermost(function, pending);
  if (pending.empty())
    return;

  RewritePatternSet patterns(rewriter.getContext());
  populateSCFToControlFlowConversionPatterns(patterns);
  patterns.add(lowerIndexSwitch, /*benefit=*/2);
  patterns.add(lowerWrappingLoop, /*benefit=*/2);
  patterns.add(inlineSingleTrip, /*benefit=*/2);
  FrozenRewritePatternSet frozen(std::move(patterns));
  PatternApplicator applicator(frozen);
  applicator.applyDefaultCostModel();
  NewLoopListener listener(rewriter.getListener());
  PatternRewriter patternRewriter(rewriter.getContext());
  patternRewriter.setListener(&listener);

  // Outer ops come first, while their bodies are still single blocks. Siblings
  // come last to first, because each pattern moves all that follows its op to a
  // new block: the driver's order takes quadratic time.
  while (!pending.empty()) {
    Operation *op = pending.pop_back_val();
    inner.clear();
    appendOutermost(op, inner);
    listener.loop = nullptr;
    patternRewriter.setInsertionPoint(op);
    if (failed(applicator.matchAndRewrite(op, patternRewriter)))
      continue;
    if (listener.loop)
      pending.push_back(listener.loop);
    else
      pending.append(inner);
  }
}

} // namespace assay::lowering

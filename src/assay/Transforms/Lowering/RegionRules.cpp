// Loops, conditionals and scopes: the ops whose regions become blocks.

#include "assay/Transforms/Lowering/AffineMaps.h"
#include "assay/Transforms/Lowering/BodyLowering.h"
#include "assay/Transforms/Lowering/Elementwise.h"
#include "assay/Transforms/Lowering/Rules.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/IntegerSet.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;

namespace assay::lowering {

namespace {

using Predicate = LLVM::ICmpPredicate;

/// Lowered integers of one type.
struct Bounds {
  Value start, end, step;
  bool isUnsigned = false;
};

} // namespace

static Fields getYielded(BodyLowering &body, Operation *terminator) {
  return body.getFields(terminator->getOperands(), Convention::Branch);
}

/// Lowers a region that has no other exit than its last op.
static Fields lowerInline(BodyLowering &body, Region &region) {
  Fields yielded;
  body.lowerRegion(region, [&](Operation *terminator) {
    yielded = getYielded(body, terminator);
  });
  return yielded;
}

/// Lowers a region whose terminators pass their operands to `exit`.
static void lowerTowards(BodyLowering &body, Region &region, Block *exit) {
  body.lowerRegion(region, [&](Operation *terminator) {
    body.build.branch(exit, getYielded(body, terminator));
  });
}

/// Goes on in `block`, whose arguments are the fields of `values`.
static void enter(BodyLowering &body, Block *block, ValueRange values) {
  body.continueIn(block);
  body.receive(values, block->getArguments());
}

static std::optional<APInt> getConstant(Value value) {
  auto op = value.getDefiningOp<LLVM::ConstantOp>();
  auto integer = op ? dyn_cast<IntegerAttr>(op.getValue()) : nullptr;
  if (!integer)
    return std::nullopt;
  return integer.getValue().sextOrTrunc(op.getType().getIntOrFloatBitWidth());
}

/// Whether the step after the last trip may go beyond the counter's type.
static bool mayWrap(const Bounds &bounds) {
  std::optional<APInt> step = getConstant(bounds.step);
  if (step && step->isOne())
    return false;
  std::optional<APInt> end = getConstant(bounds.end);
  bool wraps = true;
  if (step && end)
    (void)(bounds.isUnsigned ? end->uadd_ov(*step, wraps)
                             : end->sadd_ov(*step, wraps));
  return wraps;
}

/// Emits a loop for `op`, and returns the fields that it ends with. `emitTrip`
/// makes the next fields from the counter and the present ones.
static ValueRange emitFor(BodyLowering &body, Operation *op,
                          const Bounds &bounds, ValueRange initial,
                          function_ref<Fields(Value, ValueRange)> emitTrip) {
  LLVMEmitter &emitter = body.emitter;
  Fields state{bounds.start};
  llvm::append_range(state, initial);
  Block *exit = body.addBlock(initial.getTypes());
  Block *trip = body.addBlock(ValueRange(state).getTypes());
  auto goOnIf = [&](Predicate predicate, Value lhs, Value rhs) {
    return body.build.branchIf(body.build.compare(predicate, lhs, rhs), trip,
                               state, exit, ValueRange(state).drop_front());
  };
  Predicate below = bounds.isUnsigned ? Predicate::ult : Predicate::slt;
  goOnIf(below, bounds.start, bounds.end);

  body.continueIn(trip);
  llvm::SaveAndRestore repeats(body.inLoop, true);
  Value counter = trip->getArgument(0);
  state = emitTrip(counter, trip->getArguments().drop_front());
  emitter.setLoc(op->getLoc());
  Value next = body.build.same<LLVM::AddOp>({counter, bounds.step});
  state.insert(state.begin(), next);
  // A counter that wraps would start over, so ask what is left instead.
  copyDiscardableAttributes(
      op, mayWrap(bounds)
              ? goOnIf(Predicate::ugt,
                       body.build.same<LLVM::SubOp>({bounds.end, counter}),
                       bounds.step)
              : goOnIf(below, next, bounds.end));
  body.continueIn(exit);
  return exit->getArguments();
}

template <typename ForOp>
static void lowerCountedLoop(BodyLowering &body, ForOp op,
                             const Bounds &bounds) {
  auto emitTrip = [&](Value counter, ValueRange carried) {
    body.define(op.getInductionVar(), counter);
    body.receive(op.getRegionIterArgs(), carried);
    return lowerInline(body, op.getRegion());
  };
  Fields initial = body.getFields(op.getInits(), Convention::Branch);
  body.receive(op.getResults(), emitFor(body, op, bounds, initial, emitTrip));
}

static void lowerFor(BodyLowering &body, scf::ForOp op) {
  lowerCountedLoop(body, op,
                   {body.getValue(op.getLowerBound()),
                    body.getValue(op.getUpperBound()),
                    body.getValue(op.getStep()), op.getUnsignedCmp()});
}

static void lowerAffineFor(BodyLowering &body, affine::AffineForOp op) {
  LLVMEmitter &emitter = body.emitter;
  IndexValue start = evaluateMax(emitter, op.getLowerBoundMap(),
                                 body.getIndices(op.getLowerBoundOperands()));
  IndexValue end = evaluateMin(emitter, op.getUpperBoundMap(),
                               body.getIndices(op.getUpperBoundOperands()));
  lowerCountedLoop(body, op,
                   {emitter.materialize(start), emitter.materialize(end),
                    emitter.materialize(op.getStepAsInt())});
}

static Bounds getBounds(BodyLowering &body, LoopLikeOpInterface loop,
                        unsigned dim) {
  auto get = [&](const std::optional<SmallVector<OpFoldResult>> &all) {
    return body.emitter.materialize(body.getIndices((*all)[dim]).front());
  };
  return {get(loop.getLoopLowerBounds()), get(loop.getLoopUpperBounds()),
          get(loop.getLoopSteps())};
}

static Bounds getBounds(BodyLowering &body, affine::AffineParallelOp loop,
                        unsigned dim) {
  LLVMEmitter &emitter = body.emitter;
  IndexValue start =
      evaluateMax(emitter, loop.getLowerBoundMap(dim),
                  body.getIndices(loop.getLowerBoundsOperands()));
  IndexValue end = evaluateMin(emitter, loop.getUpperBoundMap(dim),
                               body.getIndices(loop.getUpperBoundsOperands()));
  return {emitter.materialize(start), emitter.materialize(end),
          emitter.materialize(loop.getSteps()[dim])};
}

/// Emits a sequential loop for each dimension of `loop`, from `dim` on.
template <typename LoopOp>
static Fields emitNest(BodyLowering &body, LoopOp loop, unsigned dim,
                       ValueRange carried,
                       function_ref<Fields(ValueRange)> emitTrip) {
  Block &source = loop->getRegion(0).front();
  if (dim == source.getNumArguments())
    return emitTrip(carried);
  return emitFor(body, loop, getBounds(body, loop, dim), carried,
                 [&](Value counter, ValueRange present) {
                   body.define(source.getArgument(dim), counter);
                   return emitNest(body, loop, dim + 1, present, emitTrip);
                 });
}

static void lowerParallel(BodyLowering &body, scf::ParallelOp op) {
  auto reduce = cast<scf::ReduceOp>(op.getBody()->getTerminator());
  SmallVector<Value> totals, terms;
  for (Region &reduction : reduce.getReductions()) {
    totals.push_back(reduction.getArgument(0));
    terms.push_back(reduction.getArgument(1));
  }
  auto emitTrip = [&](ValueRange carried) {
    body.receive(totals, carried);
    body.receive(terms, lowerInline(body, op.getRegion()));
    Fields next;
    for (Region &reduction : reduce.getReductions())
      next.append(lowerInline(body, reduction));
    return next;
  };
  Fields initial = body.getFields(op.getInitVals(), Convention::Branch);
  body.receive(op.getResults(), emitNest(body, op, 0, initial, emitTrip));
}

static void lowerAffineParallel(BodyLowering &body,
                                affine::AffineParallelOp op) {
  SmallVector<arith::AtomicRMWKind> kinds;
  Fields initial;
  for (auto [kind, type] : llvm::zip_equal(
           op.getReductions().getAsRange<arith::AtomicRMWKindAttr>(),
           op.getResultTypes())) {
    kinds.push_back(kind.getValue());
    initial.push_back(
        getNeutral(body.build, kinds.back(), body.emitter.convertType(type)));
  }
  auto emitTrip = [&](ValueRange totals) {
    Fields terms = lowerInline(body, op.getRegion());
    for (auto [kind, total, term] : llvm::zip_equal(kinds, totals, terms))
      term = combine(body.build, kind, total, term);
    return terms;
  };
  body.receive(op.getResults(), emitNest(body, op, 0, initial, emitTrip));
}

/// Its shared outputs are tensors, so it has none.
static void lowerForall(BodyLowering &body, scf::ForallOp op) {
  emitNest(body, op, 0, {},
           [&](ValueRange) { return lowerInline(body, op.getRegion()); });
}

static void lowerWhile(BodyLowering &body, scf::WhileOp op) {
  LLVMEmitter &emitter = body.emitter;
  Block *exit = body.addBlockFor(op.getResults());
  Block *after = body.addBlockFor(op.getAfterArguments());
  Block *before = body.addBlockFor(op.getBeforeArguments());
  emitter.create<LLVM::BrOp>(body.getFields(op.getInits(), Convention::Branch),
                             before);
  {
    llvm::SaveAndRestore repeats(body.inLoop, true);
    enter(body, before, op.getBeforeArguments());
    Fields decided = lowerInline(body, op.getBefore());
    ValueRange passed = ValueRange(decided).drop_front();
    emitter.create<LLVM::CondBrOp>(decided[0], after, passed, exit, passed);
    enter(body, after, op.getAfterArguments());
    Fields next = lowerInline(body, op.getAfter());
    copyDiscardableAttributes(op, emitter.create<LLVM::BrOp>(next, before));
  }
  enter(body, exit, op.getResults());
}

/// Lowers an op that runs one of its regions. `emitChoice` is given the block
/// at which each starts.
static void
lowerChoice(BodyLowering &body, Operation *op,
            function_ref<Operation *(ArrayRef<Block *>)> emitChoice) {
  Block *exit = body.addBlockFor(op->getResults());
  SmallVector<Block *, 2> starts;
  for (Region &region : llvm::reverse(op->getRegions()))
    starts.push_back(region.empty() ? exit : body.addBlock());
  std::reverse(starts.begin(), starts.end());
  copyDiscardableAttributes(op, emitChoice(starts));
  for (auto [region, start] : llvm::zip_equal(op->getRegions(), starts)) {
    if (region.empty())
      continue;
    body.continueIn(start);
    lowerTowards(body, region, exit);
  }
  enter(body, exit, op->getResults());
}

static void lowerConditional(BodyLowering &body, Operation *op,
                             Value condition) {
  lowerChoice(body, op, [&](ArrayRef<Block *> starts) {
    return body.build.branchIf(condition, starts[0], {}, starts[1], {});
  });
}

static void lowerIf(BodyLowering &body, scf::IfOp op) {
  lowerConditional(body, op, body.getValue(op.getCondition()));
}

static void lowerAffineIf(BodyLowering &body, affine::AffineIfOp op) {
  LLVMEmitter &emitter = body.emitter;
  IntegerSet set = op.getIntegerSet();
  IndexValues operands = body.getIndices(op.getOperands());
  Value all;
  for (auto [expr, isEquality] :
       llvm::zip_equal(set.getConstraints(), set.getEqFlags())) {
    Value value = emitter.materialize(
        evaluate(emitter, expr, operands, set.getNumDims()));
    Value holds = emitter.create<LLVM::ICmpOp>(isEquality ? Predicate::eq
                                                          : Predicate::sge,
                                               value, emitter.materialize(0));
    all = all ? emitter.create<LLVM::AndOp>(all, holds) : holds;
  }
  lowerConditional(body, op, all);
}

static void lowerIndexSwitch(BodyLowering &body, scf::IndexSwitchOp op) {
  LLVMEmitter &emitter = body.emitter;
  Value flag =
      emitter.castInteger(body.getValue(op.getArg()),
                          emitter.getBuilder().getI64Type(), /*isSigned=*/true);
  SmallVector<APInt> values;
  for (int64_t value : op.getCases())
    values.emplace_back(64, value, /*isSigned=*/true);
  // The default region comes first.
  lowerChoice(body, op, [&](ArrayRef<Block *> starts) {
    return emitter.create<LLVM::SwitchOp>(
        flag, starts.front(), ValueRange(), values, starts.drop_front(),
        SmallVector<ValueRange>(values.size()));
  });
}

static void lowerExecuteRegion(BodyLowering &body, scf::ExecuteRegionOp op) {
  Block *exit = body.addBlockFor(op.getResults());
  lowerTowards(body, op.getRegion(), exit);
  enter(body, exit, op.getResults());
}

static void lowerAllocaScope(BodyLowering &body, memref::AllocaScopeOp op) {
  LLVMEmitter &emitter = body.emitter;
  Value saved = emitter.create<LLVM::StackSaveOp>(emitter.getPointerType());
  body.receive(op.getResults(), lowerInline(body, op.getBodyRegion()));
  // The descriptor of an unranked result may be on the scope's stack, so it
  // leaves by way of the heap, as it would leave a function.
  SmallVector<std::pair<TypedValue<UnrankedMemRefType>, UnrankedDescriptor>>
      leaving;
  for (Value result : op.getResults())
    if (auto unranked = dyn_cast<TypedValue<UnrankedMemRefType>>(result))
      leaving.emplace_back(
          unranked,
          emitter.copyToHeap(unranked.getType(), body.getUnranked(result)));
  emitter.create<LLVM::StackRestoreOp>(saved);
  for (auto [result, onHeap] : leaving)
    body.defineMemRef(result,
                      {.unranked = emitter.moveToStack(result.getType(), onHeap,
                                                       body.getSlotRank())});
}

template <typename Terminator>
static void lowerTerminator(BodyLowering &body, Terminator op) {
  body.leaveRegion(op);
}

static bool hasPlainBounds(Operation *op) {
  auto loop = cast<affine::AffineForOp>(op);
  return canEvaluate(loop.getLowerBoundMap().getResults()) &&
         canEvaluate(loop.getUpperBoundMap().getResults());
}

static bool isPlainNest(Operation *op) {
  auto loop = cast<affine::AffineParallelOp>(op);
  return canEvaluate(loop.getLowerBoundsMap().getResults()) &&
         canEvaluate(loop.getUpperBoundsMap().getResults()) &&
         llvm::none_of(op->getResultTypes(), llvm::IsaPred<VectorType>) &&
         hasNativeTypes(op);
}

static bool hasPlainConstraints(Operation *op) {
  IntegerSet set = cast<affine::AffineIfOp>(op).getIntegerSet();
  return canEvaluate(set.getConstraints());
}

void addRegionRules(Rules &rules) {
  rules.add<lowerFor>();
  rules.add<lowerAffineFor>(hasPlainBounds);
  rules.add<lowerParallel>();
  rules.add<lowerAffineParallel>(isPlainNest);
  rules.add<lowerForall>();
  rules.add<lowerWhile>();
  rules.add<lowerIf>();
  rules.add<lowerAffineIf>(hasPlainConstraints);
  rules.add<lowerIndexSwitch>();
  rules.add<lowerExecuteRegion>();
  rules.add<lowerAllocaScope>();
  rules.add<lowerTerminator<affine::AffineYieldOp>>();
  rules.add<lowerTerminator<memref::AllocaScopeReturnOp>>();
  rules.add<lowerTerminator<memref::AtomicYieldOp>>();
  rules.add<lowerTerminator<scf::ConditionOp>>();
  rules.add<lowerTerminator<scf::InParallelOp>>();
  rules.add<lowerTerminator<scf::ReduceOp>>();
  rules.add<lowerTerminator<scf::ReduceReturnOp>>();
  rules.add<lowerTerminator<scf::YieldOp>>();
}

} // namespace assay::lowering

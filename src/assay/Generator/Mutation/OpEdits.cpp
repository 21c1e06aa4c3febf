#include "assay/Generator/Mutation/Edits.h"
#include "assay/Generator/Mutation/Values.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Interfaces/DestinationStyleOpInterface.h"

using namespace mlir;

namespace assay::mutation {

bool isMovable(Operation *op) {
  return !op->hasTrait<OpTrait::IsTerminator>() && op->getNextNode() &&
         op->getNumSuccessors() == 0 && !isa<SymbolOpInterface>(op);
}

bool hidesRegions(Operation *op) {
  if (op->getNumRegions() != 1 || op->getRegion(0).empty() ||
      !isa<DestinationStyleOpInterface>(op))
    return false;
  std::string text;
  llvm::raw_string_ostream stream(text);
  op->print(stream, OpPrintingFlags().assumeVerified().useLocalScope());
  Operation &first = op->getRegion(0).front().front();
  return !StringRef(text).contains(first.getName().getStringRef());
}

/// Offers ops of `dialect` in a random order, until one is taken.
static bool offerOps(StringRef dialect, Editor &editor,
                     function_ref<bool(RegisteredOperationName)> take) {
  auto names = opsOf(editor.module.getContext()->getLoadedDialect(dialect));
  // An op that is rejected costs about 3 microseconds.
  constexpr size_t mostOffers = 40;
  for (size_t offers = 0; offers < mostOffers && !names.empty(); ++offers) {
    std::swap(names[editor.choices.below(names.size())], names.back());
    if (take(names.pop_back_val()))
      return true;
  }
  return false;
}

/// The dialect of `op`, or now and then one that computes on any number.
static StringRef drawDialect(Operation *op, unsigned ownPercent,
                             Choices &choices) {
  if (!choices.chance(100 - ownPercent))
    return op->getName().getDialectNamespace();
  return choices.oneOf({arith::ArithDialect::getDialectNamespace(),
                        arith::ArithDialect::getDialectNamespace(),
                        math::MathDialect::getDialectNamespace()});
}

bool swapOp(Operation *op, Editor &editor) {
  return offerOps(
      drawDialect(op, 85, editor.choices), editor,
      [&](RegisteredOperationName name) { return trySwap(op, name); });
}

// Passes an operand through a further op, which keeps its type.
bool insertOp(Operation *op, Editor &editor) {
  Choices &choices = editor.choices;
  OpOperand &operand = op->getOpOperand(choices.below(op->getNumOperands()));
  Type type = operand.get().getType();
  if (!isData(type))
    return false;
  SmallVector<Value> operands = {operand.get()};
  if (choices.chance(60))
    if (Value other = editor.any(type, op))
      operands.insert(operands.begin() + choices.below(2), other);
  Operation *producer = operand.get().getDefiningOp();
  return offerOps(drawDialect(producer ? producer : op, 50, choices), editor,
                  [&](RegisteredOperationName name) {
                    Operation *added = nullptr;
                    if (name.hasInterface<ConditionallySpeculatable>())
                      added = tryOp(name, op, operands, type);
                    if (added)
                      operand.set(added->getResult(0));
                    return added != nullptr;
                  });
}

// Repeats an op, and lets some users of its results use the copy's.
bool duplicate(Operation *op, Editor &editor) {
  OpBuilder builder(op->getContext());
  builder.setInsertionPointAfter(op);
  Operation *copy = builder.clone(*op);
  op->replaceUsesWithIf(copy->getResults(),
                        [&](OpOperand &) { return editor.choices.chance(50); });
  return true;
}

bool erase(Operation *op, Editor &editor) {
  for (Value result : op->getResults()) {
    if (result.use_empty())
      continue;
    auto sources = llvm::filter_to_vector(op->getOperands(), [&](Value value) {
      return value.getType() == result.getType();
    });
    Value other = sources.empty() ? editor.any(result.getType(), op)
                                  : editor.choices.among(sources);
    if (!other)
      return false;
    result.replaceAllUsesWith(other);
  }
  op->erase();
  return true;
}

// Past the next op, into it, or out of the op around it.
bool move(Operation *op, Editor &editor) {
  Operation *next = op->getNextNode(), *parent = op->getParentOp();
  if (!isa<FunctionOpInterface>(parent) && editor.choices.chance(30)) {
    op->moveBefore(parent);
    return true;
  }
  if (!isMovable(next))
    return false;
  bool hasBody = next->getNumRegions() > 0 && !next->getRegion(0).empty();
  if (hasBody && editor.choices.chance(50) && !hidesRegions(next))
    op->moveBefore(&next->getRegion(0).front(),
                   next->getRegion(0).front().begin());
  else
    op->moveAfter(next);
  return true;
}

/// Runs `op` up to three times. Each result is carried into the next trip in
/// place of an operand of its type, if there is one.
static bool wrapInLoop(Operation *op, Editor &editor) {
  OpBuilder builder(op);
  Location loc = op->getLoc();
  SmallVector<Value> inits;
  for (Type type : op->getResultTypes()) {
    auto operands = llvm::reverse(op->getOperands());
    auto source = llvm::find_if(
        operands, [&](Value value) { return value.getType() == type; });
    inits.push_back(source == operands.end() ? editor.any(type, op) : *source);
    if (!inits.back())
      return false;
  }
  auto index = [&](int64_t value) {
    return arith::ConstantIndexOp::create(builder, loc, value).getResult();
  };
  Value low = index(0), high = index(editor.choices.oneOf({1, 2, 3, 0}));
  auto loop = scf::ForOp::create(
      builder, loc, low, high, index(1), inits,
      [&](OpBuilder &inside, Location, Value, ValueRange carried) {
        Operation *copy = inside.clone(*op);
        for (auto [init, value] : llvm::zip(inits, carried))
          copy->replaceUsesOfWith(init, value);
        scf::YieldOp::create(inside, loc, copy->getResults());
      });
  op->replaceAllUsesWith(loop);
  op->erase();
  return true;
}

// Puts an op in a loop, under a condition, or in a region.
bool wrap(Operation *op, Editor &editor) {
  if (editor.choices.chance(45))
    return wrapInLoop(op, editor);
  OpBuilder builder(op);
  Location loc = op->getLoc();
  Operation *wrapper;
  if (editor.choices.chance(70))
    wrapper =
        scf::IfOp::create(builder, loc, op->getResultTypes(),
                          editor.any(builder.getI1Type(), op), false, false);
  else
    wrapper = scf::ExecuteRegionOp::create(builder, loc, op->getResultTypes());
  for (Region &region : wrapper->getRegions()) {
    builder.createBlock(&region);
    // What has no results may well happen on one side only.
    bool isSkipped = region.getRegionNumber() > 0 && op->getNumResults() == 0;
    scf::YieldOp::create(builder, loc,
                         isSkipped ? ValueRange()
                                   : builder.clone(*op)->getResults());
  }
  op->replaceAllUsesWith(wrapper);
  op->erase();
  return true;
}

} // namespace assay::mutation

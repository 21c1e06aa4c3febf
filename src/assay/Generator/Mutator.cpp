// Each mutation is tried on a copy and kept only if the copy verifies, because
// an unknown dialect's rules cannot be known in any other way.

#include "assay/Generator/Mutator.h"

#include "assay/Generator/Writer.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/Diagnostics.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

using namespace mlir;

namespace assay {
namespace {

struct Mutation {
  bool (*applies)(Operation *);
  /// Whether it changed anything. The result need not verify.
  bool (*apply)(Operation *, Choices &);
};

} // namespace

/// Values of `type` that certainly dominate `op`: those before it in the blocks
/// around it, and the arguments of those blocks and of their regions.
static SmallVector<Value> visibleAt(Operation *op, Type type) {
  SmallVector<Value> values;
  auto add = [&](ValueRange range) {
    llvm::copy_if(range, std::back_inserter(values),
                  [&](Value value) { return value.getType() == type; });
  };
  do {
    for (Operation *earlier = op->getPrevNode(); earlier;
         earlier = earlier->getPrevNode())
      add(earlier->getResults());
    add(op->getBlock()->getArguments());
    if (!op->getBlock()->isEntryBlock())
      add(op->getParentRegion()->getArguments());
    op = op->getParentOp();
  } while (op->getBlock() && !op->hasTrait<OpTrait::IsIsolatedFromAbove>());
  return values;
}

static bool isNumber(Type type) {
  return type.isIndex() || type.isF32() || type.isF64() ||
         (type.isSignlessInteger() && type.getIntOrFloatBitWidth() > 0);
}

static bool hasOperands(Operation *op) { return op->getNumOperands() > 0; }

static bool isMovable(Operation *op) {
  return !op->hasTrait<OpTrait::IsTerminator>() && op->getNextNode() &&
         op->getNumSuccessors() == 0 && !isa<SymbolOpInterface>(op);
}

static bool rewireOperand(Operation *op, Choices &choices) {
  OpOperand &operand = op->getOpOperand(choices.below(op->getNumOperands()));
  Type type = operand.get().getType();
  SmallVector<Value> others = visibleAt(op, type);
  llvm::erase(others, operand.get());
  if (isNumber(type) && (others.empty() || choices.chance(25))) {
    OpBuilder builder(op);
    operand.set(arith::ConstantOp::create(builder, op->getLoc(),
                                          gen::drawLiteral(choices, type)));
    return true;
  }
  if (!others.empty())
    operand.set(choices.among(others));
  return !others.empty();
}

static bool swapOperands(Operation *op, Choices &choices) {
  OpOperand &first = op->getOpOperand(choices.below(op->getNumOperands()));
  for (OpOperand &second : op->getOpOperands()) {
    Value a = first.get(), b = second.get();
    if (a == b || a.getType() != b.getType())
      continue;
    first.set(b);
    second.set(a);
    return true;
  }
  return false;
}

static bool isNumberConstant(Operation *op) {
  return isa<arith::ConstantOp>(op) && isNumber(op->getResult(0).getType());
}

static bool changeConstant(Operation *op, Choices &choices) {
  auto constant = cast<arith::ConstantOp>(op);
  TypedAttr old = constant.getValue(), value;
  if (auto integer = dyn_cast<IntegerAttr>(old); integer && !choices.chance(50))
    value = IntegerAttr::get(
        old.getType(), integer.getValue() + choices.oneOf<int64_t>({1, -1}));
  else
    value = gen::drawLiteral(choices, old.getType());
  constant.setValueAttr(value);
  return value != old;
}

/// Ops that can stand in for one another.
static ArrayRef<StringLiteral> siblingsOf(Operation *op) {
  static constexpr StringLiteral integers[] = {
      "arith.addi", "arith.subi",  "arith.muli",  "arith.andi",  "arith.ori",
      "arith.xori", "arith.minsi", "arith.maxsi", "arith.minui", "arith.maxui"};
  static constexpr StringLiteral divisions[] = {
      "arith.divsi",     "arith.divui",     "arith.remsi",     "arith.remui",
      "arith.ceildivsi", "arith.ceildivui", "arith.floordivsi"};
  static constexpr StringLiteral shifts[] = {"arith.shli", "arith.shrsi",
                                             "arith.shrui"};
  static constexpr StringLiteral floats[] = {
      "arith.addf", "arith.subf",     "arith.mulf",
      "arith.divf", "arith.minimumf", "arith.maximumf"};
  static constexpr StringLiteral extensions[] = {"arith.extsi", "arith.extui"};
  for (ArrayRef<StringLiteral> family :
       std::initializer_list<ArrayRef<StringLiteral>>{
           integers, divisions, shifts, floats, extensions})
    if (llvm::is_contained(family, op->getName().getStringRef()))
      return family;
  return {};
}

static bool hasSiblings(Operation *op) { return !siblingsOf(op).empty(); }

static bool changeOpcode(Operation *op, Choices &choices) {
  StringRef name = choices.among(siblingsOf(op));
  if (name == op->getName().getStringRef())
    return false;
  OperationState state(op->getLoc(), name, op->getOperands(),
                       op->getResultTypes());
  op->replaceAllUsesWith(OpBuilder(op).create(state));
  op->erase();
  return true;
}

static bool isComparison(Operation *op) {
  return isa<arith::CmpIOp, arith::CmpFOp>(op);
}

template <typename Op>
static void rotatePredicate(Op op, unsigned count, Choices &choices) {
  unsigned next = unsigned(op.getPredicate()) + 1 + choices.below(count - 1);
  op.setPredicate(decltype(op.getPredicate())(next % count));
}

static bool changePredicate(Operation *op, Choices &choices) {
  if (auto integers = dyn_cast<arith::CmpIOp>(op))
    rotatePredicate(integers, arith::getMaxEnumValForCmpIPredicate() + 1,
                    choices);
  else
    rotatePredicate(cast<arith::CmpFOp>(op),
                    arith::getMaxEnumValForCmpFPredicate() + 1, choices);
  return true;
}

static bool isConstantLoop(Operation *op) {
  auto loop = dyn_cast<affine::AffineForOp>(op);
  return loop && loop.hasConstantBounds() &&
         llvm::isInt<32>(loop.getConstantLowerBound()) &&
         llvm::isInt<32>(loop.getConstantUpperBound()) &&
         llvm::isInt<32>(loop.getStepAsInt());
}

/// Runs some of the iterations, so that accesses stay in bounds.
static bool narrowLoop(Operation *op, Choices &choices) {
  auto loop = cast<affine::AffineForOp>(op);
  int64_t low = loop.getConstantLowerBound(), step = loop.getStepAsInt();
  int64_t high = loop.getConstantUpperBound();
  int64_t end = std::min(high - 1, low + step * choices.oneOf({3, 1, 0, 5, 7}));
  if (choices.chance(25))
    loop.setStep(step * choices.between(2, 3));
  else if (choices.chance(25))
    loop.setConstantLowerBound(low + step);
  else
    loop.setConstantUpperBound(end);
  return true;
}

/// Repeats an op, and lets some users of its results use the copy's.
static bool duplicate(Operation *op, Choices &choices) {
  OpBuilder builder(op->getContext());
  builder.setInsertionPointAfter(op);
  Operation *copy = builder.clone(*op);
  op->replaceUsesWithIf(copy->getResults(),
                        [&](OpOperand &) { return choices.chance(50); });
  return true;
}

static bool erase(Operation *op, Choices &choices) {
  SmallVector<Value> replacements;
  for (Value result : op->getResults()) {
    SmallVector<Value> others = visibleAt(op, result.getType());
    if (others.empty())
      return false;
    replacements.push_back(choices.among(others));
  }
  op->replaceAllUsesWith(replacements);
  op->erase();
  return true;
}

static bool moveDown(Operation *op, Choices &choices) {
  Operation *next = op->getNextNode();
  if (!isMovable(next) || llvm::any_of(op->getUsers(), [&](Operation *user) {
        return next->isAncestor(user);
      }))
    return false;
  op->moveAfter(next);
  return true;
}

/// Puts an op under a condition, in a loop of up to two trips, or in a region.
static bool wrap(Operation *op, Choices &choices) {
  OpBuilder builder(op);
  Location loc = op->getLoc();
  Operation *wrapper;
  if (op->getNumResults() == 0 && choices.chance(50)) {
    auto index = [&](int64_t value) {
      return arith::ConstantIndexOp::create(builder, loc, value).getResult();
    };
    Value low = index(0), high = index(choices.oneOf({1, 2, 0}));
    op->moveBefore(scf::ForOp::create(builder, loc, low, high, index(1))
                       .getBody()
                       ->getTerminator());
    return true;
  }
  if (choices.chance(60)) {
    SmallVector<Value> conditions = visibleAt(op, builder.getI1Type());
    Value condition =
        conditions.empty()
            ? arith::ConstantIntOp::create(builder, loc, choices.below(2), 1)
            : choices.among(conditions);
    wrapper = scf::IfOp::create(builder, loc, op->getResultTypes(), condition,
                                false, false);
  } else {
    wrapper = scf::ExecuteRegionOp::create(builder, loc, op->getResultTypes());
  }
  for (Region &region : wrapper->getRegions()) {
    builder.createBlock(&region);
    scf::YieldOp::create(builder, loc, builder.clone(*op)->getResults());
  }
  op->replaceAllUsesWith(wrapper);
  op->erase();
  return true;
}

static constexpr Mutation mutations[] = {
    {hasOperands, rewireOperand},
    {hasOperands, swapOperands},
    {isNumberConstant, changeConstant},
    {hasSiblings, changeOpcode},
    {isComparison, changePredicate},
    {isConstantLoop, narrowLoop},
    {isMovable, duplicate},
    {isMovable, erase},
    {isMovable, moveDown},
    {isMovable, wrap},
};

static bool mutateOnce(ModuleOp module, Choices &choices) {
  const Mutation &mutation = mutations[choices.below(std::size(mutations))];
  SmallVector<Operation *> targets;
  module.walk([&](Operation *op) {
    if (op->getParentOfType<FunctionOpInterface>() && mutation.applies(op))
      targets.push_back(op);
  });
  if (targets.empty())
    return false;
  IRMapping mapping;
  OwningOpRef<ModuleOp> copy = cast<ModuleOp>(module->clone(mapping));
  if (!mutation.apply(mapping.lookup(choices.among(targets)), choices) ||
      failed(verify(*copy)))
    return false;
  module.getBodyRegion().takeBody(copy->getBodyRegion());
  return true;
}

bool mutate(ModuleOp module, Choices &choices) {
  constexpr unsigned attempts = 12;
  MLIRContext *context = module.getContext();
  context->loadDialect<arith::ArithDialect, scf::SCFDialect>();
  ScopedDiagnosticHandler quiet(context,
                                [](Diagnostic &) { return success(); });
  unsigned wanted = 1 + choices.below(4), made = 0;
  for (unsigned i = 0; i < attempts && made < wanted; ++i)
    made += mutateOnce(module, choices);
  return made > 0;
}

} // namespace assay

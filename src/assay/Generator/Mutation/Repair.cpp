// Few ops can infer their types, but all can judge them, and many a verifier
// names the type that it expected. So this guesses, and asks the op.

#include "assay/Generator/Mutation/Repair.h"

#include "assay/Generator/Mutation/Numbers.h"
#include "assay/Generator/Mutation/Retype.h"
#include "assay/Generator/Mutation/Values.h"
#include "assay/Support/Crashes.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Interfaces/DestinationStyleOpInterface.h"
#include "mlir/Interfaces/InferTypeOpInterface.h"
#include "mlir/Interfaces/LoopLikeInterface.h"
#include "llvm/ADT/SetVector.h"

using namespace mlir;

namespace assay::mutation {

using Types = SmallVector<Type>;

static void setTypes(ValueRange values, TypeRange types) {
  if (values.size() == types.size())
    for (auto [value, type] : llvm::zip(values, Types(types)))
      value.setType(type);
}

static Types inferShapes(InferShapedTypeOpInterface op) {
  SmallVector<ShapedTypeComponents> shapes;
  Types types(op->getResultTypes());
  if (failed(op.inferReturnTypeComponents(
          op->getContext(), op->getLoc(), ValueRange(op->getOperands()),
          op->getRawDictionaryAttrs(), op->getPropertiesStorage(),
          op->getRegions(), shapes)))
    return types;
  for (auto [type, shape] : llvm::zip(types, shapes))
    if (shape.hasRank())
      if (Type shaped = withShape(type, shape.getDims()))
        type = shaped;
  return types;
}

/// The result types that the interfaces or the body of `op` give it, if any.
static Types inferResults(Operation *op) {
  Types types;
  if (auto styled = dyn_cast<DestinationStyleOpInterface>(op))
    return Types(styled.getDpsInits().getTypes());
  if (auto inferring = dyn_cast<InferTypeOpInterface>(op);
      inferring && succeeded(inferring.inferReturnTypes(
                       op->getContext(), op->getLoc(), op->getOperands(),
                       op->getRawDictionaryAttrs(), op->getPropertiesStorage(),
                       op->getRegions(), types)))
    return types;
  if (auto shaping = dyn_cast<InferShapedTypeOpInterface>(op))
    return inferShapes(shaping);
  if (isa<RegionBranchOpInterface>(op) && !op->getRegion(0).empty())
    return Types(op->getRegion(0).back().back().getOperandTypes());
  return {};
}

/// What a list among an op's attributes may make of `shape`: it may be the new
/// shape, permute the old, or name dimensions that go.
static SmallVector<Numbers> shapesFrom(ArrayRef<int64_t> shape,
                                       ArrayRef<int64_t> list) {
  if (list.size() == shape.size() && isPermutation(list))
    return {applyPermutation(shape, list)};
  Numbers kept;
  for (auto [dim, size] : llvm::enumerate(shape))
    if (!llvm::is_contained(list, int64_t(dim)))
      kept.push_back(size);
  return {Numbers(list), kept};
}

/// Types that `op` may want in place of `old`, the likeliest first.
static Types guessTypes(Operation *op, Type old, ArrayRef<Type> named) {
  llvm::SetVector<Type> others(named.begin(), named.end());
  others.insert_range(op->getOperandTypes());
  others.insert_range(op->getResultTypes());
  llvm::SetVector<Type, Types> guesses;
  for (Type other : others) {
    if (other.getTypeID() == old.getTypeID())
      guesses.insert(other);
    if (isa<ShapedType>(other))
      guesses.insert(withShape(old, shapeOf(other)));
  }
  for (NamedAttribute attribute : attributesOf(op))
    if (std::optional<Numbers> list = numbersOf(attribute.getValue()))
      for (Type other : others)
        if (!shapeOf(other).empty())
          for (const Numbers &shape : shapesFrom(shapeOf(other), *list))
            guesses.insert(withShape(old, shape));
  auto shaped = dyn_cast<ShapedType>(old);
  for (Type other : others)
    if (Type element = getElementTypeOrSelf(other);
        element.isIntOrIndexOrFloat() && !other.isIndex())
      guesses.insert(shaped ? Type(shaped.clone(element)) : element);
  guesses.insert_range(named);
  guesses.remove_if([&](Type guess) { return !guess || guess == old; });
  return guesses.takeVector();
}

/// Leaves the results as they were unless it finds types that are valid.
static bool inferAndVerify(Operation *op) {
  Types old(op->getResultTypes());
  if (isValidAlone(op))
    return true;
  setTypes(op->getResults(), inferResults(op));
  if (!llvm::equal(old, op->getResultTypes()) && isValidAlone(op))
    return true;
  setTypes(op->getResults(), old);
  return false;
}

static bool guessResult(Operation *op, ArrayRef<Type> named) {
  for (Value result : op->getResults().take_front(2)) {
    Type old = result.getType();
    for (Type guess : guessTypes(op, old, named)) {
      result.setType(guess);
      if (isValidAlone(op))
        return true;
    }
    result.setType(old);
  }
  return false;
}

/// Gives `operand` a value of `type`: a constant for a constant, and otherwise
/// an argument.
static bool refit(OpOperand &operand, Type type) {
  Operation *producer = operand.get().getDefiningOp();
  bool isConstant = producer && producer->hasTrait<OpTrait::ConstantLike>();
  if (isConstant && ShapedType::isStaticShape(shapeOf(type))) {
    Operation *copy = OpBuilder(operand.getOwner()).clone(*producer);
    retypeConstant(copy, type);
    operand.set(copy->getResult(0));
    return true;
  }
  auto argument = dyn_cast<BlockArgument>(operand.get());
  if (argument && argument.hasOneUse() && argument.getOwner()->isEntryBlock() &&
      isa<func::FuncOp>(argument.getOwner()->getParentOp())) {
    argument.setType(type);
    return true;
  }
  Value fresh = addArgument(operand.getOwner(), type);
  if (fresh)
    operand.set(fresh);
  return fresh != nullptr;
}

/// Whether `op` is valid once `operand` has `type`. If so, it is given one.
static bool tryOperand(OpOperand &operand, Type type) {
  Value old = operand.get();
  Block scratch;
  operand.set(scratch.addArgument(type, old.getLoc()));
  bool fits = inferAndVerify(operand.getOwner());
  operand.set(old);
  return fits && refit(operand, type);
}

static bool guessOperand(Operation *op, ArrayRef<Type> named) {
  // An operand that another op computes comes last, as to replace it is to cut
  // the chain. Destinations, which follow their sources, come first.
  SmallVector<OpOperand *> operands, computed;
  for (OpOperand &operand : llvm::reverse(op->getOpOperands())) {
    Operation *producer = operand.get().getDefiningOp();
    bool isComputed = producer && producer->getNumOperands() > 0;
    if (!operand.get().getType().isIndex())
      (isComputed ? computed : operands).push_back(&operand);
  }
  operands.append(computed);
  constexpr size_t mostOperands = 4;
  for (OpOperand *operand : ArrayRef(operands).take_front(mostOperands))
    for (Type guess : guessTypes(op, operand->get().getType(), named))
      if (tryOperand(*operand, guess))
        return true;
  return false;
}

/// For an op that has a result for each entry of some list, as a tiling has for
/// each loop.
static bool guessResultCount(Operation *op) {
  if (op->getNumResults() == 0 || !op->getResults().back().use_empty() ||
      op->getNumRegions() > 0)
    return false;
  for (bool grows : {false, true}) {
    Types types(op->getResultTypes());
    types.resize(grows ? types.size() + 1 : types.size() - 1,
                 Type(types.back()));
    Operation *other = withResults(op, types);
    if (isValidAlone(other)) {
      for (auto [from, to] : llvm::zip(op->getResults(), other->getResults()))
        from.replaceAllUsesWith(to);
      op->erase();
      return true;
    }
    other->erase();
  }
  return false;
}

/// For an op that takes nothing but the dynamic sizes of its result.
static bool guessDynamicSizes(Operation *op) {
  if (op->getNumResults() != 1 ||
      !isa<ShapedType>(op->getResult(0).getType()) ||
      !llvm::all_of(op->getOperandTypes(), llvm::IsaPred<IndexType>))
    return false;
  int64_t wanted = llvm::count_if(shapeOf(op->getResult(0).getType()),
                                  ShapedType::isDynamic);
  if (wanted >= op->getNumOperands())
    return false;
  op->eraseOperands(wanted, op->getNumOperands() - wanted);
  if (std::optional<Numbers> groups = operandGroupsOf(op)) {
    Numbers sizes(groups->size(), 0);
    sizes[0] = wanted;
    setOperandGroups(op, sizes);
  }
  return isValidAlone(op);
}

/// As from `addi` to `addf`, once its operands are floats.
static bool guessRelative(Operation *op) {
  StringRef own = op->getName().stripDialect();
  SmallVector<RegisteredOperationName> names = opsOf(op->getDialect());
  for (unsigned distance : {1, 2})
    for (RegisteredOperationName name : names) {
      StringRef other = name.stripDialect();
      bool isNear = other.take_front(3) == own.take_front(3) &&
                    own.edit_distance(other, true, distance) == distance;
      if (isNear && trySwap(op, name))
        return true;
    }
  return false;
}

/// `named` collects the types that diagnostics mention.
static bool repairOp(Operation *op, Types &named) {
  named.clear();
  if (inferAndVerify(op))
    return true;
  Types expected = named;
  return guessDynamicSizes(op) || guessResult(op, expected) ||
         guessRelative(op) || guessOperand(op, expected) ||
         guessResultCount(op);
}

static void followInits(LoopLikeOpInterface loop) {
  Types types(loop.getInits().getTypes());
  setTypes(loop.getRegionIterArgs(), types);
  if (std::optional<ResultRange> results = loop.getLoopResults())
    setTypes(*results, types);
}

static bool repairRegions(Operation *parent, Types &named) {
  if (auto loop = dyn_cast<LoopLikeOpInterface>(parent))
    followInits(loop);
  for (Region &region : parent->getRegions())
    for (Block &block : region)
      for (Operation &op : llvm::make_early_inc_range(block)) {
        if (!repairRegions(&op, named))
          return false;
        bool isJudgedAlone = op.isRegistered() &&
                             !op.hasTrait<OpTrait::IsTerminator>() &&
                             !isa<SymbolOpInterface>(op);
        if (isJudgedAlone && !repairOp(&op, named))
          return false;
      }
  if (auto function = dyn_cast<func::FuncOp>(parent))
    updateSignature(function);
  return true;
}

bool repair(ModuleOp module) {
  Types named;
  ScopedDiagnosticHandler listener(module.getContext(), [&](Diagnostic &said) {
    for (const DiagnosticArgument &argument : said.getArguments())
      if (argument.getKind() ==
          DiagnosticArgument::DiagnosticArgumentKind::Type)
        if (Type type = argument.getAsType())
          named.push_back(type);
  });
  bool isRepaired = false;
  survives([&] { isRepaired = repairRegions(module, named); });
  return isRepaired;
}

} // namespace assay::mutation

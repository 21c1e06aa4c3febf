// The ops that the walk moves to the new body as they are: those of the LLVM
// dialect, and those that the survey lets stay. They keep their types, so a
// cast stands wherever one meets a value whose type is lowered.

#include "assay/Transforms/Lowering/BodyLowering.h"
#include "assay/Transforms/Lowering/Extension.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;

namespace assay::lowering {

Value BodyLowering::castTo(Type type, Value value) {
  if (!type || type == value.getType())
    return value;
  return emitter.create<UnrealizedConversionCastOp>(type, value).getResult(0);
}

/// The result of an op that was moved stands for itself.
Value BodyLowering::castFromKept(Value value) {
  return castTo(emitter.convertType(value.getType()),
                unlowered.lookup_or(value, value));
}

/// A cast follows the definition, since the place of a use may allow no op.
void BodyLowering::castForKept(ValueRange values) {
  auto isKept = [&](Operation *user) { return survey.kept.contains(user); };
  for (Value value : values)
    if (!unlowered.contains(value) && llvm::any_of(value.getUsers(), isKept)) {
      emitter.setLoc(value.getLoc());
      Value cast = castTo(value.getType(), getValue(value));
      unlowered[value] = cast;
    }
}

/// A wrapper such as `omp.taskloop` holds one op, and nothing beside it.
static bool isWrapper(Operation *op) {
  return op && op->hasTrait<OpTrait::NoTerminator>() &&
         !op->hasTrait<OpTrait::IsIsolatedFromAbove>();
}

/// Whether the regions of `op` are known to run at once, on its own thread. Any
/// others must not share a stack slot with what is around them.
static bool runsInPlace(Operation *op) {
  if (op->hasTrait<OpTrait::IsIsolatedFromAbove>() ||
      op->hasTrait<OpTrait::AutomaticAllocationScope>())
    return false;
  return isa<RegionBranchOpInterface, LoopLikeOpInterface>(op) ||
         isWrapper(op) || isWrapper(op->getParentOp());
}

void BodyLowering::keep(Operation *op) {
  bool takesLowered = !survey.kept.contains(op);
  for (OpOperand &operand : op->getOpOperands()) {
    Value value = operand.get();
    operand.set(takesLowered ? getValue(value)
                             : unlowered.lookup_or(value, value));
  }
  for (BlockOperand &successor : op->getBlockOperands())
    successor.set(getBlock(successor.get()));
  op->remove();
  emitter.getBuilder().insert(op);
  if (op->getNumRegions() == 0 || op->hasTrait<OpTrait::SymbolTable>())
    return;
  llvm::SaveAndRestore opens(opensScope, opensScope || !runsInPlace(op));
  llvm::SaveAndRestore mayRepeat(inLoop, true);
  for (Region &region : op->getRegions())
    lowerKeptRegion(region);
}

void BodyLowering::keepArguments(Block &source, Block *target) {
  for (BlockArgument argument : source.getArguments())
    unlowered[argument] =
        target->addArgument(argument.getType(), argument.getLoc());
}

Block *BodyLowering::addKeptBlock(Block &source) {
  Block *block = addBlock();
  keepArguments(source, block);
  return block;
}

/// Whether the region of `op` that has one block may have to go on so.
static bool mayNeedOneBlock(Operation *op) {
  if (isa<FunctionOpInterface>(op))
    return false;
  return op->mightHaveTrait<OpTrait::SingleBlock>() ||
         !isTranslatable(op->getDialect());
}

void BodyLowering::lowerKeptRegion(Region &region) {
  if (region.empty())
    return;
  Operation *op = region.getParentOp();
  Region source(op);
  source.takeBody(region);
  OpBuilder::InsertionGuard guard(emitter.getBuilder());
  Block *entry = emitter.getBuilder().createBlock(&region);
  keepArguments(source.front(), entry);

  bool hasOwnScope = opensScope && !isWrapper(op);
  bool isConfined =
      options.partial && source.hasOneBlock() && mayNeedOneBlock(op);
  llvm::SaveAndRestore passedOn(opensScope, opensScope && isWrapper(op));
  llvm::SaveAndRestore inner(confined, isConfined ? &source.front() : nullptr);
  Block *outer = scope;
  if (hasOwnScope)
    emitter.reuseValuesIn(scope = entry);
  lowerBlocks(source);
  if (hasOwnScope)
    emitter.reuseValuesIn(scope = outer);
}

/// If `op` becomes several blocks, an `scf.execute_region` holds them.
void BodyLowering::lowerWithinBlock(Operation *op) {
  if (survey.kept.contains(op) || op->hasTrait<OpTrait::IsTerminator>())
    return lowerOp(op);
  SmallVector<Type> types;
  for (Type type : op->getResultTypes())
    types.push_back(emitter.convertType(type));
  auto holder = emitter.create<scf::ExecuteRegionOp>(types);
  Block *home = holder->getBlock();
  lowerOp(op);
  if (emitter.getBuilder().getInsertionBlock() == home)
    return holder.erase();
  Fields results;
  for (Value result : op->getResults())
    results.push_back(getValue(result));
  emitter.create<scf::YieldOp>(results);
  Block *first = home->splitBlock(std::next(holder->getIterator()));
  Region::BlockListType &outer = home->getParent()->getBlocks();
  Region::BlockListType &inner = holder.getRegion().getBlocks();
  inner.splice(inner.end(), outer, first->getIterator(), outer.end());
  continueIn(home);
  for (auto [result, held] :
       llvm::zip_equal(op->getResults(), holder.getResults())) {
    rows.erase(result);
    define(result, held);
  }
}

void BodyLowering::lowerInside(Operation *child) {
  if (child->hasTrait<OpTrait::SymbolTable>())
    return;
  llvm::SaveAndRestore opens(opensScope, true);
  for (Region &region : child->getRegions())
    if (!llvm::all_of(region.getOps(),
                      [](Operation &op) { return isLLVM(&op); }))
      lowerKeptRegion(region);
  forgetValues();
}

} // namespace assay::lowering

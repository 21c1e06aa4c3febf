#include "assay/Execute/Model/Cut.h"

#include "assay/Check/Symbols.h"
#include "assay/Support/Activity.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/Verifier.h"

using namespace mlir;

namespace assay {

namespace {
/// Builds the body of a cut.
class Cutter {
public:
  Cutter(const Capture &capture, bool liftsConstants, Block &body)
      : capture(capture), liftsConstants(liftsConstants), body(body),
        builder(OpBuilder::atBlockEnd(&body)) {}

  /// Copies `op` and what it needs, as that was when `user` ran. False if
  /// something that it needs is not known.
  bool copy(Operation *op, Operation *user);
  /// Returns what `ops` make and do not use up among themselves.
  SmallVector<Value> finish(ArrayRef<Operation *> ops);

  Arrays inputs;

private:
  std::optional<Array> findValue(Value value, Operation *user) const;

  const Capture &capture;
  bool liftsConstants;
  Block &body;
  OpBuilder builder;
  IRMapping mapping;
};
} // namespace

std::optional<Array> Cutter::findValue(Value value, Operation *user) const {
  for (const Capture::Seen &seen : llvm::reverse(capture.seen))
    if (seen.value == value && (!seen.op || seen.op->isBeforeInBlock(user)))
      return seen.array;
  constexpr int64_t leastLifted = 64;
  DenseElementsAttr constant;
  if (liftsConstants && isa<TensorType>(value.getType()) &&
      matchPattern(value, m_Constant(&constant)) && !constant.isSplat() &&
      constant.size() >= leastLifted)
    return arrayOf(constant);
  // A scalar argument has no probe. Any value gives a program that can be
  // tried.
  if (isa<BlockArgument>(value) && value.getType().isIntOrIndexOrFloat() &&
      ArrayType::of(value.getType())) {
    Array one(value.getType(), {});
    one.setNumber(0, 1);
    return one;
  }
  return std::nullopt;
}

bool Cutter::copy(Operation *op, Operation *user) {
  for (Value value : inputsOf(op)) {
    if (mapping.contains(value))
      continue;
    if (std::optional<Array> array = findValue(value, user)) {
      mapping.map(value, body.addArgument(value.getType(), value.getLoc()));
      inputs.push_back(std::move(*array));
    } else if (!value.getDefiningOp() || !copy(value.getDefiningOp(), user)) {
      return false;
    }
  }
  builder.clone(*op, mapping);
  return true;
}

SmallVector<Value> Cutter::finish(ArrayRef<Operation *> ops) {
  SmallPtrSet<Operation *, 16> inside(ops.begin(), ops.end());
  auto isUsedOutside = [&](Value value) {
    return llvm::any_of(value.getUsers(), [&](Operation *user) {
      return !inside.contains(
          value.getParentBlock()->findAncestorOpInBlock(*user));
    });
  };
  SetVector<Value> results;
  for (const Capture::Seen &seen : capture.seen) {
    if (!inside.contains(seen.op))
      continue;
    Value made = mapping.lookupOrNull(seen.value);
    if (made && !isa<BlockArgument>(made) &&
        (made.use_empty() || isUsedOutside(seen.value)))
      results.insert(made);
  }
  func::ReturnOp::create(builder, ops.back()->getLoc(), results.getArrayRef());
  return SmallVector<Value>(results.getArrayRef());
}

/// Erases the symbols that `function` does not need, and hides the others.
static void keepOnlyFor(FunctionOpInterface function, ModuleOp module,
                        const Facts &facts) {
  SymbolTableCollection symbols;
  SymbolGraph::Reached reached =
      SymbolGraph(module, symbols).reachedFrom(function);
  for (auto symbol :
       llvm::make_early_inc_range(module.getOps<SymbolOpInterface>())) {
    if (symbol.getOperation() == function.getOperation() ||
        isa<ModuleOp>(*symbol) || facts.hasRole(symbol, OpRole::Script))
      continue;
    if (reached.contains(symbol))
      symbol.setPrivate();
    else
      symbol->erase();
  }
}

std::optional<Cut> cutOut(ArrayRef<Operation *> ops, const Capture &capture,
                          bool liftsConstants, const Facts &facts) {
  auto whole = cast<func::FuncOp>(ops.front()->getParentOp());
  OwningOpRef<ModuleOp> module = whole->getParentOfType<ModuleOp>().clone();
  module->removeSymNameAttr();
  MLIRContext *context = whole.getContext();
  auto function = func::FuncOp::create(whole.getLoc(), "cut",
                                       FunctionType::get(context, {}, {}));
  SymbolTable(*module).insert(function);
  Block &body = *function.addEntryBlock();
  Cutter cutter(capture, liftsConstants, body);
  if (!llvm::all_of(ops, [&](Operation *op) { return cutter.copy(op, op); }))
    return std::nullopt;
  SmallVector<Value> results = cutter.finish(ops);
  function.setType(FunctionType::get(context, body.getArgumentTypes(),
                                     ValueRange(results).getTypes()));
  keepOnlyFor(function, *module, facts);
  ScopedDiagnosticHandler quiet(context, [](Diagnostic &) {});
  if (failed(verify(*module)))
    return std::nullopt;
  return Cut{std::move(module), function, std::move(cutter.inputs)};
}

using Steps = SmallVector<Operation *>;

/// The ops with probes in the block of `start`, or else in the one with the
/// most.
static Steps stepsAround(Operation *start, const Capture &capture) {
  llvm::MapVector<Block *, SetVector<Operation *>> blocks;
  for (const Capture::Seen &seen : capture.seen)
    if (seen.op)
      blocks[seen.op->getBlock()].insert(seen.op);
  if (start)
    return Steps(blocks[start->getBlock()].getArrayRef());
  Steps longest;
  for (auto &[block, steps] : blocks)
    if (steps.size() > longest.size())
      longest = Steps(steps.getArrayRef());
  return longest;
}

/// The narrowest of some windows around `start` that fails, or else all steps.
static Steps widen(const Steps &steps, Operation *start,
                   function_ref<bool(ArrayRef<Operation *>)> fails) {
  size_t middle = llvm::find(steps, start) - steps.begin();
  // What goes wrong at an op is more often due to its producers than its users.
  for (size_t reach = 0; start && reach < steps.size() / 2;
       reach = std::max<size_t>(2 * reach, 1)) {
    size_t first = middle - std::min(middle, reach),
           end = std::min(middle + reach / 2 + 1, steps.size());
    if (Steps window(steps.begin() + first, steps.begin() + end); fails(window))
      return window;
  }
  return steps;
}

void searchCuts(const Capture &capture, Operation *start, const Facts &facts,
                function_ref<bool(const Cut &, bool isLast)> fails) {
  auto failsWith = [&](ArrayRef<Operation *> ops, bool liftsConstants = false,
                       bool isLast = false) {
    announce("trying a cut of " + Twine(ops.size()) + " ops");
    std::optional<Cut> cut = cutOut(ops, capture, liftsConstants, facts);
    return cut && fails(*cut, isLast);
  };
  Steps best = widen(stepsAround(start, capture), start,
                     [&](ArrayRef<Operation *> ops) { return failsWith(ops); });
  // Drops halves, then quarters and so on, from the end.
  for (size_t length = (best.size() + 1) / 2; length > 0; length /= 2)
    for (size_t end = best.size(); end > 0 && best.size() > length;
         end -= std::min(end, length)) {
      Steps fewer = best;
      fewer.erase(fewer.begin() + (end - std::min(end, length)),
                  fewer.begin() + end);
      if (failsWith(fewer))
        best = fewer;
    }
  if (!best.empty() &&
      !failsWith(best, /*liftsConstants=*/true, /*isLast=*/true))
    failsWith(best, /*liftsConstants=*/false, /*isLast=*/true);
}

} // namespace assay

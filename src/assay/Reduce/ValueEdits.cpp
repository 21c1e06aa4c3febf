#include "assay/Reduce/Edits.h"

#include "assay/Generator/Mutation/Values.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

using namespace mlir;

namespace assay {

Value makeConstant(Type type, Operation *at, int64_t value) {
  OpBuilder builder(at);
  Type element = getElementTypeOrSelf(type);
  auto shaped = dyn_cast<ShapedType>(type);
  if (shaped && !shaped.hasStaticShape())
    return nullptr;
  if (auto memref = dyn_cast<MemRefType>(type))
    return memref.getLayout().getAffineMap().getNumSymbols() == 0 && value == 0
               ? memref::AllocaOp::create(builder, at->getLoc(), memref)
               : Value();
  if (!element.isSignlessIntOrIndexOrFloat() || element.isInteger(0))
    return nullptr;
  TypedAttr scalar = isa<FloatType>(element)
                         ? TypedAttr(builder.getFloatAttr(element, value))
                         : builder.getIntegerAttr(element, value);
  return arith::ConstantOp::create(
      builder, at->getLoc(),
      shaped ? TypedAttr(DenseElementsAttr::get(shaped, scalar)) : scalar);
}

/// The values of `type` that surely dominate `at`, nearest first.
static SmallVector<Value> valuesAt(Type type, Operation *at, size_t most) {
  SmallVector<Value> found;
  auto offer = [&](ValueRange values) {
    for (Value value : values)
      if (value.getType() == type && found.size() < most)
        found.push_back(value);
  };
  for (Operation *op = at; op->getBlock() && found.size() < most;
       op = op->getParentOp()) {
    for (Operation *earlier = op->getPrevNode(); earlier && found.size() < most;
         earlier = earlier->getPrevNode())
      offer(earlier->getResults());
    offer(op->getBlock()->getArguments());
    Block &entry = op->getParentRegion()->front();
    if (&entry != op->getBlock()) {
      for (Operation &earlier : llvm::reverse(entry))
        offer(earlier.getResults());
      offer(entry.getArguments());
    }
    if (op->getParentOp()->hasTrait<OpTrait::IsIsolatedFromAbove>())
      break;
  }
  return found;
}

Value substitute(Type type, Operation *at) {
  // An index at hand may well be out of bounds; 0 seldom is.
  SmallVector<Value> near = valuesAt(type, at, type.isIndex() ? 0 : 1);
  return near.empty() ? makeConstant(type, at, 0) : near[0];
}

SmallVector<Operation *> producersOf(Operation *op) {
  SmallVector<Operation *> producers;
  op->walk([&](Operation *inner) {
    for (Value operand : inner->getOperands())
      if (Operation *producer = operand.getDefiningOp())
        if (!op->isAncestor(producer))
          producers.push_back(producer);
  });
  return producers;
}

void sweep(ArrayRef<Operation *> candidates) {
  llvm::SetVector<Operation *> pending(candidates.begin(), candidates.end());
  while (!pending.empty()) {
    Operation *op = pending.pop_back_val();
    if (!isOpTriviallyDead(op))
      continue;
    pending.insert_range(producersOf(op));
    op->walk([&](Operation *inner) { pending.remove(inner); });
    op->erase();
  }
}

bool isErasable(Operation *op) {
  return !op->mightHaveTrait<OpTrait::IsTerminator>() ||
         (op->getNextNode() && !op->isRegistered());
}

Edited eraseAll(ArrayRef<Operation *> ops, bool bridgesIndices) {
  bool hasBridged = false;
  llvm::SetVector<Operation *> producers;
  for (Operation *op : ops) {
    for (Value result : op->getResults()) {
      if (result.use_empty())
        continue;
      SmallVector<Value> near =
          valuesAt(result.getType(), ops.back(),
                   bridgesIndices && result.getType().isIndex());
      hasBridged |= !near.empty();
      Value other =
          near.empty() ? substitute(result.getType(), ops.back()) : near[0];
      if (!other)
        return Edited::No;
      result.replaceAllUsesWith(other);
    }
    producers.insert_range(producersOf(op));
    producers.remove(op);
    op->erase();
  }
  sweep(producers.getArrayRef());
  return hasBridged == bridgesIndices ? Edited::Yes : Edited::No;
}

// Runs of 2^k ops, longest first, that end a multiple of 2^k from the block's
// end: each op is in a logarithmic number of them.
Edited eraseRun(Operation *op, unsigned variant) {
  if (!isErasable(op) || isa<ModuleOp>(op->getParentOp()))
    return Edited::Exhausted;
  size_t after = 0, upTo = 0;
  for (Operation *next = op->getNextNode(); next && isErasable(next);
       next = next->getNextNode())
    ++after;
  for (Operation *earlier = op; earlier; earlier = earlier->getPrevNode())
    ++upTo;
  size_t length = llvm::PowerOf2Ceil(upTo);
  if (after > 0)
    length = std::min<size_t>(length, after & -after);
  length >>= std::min(variant, 63U);
  if (length < 3)
    return Edited::Exhausted;
  SmallVector<Operation *> run;
  for (; op && run.size() < length; op = op->getPrevNode())
    run.push_back(op);
  return eraseAll(run);
}

/// What may stand for `value`, most promising first: the operands of what made
/// it, then 0 and 1, then whatever is at hand.
static Value alternative(Value value, Operation *at, unsigned variant,
                         bool &isExhausted) {
  llvm::SetVector<Value> options;
  if (Operation *producer = value.getDefiningOp())
    for (Value operand : producer->getOperands())
      if (operand.getType() == value.getType() && options.size() < 3)
        options.insert(operand);
  size_t operands = options.size();
  if (variant >= operands && variant < operands + 2)
    return value.getDefiningOp<arith::ConstantOp>()
               ? nullptr
               : makeConstant(value.getType(), at, variant - operands);
  for (Value near : valuesAt(value.getType(), at, 4))
    if (near != value)
      options.insert(near);
  size_t index = variant < operands ? variant : variant - 2;
  isExhausted = index >= options.size();
  return isExhausted ? nullptr : options[index];
}

Edited eraseOp(Operation *op, unsigned variant) {
  if (!isErasable(op) || isa<SymbolOpInterface>(op) ||
      (op->use_empty() && variant > 1))
    return Edited::Exhausted;
  SmallVector<Operation *> producers = producersOf(op);
  for (Value result : op->getResults()) {
    if (result.use_empty())
      continue;
    bool isExhausted = false;
    Value other = alternative(result, op, variant, isExhausted);
    if (!other)
      return isExhausted && result == op->getResult(0) ? Edited::Exhausted
             : variant < 8                             ? Edited::No
                                                       : Edited::Exhausted;
    result.replaceAllUsesWith(other);
  }
  // What is dead may still be what a pass trips over.
  bool keepsDead =
      producers.empty() || (op->getNumResults() == 0 && variant == 1);
  op->erase();
  if (!keepsDead)
    sweep(producers);
  return Edited::Yes;
}

Edited replaceOperand(Operation *op, unsigned variant) {
  constexpr unsigned perOperand = 6;
  if (variant / perOperand >= op->getNumOperands())
    return Edited::Exhausted;
  OpOperand &operand = op->getOpOperand(variant / perOperand);
  Operation *producer = operand.get().getDefiningOp();
  bool isExhausted = false;
  // With another use left the producer stays, and nothing is gained.
  Value other =
      producer && operand.get().hasOneUse()
          ? alternative(operand.get(), op, variant % perOperand, isExhausted)
          : nullptr;
  if (!other)
    return Edited::No;
  operand.set(other);
  sweep(producer);
  return Edited::Yes;
}

Edited simplifyAttribute(Operation *op, unsigned variant) {
  if (auto constant = dyn_cast<arith::ConstantOp>(op)) {
    if (variant > 2)
      return Edited::Exhausted;
    Value simple = variant < 2 || !getElementTypeOrSelf(constant).isInteger(1)
                       ? makeConstant(constant.getType(), op, variant)
                       : nullptr;
    if (!simple)
      return Edited::No;
    constant.replaceAllUsesWith(simple);
    op->erase();
    return Edited::Yes;
  }
  SmallVector<StringAttr> names;
  for (NamedAttribute attribute : op->getAttrs())
    if (op->getDiscardableAttr(attribute.getName()) ||
        llvm::is_contained({"arg_attrs", "res_attrs", "alignment"},
                           attribute.getName()))
      names.push_back(attribute.getName());
  if (variant >= names.size())
    return Edited::Exhausted;
  op->removeAttr(names[variant]);
  return Edited::Yes;
}

void eraseResult(Operation *op, unsigned position) {
  SmallVector<Type> types(op->getResultTypes());
  types.erase(types.begin() + position);
  Operation *copy = mutation::withResults(op, types);
  for (OpResult result : copy->getResults())
    op->getResult(result.getResultNumber() +
                  (result.getResultNumber() >= position))
        .replaceAllUsesWith(result);
  op->erase();
}

} // namespace assay

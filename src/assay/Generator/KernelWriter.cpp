// Runs emitters, undoes those that fail, and frames what is left.

#include "assay/Generator/KernelWriter.h"

#include "assay/Generator/Selection.h"
#include "mlir/IR/Verifier.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;

namespace assay::gen {

KernelWriter::KernelWriter(const Grammar &grammar, const Profile &profile,
                           ModuleOp module, Choices &choices)
    : grammar(grammar), profile(profile), root(module), source(choices),
      opBuilder(module.getContext(), this),
      opsWithoutFeature(assay::opsWithoutFeature(grammar, profile)) {}

OpDraft KernelWriter::op(StringRef name) {
  return OpDraft(*this, name.empty() ? step.name : name);
}

void KernelWriter::notifyOperationInserted(Operation *op,
                                           OpBuilder::InsertPoint) {
  checked.erase(op); // An erased op may have had its address.
  if (op->getBlock() == block)
    for (Value result : op->getResults())
      know(result);
}

void KernelWriter::inside(Block *inner, function_ref<void()> fill) {
  OpBuilder::InsertionGuard guard(opBuilder);
  llvm::SaveAndRestore inBlock(block, inner);
  llvm::SaveAndRestore deeper(openBlocks, openBlocks + 1);
  opBuilder.setInsertionPointToEnd(inner);
  for (Value argument : inner->getArguments())
    know(argument);
  fill();
  llvm::erase_if(known, [&](const Known &one) {
    Value value = one.value;
    return value.getParentBlock() == inner;
  });
}

void KernelWriter::body(Region &region, TypeRange types,
                        function_ref<void(ValueRange)> fill,
                        ValueRange models) {
  Block &inner = region.emplaceBlock();
  for (Type type : types)
    inner.addArgument(type, root.getLoc());
  for (Value model : models)
    setExtents(inner.addArgument(model.getType(), root.getLoc()),
               extentsOf(model));
  inside(&inner, [&] { fill(inner.getArguments()); });
}

bool KernelWriter::isAllowed(StringRef op) const {
  return !isDisabled(profile, op) && !covers(opsWithoutFeature, op);
}

/// Whether `op` verifies, and it and all in it are what the profile allows.
bool KernelWriter::isSound(Operation *op) {
  auto allowsAll = [&](TypeRange types) {
    return llvm::all_of(types, [&](Type type) { return isAllowed(type); });
  };
  WalkResult walk = op->walk([&](Operation *inner) {
    bool isFine = inner->isRegistered() &&
                  isAllowed(inner->getName().getStringRef()) &&
                  allowsAll(inner->getOperandTypes()) &&
                  allowsAll(inner->getResultTypes());
    return isFine ? WalkResult::advance() : WalkResult::interrupt();
  });
  return !walk.wasInterrupted() && succeeded(verify(op));
}

/// The ops of `block` after `last`, or all of them if that is null.
static auto opsAfter(Operation *last, Block *block) {
  return llvm::make_range(last ? ++last->getIterator() : block->begin(),
                          block->end());
}

/// Keeps what `write` adds if it says so and that is sound.
bool KernelWriter::attempt(Step next, function_ref<bool()> write) {
  Operation *last = block->empty() ? nullptr : &block->back();
  Operation *firstSymbol = &root.getBody()->front();
  SmallVector<Known, 32> knownBefore = known;
  unsigned producersBefore = producersLeft;
  llvm::SaveAndRestore running(step, next);
  if (write() && !step.isRejected &&
      llvm::all_of(opsAfter(last, block), [&](Operation &op) {
        return !checked.insert(&op).second || isSound(&op);
      }))
    return true;
  while (!opsAfter(last, block).empty())
    block->back().erase();
  while (&root.getBody()->front() != firstSymbol)
    root.getBody()->front().erase();
  known = std::move(knownBefore);
  producersLeft = producersBefore;
  return false;
}

Operation *KernelWriter::run(Step next,
                             function_ref<bool(Operation *)> accept) {
  const KernelEmitter *emitter = rules().find(next.name);
  if (!emitter || !isAllowed(next.name) ||
      !context()->getLoadedDialect(dialectOf(next.name)))
    return nullptr;
  next.name = emitter->name;
  Operation *before = block->empty() ? nullptr : &block->back();
  size_t uses = next.pending ? next.pending.getNumUses() : 0;
  bool isKept = attempt(next, [&] {
    emitter->emit(*this);
    bool hasIgnoredIt = next.pending && next.pending.getNumUses() == uses;
    return !hasIgnoredIt && !opsAfter(before, block).empty() &&
           accept(&block->back());
  });
  return isKept ? &block->back() : nullptr;
}

Operation *KernelWriter::add(StringRef name, Value from) {
  return run({name, from}, [](Operation *) { return true; });
}

/// The results of `op`; or if it has none, the buffers that it works on.
Values KernelWriter::outputsOf(Operation *op) const {
  Values outputs = op->getResults();
  if (outputs.empty())
    for (Value operand : llvm::reverse(op->getOperands()))
      if (holderOf(operand.getType()) == holder::buffer)
        outputs.push_back(operand);
  llvm::erase_if(outputs, [&](Value value) { return !isVisible(value); });
  return outputs;
}

Value KernelWriter::update(Value from, ArrayRef<StringRef> names) {
  Want same{.extents = extentsOf(from), .type = from.getType()};
  for (unsigned tried = 0; tried < 4; ++tried) {
    Operation *op = run({source.among(names), from}, [&](Operation *last) {
      return last->getNumResults() > 0 && fits(last->getResult(0), same);
    });
    if (op)
      return op->getResult(0);
  }
  return nullptr;
}

/// An op to go beside `op`: most often another of those that are enabled by
/// name, if there are any.
static StringRef drawRelative(StringRef op, const KernelRules &rules,
                              const Profile &profile, Choices &choices) {
  SmallVector<StringRef> others;
  for (StringRef name : profile.enabled)
    if (name != op && rules.find(name))
      others.push_back(name);
  if (!others.empty() && choices.chance(75))
    return choices.among(others);
  return rules.drawRelative(op, choices);
}

/// The result of a relative of the running emitter, or null.
Value KernelWriter::produce(const Want &want) {
  Value found;
  auto hasWhatIsWanted = [&](Operation *op) {
    Values outputs = outputsOf(op);
    llvm::erase_if(outputs, [&](Value one) { return !fits(one, want); });
    found = outputs.empty() ? nullptr : source.among(outputs);
    return static_cast<bool>(found);
  };
  --producersLeft;
  for (unsigned tried = 0; tried < 4; ++tried)
    if (run({drawRelative(step.name, rules(), profile, source), {}, &want},
            hasWhatIsWanted))
      return found;
  ++producersLeft;
  return nullptr;
}

void KernelWriter::addConsumers(Operation *last, unsigned count) {
  for (unsigned tried = 0; count > 0 && tried < 8; ++tried) {
    Values outputs = outputsOf(last);
    if (outputs.empty())
      return;
    StringRef relative = drawRelative(step.name, rules(), profile, source);
    // Two ops in turn: a write of what was read is read again.
    Operation *before = last->getNumOperands() > 0
                            ? last->getOperand(0).getDefiningOp()
                            : nullptr;
    if (before && before->getNumOperands() > 0 && chance(25))
      relative = before->getName().getStringRef();
    if (Operation *next = add(relative, source.among(outputs))) {
      step.name = relative;
      last = next;
      --count;
    }
  }
}

/// Whether `value` is a new buffer, whose uses may all be writes.
static bool isAllocation(Value value) {
  auto isBuffer = [](Type type) { return holderOf(type) == holder::buffer; };
  return isBuffer(value.getType()) &&
         llvm::none_of(value.getDefiningOp()->getOperandTypes(), isBuffer);
}

/// An emitter may draw a constant and then do without it. The last op stays,
/// since it may be what the kernel is about.
void KernelWriter::eraseUnusedConstants() {
  root.walk([&](Operation *op) {
    if (op->hasTrait<OpTrait::ConstantLike>() && op->use_empty() &&
        op != &entry->back()) {
      forget(op->getResult(0));
      op->erase();
    }
  });
}

/// Returns what nothing uses, and now and then what something does, since many
/// rewrites ask for a single use.
void KernelWriter::finish() {
  Values unseen, results;
  eraseUnusedConstants();
  for (const Known &one : known) {
    Operation *op = one.value.getDefiningOp();
    bool isWorthSeeing = op && op->getNumOperands() > 0;
    if (op && (one.value.use_empty() || isAllocation(one.value) ||
               (isWorthSeeing && chance(6))))
      unseen.push_back(one.value);
  }
  for (Value value : unseen) {
    const auto *observer =
        llvm::find_if(rules().observers(), [&](const KernelObserver &row) {
          return row.matches(value.getType());
        });
    Values parts = {value};
    auto observe = [&] {
      parts = observer->observe(*this, value);
      return true;
    };
    if (observer == rules().observers().end() || attempt(step, observe))
      results.append(parts);
  }
  entry->eraseArguments([](BlockArgument one) { return one.use_empty(); });
  rules().frame().close(opBuilder, results);
}

bool KernelWriter::write(StringRef name) {
  opBuilder.setInsertionPointToEnd(root.getBody());
  entry = block = rules().frame().open(opBuilder);
  opBuilder.setInsertionPointToEnd(entry);
  // Folders want every operand constant, and patterns at most one.
  constantPercent = oneOf({20, 40, 8, 80, 20, 40, 8, 80, 60, 95});
  producersLeft = oneOf({0, 1, 1, 1, 2, 2, 1, 3});
  unsigned consumers =
      std::min<unsigned>(oneOf({0, 0, 1, 1, 2}), 3 - producersLeft);
  step.name = name;
  Operation *last = nullptr;
  for (unsigned tried = 0; !last && tried < 3; ++tried)
    last = add(name);
  if (!last)
    return false;
  // What no operand has used up goes to ops on the result.
  if (std::exchange(producersLeft, 0) > 0 && chance(60))
    consumers = std::max(consumers, 1u);
  addConsumers(last, consumers);
  finish();
  return isSound(root);
}

} // namespace assay::gen

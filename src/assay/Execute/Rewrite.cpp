#include "assay/Execute/Rewrite.h"

#include "assay/Support/Walk.h"
#include "mlir/IR/BuiltinDialect.h"
#include "llvm/Support/ScopedPrinter.h"

using namespace mlir;

namespace assay {

namespace {
/// How much more there is of each key afterwards.
template <typename Key>
using Balance = DenseMap<Key, int64_t>;

/// Visits each op that is no constant: with -1 before, and with 1 after.
struct BothSides {
  void operator()(function_ref<void(Operation *, int64_t)> visit) const {
    for (auto [module, sign] : {std::pair(before, -1), std::pair(after, 1)})
      module.walk([&, sign = sign](Operation *op) {
        if (!op->hasTrait<OpTrait::ConstantLike>())
          visit(op, sign);
      });
  }

  ModuleOp before, after;
};
} // namespace

StringRef opOfLabel(StringRef label) {
  return label.drop_front().split(' ').first;
}

std::string choiceOf(Attribute attribute) {
  constexpr int64_t mostCases = 32;
  if (auto number = dyn_cast<IntegerAttr>(attribute))
    return number.getValue().ult(mostCases)
               ? std::to_string(number.getValue().getZExtValue())
               : "";
  if (isa<BuiltinDialect>(attribute.getDialect()))
    return "";
  constexpr size_t longest = 48;
  std::string text = llvm::to_string(attribute);
  return text.size() <= longest ? text : "";
}

static std::string labelOf(char sign, OperationName op,
                           const Twine &what = "") {
  return (Twine(sign) + op.getStringRef() + what).str();
}

/// Labels the attributes and types of those ops of which there are as many.
static void addProperties(BothSides sides, const Balance<OperationName> &counts,
                          Rewrite &rewrite) {
  Balance<std::tuple<OperationName, StringAttr, Attribute>> attributes;
  Balance<std::pair<OperationName, Type>> types;
  sides([&](Operation *op, int64_t sign) {
    OperationName name = op->getName();
    if (counts.lookup(name) != 0)
      return;
    for (StringAttr key : name.getAttributeNames())
      if (Attribute value = op->getAttr(key))
        attributes[{name, key, value}] += sign;
    for (Type type : op->getResultTypes())
      types[{name, type}] += sign;
  });
  for (auto [entry, change] : attributes)
    if (auto [op, key, value] = entry; change != 0) {
      std::string choice = choiceOf(value);
      rewrite.insert(
          labelOf('~', op,
                  " " + key.getValue() + (choice.empty() ? "" : "=") + choice));
    }
  for (auto [entry, change] : types)
    if (change != 0)
      rewrite.insert(labelOf('~', entry.first, " type"));
}

/// Where a value comes from, in a way that both modules can share.
static llvm::hash_code originOf(Value value) {
  if (auto argument = dyn_cast<BlockArgument>(value))
    return llvm::hash_combine(argument.getOwner()->getParentOp()->getName(),
                              argument.getArgNumber());
  Operation *producer = value.getDefiningOp();
  return llvm::hash_combine(producer->getName(), producer->hashProperties(),
                            cast<OpResult>(value).getResultNumber());
}

static llvm::hash_code operandsOf(Operation *op) {
  return llvm::hash_combine_range(
      llvm::map_to_vector(op->getOperands(), originOf));
}

static llvm::hash_code placeOf(Operation *op) {
  Operation *next = op->getNextNode(), *parent = op->getParentOp();
  while (next && next->hasTrait<OpTrait::ConstantLike>())
    next = next->getNextNode();
  auto nameOf = [](Operation *other) {
    return other ? other->getName().getAsOpaquePointer() : nullptr;
  };
  return llvm::hash_combine(nameOf(parent), nameOf(next));
}

static void addAspect(BothSides sides, llvm::hash_code (*aspectOf)(Operation *),
                      StringRef what, Rewrite &rewrite) {
  Balance<std::pair<OperationName, llvm::hash_code>> aspects;
  sides([&](Operation *op, int64_t sign) {
    aspects[{op->getName(), aspectOf(op)}] += sign;
  });
  for (auto [entry, change] : aspects)
    if (change != 0)
      rewrite.insert(labelOf('~', entry.first, what));
}

/// Forgets the ops that became more only by copies of a plain computation, as
/// in unrolling: which ones a loop happens to hold says nothing of the pass. A
/// copy has the place in the source that its original has.
static void forgetCopies(BothSides sides, Rewrite &rewrite) {
  if (llvm::all_of(rewrite, isOfOldOp))
    return;
  DenseSet<std::pair<OperationName, Location>> originals;
  DenseMap<OperationName, bool> areCopies;
  sides([&](Operation *op, int64_t sign) {
    std::pair key(op->getName(), op->getLoc());
    if (sign < 0 && op->hasTrait<OpTrait::Elementwise>() &&
        isa<FileLineColRange>(key.second))
      originals.insert(key);
    if (sign > 0)
      areCopies.try_emplace(key.first, true).first->second &=
          originals.contains(key);
  });
  Rewrite rest = rewrite;
  for (auto [op, isCopied] : areCopies)
    if (isCopied)
      rest.erase(labelOf('+', op));
  if (!rest.empty())
    rewrite = std::move(rest);
}

/// Of all constants, this one tells what a pass has given up.
static uint64_t countPoison(ModuleOp module) {
  uint64_t count = 0;
  module.walk([&](Operation *op) {
    count += op->getName().getStringRef() == "ub.poison";
  });
  return count;
}

/// It does not look at the operands themselves, which may have been freed.
static bool usesErasedValue(ModuleOp module) {
  llvm::DenseSet<Value> defined;
  module.walk([&](Block *block) {
    defined.insert_range(block->getArguments());
    for (Operation &op : *block)
      defined.insert_range(op.getResults());
  });
  return findOp(module, [&](Operation *op) {
    return !llvm::all_of(op->getOperands(),
                         [&](Value value) { return defined.contains(value); });
  });
}

Rewrite describeRewrite(ModuleOp before, ModuleOp after, bool isValid) {
  BothSides sides{before, after};
  Balance<OperationName> counts;
  sides([&](Operation *op, int64_t sign) { counts[op->getName()] += sign; });
  Rewrite rewrite;
  for (auto [op, change] : counts)
    if (change != 0)
      rewrite.insert(labelOf(change < 0 ? '-' : '+', op));
  addProperties(sides, counts, rewrite);
  if (isValid)
    forgetCopies(sides, rewrite);
  // Any other rewrite changes these as well, and there they say nothing more.
  if (rewrite.empty() && isValid)
    addAspect(sides, operandsOf, " operands", rewrite);
  if (rewrite.empty())
    addAspect(sides, placeOf, " place", rewrite);
  if (countPoison(after) > countPoison(before))
    rewrite.insert("+ub.poison");
  if (!isValid && usesErasedValue(after))
    rewrite.insert(danglingUse.str());
  return rewrite;
}

} // namespace assay

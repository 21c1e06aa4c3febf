#include "assay/Transforms/Tuples/TupleOps.h"

#include "mlir/IR/IRMapping.h"
#include "llvm/ADT/MapVector.h"

using namespace mlir;

std::vector<assay::TupleOpFamily> assay::getDefaultTupleOpFamilies() {
  return {{"stablehlo.tuple", "stablehlo.get_tuple_element"},
          {"mhlo.tuple", "mhlo.get_tuple_element"}};
}

std::vector<assay::TuplePassingOp> assay::getDefaultTuplePassingOps() {
  using enum TuplePassingOp::Kind;
  std::vector<TuplePassingOp> ops;
  for (std::string dialect : {"stablehlo", "mhlo"})
    ops.insert(ops.end(), {{dialect + ".while", Loop},
                           {dialect + ".if", Conditional},
                           {dialect + ".case", Conditional},
                           {dialect + ".optimization_barrier", Identity}});
  return ops;
}

namespace assay::tuples {

static bool isBuildable(StringRef name, MLIRContext *context) {
  Dialect *dialect = context->getOrLoadDialect(name.split('.').first);
  if (!dialect)
    return context->allowsUnregisteredDialects();
  return context->isOperationRegistered(name) ||
         dialect->allowsUnknownOperations();
}

/// Whether what is registered under the names allows them to be tuple ops. A
/// wrong option would otherwise show as invalid IR.
static bool isPlausible(const Families::Family &family) {
  auto mayGiveAnotherType = [](OperationName name) {
    return !name.hasTrait<OpTrait::ZeroResults>() &&
           !name.hasTrait<OpTrait::ZeroOperands>() &&
           !name.hasTrait<OpTrait::SameOperandsAndResultType>();
  };
  return mayGiveAnotherType(family.make) && mayGiveAnotherType(family.get) &&
         !family.make.hasTrait<OpTrait::OneOperand>() &&
         (!family.get.isRegistered() ||
          llvm::is_contained(family.get.getAttributeNames(), family.index));
}

Families::Families(MLIRContext *context, ArrayRef<TupleOpFamily> names) {
  for (const TupleOpFamily &name : names)
    if (isBuildable(name.make, context) && isBuildable(name.get, context))
      all.push_back({OperationName(name.make, context),
                     OperationName(name.get, context),
                     StringAttr::get(context, name.index)});
  llvm::erase_if(all, std::not_fn(isPlausible));
}

bool Families::checkBuildable(Location loc) const {
  if (empty())
    emitRemark(loc) << "tuples are left alone: the tuple ops are not "
                       "registered, and unregistered ops are not allowed, or "
                       "they are registered as something else";
  return !empty();
}

const Families::Family *Families::find(Operation *op) const {
  const Family *family = llvm::find_if(all, [&](const Family &each) {
    return op->getName() == each.make || op->getName() == each.get;
  });
  if (family == all.end() || op->getNumResults() != 1 ||
      op->getNumRegions() != 0 ||
      (!op->getNextNode() && op->mightHaveTrait<OpTrait::IsTerminator>()))
    return nullptr;
  return family;
}

/// Unreachable code may use a value ahead of its definition, but not from
/// inside a region, which is where cancelling might take it.
bool TupleOps::isDefinedInTime(Value operand, Operation *user) {
  Operation *op = operand.getDefiningOp();
  if (!op || op->getBlock()->isEntryBlock())
    return true;
  if (Operation *beside = op->getBlock()->findAncestorOpInBlock(*user))
    return op->isBeforeInBlock(beside);
  if (dominance.isReachableFromEntry(op->getBlock()))
    return true;
  return llvm::any_of(
      llvm::make_range(op->getBlock()->getIterator(),
                       op->getParentRegion()->end()),
      [&](Block &later) { return later.findAncestorOpInBlock(*user); });
}

/// Nothing has verified an unregistered op, so its name proves nothing.
bool TupleOps::adopt(Operation *op) {
  const Families::Family *family = families.find(op);
  auto isInTime = [&](Value operand) { return isDefinedInTime(operand, op); };
  if (!family)
    return false;
  if (!llvm::all_of(op->getOperands(), isInTime)) {
    hasEarlyUse = true;
    return false;
  }
  Type result = op->getResult(0).getType();
  if (op->getName() == family->make) {
    auto tuple = dyn_cast<TupleType>(result);
    if (!tuple || !llvm::equal(tuple.getTypes(), op->getOperandTypes()))
      return false;
    track(op, {});
    return true;
  }
  if (op->getNumOperands() != 1)
    return false;
  auto tuple = dyn_cast<TupleType>(op->getOperand(0).getType());
  auto index = op->getAttrOfType<IntegerAttr>(family->index);
  if (!tuple || !index || index.getValue().uge(tuple.size()))
    return false;
  auto position = static_cast<int32_t>(index.getValue().getZExtValue());
  if (tuple.getType(position) != result)
    return false;
  track(op, {.element = position});
  return true;
}

void TupleOps::track(Operation *op, Role role) {
  tracked[op] = role;
  order.push_back(op);
}

Operation *TupleOps::getMake(Value value) const {
  auto found = tracked.find(value.getDefiningOp());
  return found != tracked.end() && found->second.element < 0 ? found->first
                                                             : nullptr;
}

Value TupleOps::pack(Location loc, Type type, ValueRange &leaves) {
  TupleType tuple = types.getSplittable(type);
  if (!tuple)
    return std::exchange(leaves, leaves.drop_front()).front();
  SmallVector<Value> elements;
  for (Type element : tuple.getTypes())
    elements.push_back(pack(loc, element, leaves));
  Operation *make = rewriter.insert(
      Operation::create(loc, families.getPreferred().make, type, elements,
                        NamedAttrList(), nullptr, {}, 0U));
  track(make, {.isBuilt = true});
  return make->getResult(0);
}

Value TupleOps::getElement(Location loc, Value tuple, unsigned position) {
  if (Operation *make = getMake(tuple))
    return make->getOperand(position);
  const Families::Family &family = families.getPreferred();
  OperationState state(loc, family.get);
  state.addOperands(tuple);
  state.addTypes(cast<TupleType>(tuple.getType()).getType(position));
  state.addAttribute(family.index, rewriter.getI32IntegerAttr(position));
  Operation *get = rewriter.create(state);
  track(get, {.element = static_cast<int32_t>(position), .isBuilt = true});
  return get->getResult(0);
}

void TupleOps::unpack(Location loc, Value value,
                      SmallVectorImpl<Value> &leaves) {
  TupleType tuple = types.getSplittable(value.getType());
  if (!tuple)
    return leaves.push_back(value);
  for (unsigned position = 0; position < tuple.size(); ++position)
    unpack(loc, getElement(loc, value, position), leaves);
}

void TupleOps::cancelGets() {
  SmallVector<Operation *> worklist(llvm::reverse(order));
  while (!worklist.empty()) {
    Operation *get = worklist.pop_back_val();
    int32_t position = tracked.lookup(get).element;
    Operation *make = position < 0 ? nullptr : getMake(get->getOperand(0));
    if (!make)
      continue;
    Value element = make->getOperand(position);
    // A graph region may define a value in terms of itself.
    if (element == get->getResult(0))
      continue;
    if (getMake(element))
      llvm::append_range(worklist, get->getUsers());
    rewriter.replaceAllUsesWith(get->getResult(0), element);
  }
}

Value TupleOps::findWhole(Operation *make) const {
  Value whole;
  for (auto [position, element] : llvm::enumerate(make->getOperands())) {
    Operation *get = element.getDefiningOp();
    if (tracked.lookup(get).element != static_cast<int32_t>(position) ||
        (whole && whole != get->getOperand(0)))
      return nullptr;
    whole = get->getOperand(0);
  }
  Value made = make->getResult(0);
  return whole && whole != made && whole.getType() == made.getType() ? whole
                                                                     : nullptr;
}

void TupleOps::cancelMakes() {
  SmallVector<Operation *> worklist(llvm::reverse(order));
  while (!worklist.empty()) {
    Operation *make = worklist.pop_back_val();
    if (make->getNumResults() != 1 || make->use_empty() ||
        !getMake(make->getResult(0)))
      continue;
    if (Value whole = findWhole(make)) {
      llvm::append_range(worklist, make->getUsers());
      rewriter.replaceAllUsesWith(make->getResult(0), whole);
    }
  }
}

void TupleOps::eraseDead() {
  // An op may be listed again after it is erased, so `tracked` is asked first.
  SmallVector<Operation *> worklist;
  for (Operation *next : llvm::reverse(order)) {
    for (worklist.push_back(next); !worklist.empty();) {
      auto found = tracked.find(worklist.pop_back_val());
      if (found == tracked.end() || !found->first->use_empty())
        continue;
      Operation *op = found->first;
      tracked.erase(found);
      for (Value operand : op->getOperands())
        worklist.push_back(operand.getDefiningOp());
      rewriter.eraseOp(op);
    }
  }
  llvm::erase_if(order, [&](Operation *op) { return !isTracked(op); });
}

bool TupleOps::isBuiltMake(Operation *op) const {
  Role role = tracked.lookup(op);
  return role.isBuilt && role.element < 0;
}

Value TupleOps::rebuild(Value value) {
  Operation *make = value.getDefiningOp();
  if (!isBuiltMake(make))
    return value;
  IRMapping elements;
  for (Value element : make->getOperands())
    if (!elements.contains(element))
      elements.map(element, rebuild(element));
  return rewriter.clone(*make, elements)->getResult(0);
}

void TupleOps::sinkBuilt() {
  for (Operation *make : order) {
    if (!isBuiltMake(make))
      continue;
    llvm::SmallMapVector<Operation *, SmallVector<OpOperand *, 1>, 4> users;
    for (OpOperand &use : make->getUses())
      if (!isBuiltMake(use.getOwner()))
        users[use.getOwner()].push_back(&use);
    for (auto &[user, uses] : users) {
      rewriter.setInsertionPoint(user);
      Value beside = rebuild(make->getResult(0));
      rewriter.modifyOpInPlace(user, [&] {
        for (OpOperand *use : uses)
          use->set(beside);
      });
    }
  }
  eraseDead();
}

void TupleOps::settle(Operation *root) {
  while (std::exchange(hasEarlyUse, false)) {
    tracked.clear();
    order.clear();
    dominance.invalidate();
    root->walk([&](Operation *op) { adopt(op); });
    size_t count = order.size();
    cancelGets();
    cancelMakes();
    eraseDead();
    if (order.size() == count)
      return;
  }
}

} // namespace assay::tuples

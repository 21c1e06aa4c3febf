// Patterns match an op together with its producer, so a spliced op is joined to
// a value of the module: it takes that value's sizes and element type, and then
// consumes it or stands in for it.

#include "assay/Generator/Mutation/Edits.h"
#include "assay/Generator/Mutation/Retype.h"
#include "assay/Generator/Mutation/Values.h"
#include "assay/Support/Source.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;

namespace assay::mutation {

/// Whether other sizes and another element type can make one of the other.
static bool areAkin(Type one, Type other) {
  if (one == other || !isa<ShapedType>(one))
    return one == other;
  return one.getTypeID() == other.getTypeID() &&
         shapeOf(one).size() == shapeOf(other).size() &&
         isa<FloatType>(getElementTypeOrSelf(one)) ==
             isa<FloatType>(getElementTypeOrSelf(other));
}

static bool canTravel(Operation *op) {
  constexpr uint64_t largest = 16;
  auto function = op->getParentOfType<FunctionOpInterface>();
  if (!function || !isMovable(op) || op->hasTrait<OpTrait::ConstantLike>() ||
      countOps(op) > largest)
    return false;
  return !op->walk([](Operation *inner) {
              return isa<CallOpInterface>(inner) ? WalkResult::interrupt()
                                                 : WalkResult::advance();
            }).wasInterrupted();
}

namespace {
/// An op of the donor, and its operand or result that meets the module's value.
struct Graft {
  Operation *op;
  Value joint;
};
} // namespace

static SmallVector<Graft> findGrafts(ModuleOp donor, Type type,
                                     bool asProducer) {
  SmallVector<Graft> grafts;
  donor.walk([&](Operation *op) {
    for (Value joint : asProducer ? ValueRange(op->getResults())
                                  : ValueRange(op->getOperands()))
      if (areAkin(joint.getType(), type) && canTravel(op))
        grafts.push_back({op, joint});
  });
  return grafts;
}

/// Retypes `function` so that, as far as it can, `from` becomes `to`.
static void adapt(Operation *function, Type from, Type to) {
  if (from == to)
    return;
  replaceElementType(function, getElementTypeOrSelf(from),
                     getElementTypeOrSelf(to));
  auto replacement = [&](int64_t size) {
    for (auto [own, wanted] : llvm::zip(shapeOf(from), shapeOf(to)))
      if (own == size && ShapedType::isStatic(own) &&
          ShapedType::isStatic(wanted))
        return wanted;
    return size;
  };
  replaceSizes(function, replacement, /*inNumbers=*/true);
}

/// A value at `at` for `wanted` of the donor. What is made of nothing, or no
/// caller could pass, is brought along.
static Value import(Value wanted, Operation *at, Editor &editor) {
  Operation *producer = wanted.getDefiningOp();
  bool isSelfContained = producer && producer->getNumOperands() == 0 &&
                         producer->getNumRegions() == 0 &&
                         !isa<BaseMemRefType>(wanted.getType());
  if (!isSelfContained)
    return editor.any(wanted.getType(), at);
  return OpBuilder(at).clone(*producer)->getResult(
      cast<OpResult>(wanted).getResultNumber());
}

/// Copies `op` to before `at`. `values` may map some of what it uses already.
static Operation *transplant(Operation *op, Operation *at, IRMapping &values,
                             Editor &editor) {
  llvm::SetVector<Value> used;
  used.insert_range(op->getOperands());
  getUsedValuesDefinedAbove(op->getRegions(), used);
  for (Value wanted : used) {
    if (values.contains(wanted))
      continue;
    Value found = import(wanted, at, editor);
    if (!found)
      return nullptr;
    values.map(wanted, found);
  }
  return OpBuilder(at).clone(*op, values);
}

bool splice(Operation *op, Editor &editor) {
  Choices &choices = editor.choices;
  OpOperand &operand = op->getOpOperand(choices.below(op->getNumOperands()));
  Value value = operand.get();
  Type type = value.getType();
  // A new producer would cut a chain that is there.
  bool asProducer = choices.chance(isa<BlockArgument>(value) ? 75 : 15);
  SmallVector<Graft> grafts = findGrafts(editor.donor, type, asProducer);
  if (grafts.empty())
    return false;
  Graft graft = choices.among(grafts);
  IRMapping copies, values;
  OwningOpRef<Operation *> function =
      graft.op->getParentOfType<FunctionOpInterface>()->clone(copies);
  adapt(*function, graft.joint.getType(), type);
  Value joint = copies.lookup(graft.joint);
  if (!asProducer)
    values.map(joint, value);
  Operation *added = transplant(copies.lookup(graft.op), op, values, editor);
  if (!added)
    return false;
  if (asProducer) {
    operand.set(values.lookup(joint));
    return true;
  }
  if (added->getNumResults() == 0)
    return true;
  Value result = added->getResult(0);
  if (result.getType() != type)
    return editor.observe(result);
  operand.set(result);
  return true;
}

} // namespace assay::mutation

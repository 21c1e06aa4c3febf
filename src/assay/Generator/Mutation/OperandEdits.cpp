#include "assay/Generator/Mutation/Edits.h"
#include "assay/Generator/Mutation/Values.h"
#include "assay/Generator/Writer.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace assay::mutation {

static TypedAttr drawConstant(Type type, Choices &choices) {
  Type element = getElementTypeOrSelf(type);
  if (!element.isSignlessIntOrIndexOrFloat() || element.isInteger(0))
    return nullptr;
  auto shaped = dyn_cast<ShapedType>(type);
  if (!shaped)
    return gen::drawLiteral(choices, type);
  if (!isData(type) || !shaped.hasStaticShape())
    return nullptr;
  constexpr int64_t mostDistinct = 64;
  auto vector = dyn_cast<VectorType>(type);
  bool mustBeSplat =
      shaped.getNumElements() > mostDistinct || (vector && vector.isScalable());
  // Folds look for splats far more often than for anything else.
  if (shaped.getNumElements() > 0 && (mustBeSplat || choices.chance(50)))
    return DenseElementsAttr::get(
        shaped, Attribute(gen::drawLiteral(choices, element)));
  return gen::drawLiterals(choices, shaped);
}

Value Editor::constant(Type type, Operation *at) const {
  TypedAttr value = drawConstant(type, choices);
  if (!value)
    return nullptr;
  OpBuilder builder(at);
  return arith::ConstantOp::create(builder, at->getLoc(), value);
}

Value Editor::fresh(Type type, Operation *at) const {
  Value value;
  if (keepsSignatures || choices.chance(35))
    value = constant(type, at);
  if (!value && !keepsSignatures)
    value = addArgument(at, type);
  return value ? value : constant(type, at);
}

Value Editor::any(Type type, Operation *at) const {
  SmallVector<Value> near = visibleAt(at, type);
  if (near.empty() || choices.chance(30))
    if (Value value = fresh(type, at))
      return value;
  return near.empty() ? nullptr : choices.among(near);
}

bool Editor::observe(Value value) const {
  SmallVector<OpOperand *> uses;
  for (Operation *later = value.getDefiningOp()->getNextNode(); later;
       later = later->getNextNode())
    later->walk([&](Operation *user) {
      for (OpOperand &use : user->getOpOperands())
        if (use.get().getType() == value.getType())
          uses.push_back(&use);
    });
  if ((uses.empty() || choices.chance(30)) && addResult(value))
    return true;
  if (!uses.empty())
    choices.among(uses)->set(value);
  return !uses.empty();
}

static OpOperand &someOperand(Operation *op, Editor &editor) {
  return op->getOpOperand(editor.choices.below(op->getNumOperands()));
}

static bool setOperand(OpOperand &operand, Value value) {
  if (value)
    operand.set(value);
  return value != nullptr;
}

bool rewireOperand(Operation *op, Editor &editor) {
  OpOperand &operand = someOperand(op, editor);
  Type type = operand.get().getType();
  SmallVector<Value> others = visibleAt(op, type);
  llvm::erase(others, operand.get());
  return setOperand(operand, others.empty() ? editor.fresh(type, op)
                                            : editor.choices.among(others));
}

bool swapOperands(Operation *op, Editor &editor) {
  OpOperand &first = someOperand(op, editor);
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

bool makeOperandConstant(Operation *op, Editor &editor) {
  OpOperand &operand = someOperand(op, editor);
  auto argument = dyn_cast<BlockArgument>(operand.get());
  if (!argument || editor.choices.chance(50))
    return setOperand(operand, editor.constant(operand.get().getType(), op));
  Value constant =
      editor.constant(argument.getType(), &argument.getOwner()->front());
  if (constant)
    argument.replaceAllUsesWith(constant);
  return constant != nullptr;
}

bool makeOperandArgument(Operation *op, Editor &editor) {
  auto constants = llvm::filter_to_vector(
      llvm::make_pointer_range(op->getOpOperands()), [](OpOperand *operand) {
        Operation *producer = operand->get().getDefiningOp();
        return producer && producer->getNumOperands() == 0;
      });
  OpOperand &operand = constants.empty() ? someOperand(op, editor)
                                         : *editor.choices.among(constants);
  return setOperand(operand, addArgument(op, operand.get().getType()));
}

} // namespace assay::mutation

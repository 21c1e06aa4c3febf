// What a pass has to notice before it moves, merges or overwrites: a view, an
// access through an alias, a call, a carried value, a second use. The ops that
// these are made of are upstream's, whatever the dialects around them.

#include "assay/Generator/Mutation/Edits.h"
#include "assay/Generator/Mutation/Numbers.h"
#include "assay/Generator/Mutation/Retype.h"
#include "assay/Generator/Mutation/Values.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/PatternMatch.h"
#include "mlir/Interfaces/LoopLikeInterface.h"

using namespace mlir;

namespace assay::mutation {

/// `value` with a size forgotten.
static Value castOf(Value value, OpBuilder &builder, Choices &choices) {
  Numbers shape(shapeOf(value.getType()));
  if (!shape.empty())
    shape[choices.below(shape.size())] = ShapedType::kDynamic;
  Type type = withShape(value.getType(), shape);
  if (isa<MemRefType>(value.getType()))
    return memref::CastOp::create(builder, value.getLoc(), type, value);
  return tensor::CastOp::create(builder, value.getLoc(), type, value);
}

namespace {
struct Slice {
  Value of(Value whole, OpBuilder &builder) const {
    auto mixed = [&](ArrayRef<int64_t> numbers) {
      return getAsIndexOpFoldResult(builder.getContext(), numbers);
    };
    if (isa<MemRefType>(whole.getType()))
      return memref::SubViewOp::create(builder, whole.getLoc(), whole,
                                       mixed(offsets), mixed(sizes),
                                       mixed(strides));
    return tensor::ExtractSliceOp::create(builder, whole.getLoc(), whole,
                                          mixed(offsets), mixed(sizes),
                                          mixed(strides));
  }

  Numbers offsets, sizes, strides;
};
} // namespace

static bool canBeSliced(Type type) {
  auto buffer = dyn_cast<MemRefType>(type);
  return ShapedType::isStaticShape(shapeOf(type)) &&
         (!buffer || buffer.isStrided());
}

/// A part of `value`, or all of it.
static Value partOf(Value value, OpBuilder &builder, Choices &choices) {
  Slice slice;
  for (int64_t size : shapeOf(value.getType())) {
    slice.offsets.push_back(size > 1 && choices.chance(40));
    slice.sizes.push_back(size - slice.offsets.back());
    slice.strides.push_back(1);
  }
  return slice.of(value, builder);
}

/// A value with the shape of `value` that is a part of a new argument.
static Value partOfLarger(Value value, Operation *at, Choices &choices) {
  Slice slice{{}, Numbers(shapeOf(value.getType())), {}};
  Numbers shape;
  for (int64_t size : slice.sizes) {
    slice.offsets.push_back(choices.below(3));
    slice.strides.push_back(choices.oneOf({1, 1, 2}));
    shape.push_back(slice.offsets.back() + size * slice.strides.back());
  }
  Type type = withShape(value.getType(), shape);
  if (auto buffer = dyn_cast<MemRefType>(type))
    type = MemRefType::get(shape, buffer.getElementType());
  Value whole = addArgument(at, type);
  OpBuilder builder(at);
  return whole ? slice.of(whole, builder) : nullptr;
}

/// A value before `at` that has, or may have, the elements of `value`.
static Value aliasOf(Value value, Operation *at, Editor &editor) {
  OpBuilder builder(at);
  Choices &choices = editor.choices;
  if (canBeSliced(value.getType()) && choices.chance(40))
    return partOf(value, builder, choices);
  if (!choices.chance(30))
    return castOf(value, builder, choices);
  Value condition = editor.any(builder.getI1Type(), at);
  return arith::SelectOp::create(builder, at->getLoc(), condition, value,
                                 editor.any(value.getType(), at));
}

bool useView(Operation *op, Editor &editor) {
  OpOperand &operand =
      op->getOpOperand(editor.choices.below(op->getNumOperands()));
  Value value = operand.get();
  if (!isa<MemRefType, RankedTensorType>(value.getType()))
    return false;
  bool isFree = isa<BlockArgument>(value) && canBeSliced(value.getType());
  Value view = isFree && editor.choices.chance(40)
                   ? partOfLarger(value, op, editor.choices)
                   : aliasOf(value, op, editor);
  if (view)
    operand.set(view);
  return view != nullptr;
}

/// A buffer that is at hand at `op` and that something uses; or null.
static Value drawBuffer(Operation *op, Choices &choices) {
  auto buffers = llvm::filter_to_vector(visibleAt(op), [](Value value) {
    return isa<MemRefType>(value.getType()) && !value.use_empty();
  });
  return buffers.empty() ? nullptr : choices.among(buffers);
}

/// Where an access of `buffer` goes that comes before `op`: mostly to the
/// start, which any loop over it reaches.
static SmallVector<Value> drawIndices(Value buffer, Operation *op,
                                      Choices &choices) {
  OpBuilder builder(op);
  SmallVector<Value> indices;
  for (int64_t size : shapeOf(buffer.getType()))
    indices.push_back(arith::ConstantIndexOp::create(
        builder, op->getLoc(), size > 1 && choices.chance(35) ? size - 1 : 0));
  return indices;
}

static bool loadOrStore(Value buffer, Operation *op, Editor &editor) {
  Choices &choices = editor.choices;
  OpBuilder builder(op);
  Location loc = op->getLoc();
  SmallVector<Value> indices = drawIndices(buffer, op, choices);
  bool isAffine = choices.chance(40);
  if (choices.chance(45))
    return editor.observe(
        isAffine
            ? Value(affine::AffineLoadOp::create(builder, loc, buffer, indices))
            : memref::LoadOp::create(builder, loc, buffer, indices));
  Value stored =
      editor.any(cast<MemRefType>(buffer.getType()).getElementType(), op);
  if (stored && isAffine)
    affine::AffineStoreOp::create(builder, loc, stored, buffer, indices);
  else if (stored)
    memref::StoreOp::create(builder, loc, stored, buffer, indices);
  return stored != nullptr;
}

bool accessThroughAlias(Operation *op, Editor &editor) {
  Value buffer = drawBuffer(op, editor.choices);
  if (buffer && editor.choices.chance(70))
    buffer = aliasOf(buffer, op, editor);
  return buffer && loadOrStore(buffer, op, editor);
}

/// A function of `type` that `module` only declares.
static func::FuncOp declare(ModuleOp module, FunctionType type) {
  for (auto function : module.getOps<func::FuncOp>())
    if (function.isExternal() && function.getFunctionType() == type)
      return function;
  auto function = func::FuncOp::create(module.getLoc(), "opaque", type);
  function.setPrivate();
  SymbolTable(module).insert(function, module.getBody()->begin());
  return function;
}

// The callee may read and write the buffer that it gets, and any call is seen.
static bool callWith(Value given, Operation *op) {
  OpBuilder builder(op);
  func::CallOp::create(builder, op->getLoc(),
                       declare(op->getParentOfType<ModuleOp>(),
                               builder.getFunctionType(given.getType(), {})),
                       given);
  return true;
}

bool insertCall(Operation *op, Editor &editor) {
  Choices &choices = editor.choices;
  Value given = drawBuffer(op, choices);
  if (given && choices.chance(60))
    given = aliasOf(given, op, editor);
  if (!given) {
    auto scalars = llvm::filter_to_vector(visibleAt(op), [](Value value) {
      return value.getType().isIntOrIndexOrFloat();
    });
    if (scalars.empty())
      return false;
    given = choices.among(scalars);
  }
  return callWith(given, op);
}

/// Copies all of `buffer` from a new argument, or to one.
static bool copyWhole(Value buffer, Operation *op, Editor &editor) {
  auto type = cast<MemRefType>(buffer.getType());
  if (!type.hasStaticShape())
    return false;
  Value other =
      addArgument(op, MemRefType::get(type.getShape(), type.getElementType()));
  if (!other)
    return false;
  if (editor.choices.chance(35))
    std::swap(buffer, other);
  OpBuilder builder(op);
  memref::CopyOp::create(builder, op->getLoc(), other, buffer);
  return true;
}

namespace {
/// An op that touches a buffer before another of its block does.
struct Forerunner {
  Operation *op;
  Value buffer;
};
} // namespace

/// For each buffer that `op` touches, the nearest op before it that does too.
static SmallVector<Forerunner> forerunnersOf(Operation *op) {
  llvm::SetVector<Value> buffers;
  op->walk([&](Operation *inner) {
    for (Value operand : inner->getOperands())
      if (isa<MemRefType>(operand.getType()) && !isMemoryEffectFree(inner))
        buffers.insert(operand);
  });
  SmallVector<Forerunner> found;
  for (Value buffer : buffers) {
    Operation *nearest = nullptr;
    for (Operation *user : buffer.getUsers()) {
      Operation *sibling = op->getBlock()->findAncestorOpInBlock(*user);
      if (sibling && sibling->isBeforeInBlock(op) &&
          !isMemoryEffectFree(user) &&
          (!nearest || nearest->isBeforeInBlock(sibling)))
        nearest = sibling;
    }
    if (nearest)
      found.push_back({nearest, buffer});
  }
  return found;
}

bool sharesBufferWithEarlier(Operation *op) {
  return !forerunnersOf(op).empty();
}

// Two ops on one buffer are what a pass fuses, forwards or swaps. The alias is
// mostly made before both, since a pass may stop at the mere making of one.
bool interpose(Operation *op, Editor &editor) {
  Choices &choices = editor.choices;
  auto [earlier, buffer] = Forerunner(choices.among(forerunnersOf(op)));
  if (choices.chance(75))
    buffer = aliasOf(buffer, choices.chance(75) ? earlier : op, editor);
  switch (choices.below(3)) {
  case 0:
    return loadOrStore(buffer, op, editor);
  case 1:
    return copyWhole(buffer, op, editor);
  default:
    return callWith(buffer, op);
  }
}

// Hands a result of `op` to the next trip of its loop, and out of the loop.
bool carryValue(Operation *op, Editor &editor) {
  auto loop = dyn_cast<LoopLikeOpInterface>(op->getParentOp());
  if (!loop || op->getNumResults() == 0 || !isData(op->getResult(0).getType()))
    return false;
  Value value = op->getResult(0), init = editor.any(value.getType(), loop);
  if (!init)
    return false;
  IRRewriter rewriter(loop);
  FailureOr<LoopLikeOpInterface> longer = loop.replaceWithAdditionalYields(
      rewriter, init, /*replaceInitOperandUsesInLoop=*/false,
      [&](OpBuilder &, Location, ArrayRef<BlockArgument>) {
        return SmallVector<Value>{value};
      });
  if (failed(longer))
    return false;
  Value carried = longer->getRegionIterArgs().back();
  for (OpOperand &operand : op->getOpOperands())
    if (operand.get().getType() == value.getType() && editor.choices.chance(50))
      operand.set(carried);
  return editor.observe((*longer)->getResults().back());
}

// An op may work in place, or be merged with its producer, only if nothing else
// needs its operand.
bool useAgain(Operation *op, Editor &editor) {
  Value value = op->getOperand(editor.choices.below(op->getNumOperands()));
  Operation *producer = value.getDefiningOp();
  bool isComputed = producer && producer->getNumOperands() > 0;
  return isComputed && !op->hasTrait<OpTrait::IsTerminator>() &&
         addResult(value);
}

} // namespace assay::mutation

// Rewrites of `tensor` ops that are wrong in one corner.

#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "Corners.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/IR/IRMapping.h"
#include "llvm/ADT/SmallBitVector.h"

using namespace mlir;

namespace assay::planted {

static Value addIndices(Editor &editor, Location loc, OpFoldResult a,
                        OpFoldResult b) {
  Value lhs = getValueOrCreateConstantIndexOp(editor, loc, a);
  Value rhs = getValueOrCreateConstantIndexOp(editor, loc, b);
  return arith::AddIOp::create(editor, loc, lhs, rhs);
}

/// Inserts all of `part` into `whole`, with unit strides.
static Value insertPart(Editor &editor, Location loc, Value part, Value whole,
                        ArrayRef<OpFoldResult> offsets) {
  SmallVector<OpFoldResult> strides(offsets.size(), editor.getIndexAttr(1));
  return tensor::InsertSliceOp::create(editor, loc, part, whole, offsets,
                                       tensor::getMixedSizes(editor, loc, part),
                                       strides);
}

/// Those of `sizes` that `type` leaves open.
static SmallVector<Value> openSizes(Editor &editor, Location loc,
                                    RankedTensorType type,
                                    ArrayRef<OpFoldResult> sizes) {
  SmallVector<Value> open;
  for (auto [axis, size] : llvm::enumerate(sizes))
    if (type.isDynamicDim(axis))
      open.push_back(getValueOrCreateConstantIndexOp(editor, loc, size));
  return open;
}

/// Reads an element of a slice from the slice's source.
static void extractThroughSlice(Editor &editor, tensor::ExtractOp extract) {
  auto slice = extract.getTensor().getDefiningOp<tensor::ExtractSliceOp>();
  if (!slice)
    return;
  Location loc = extract.getLoc();
  llvm::SmallBitVector dropped = slice.getDroppedDims();
  auto given = extract.getIndices().begin();
  SmallVector<Value> indices =
      getValueOrCreateConstantIndexOp(editor, loc, slice.getMixedOffsets());
  SmallVector<Value> strides =
      getValueOrCreateConstantIndexOp(editor, loc, slice.getMixedStrides());
  for (auto [axis, index] : llvm::enumerate(indices)) {
    if (editor.slips ? axis < dropped.count() : dropped.test(axis))
      continue;
    Value scaled = arith::MulIOp::create(editor, loc, *given++, strides[axis]);
    index = addIndices(editor, loc, index, scaled);
  }
  editor.replaceOpWithNewOp<tensor::ExtractOp>(extract, slice.getSource(),
                                               indices);
}

/// Replaces a slice by the tensor that was just inserted there.
static void forwardInsertedSlice(Editor &editor, tensor::ExtractSliceOp slice) {
  auto insert = slice.getSource().getDefiningOp<tensor::InsertSliceOp>();
  if (!insert || insert.getSourceType() != slice.getType())
    return;
  auto agree = isEqualConstantIntOrValueArray;
  if (agree(insert.getMixedOffsets(), slice.getMixedOffsets()) &&
      agree(insert.getMixedSizes(), slice.getMixedSizes()) &&
      (editor.slips ||
       agree(insert.getMixedStrides(), slice.getMixedStrides())))
    editor.replaceOp(slice, insert.getSource());
}

/// Replaces an insertion that covers its destination by what it inserts.
static void foldCoveringInsert(Editor &editor, tensor::InsertSliceOp insert) {
  bool isAligned = insert.getSourceType() == insert.getType() &&
                   insert.hasZeroOffset() && insert.hasUnitStride();
  if (isAligned && (editor.slips || insert.getType().hasStaticShape()))
    editor.replaceOp(insert, insert.getSource());
}

/// Expands a concatenation to insertions into an empty tensor.
static void expandConcat(Editor &editor, tensor::ConcatOp concat) {
  Location loc = concat.getLoc();
  uint64_t axis = concat.getDim();
  SmallVector<OpFoldResult> starts{editor.getIndexAttr(0)};
  SmallVector<OpFoldResult> sizes;
  OpFoldResult total = starts.front();
  for (Value input : concat.getInputs()) {
    sizes = tensor::getMixedSizes(editor, loc, input);
    total = addIndices(editor, loc, total, sizes[axis]);
    starts.push_back(editor.slips ? sizes[axis] : total);
  }
  sizes[axis] = total;
  RankedTensorType type = concat.getResultType();
  Value whole = tensor::EmptyOp::create(editor, loc, type,
                                        openSizes(editor, loc, type, sizes));
  SmallVector<OpFoldResult> offsets(sizes.size(), editor.getIndexAttr(0));
  for (auto [input, start] : llvm::zip(concat.getInputs(), starts)) {
    offsets[axis] = start;
    whole = insertPart(editor, loc, input, whole, offsets);
  }
  editor.replaceOp(concat, whole);
}

/// Expands a padding to an insertion into a splat of what its region yields.
static void expandPad(Editor &editor, tensor::PadOp pad) {
  Block &body = pad.getRegion().front();
  bool isUniform = llvm::all_of(body.getArguments(),
                                [](Value index) { return index.use_empty(); });
  bool canHoist = llvm::all_of(body.without_terminator(),
                               [](Operation &op) { return isPure(&op); });
  if (!canHoist || !(editor.slips || isUniform))
    return;
  Location loc = pad.getLoc();
  IRMapping origin;
  for (Value index : body.getArguments())
    origin.map(index,
               arith::ConstantIndexOp::create(editor, loc, 0).getResult());
  for (Operation &op : body.without_terminator())
    editor.clone(op, origin);
  auto sizes = tensor::getMixedSizes(editor, loc, pad.getSource());
  for (auto [size, low, high] :
       llvm::zip(sizes, pad.getMixedLowPad(), pad.getMixedHighPad()))
    size = addIndices(editor, loc, size, addIndices(editor, loc, low, high));
  RankedTensorType type = pad.getResultType();
  Value whole = tensor::SplatOp::create(
      editor, loc, origin.lookupOrDefault(body.back().getOperand(0)), type,
      openSizes(editor, loc, type, sizes));
  editor.replaceOp(pad, insertPart(editor, loc, pad.getSource(), whole,
                                   pad.getMixedLowPad()));
}

std::vector<Fault> tensorCorners() {
  return {
      {"corner-slice-rank", "Takes a slice to drop its leading dimensions",
       each(extractThroughSlice)},
      {"corner-slice-strides",
       "Forwards an inserted slice whatever its strides",
       each(forwardInsertedSlice)},
      {"corner-insert-dynamic", "Takes equal types for equal dynamic sizes",
       each(foldCoveringInsert)},
      {"corner-concat-offset", "Starts each part at the size of the one before",
       each(expandConcat)},
      {"corner-pad-region", "Evaluates once a padding that uses its indices",
       each(expandPad)},
  };
}

} // namespace assay::planted

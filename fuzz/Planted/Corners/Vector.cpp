// Rewrites of `vector` ops that are wrong in one corner.

#include "Corners.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;
using vector::CombiningKind;

namespace assay::planted {

static bool isUnmasked(vector::TransferReadOp read) {
  return !read.getMask() && !read.isMasked();
}

/// Turns a contiguous, in-bounds read of one dimension into a load.
static void lowerTransferRead(Editor &editor, vector::TransferReadOp read) {
  auto buffer = dyn_cast<MemRefType>(read.getShapedType());
  VectorType type = read.getVectorType();
  if (!buffer || buffer.getRank() == 0 || !buffer.isLastDimUnitStride() ||
      type.getRank() != 1 || !isUnmasked(read) || read.hasOutOfBoundsDim())
    return;
  Type element = buffer.getElementType();
  bool hasWholeBytes =
      element.isIntOrFloat() && element.getIntOrFloatBitWidth() % 8 == 0;
  if (hasWholeBytes &&
      (editor.slips || read.getPermutationMap().isMinorIdentity()))
    editor.replaceOpWithNewOp<vector::LoadOp>(read, type, read.getBase(),
                                              read.getIndices());
}

/// Replaces a read of a tensor by the vector that was just written there.
static void forwardTransfer(Editor &editor, vector::TransferReadOp read) {
  auto write = read.getBase().getDefiningOp<vector::TransferWriteOp>();
  if (!write || write.getMask() || !isUnmasked(read))
    return;
  bool isSameWindow = write.getVectorType() == read.getVectorType() &&
                      write.getPermutationMap() == read.getPermutationMap() &&
                      llvm::equal(write.getIndices(), read.getIndices());
  if (isSameWindow && (editor.slips || !read.hasOutOfBoundsDim()))
    editor.replaceOp(read, write.getValueToStore());
}

/// The integer that leaves a reduction of this kind unchanged.
static APInt neutralOf(Editor &editor, CombiningKind kind, unsigned width) {
  if (kind == CombiningKind::MUL)
    return APInt(width, 1);
  if (kind == CombiningKind::AND || kind == CombiningKind::MINUI)
    return APInt::getAllOnes(width);
  if (kind == CombiningKind::MINSI)
    return APInt::getSignedMaxValue(width);
  if (kind == CombiningKind::MAXSI && !editor.slips)
    return APInt::getSignedMinValue(width);
  return APInt::getZero(width);
}

/// Reduces all lanes, with a neutral value in those that are masked off.
static void unmaskReduction(Editor &editor, vector::MaskOp mask) {
  auto reduction =
      dyn_cast_if_present<vector::ReductionOp>(mask.getMaskableOp());
  if (!reduction || !reduction.getType().isSignlessInteger())
    return;
  VectorType type = reduction.getSourceVectorType();
  APInt neutral =
      neutralOf(editor, reduction.getKind(), type.getElementTypeBitWidth());
  Value filler = arith::ConstantOp::create(
      editor, mask.getLoc(), DenseElementsAttr::get(type, neutral));
  Value lanes = arith::SelectOp::create(editor, mask.getLoc(), mask.getMask(),
                                        reduction.getVector(), filler);
  editor.replaceOpWithNewOp<vector::ReductionOp>(mask, reduction.getKind(),
                                                 lanes, reduction.getAcc());
}

/// Expands an outer product of integers to broadcasts and arithmetic.
static void expandOuterProduct(Editor &editor, vector::OuterProductOp outer) {
  VectorType type = outer.getResultVectorType();
  if (outer.isMasked() || type.isScalable() ||
      !type.getElementType().isSignlessInteger())
    return;
  Location loc = outer.getLoc();
  Value lhs = outer.getLhs();
  if (type.getRank() == 2) {
    auto column =
        VectorType::get({type.getDimSize(0), 1}, type.getElementType());
    lhs = vector::ShapeCastOp::create(editor, loc, column, lhs);
    lhs = vector::BroadcastOp::create(editor, loc, type, lhs);
  }
  Value rhs = vector::BroadcastOp::create(editor, loc, type, outer.getRhs());
  Value result = arith::MulIOp::create(editor, loc, lhs, rhs);
  CombiningKind kind = editor.slips ? CombiningKind::ADD : outer.getKind();
  if (Value acc = outer.getAcc())
    result = vector::makeArithReduction(editor, loc, kind, result, acc);
  editor.replaceOp(outer, result);
}

/// Takes a slice from below an insertion that it does not touch.
static void slicePastInsertion(Editor &editor,
                               vector::ExtractStridedSliceOp slice) {
  auto insert = slice.getSource().getDefiningOp<vector::InsertStridedSliceOp>();
  if (!insert || insert.getDestVectorType().isScalable() ||
      insert.getSourceVectorType().getRank() != slice.getType().getRank())
    return;
  for (auto [taken, takenSize, put, putSize] :
       llvm::zip(slice.getOffsets().getAsRange<IntegerAttr>(),
                 slice.getType().getShape(),
                 insert.getOffsets().getAsRange<IntegerAttr>(),
                 insert.getSourceVectorType().getShape())) {
    int64_t first = taken.getInt();
    int64_t last = editor.slips ? first : first + takenSize - 1;
    if (last < put.getInt() || first >= put.getInt() + putSize)
      return slice.getSourceMutable().assign(insert.getDest());
  }
}

std::vector<Fault> vectorCorners() {
  return {
      {"corner-transfer-map",
       "Lowers a read to a load whatever its permutation",
       each(lowerTransferRead)},
      {"corner-transfer-padding", "Forwards a write to a read that is padded",
       each(forwardTransfer)},
      {"corner-mask-neutral", "Takes zero for neutral in a signed maximum",
       each(unmaskReduction)},
      {"corner-outer-kind", "Adds to an accumulator whatever the kind",
       each(expandOuterProduct)},
      {"corner-strided-overlap", "Tests only a slice's start for an overlap",
       each(slicePastInsertion)},
  };
}

} // namespace assay::planted

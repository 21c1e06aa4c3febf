// The ops of `memref` that describe or reinterpret a buffer without touching
// it. Passes hoist them, so a bad one gives poison.

#include "assay/Dialects/Common/Slices.h"
#include "assay/Dialects/MemRef/Semantics.h"
#include "assay/Interpreter/Buffers.h"
#include "assay/Interpreter/Tracker.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;

namespace assay::dialects {

/// Where a stride or the offset addresses nothing, any value conforms. Folders
/// take the one in the type, so that is the one to show.
static void adoptStaticLayout(View &view, Type type) {
  auto ranked = dyn_cast<MemRefType>(type);
  if (!ranked || view.layout ||
      llvm::all_of(view.sizes, [](int64_t size) { return size > 1; }))
    return;
  auto [strides, offset] = ranked.getStridesAndOffset();
  for (auto [actual, declared] : llvm::zip(view.strides, strides))
    actual = ShapedType::isStatic(declared) ? declared : actual;
  view.offset = ShapedType::isStatic(offset) ? offset : view.offset;
}

/// Gives `view` as the result of `op`, or poison if its type says otherwise.
static bool giveView(Operation *op, Frame &frame, View view) {
  Value result = op->getResult(0);
  if (!elementCount(view.sizes) ||
      !conforms(view, cast<BaseMemRefType>(result.getType())))
    return frame.poison(op);
  adoptStaticLayout(view, result.getType());
  return frame.set(result, Datum::ofView(std::move(view)));
}

/// A view of the same memory as `op`'s first operand, with no dimensions yet.
static View baseOf(Operation *op, Frame &frame) {
  const View &source = frame[op->getOperand(0)].view();
  View view;
  view.allocated = source.allocated;
  view.aligned = source.aligned;
  view.offset = source.offset;
  return view;
}

static int64_t wrappingProduct(int64_t lhs, int64_t rhs) {
  return static_cast<int64_t>(static_cast<uint64_t>(lhs) * rhs);
}

template <typename Op>
static bool runCast(Op op, Frame &frame) {
  return giveView(op, frame, frame[op->getOperand(0)].view());
}

static bool runAssumeAlignment(memref::AssumeAlignmentOp op, Frame &frame) {
  const View &view = frame[op.getMemref()].view();
  return view.aligned % op.getAlignment() ? frame.poison(op)
                                          : giveView(op, frame, view);
}

// The op is pure, so it is the accesses to operands that overlap that are
// undefined.
static bool runDistinctObjects(memref::DistinctObjectsOp op, Frame &frame) {
  for (auto [i, lhs] : llvm::enumerate(op.getOperands()))
    for (Value rhs : op.getOperands().take_front(i)) {
      auto isShared = overlap(frame.machine, frame[lhs].view(),
                              frame.elementFormat(lhs).size, frame[rhs].view(),
                              frame.elementFormat(rhs).size);
      if (isShared != false)
        return frame.poison(op);
    }
  frame.pass(frame.code[op->getResults()], frame.code[op->getOperands()]);
  return true;
}

/// The unit dimensions that a subview leaves out. Which of several goes shows
/// only in a stride that addresses nothing, so any choice that fits the sizes
/// will do. (`getDroppedDims` crashes on some valid subviews with steps.)
static llvm::SmallBitVector droppedDims(memref::SubViewOp op) {
  ArrayRef<int64_t> sizes = op.getStaticSizes(), kept = op.getType().getShape();
  llvm::SmallBitVector dropped(sizes.size());
  for (auto [dim, size] : llvm::enumerate(sizes)) {
    if (!kept.empty() && kept.front() == size)
      kept = kept.drop_front();
    else
      dropped.set(dim);
  }
  return dropped;
}

static bool runSubView(memref::SubViewOp op, Frame &frame) {
  const View &source = frame[op.getSource()].view();
  Rectangle slice(op, frame);
  if (source.layout || !slice.fits(source.sizes))
    return frame.poison(op);
  View view = baseOf(op, frame);
  view.offset = source.position(slice.offsets);
  llvm::SmallBitVector dropped = droppedDims(op);
  for (size_t dim = 0; dim < slice.sizes.size(); ++dim) {
    if (dropped[dim])
      continue;
    view.sizes.push_back(slice.sizes[dim]);
    view.strides.push_back(
        wrappingProduct(slice.strides[dim], source.strides[dim]));
  }
  return giveView(op, frame, std::move(view));
}

/// Whether the way to some element is longer than an address can count.
static bool wrapsAround(const View &view, uint64_t elementSize) {
  double farthest = std::abs(double(view.offset));
  for (auto [size, stride] : llvm::zip(view.sizes, view.strides))
    farthest += std::abs(double(stride)) * (double(size) - 1);
  return !llvm::is_contained(view.sizes, 0) &&
         farthest * double(elementSize) >= 0x1p63;
}

/// Whether `view` starts outside its allocation, and leads back into it.
static bool startsOutside(const View &view, uint64_t elementSize,
                          Memory &memory) {
  const Allocation *allocation = memory.find(view.aligned);
  if (!allocation || llvm::is_contained(view.sizes, 0))
    return false;
  int64_t first =
      view.aligned - memory.addressOf(*allocation) + view.offset * elementSize;
  return first < 0 ||
         (uint64_t(first) > allocation->size &&
          llvm::any_of(view.strides, [](int64_t step) { return step < 0; }));
}

static bool runReinterpretCast(memref::ReinterpretCastOp op, Frame &frame) {
  Rectangle slice(op, frame);
  View view = baseOf(op, frame);
  view.offset = slice.offsets[0];
  view.sizes = slice.sizes;
  view.strides = slice.strides;
  uint64_t elementSize = frame.elementFormat(op).size;
  if (wrapsAround(view, elementSize) ||
      startsOutside(view, elementSize, frame.machine.memory))
    return frame.poison(op);
  return giveView(op, frame, std::move(view));
}

/// Gives `view` with `sizes` in row-major order.
static bool giveDense(Operation *op, Frame &frame, View view, Shape sizes) {
  view.strides = rowMajorStrides(sizes);
  view.sizes = std::move(sizes);
  return giveView(op, frame, std::move(view));
}

static bool runView(memref::ViewOp op, Frame &frame) {
  View view = baseOf(op, frame);
  uint64_t shift = frame[op.getByteShift()].bits;
  uint64_t alignment = frame.elementFormat(op).alignment;
  view.aligned += shift;
  // More than `malloc` gives is taken on trust.
  if (int64_t(shift) < 0 || shift % alignment != 0 ||
      view.aligned % std::min<uint64_t>(alignment, 16) != 0)
    return frame.poison(op);
  return giveDense(op, frame, view, *frame.shape(op.getType(), op.getSizes()));
}

static bool runReshape(memref::ReshapeOp op, Frame &frame) {
  const Format &format = frame.elementFormat(op.getShape());
  auto shape = readBuffer(frame.machine, frame[op.getShape()].view(), format);
  if (!shape)
    return false;
  Shape sizes;
  for (const Datum &size : shape->aggregate().elements) {
    notice(size);
    if (size.isPoison())
      return frame.poison(op);
    frame.machine.steer(size, "a size");
    sizes.push_back(size.integer(format.scalar.width).getSExtValue());
  }
  if (elementCount(sizes) != elementCount(frame[op.getSource()].view().sizes))
    return frame.poison(op);
  return giveDense(op, frame, baseOf(op, frame), sizes);
}

static bool runExpandShape(memref::ExpandShapeOp op, Frame &frame) {
  const View &source = frame[op.getSrc()].view();
  View view = baseOf(op, frame);
  view.sizes = frame.integers(op.getMixedOutputShape());
  view.strides.assign(view.sizes.size(), 1);
  for (auto [dim, group] : llvm::enumerate(op.getReassociationIndices())) {
    if (group.empty())
      return frame.machine.unsupported("a reshape with an empty group");
    ArrayRef<int64_t> sizes =
        ArrayRef(view.sizes).slice(group[0], group.size());
    if (source.layout || elementCount(sizes) != source.sizes[dim])
      return frame.poison(op);
    for (auto [part, stride] : llvm::zip(group, rowMajorStrides(sizes)))
      view.strides[part] = wrappingProduct(stride, source.strides[dim]);
  }
  return giveView(op, frame, std::move(view));
}

static bool runCollapseShape(memref::CollapseShapeOp op, Frame &frame) {
  const View &source = frame[op.getSrc()].view();
  if (source.layout)
    return frame.poison(op);
  View view = baseOf(op, frame);
  bool isEmpty = llvm::is_contained(source.sizes, 0);
  for (const ReassociationIndices &group : op.getReassociationIndices()) {
    if (group.empty())
      return frame.machine.unsupported("a reshape with an empty group");
    int64_t size = 1, stride = source.strides[group.back()];
    for (int64_t dim : llvm::reverse(group)) {
      if (source.sizes[dim] == 1)
        continue;
      if (size == 1)
        stride = source.strides[dim];
      else if (!isEmpty && source.strides[dim] != wrappingProduct(size, stride))
        return frame.poison(op);
      size = wrappingProduct(size, source.sizes[dim]);
    }
    view.sizes.push_back(size);
    view.strides.push_back(stride);
  }
  return giveView(op, frame, std::move(view));
}

static bool runTranspose(memref::TransposeOp op, Frame &frame) {
  const View &source = frame[op.getIn()].view();
  View view = baseOf(op, frame);
  for (size_t dim = 0; dim < source.sizes.size(); ++dim) {
    unsigned from = op.getPermutation().getDimPosition(dim);
    view.sizes.push_back(source.sizes[from]);
    view.strides.push_back(source.strides[from]);
  }
  return giveView(op, frame, std::move(view));
}

static bool runMetadata(memref::ExtractStridedMetadataOp op, Frame &frame) {
  const View &source = frame[op.getSource()].view();
  View base = baseOf(op, frame);
  frame[op.getOffset()] = Datum::ofIndex(std::exchange(base.offset, 0));
  frame[op.getBaseBuffer()] = Datum::ofView(std::move(base));
  for (auto [result, size] : llvm::zip(op.getSizes(), source.sizes))
    frame[result] = Datum::ofIndex(size);
  // Nothing says which of several unit dimensions a subview has kept.
  auto slice = op.getSource().getDefiningOp<memref::SubViewOp>();
  bool dropsSome = slice && droppedDims(slice).any();
  for (auto [result, stride, size] :
       llvm::zip(op.getStrides(), source.strides, source.sizes))
    frame[result] =
        Datum::ofIndex(stride, dropsSome && size == 1 ? Arbitrary : 0);
  return true;
}

// Addresses differ from run to run, so a result that shows one proves nothing.
static bool runAlignedPointer(memref::ExtractAlignedPointerAsIndexOp op,
                              Frame &frame) {
  frame.machine.sawAddress = true;
  return frame.set(op.getResult(), Datum::ofIndex(frame.machine.memory.expose(
                                       frame[op.getSource()].view().aligned)));
}

// Only a dimension that is sure to exist may be asked of a poison memref.
static bool runDim(memref::DimOp op, Frame &frame) {
  if (!frame.machine.steer(frame[op.getIndex()], "an index"))
    return false;
  const Datum &source = frame[op.getSource()];
  bool isBad = source.isPoison() || source.isUndef();
  auto ranked = dyn_cast<MemRefType>(op.getSource().getType());
  size_t knownRank = !isBad   ? source.view().sizes.size()
                     : ranked ? ranked.getRank()
                              : 0;
  uint64_t dim = frame[op.getIndex()].bits;
  if (dim >= knownRank)
    return frame.machine.undefined(Hazard::OutOfBounds,
                                   "out of bounds: no such dimension");
  return isBad ? frame.poison(op)
               : frame.set(op.getResult(),
                           Datum::ofIndex(source.view().sizes[dim]));
}

static bool runRank(memref::RankOp op, Frame &frame) {
  return frame.set(op.getResult(),
                   Datum::ofIndex(frame[op.getMemref()].view().sizes.size()));
}

void addMemRefViewSemantics(Semantics &table) {
  table.addSpeculatable(runCast<memref::CastOp>);
  table.addSpeculatable(runCast<memref::MemorySpaceCastOp>);
  table.addSpeculatable(runAssumeAlignment, {.modelled = "alignment"});
  table.addSpeculatable(runDistinctObjects);
  table.addSpeculatable(runSubView, rectangleAttributes);
  table.addSpeculatable(runReinterpretCast, rectangleAttributes);
  table.addSpeculatable(runView);
  table.addSpeculatable(runReshape);
  table.addSpeculatable(runExpandShape,
                        {.modelled = "reassociation static_output_shape"});
  table.addSpeculatable(runCollapseShape, {.modelled = "reassociation"});
  table.addSpeculatable(runTranspose, {.modelled = "permutation"});
  table.addSpeculatable(runMetadata);
  table.addSpeculatable(runAlignedPointer);
  table.add(runDim);
  table.addSpeculatable(runRank);
}

} // namespace assay::dialects

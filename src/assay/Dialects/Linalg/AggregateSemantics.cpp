// The ops of `linalg` that have no body: packing and softmax.

#include "assay/Dialects/Common/ElementAccess.h"
#include "assay/Dialects/Common/FloatKernels.h"
#include "assay/Dialects/Common/MathKernels.h"
#include "assay/Dialects/Common/Reductions.h"
#include "assay/Dialects/Linalg/Semantics.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"

using namespace mlir;

namespace assay::dialects {

namespace {
/// How a tensor is cut into tiles, for `linalg.pack` and its inverse.
struct Packing {
  template <typename Op>
  Packing(Op op, Frame &frame, ArrayRef<int64_t> plain)
      : tiles(frame.integers(op.getMixedTiles())), tiled(op.getInnerDimsPos()),
        outerOrder(op.getOuterDimsPerm()), plain(plain) {
    if (outerOrder.empty())
      llvm::append_range(outerOrder, llvm::seq<int64_t>(plain.size()));
  }

  /// Makes sure that `packed` has just the tiles that cover the plain shape.
  bool check(Machine &machine, ArrayRef<int64_t> packed) const;
  /// Where an element of the packed tensor is in the plain one, unless it pads.
  std::optional<int64_t> plainPosition(ArrayRef<int64_t> packed) const;

  Shape tiles, tiled, outerOrder, plain;
};
} // namespace

bool Packing::check(Machine &machine, ArrayRef<int64_t> packed) const {
  Shape counts = plain, expected;
  for (auto [dim, tile] : llvm::zip(tiled, tiles)) {
    if (tile <= 0)
      return machine.undefined(Hazard::BadStep, "a tile size is not positive");
    counts[dim] = llvm::divideCeilSigned(counts[dim], tile);
  }
  for (int64_t dim : outerOrder)
    expected.push_back(counts[dim]);
  expected.append(tiles);
  return packed == ArrayRef(expected) ||
         shapesDisagree(machine, expected, packed);
}

std::optional<int64_t> Packing::plainPosition(ArrayRef<int64_t> packed) const {
  Shape indices(plain.size());
  for (auto [dim, index] : llvm::zip(outerOrder, packed))
    indices[dim] = index;
  for (auto [dim, tile, within] :
       llvm::zip(tiled, tiles, packed.drop_front(plain.size())))
    indices[dim] = indices[dim] * tile + within;
  return linearize(indices, plain);
}

template <typename Op>
static bool areTilesKnown(Op op, Frame &frame) {
  Shape ignored;
  return frame.indices(frame.code[op.getInnerTiles()], ignored);
}

static bool runPack(linalg::PackOp op, Frame &frame) {
  Machine &machine = frame.machine;
  auto source = readShaped(frame, op.getSource());
  const Shape *packed = shapeOf(frame, op.getDest());
  if (!source || !packed || !areTilesKnown(op, frame))
    return false;
  const Aggregate &plain = source->aggregate();
  Packing packing(op, frame, plain.shape);
  Value padding = op.getPaddingValue();
  auto result =
      machine.makeAggregate(*packed, padding ? frame[padding] : Datum());
  if (!result || !packing.check(machine, *packed))
    return false;
  auto next = result->ownAggregate().elements.begin();
  bool isFilled = forEachIndex(*packed, [&](ArrayRef<int64_t> indices) {
    auto position = packing.plainPosition(indices);
    if (position)
      *next = plain.elements[*position];
    ++next;
    return position || padding;
  });
  if (!isFilled)
    return machine.undefined(Hazard::OutOfBounds,
                             "a tile is incomplete, and there is no padding");
  return giveInDestination(op, frame, op.getDest(), std::move(*result));
}

static bool runUnpack(linalg::UnPackOp op, Frame &frame) {
  auto source = readShaped(frame, op.getSource());
  const Shape *plain = shapeOf(frame, op.getDest());
  if (!source || !plain || !areTilesKnown(op, frame))
    return false;
  const Aggregate &packed = source->aggregate();
  Packing packing(op, frame, *plain);
  auto result = frame.machine.makeAggregate(*plain, {});
  if (!result || !packing.check(frame.machine, packed.shape) ||
      !frame.machine.spend(packed.elements.size()))
    return false;
  std::vector<Datum> &elements = result->ownAggregate().elements;
  auto next = packed.elements.begin();
  forEachIndex(packed.shape, [&](ArrayRef<int64_t> indices) {
    if (auto position = packing.plainPosition(indices))
      elements[*position] = *next;
    ++next;
    return true;
  });
  return giveInDestination(op, frame, op.getDest(), std::move(*result));
}

/// Replaces each x of `row` by exp(x - max) over the sum of those.
static bool normalizeRow(Machine &machine, ScalarType type,
                         std::vector<Datum> &row) {
  auto largest =
      reduceTerms(machine, {kernels::maximumf, type}, row, TermOrder::Open);
  if (!largest)
    return false;
  for (Datum &x : row)
    x = applyKernel(machine, kernels::exp, type,
                    applyKernel(machine, kernels::subf, type, {x, *largest}));
  auto sum = reduceTerms(machine, {kernels::addf, type}, row, TermOrder::Open);
  if (!sum)
    return false;
  for (Datum &x : row)
    x = applyKernel(machine, kernels::divf, type, {x, *sum}, Lane::Approximate);
  return machine.spend(3 * row.size());
}

static bool runSoftmax(linalg::SoftmaxOp op, Frame &frame) {
  ScalarType type = ScalarType::of(op.getInput().getType());
  if (!isa<FloatType>(op.getInputOperandType().getElementType()))
    return frame.machine.unsupported("linalg.softmax of what is no float");
  auto result = readShaped(frame, op.getInput());
  const Shape *shape = shapeOf(frame, op.getOutput());
  if (!result || !shape)
    return false;
  Aggregate &tensor = result->ownAggregate();
  if (tensor.shape != *shape)
    return shapesDisagree(frame.machine, tensor.shape, *shape);
  Shape starts = *shape;
  int64_t length = starts[op.getDimension()];
  int64_t stride = rowMajorStrides(*shape)[op.getDimension()];
  starts[op.getDimension()] = std::min<int64_t>(length, 1);
  std::vector<Datum> row;
  bool goesOn = forEachIndex(starts, [&](ArrayRef<int64_t> start) {
    Datum *first = &tensor.elements[*linearize(start, *shape)];
    row.clear();
    for (int64_t i = 0; i < length; ++i)
      row.push_back(first[i * stride]);
    if (!normalizeRow(frame.machine, type, row))
      return false;
    for (auto [i, value] : llvm::enumerate(row))
      first[i * stride] = value;
    return true;
  });
  return goesOn &&
         giveInDestination(op, frame, op.getOutput(), std::move(*result));
}

void addLinalgAggregateSemantics(Semantics &table) {
  Attributes packing{.modelled =
                         "inner_dims_pos outer_dims_perm static_inner_tiles"};
  table.add(runPack, packing);
  table.add(runUnpack, packing);
  table.add(runSoftmax, {.modelled = "dimension"});
}

} // namespace assay::dialects

// `tensor.gather` and `tensor.scatter`.

#include "assay/Dialects/Common/ElementAccess.h"
#include "assay/Dialects/Tensor/Semantics.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

#include <set>

using namespace mlir;

namespace assay::dialects {

namespace {
/// The slices of a tensor that a list of coordinates names.
struct IndexedSlices {
  /// The shape of all slices together, as a value of `type` has it.
  Shape packedShape(Type type) const;
  /// Visits the position in the whole of each of their elements, in order.
  bool forEachPosition(Machine &machine, bool areUnique,
                       function_ref<void(int64_t)> visit) const;

  ArrayRef<int64_t> whole, dims;
  const Aggregate &indices;
  unsigned indexWidth;
};
} // namespace

Shape IndexedSlices::packedShape(Type type) const {
  Shape shape(ArrayRef(indices.shape).drop_back());
  bool keepsRank =
      cast<ShapedType>(type).getShape().size() == shape.size() + whole.size();
  for (auto [dim, size] : llvm::enumerate(whole))
    if (!llvm::is_contained(dims, dim))
      shape.push_back(size);
    else if (keepsRank)
      shape.push_back(1);
  return shape;
}

bool IndexedSlices::forEachPosition(Machine &machine, bool areUnique,
                                    function_ref<void(int64_t)> visit) const {
  Shape sizes(whole), bounds;
  for (int64_t dim : dims)
    bounds.push_back(std::exchange(sizes[dim], 1));
  std::set<Shape> seen;
  for (ArrayRef<Datum> rest = indices.elements; !rest.empty();) {
    Shape coordinates;
    for (size_t i = 0; i < dims.size(); ++i) {
      const Datum &index = rest.consume_front();
      if (!machine.steer(index, "an index") || !machine.spend(1))
        return false;
      coordinates.push_back(llvm::SignExtend64(index.bits, indexWidth));
    }
    if (!linearize(coordinates, bounds))
      return outOfBounds(machine, coordinates, bounds);
    if (areUnique && !seen.insert(coordinates).second)
      return machine.undefined(Hazard::BrokenPromise,
                               "broken promise: coordinates are not unique");
    forEachIndex(sizes, [&](ArrayRef<int64_t> within) {
      Shape place(within);
      for (auto [dim, coordinate] : llvm::zip(dims, coordinates))
        place[dim] = coordinate;
      visit(*linearize(place, whole));
      return true;
    });
  }
  return true;
}

static unsigned widthOf(Value indices) {
  return std::min(ScalarType::of(indices.getType()).width, 64U);
}

static bool runGather(tensor::GatherOp op, Frame &frame) {
  const Aggregate &source = frame[op.getSource()].aggregate();
  IndexedSlices slices{source.shape, op.getGatherDims(),
                       frame[op.getIndices()].aggregate(),
                       widthOf(op.getIndices())};
  if (!frame.set(op.getResult(), frame.machine.makeAggregate(
                                     slices.packedShape(op.getType()), {})))
    return false;
  auto next = frame[op.getResult()].ownAggregate().elements.begin();
  return slices.forEachPosition(
      frame.machine, op.getUnique(),
      [&](int64_t position) { *next++ = source.elements[position]; });
}

static bool runScatter(tensor::ScatterOp op, Frame &frame) {
  const Aggregate &source = frame[op.getSource()].aggregate();
  if (!frame.set(op.getResult(), frame.take(op.getDestMutable())))
    return false;
  Aggregate &result = frame[op.getResult()].ownAggregate();
  IndexedSlices slices{result.shape, op.getScatterDims(),
                       frame[op.getIndices()].aggregate(),
                       widthOf(op.getIndices())};
  Shape expected = slices.packedShape(op.getSource().getType());
  if (source.shape != expected)
    return shapesDisagree(frame.machine, expected, source.shape);
  auto next = source.elements.begin();
  return frame.machine.spend(result.elements.size()) &&
         frame.machine.reserve(0) &&
         slices.forEachPosition(
             frame.machine, op.getUnique(),
             [&](int64_t position) { result.elements[position] = *next++; });
}

void addTensorGatherSemantics(Semantics &table) {
  table.addSpeculatable(runGather, {.modelled = "gather_dims unique"});
  table.addSpeculatable(runScatter, {.modelled = "scatter_dims unique"});
}

} // namespace assay::dialects

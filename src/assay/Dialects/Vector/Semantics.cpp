// The ops of `vector` that make and rearrange values.

#include "assay/Dialects/Vector/Semantics.h"

#include "assay/Dialects/Common/FloatKernels.h"
#include "assay/Dialects/Common/Lanes.h"
#include "assay/Dialects/Common/Slices.h"
#include "assay/Dialects/Common/ValueSteps.h"
#include "assay/Interpreter/VectorScale.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;

namespace assay::dialects {

/// Gives a vector whose elements are `element` of their indices.
static bool tabulate(Operation *op, Frame &frame,
                     function_ref<Datum(ArrayRef<int64_t>)> element) {
  ArrayRef<int64_t> shape =
      cast<VectorType>(op->getResultTypes()[0]).getShape();
  std::vector<Datum> elements;
  forEachIndex(shape, [&](ArrayRef<int64_t> indices) {
    elements.push_back(element(indices));
    return true;
  });
  return frame.machine.spend(elements.size()) &&
         frame.set(op->getResult(0),
                   Datum::ofAggregate(shape, std::move(elements)));
}

static const Datum &laneAt(const Datum &vector, ArrayRef<int64_t> indices) {
  const Aggregate &all = vector.aggregate();
  return all.elements[*linearize(indices, all.shape)];
}

static bool runBroadcast(vector::BroadcastOp op, Frame &frame) {
  const Datum &source = frame[op.getSource()];
  auto type = dyn_cast<VectorType>(op.getSourceType());
  return tabulate(op, frame, [&](ArrayRef<int64_t> indices) {
    if (!type)
      return source;
    Shape inner(indices.take_back(type.getRank()));
    for (auto [index, size] : llvm::zip(inner, type.getShape()))
      index %= size;
    return laneAt(source, inner);
  });
}

/// The first element of the part of a vector that a prefix of indices names.
static std::optional<int64_t> startOf(Frame &frame, VectorType type,
                                      ArrayRef<OpFoldResult> prefix) {
  for (OpFoldResult index : prefix)
    if (auto value = dyn_cast<Value>(index);
        value && (frame[value].isPoison() ||
                  !frame.machine.steer(frame[value], "an index")))
      return std::nullopt;
  Shape indices = frame.integers(prefix);
  indices.resize(type.getRank(), 0);
  return linearize(indices, type.getShape());
}

static bool runExtract(vector::ExtractOp op, Frame &frame) {
  auto start = startOf(frame, op.getSourceVectorType(), op.getMixedPosition());
  if (!start)
    return frame.poison(op);
  const Datum *next = &frame[op.getSource()].aggregate().elements[*start];
  if (!isa<VectorType>(op.getType()))
    return frame.set(op.getResult(), *next);
  return tabulate(op, frame, [&](ArrayRef<int64_t>) { return *next++; });
}

static bool runInsert(vector::InsertOp op, Frame &frame) {
  // The verifier compares only the ranks.
  if (auto part = dyn_cast<VectorType>(op.getValueToStoreType());
      part && part.getShape() !=
                  op.getDestVectorType().getShape().take_back(part.getRank()))
    return frame.machine.undefined(
        Hazard::SizeMismatch, "a vector does not fit where it is inserted");
  auto start = startOf(frame, op.getDestVectorType(), op.getMixedPosition());
  if (!start)
    return frame.poison(op);
  const Datum &value = frame[op.getValueToStore()];
  Datum &result = frame[op.getResult()] = frame[op.getDest()];
  llvm::copy(isa<VectorType>(op.getValueToStoreType())
                 ? ArrayRef(value.aggregate().elements)
                 : ArrayRef(value),
             result.ownAggregate().elements.begin() + *start);
  return true;
}

static bool runFromElements(vector::FromElementsOp op, Frame &frame) {
  auto next = op.getElements().begin();
  return tabulate(op, frame, [&](ArrayRef<int64_t>) { return frame[*next++]; });
}

static bool runToElements(vector::ToElementsOp op, Frame &frame) {
  frame.assign(frame.code[op->getResults()],
               frame[op.getSource()].aggregate().elements);
  return true;
}

static bool runShapeCast(vector::ShapeCastOp op, Frame &frame) {
  auto next = frame[op.getSource()].aggregate().elements.begin();
  return tabulate(op, frame, [&](ArrayRef<int64_t>) { return *next++; });
}

static bool runTranspose(vector::TransposeOp op, Frame &frame) {
  return tabulate(op, frame, [&](ArrayRef<int64_t> indices) {
    Shape source(indices.size());
    for (auto [index, dim] : llvm::zip(indices, op.getPermutation()))
      source[dim] = index;
    return laneAt(frame[op.getVector()], source);
  });
}

static bool runShuffle(vector::ShuffleOp op, Frame &frame) {
  const Aggregate &first = frame[op.getV1()].aggregate();
  std::vector<Datum> both = first.elements;
  llvm::append_range(both, frame[op.getV2()].aggregate().elements);
  size_t row =
      first.elements.size() / (first.shape.empty() ? 1 : first.shape[0]);
  size_t next = 0;
  return tabulate(op, frame, [&](ArrayRef<int64_t> indices) {
    int64_t chosen = op.getMask()[indices[0]];
    size_t column = next++ % row;
    return chosen < 0 ? Datum::poison() : both[chosen * row + column];
  });
}

static Shape integersOf(ArrayAttr list) {
  return llvm::map_to_vector<4>(
      list, [](Attribute value) { return cast<IntegerAttr>(value).getInt(); });
}

static bool runExtractStrided(vector::ExtractStridedSliceOp op, Frame &frame) {
  Shape offsets = integersOf(op.getOffsets());
  return tabulate(op, frame, [&](ArrayRef<int64_t> indices) {
    Shape source(indices);
    for (auto [index, offset] : llvm::zip(source, offsets))
      index += offset;
    return laneAt(frame[op.getSource()], source);
  });
}

static bool runInsertStrided(vector::InsertStridedSliceOp op, Frame &frame) {
  const Aggregate &source = frame[op.getValueToStore()].aggregate();
  Shape offsets = integersOf(op.getOffsets()), sizes = source.shape;
  sizes.insert(sizes.begin(), offsets.size() - sizes.size(), 1);
  return Rectangle(offsets, sizes, Shape(sizes.size(), 1))
             .insert(source, frame[op.getResult()] = frame[op.getDest()]) ||
         frame.poison(op);
}

static bool runScalableInsert(vector::ScalableInsertOp op, Frame &frame) {
  return insertSubvector(op, frame, op.getValueToStore(), op.getDest(),
                         op.getPos());
}

static bool runScalableExtract(vector::ScalableExtractOp op, Frame &frame) {
  return extractSubvector(op, frame, op.getSource(), op.getPos());
}

static bool giveMask(Operation *op, Frame &frame, ArrayRef<int64_t> bounds) {
  return tabulate(op, frame, [&](ArrayRef<int64_t> indices) {
    return Datum::ofIndex(indices.empty()
                              ? bounds[0] > 0
                              : linearize(indices, bounds).has_value());
  });
}

static bool runCreateMask(vector::CreateMaskOp op, Frame &frame) {
  return giveMask(op, frame, frame.integers(op.getOperands()));
}

static bool runConstantMask(vector::ConstantMaskOp op, Frame &frame) {
  Shape bounds(op.getMaskDimSizes());
  for (auto [bound, isScalable] :
       llvm::zip(bounds, op.getVectorType().getScalableDims()))
    bound *= isScalable ? vectorScaleAt(op) : 1;
  return giveMask(op, frame, bounds);
}

static void printValue(Trace &trace, Type element, ArrayRef<int64_t> shape,
                       ArrayRef<Datum> &elements) {
  if (shape.empty())
    return trace.print(elements.consume_front(), ScalarType::of(element),
                       !element.isUnsignedInteger() && !element.isIndex() &&
                           !element.isInteger(1));
  trace.print("( ");
  for (int64_t i = 0; i < shape[0]; ++i) {
    trace.print(i > 0 ? ", " : "");
    printValue(trace, element, shape.drop_front(), elements);
  }
  trace.print(" )");
}

static bool runPrint(vector::PrintOp op, Frame &frame) {
  Trace &trace = frame.machine.trace;
  if (auto text = op.getStringLiteral()) {
    trace.print(*text);
    return frame.machine.reserve(0);
  }
  if (Value source = op.getSource()) {
    auto type = dyn_cast<VectorType>(source.getType());
    if (!type && !source.getType().isIntOrIndexOrFloat())
      return frame.machine.unsupported("vector.print of this type");
    ArrayRef<Datum> elements =
        type ? ArrayRef(frame[source].aggregate().elements) : frame[source];
    Shape shape;
    if (type)
      shape = type.getRank() ? Shape(type.getShape()) : Shape{1};
    printValue(trace, getElementTypeOrSelf(source), shape, elements);
  }
  static constexpr const char *marks[] = {"", "\n", ", ", "( ", " )"};
  trace.print(marks[static_cast<unsigned>(op.getPunctuation())]);
  return frame.machine.reserve(0);
}

void addVectorSemantics(Semantics &table) {
  table.add(runBroadcast);
  table.add(runExtract, {.modelled = "static_position"});
  table.add(runInsert, {.modelled = "static_position"});
  table.add(runFromElements);
  table.add(runToElements);
  table.add(runShapeCast);
  table.add(runTranspose, {.modelled = "permutation"});
  table.add(runShuffle, {.modelled = "mask"});
  table.add(runExtractStrided, {.modelled = "offsets sizes strides"});
  table.add(runInsertStrided, {.modelled = "offsets strides"});
  table.add(runScalableInsert, {.modelled = "pos"});
  table.add(runScalableExtract, {.modelled = "pos"});
  table.add<vector::BitCastOp>(decodeBitcast);
  table.add<vector::InterleaveOp>(decodeInterleave);
  table.add<vector::DeinterleaveOp>(decodeDeinterleave);
  table.add<vector::StepOp>(decodeStep);
  table.addSpeculatable(runCreateMask);
  table.add(runConstantMask, {.modelled = "mask_dim_sizes"});
  table.addKernel<vector::FMAOp>(kernels::fmuladd);
  table.add<vector::VectorScaleOp>(decodeVectorScale);
  table.add(runPrint, {.modelled = "punctuation stringLiteral"});
}

} // namespace assay::dialects

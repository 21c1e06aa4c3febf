#include "assay/Dialects/Tensor/Semantics.h"

#include "assay/Dialects/Common/ElementAccess.h"
#include "assay/Dialects/Common/IntegerKernels.h"
#include "assay/Dialects/Common/Slices.h"
#include "assay/Dialects/Common/ValueSteps.h"
#include "assay/Interpreter/Tracker.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;

namespace assay::dialects {

/// Gives a tensor of `op`'s type and `sizes` that is `fill` throughout.
static bool giveFilled(Operation *op, Frame &frame, ValueRange sizes,
                       const Datum &fill) {
  Shape shape = *frame.shape(cast<ShapedType>(op->getResultTypes()[0]), sizes);
  if (llvm::any_of(shape, [](int64_t size) { return size < 0; }))
    return frame.poison(op);
  return frame.set(op->getResult(0), frame.machine.makeAggregate(shape, fill));
}

static bool runEmpty(tensor::EmptyOp op, Frame &frame) {
  return giveFilled(op, frame, op.getDynamicSizes(),
                    frame.machine.poisonOf(op.getType().getElementType()));
}

// Not added as speculatable, because a poison input leaves the shape known.
static bool runSplat(tensor::SplatOp op, Frame &frame) {
  for (Value size : op.getDynamicSizes())
    if (frame[size].isPoison())
      return frame.poison(op);
  return giveFilled(op, frame, op.getDynamicSizes(), frame[op.getInput()]);
}

static bool runFromElements(tensor::FromElementsOp op, Frame &frame) {
  std::vector<Datum> elements;
  for (Value element : op.getElements())
    elements.push_back(frame[element]);
  return frame.set(op.getResult(), Datum::ofAggregate(op.getType().getShape(),
                                                      std::move(elements)));
}

/// Sets each element of `op`'s result that `isGiven` does not accept to what
/// `region` makes of its indices.
static bool
fillFromRegion(Operation *op, Frame &frame, Region &region,
               function_ref<bool(ArrayRef<int64_t>, Datum &)> isGiven) {
  Aggregate &result = frame[op->getResult(0)].ownAggregate();
  auto next = result.elements.begin();
  return forEachIndex(result.shape, [&](ArrayRef<int64_t> indices) {
    Datum &element = *next++;
    if (isGiven(indices, element))
      return true;
    auto value =
        frame.evaluate(region, llvm::map_to_vector(indices, [](int64_t index) {
                         return Datum::ofIndex(index);
                       }));
    element = value.value_or(Datum());
    return value.has_value();
  });
}

static bool runGenerate(tensor::GenerateOp op, Frame &frame) {
  return giveFilled(op, frame, op.getDynamicExtents(), {}) &&
         (frame[op.getResult()].isPoison() ||
          fillFromRegion(op, frame, op.getBody(),
                         [](ArrayRef<int64_t>, Datum &) { return false; }));
}

static bool runPad(tensor::PadOp op, Frame &frame) {
  const Aggregate &source = frame[op.getSource()].aggregate();
  Shape low = frame.integers(op.getMixedLowPad());
  Shape shape = frame.integers(op.getMixedHighPad());
  for (auto [size, before, inner] : llvm::zip(shape, low, source.shape))
    if (size < 0 || before < 0 || llvm::AddOverflow(size, before, size) ||
        llvm::AddOverflow(size, inner, size))
      return frame.poison(op);
  if (!hasShape(op.getType(), shape))
    return frame.poison(op);
  return frame.set(op.getResult(), frame.machine.makeAggregate(shape, {})) &&
         fillFromRegion(op, frame, op.getRegion(),
                        [&](ArrayRef<int64_t> indices, Datum &element) {
                          Shape inner(indices);
                          for (auto [index, before] : llvm::zip(inner, low))
                            index -= before;
                          auto position = linearize(inner, source.shape);
                          if (position)
                            element = source.elements[*position];
                          return position.has_value();
                        });
}

/// The position of the element that `at` names in the tensor in `slot`.
static std::optional<int64_t> findElement(Frame &frame, Slot slot,
                                          ArrayRef<Slot> at) {
  const Aggregate *tensor = frame.tensor(slot);
  Shape indices;
  if (!tensor || !frame.indices(at, indices))
    return std::nullopt;
  auto position = linearize(indices, tensor->shape);
  if (!position)
    outOfBounds(frame.machine, indices, tensor->shape);
  return position;
}

static Step decodeExtract(tensor::ExtractOp op, Decoder &code) {
  return [source = code[op.getTensor()], at = code[op.getIndices()],
          result = code[op.getResult()]](Frame &frame) {
    auto position = findElement(frame, source, at);
    if (position)
      frame[result] = frame[source].aggregate().elements[*position];
    return position.has_value();
  };
}

static Step decodeInsert(tensor::InsertOp op, Decoder &code) {
  return [dest = code.operand(op.getDestMutable()), at = code[op.getIndices()],
          scalar = code[op.getScalar()],
          result = code[op.getResult()]](Frame &frame) {
    auto position = findElement(frame, dest, at);
    if (!position)
      return false;
    frame[result] = frame.take(dest);
    bool isCopied = frame[result].object->UseCount() > 1;
    Aggregate &tensor = frame[result].ownAggregate();
    tensor.elements[*position] = frame[scalar];
    return !isCopied || (frame.machine.spend(tensor.elements.size() / 4) &&
                         frame.machine.reserve(0));
  };
}

static bool runExtractSlice(tensor::ExtractSliceOp op, Frame &frame) {
  const Aggregate &source = frame[op.getSource()].aggregate();
  Rectangle slice(op, frame);
  if (!slice.fits(source.shape))
    return frame.poison(op);
  Shape shape;
  llvm::SmallBitVector dropped = op.getDroppedDims();
  for (auto [dim, size] : llvm::enumerate(slice.sizes))
    if (!dropped[dim])
      shape.push_back(size);
  if (!frame.set(op.getResult(), frame.machine.makeAggregate(shape, {})))
    return false;
  auto next = frame[op.getResult()].ownAggregate().elements.begin();
  slice.forEachPosition(source.shape, [&](int64_t position) {
    *next++ = source.elements[position];
  });
  return true;
}

static bool runInsertSlice(tensor::InsertSliceOp op, Frame &frame) {
  const Aggregate &source = frame[op.getSource()].aggregate();
  Datum &result = frame[op.getResult()] = frame.take(op.getDestMutable());
  size_t copied =
      result.object->UseCount() > 1 ? result.aggregate().elements.size() : 0;
  return frame.machine.spend(source.elements.size() + copied / 4) &&
         frame.machine.reserve(copied * sizeof(Datum)) &&
         (Rectangle(op, frame).insert(source, result) || frame.poison(op));
}

/// Gives the elements of `op`'s first operand in a new shape.
static bool giveReshaped(Operation *op, Frame &frame, ArrayRef<int64_t> shape) {
  Datum source = frame.take(op->getOpOperand(0));
  size_t count = source.aggregate().elements.size();
  if (elementCount(shape) != static_cast<int64_t>(count) ||
      !hasShape(op->getResultTypes()[0], shape))
    return frame.poison(op);
  if (shape != ArrayRef(source.aggregate().shape))
    source.ownAggregate().shape.assign(shape.begin(), shape.end());
  return frame.machine.spend(count / 4) && frame.machine.reserve(0) &&
         frame.set(op->getResult(0), std::move(source));
}

static bool runCast(tensor::CastOp op, Frame &frame) {
  return giveReshaped(op, frame,
                      Shape(frame[op.getSource()].aggregate().shape));
}

static bool runReshape(tensor::ReshapeOp op, Frame &frame) {
  unsigned width = ScalarType::of(op.getShape().getType()).width;
  Shape shape;
  for (const Datum &size : frame[op.getShape()].aggregate().elements) {
    notice(size);
    if (size.isPoison())
      return frame.poison(op);
    frame.machine.steer(size, "a size");
    shape.push_back(size.integer(width).getSExtValue());
  }
  return giveReshaped(op, frame, shape);
}

static Shape collapse(ArrayRef<int64_t> shape,
                      ArrayRef<ReassociationIndices> groups) {
  return llvm::map_to_vector<4>(groups, [&](const ReassociationIndices &group) {
    return elementCount(shape.slice(group.empty() ? 0 : group[0], group.size()))
        .value_or(-1);
  });
}

static bool runExpandShape(tensor::ExpandShapeOp op, Frame &frame) {
  Shape shape = frame.integers(op.getMixedOutputShape());
  if (collapse(shape, op.getReassociationIndices()) !=
      frame[op.getSrc()].aggregate().shape)
    return frame.poison(op);
  return giveReshaped(op, frame, shape);
}

static bool runCollapseShape(tensor::CollapseShapeOp op, Frame &frame) {
  return giveReshaped(op, frame,
                      collapse(frame[op.getSrc()].aggregate().shape,
                               op.getReassociationIndices()));
}

static bool runConcat(tensor::ConcatOp op, Frame &frame) {
  uint64_t dim = op.getDim();
  Shape shape = frame[op.getInputs()[0]].aggregate().shape;
  for (Value input : op.getInputs().drop_front())
    if (llvm::AddOverflow(shape[dim], frame[input].aggregate().shape[dim],
                          shape[dim]))
      return frame.poison(op);
  if (!frame.set(op.getResult(), frame.machine.makeAggregate(shape, {})))
    return false;
  Rectangle slice(Shape(shape.size(), 0), shape, Shape(shape.size(), 1));
  for (Value input : op.getInputs()) {
    const Aggregate &part = frame[input].aggregate();
    slice.sizes[dim] = part.shape[dim];
    if (!slice.insert(part, frame[op.getResult()]))
      return frame.poison(op);
    slice.offsets[dim] += part.shape[dim];
  }
  return hasShape(op.getType(), shape) || frame.poison(op);
}

// Only a dimension that is sure to exist may be asked of a poison tensor.
static bool runDim(tensor::DimOp op, Frame &frame) {
  if (frame[op.getSource()].isPoison() &&
      op.getSpeculatability() == Speculation::Speculatable)
    return frame.poison(op);
  const Aggregate *source = frame.tensor(op.getSource());
  if (!source || !frame.machine.steer(frame[op.getIndex()], "an index"))
    return false;
  const Shape &shape = source->shape;
  uint64_t dim = frame[op.getIndex()].bits;
  if (dim >= shape.size())
    return frame.machine.undefined(Hazard::OutOfBounds,
                                   "out of bounds: no such dimension");
  return frame.set(op.getResult(), Datum::ofIndex(shape[dim]));
}

static bool runRank(tensor::RankOp op, Frame &frame) {
  return frame.set(
      op.getResult(),
      Datum::ofIndex(frame[op.getTensor()].aggregate().shape.size()));
}

void addTensorSemantics(Semantics &table) {
  table.addSpeculatable(runEmpty);
  table.add(runSplat);
  table.add(runFromElements);
  table.addSpeculatable(runGenerate);
  table.addSpeculatable(
      runPad, {.modelled = "static_low static_high", .ignored = "nofold"});
  table.add(decodeExtract);
  table.add(decodeInsert);
  table.addSpeculatable(runExtractSlice, rectangleAttributes);
  table.addSpeculatable(runInsertSlice, rectangleAttributes);
  table.addSpeculatable(runCast);
  table.addSpeculatable(runReshape);
  table.addSpeculatable(runExpandShape,
                        {.modelled = "reassociation static_output_shape"});
  table.addSpeculatable(runCollapseShape, {.modelled = "reassociation"});
  table.addSpeculatable(runConcat, {.modelled = "dim"});
  table.add(runDim);
  table.addSpeculatable(runRank);
  table.addKernel<tensor::BitcastOp>(kernels::bitcast);
  // The `scf.forall` around it does the work.
  table.add<tensor::ParallelInsertSliceOp>(decodeNothing, rectangleAttributes);
}

} // namespace assay::dialects

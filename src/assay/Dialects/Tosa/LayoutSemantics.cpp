// The operators of TOSA that move elements, or look them up.

#include "assay/Dialects/Common/ElementAccess.h"
#include "assay/Dialects/Common/FloatKernels.h"
#include "assay/Dialects/Tosa/Operators.h"
#include "assay/Dialects/Tosa/Scalars.h"
#include "assay/Dialects/Tosa/Semantics.h"
#include "mlir/Dialect/Tosa/IR/TosaOps.h"

using namespace mlir;
using namespace assay::dialects::operators;

namespace assay::dialects {

/// Gives a tensor of `shape` whose elements are those of the first operand.
/// `trace` turns the indices of each into those that it comes from.
static bool rearrange(Operation *op, Frame &frame, ArrayRef<int64_t> shape,
                      function_ref<void(Shape &)> trace) {
  const Aggregate &input = frame[op->getOperand(0)].aggregate();
  return tabulate(frame, op->getResult(0), shape,
                  [&](ArrayRef<int64_t> indices) {
                    Shape source(indices);
                    trace(source);
                    return at(input, source);
                  });
}

static bool runConcat(tosa::ConcatOp op, Frame &frame) {
  auto inputs = llvm::map_to_vector(
      op.getInput1(), [&](Value input) { return &frame[input].aggregate(); });
  size_t axis = op.getAxis();
  Shape shape = inputs[0]->shape, starts;
  if (!expect(frame.machine, axis < shape.size(), "the axis exists"))
    return false;
  int64_t length = 0;
  for (const Aggregate *input : inputs) {
    if (input->shape.size() == shape.size())
      shape[axis] = input->shape[axis];
    if (input->shape != shape)
      return shapesDisagree(frame.machine, shape, input->shape);
    starts.push_back(std::exchange(length, length + shape[axis]));
  }
  shape[axis] = length;
  return tabulate(frame, op.getOutput(), shape, [&](ArrayRef<int64_t> indices) {
    size_t part = llvm::upper_bound(starts, indices[axis]) - starts.begin() - 1;
    Shape source(indices);
    source[axis] -= starts[part];
    return at(*inputs[part], source);
  });
}

static bool runPad(tosa::PadOp op, Frame &frame) {
  const Aggregate &input = frame[op.getInput1()].aggregate();
  Shape padding = shapeIn(frame, op.getPadding()), shape = input.shape;
  if (!expect(frame.machine,
              padding.size() == 2 * shape.size() &&
                  llvm::all_of(padding, llvm::isUInt<32>),
              "each side has a padding, which is not negative"))
    return false;
  for (auto [dim, size] : llvm::enumerate(shape))
    size += padding[2 * dim] + padding[2 * dim + 1];
  const Datum &padConst = frame[op.getPadConst()].aggregate().elements[0];
  return tabulate(frame, op.getOutput(), shape, [&](ArrayRef<int64_t> indices) {
    Shape source(indices);
    for (auto [dim, index] : llvm::enumerate(source))
      index -= padding[2 * dim];
    auto position = linearize(source, input.shape);
    return position ? input.elements[*position] : padConst;
  });
}

static bool runReshape(tosa::ReshapeOp op, Frame &frame) {
  const Aggregate &input = frame[op.getInput1()].aggregate();
  int64_t count = std::ssize(input.elements);
  Shape shape = shapeIn(frame, op.getShape());
  // The dialect infers one size that is -1.
  if (auto *inferred = llvm::find(shape, -1); inferred != shape.end()) {
    *inferred = 1;
    *inferred = count / std::max<int64_t>(elementCount(shape).value_or(1), 1);
  }
  auto next = input.elements.begin();
  return expect(frame.machine, elementCount(shape) == count,
                "a reshape keeps the number of elements") &&
         tabulate(frame, op.getOutput(), shape,
                  [&](ArrayRef<int64_t>) { return *next++; });
}

static bool runReverse(tosa::ReverseOp op, Frame &frame) {
  const Shape &shape = frame[op.getInput1()].aggregate().shape;
  size_t axis = op.getAxis();
  return expect(frame.machine, axis < shape.size(), "the axis exists") &&
         rearrange(op, frame, shape, [&](Shape &indices) {
           indices[axis] = shape[axis] - 1 - indices[axis];
         });
}

static bool runSlice(tosa::SliceOp op, Frame &frame) {
  const Shape &whole = frame[op.getInput1()].aggregate().shape;
  Shape start = shapeIn(frame, op.getStart());
  Shape shape = shapeIn(frame, op.getSize());
  bool fits = start.size() == whole.size() && shape.size() == whole.size();
  for (auto [first, size, bound] : llvm::zip(start, shape, whole)) {
    // In the dialect, a size of -1 takes the rest.
    if (first >= 0 && size == -1)
      size = bound - first;
    fits &= first >= 0 && size <= bound - first;
  }
  return expect(frame.machine, fits, "a slice is within its input") &&
         rearrange(op, frame, shape, [&](Shape &indices) {
           for (auto [index, first] : llvm::zip(indices, start))
             index += first;
         });
}

static bool runTile(tosa::TileOp op, Frame &frame) {
  const Shape &tile = frame[op.getInput1()].aggregate().shape;
  Shape shape = shapeIn(frame, op.getMultiples());
  bool isValid = shape.size() == tile.size();
  for (auto [size, tileSize] : llvm::zip(shape, tile))
    isValid &= !llvm::MulOverflow(size, tileSize, size);
  return expect(frame.machine, isValid, "each dimension has a multiple") &&
         rearrange(op, frame, shape, [&](Shape &indices) {
           for (auto [index, size] : llvm::zip(indices, tile))
             index %= size;
         });
}

static bool runTranspose(tosa::TransposeOp op, Frame &frame) {
  ArrayRef<int32_t> perms = op.getPerms();
  if (!expectRanks(op, frame, perms.size()))
    return false;
  const Shape &from = frame[op.getInput1()].aggregate().shape;
  Shape shape =
      llvm::map_to_vector<4>(perms, [&](int32_t dim) { return from[dim]; });
  return rearrange(op, frame, shape, [&](Shape &indices) {
    Shape given = indices;
    for (auto [index, dim] : llvm::zip(given, perms))
      indices[dim] = index;
  });
}

/// The elements of `indices`, each of which must be below `bound`.
static std::optional<Shape> readIndices(Frame &frame, Value indices,
                                        int64_t bound) {
  unsigned width = ScalarType::of(indices.getType()).width;
  Shape all;
  for (const Datum &index : frame[indices].aggregate().elements) {
    int64_t k = all.emplace_back(llvm::SignExtend64(index.bits, width));
    if (!frame.machine.steer(index, "an index") ||
        ((k < 0 || k >= bound) && !outOfBounds(frame.machine, k, bound)))
      return std::nullopt;
  }
  return all;
}

static bool runGather(tosa::GatherOp op, Frame &frame) {
  if (!expectRanks(op, frame, {3, 2}))
    return false;
  const Shape &values = frame[op.getValues()].aggregate().shape;
  const Shape &given = frame[op.getIndices()].aggregate().shape;
  if (given[0] != values[0])
    return shapesDisagree(frame.machine, values, given);
  auto ks = readIndices(frame, op.getIndices(), values[1]);
  return ks && rearrange(op, frame, {values[0], given[1], values[2]},
                         [&](Shape &indices) {
                           indices[1] =
                               (*ks)[indices[0] * given[1] + indices[1]];
                         });
}

static bool runScatter(tosa::ScatterOp op, Frame &frame) {
  if (!expectRanks(op, frame, {3, 2, 3}))
    return false;
  const Aggregate &values = frame[op.getValuesIn()].aggregate();
  const Aggregate &input = frame[op.getInput()].aggregate();
  const Shape &given = frame[op.getIndices()].aggregate().shape;
  int64_t batches = values.shape[0], range = values.shape[1], count = given[1];
  if (given[0] != batches ||
      input.shape != Shape{batches, count, values.shape[2]})
    return shapesDisagree(frame.machine, values.shape, input.shape);
  auto ks = readIndices(frame, op.getIndices(), range);
  if (!ks)
    return false;
  std::vector<std::optional<int64_t>> sources(batches * range);
  for (auto [i, k] : llvm::enumerate(*ks))
    if (std::exchange(sources[i / count * range + k], i % count))
      return expect(frame.machine, false, "a scatter repeats no index");
  return tabulate(frame, op.getValuesOut(), values.shape,
                  [&](ArrayRef<int64_t> indices) {
                    auto w = sources[indices[0] * range + indices[1]];
                    return w ? at(input, {indices[0], *w, indices[2]})
                             : at(values, indices);
                  });
}

/// `apply_lookup_s`: the top nine bits pick an entry, and the others
/// interpolate towards the next.
static Datum interpolate(ArrayRef<Datum> table, int64_t value) {
  const Datum &base = table[(value + 32768) >> 7];
  const Datum &next = table[((value + 32768) >> 7) + 1];
  int64_t first = llvm::SignExtend64<16>(base.bits);
  int64_t slope = llvm::SignExtend64<16>(next.bits) - first;
  return Datum::ofInteger(
      APInt(32, first * 128 + slope * (value & 127), /*isSigned=*/true),
      ((base.taint | next.taint) & ~Undef) |
          (llvm::isInt<16>(slope) ? 0 : Poison));
}

static bool runTable(tosa::TableOp op, Frame &frame) {
  auto hasWidths = [&](unsigned in, unsigned out) {
    return ScalarType::of(op.getInput1().getType()) == ScalarType{in} &&
           ScalarType::of(op.getTable().getType()) == ScalarType{in} &&
           ScalarType::of(op.getType()) == ScalarType{out};
  };
  bool isDirect = hasWidths(8, 8);
  if (!isDirect && !hasWidths(16, 32))
    return frame.machine.unsupported("tosa.table of these types");
  const Aggregate &input = frame[op.getInput1()].aggregate();
  ArrayRef<Datum> table = frame[op.getTable()].aggregate().elements;
  return expect(frame.machine, table.size() == (isDirect ? 256 : 513),
                "a table has 256 entries of i8, or 513 of i16") &&
         tabulate(frame, op.getOutput(), input.shape,
                  [&](ArrayRef<int64_t> indices) {
                    const Datum &value = at(input, indices);
                    frame.machine.steer(value, "an index");
                    if (isDirect)
                      return table[llvm::SignExtend64<8>(value.bits) + 128];
                    return interpolate(table,
                                       llvm::SignExtend64<16>(value.bits));
                  });
}

namespace {
/// The height or the width of a resize.
struct ResizeAxis {
  /// The two neighbours of a sample, and how far it is from the first.
  struct Sample {
    int64_t neighbours[2], remainder;
  };

  bool isValid() const {
    constexpr int64_t largestScale = 16, largestNumerator = 1 << 11;
    if (numerator <= 0 || numerator > largestNumerator)
      return false;
    int64_t limit = largestScale * numerator;
    return denominator > 0 && denominator < limit && offset >= -numerator &&
           offset < limit && border >= -limit && border < numerator &&
           span() % denominator == 0;
  }
  int64_t span() const { return (size - 1) * numerator - offset + border; }
  int64_t outputSize() const { return span() / denominator + 1; }
  Sample sample(int64_t index) const {
    int64_t position = index * denominator + offset;
    int64_t whole = llvm::divideFloorSigned(position, numerator);
    return {{std::max<int64_t>(whole, 0), std::min(whole + 1, size - 1)},
            position - whole * numerator};
  }
  int64_t nearest(int64_t index) const {
    Sample near = sample(index);
    return near.neighbours[2 * near.remainder >= numerator];
  }
  /// The weight of a neighbour. Those of integers add up to the numerator.
  Datum weight(Machine &machine, const Sample &near, bool isSecond,
               ScalarType type) const {
    if (!type.semantics)
      return Datum::ofInteger(
          APInt(64, isSecond ? near.remainder : numerator - near.remainder)
              .sextOrTrunc(type.width));
    auto number = [&](int64_t value) {
      return Datum::ofFloat(static_cast<double>(value), type);
    };
    Datum share = applyKernel(machine, kernels::divf, type,
                              {number(near.remainder), number(numerator)});
    return isSecond
               ? share
               : applyKernel(machine, kernels::subf, type, {number(1), share});
  }

  int64_t size, numerator, denominator, offset, border;
};
} // namespace

static Datum sampleBilinearly(tosa::ResizeOp op, Frame &frame,
                              const ResizeAxis &y, const ResizeAxis &x,
                              ArrayRef<int64_t> indices) {
  Machine &machine = frame.machine;
  const Aggregate &input = frame[op.getInput()].aggregate();
  ScalarType from = ScalarType::of(op.getInput().getType());
  ScalarType type = ScalarType::of(op.getType());
  ResizeAxis::Sample row = y.sample(indices[1]), column = x.sample(indices[2]);
  Roundings::OpenScope anyOrder(machine.roundings);
  Datum sum;
  for (bool isLower : {false, true})
    for (bool isRight : {false, true}) {
      Datum term = convert(machine,
                           at(input, {indices[0], row.neighbours[isLower],
                                      column.neighbours[isRight], indices[3]}),
                           from, type);
      for (const Datum &weight : {y.weight(machine, row, isLower, type),
                                  x.weight(machine, column, isRight, type)})
        term = applyKernel(machine, applyMul, type, {term, weight});
      sum = applyKernel(machine, applyAdd, type, {sum, term});
    }
  return sum;
}

static bool runResize(tosa::ResizeOp op, Frame &frame) {
  if (!expectRanks(op, frame, 4))
    return false;
  const Aggregate &input = frame[op.getInput()].aggregate();
  Shape scale = shapeIn(frame, op.getScale());
  Shape offset = shapeIn(frame, op.getOffset());
  Shape border = shapeIn(frame, op.getBorder());
  ResizeAxis y{input.shape[1], scale[0], scale[1], offset[0], border[0]};
  ResizeAxis x{input.shape[2], scale[2], scale[3], offset[1], border[1]};
  if (!expect(frame.machine, y.isValid() && x.isValid(),
              "a resize is within its limits, and ends on a sample"))
    return false;
  constexpr uint64_t stepsOfSample = 20;
  return tabulate(
      frame, op.getOutput(),
      {input.shape[0], y.outputSize(), x.outputSize(), input.shape[3]},
      [&](ArrayRef<int64_t> indices) {
        if (op.getMode() == tosa::ResizeMode::BILINEAR)
          return sampleBilinearly(op, frame, y, x, indices);
        return convert(frame.machine,
                       at(input, {indices[0], y.nearest(indices[1]),
                                  x.nearest(indices[2]), indices[3]}),
                       ScalarType::of(op.getInput().getType()),
                       ScalarType::of(op.getType()));
      },
      stepsOfSample);
}

static bool runIdentity(tosa::IdentityOp op, Frame &frame) {
  return give(frame, op.getOutput(), frame[op.getInput1()]);
}

void addTosaLayoutSemantics(Semantics &table) {
  addOperator(table, runConcat, {.modelled = "axis"}, Signs::Any);
  addOperator(table, runPad, {}, Signs::Any);
  addOperator(table, runReshape, {}, Signs::Any);
  addOperator(table, runReverse, {.modelled = "axis"}, Signs::Any);
  addOperator(table, runSlice, {}, Signs::Any);
  addOperator(table, runTile, {}, Signs::Any);
  addOperator(table, runTranspose, {.modelled = "perms"}, Signs::Any);
  addOperator(table, runGather, {}, Signs::Any);
  addOperator(table, runScatter, {}, Signs::Any);
  addOperator(table, runIdentity, {}, Signs::Any);
  addOperator(table, runTable);
  addOperator(table, runResize, {.modelled = "mode"});
}

} // namespace assay::dialects

// The operators of TOSA that combine whole axes: reductions, and the Fourier
// transforms.

#include "assay/Dialects/Common/ElementAccess.h"
#include "assay/Dialects/Common/FloatKernels.h"
#include "assay/Dialects/Common/IntegerKernels.h"
#include "assay/Dialects/Common/MathKernels.h"
#include "assay/Dialects/Common/Reductions.h"
#include "assay/Dialects/Tosa/Operators.h"
#include "assay/Dialects/Tosa/Scalars.h"
#include "assay/Dialects/Tosa/Semantics.h"
#include "mlir/Dialect/Tosa/IR/TosaOps.h"

#include <cmath>
#include <numbers>

using namespace mlir;
using namespace assay::dialects::operators;

namespace assay::dialects {

/// Gives what `reduce` makes of each row of the input along `op`'s axis.
template <typename Op>
static bool reduceRows(Op op, Frame &frame,
                       function_ref<Datum(std::vector<Datum>)> reduce) {
  constexpr bool dropsAxis = std::is_same_v<Op, tosa::ArgMaxOp>;
  const Aggregate &input = frame[op.getInput()].aggregate();
  size_t axis = op.getAxis();
  Shape shape = input.shape;
  if (!expect(frame.machine, axis < shape.size(), "the axis exists"))
    return false;
  int64_t length = std::exchange(shape[axis], 1), next = 0;
  int64_t stride = rowMajorStrides(input.shape)[axis];
  if (dropsAxis)
    shape.erase(shape.begin() + axis);
  auto reduceNext = [&](ArrayRef<int64_t>) {
    int64_t first = next / stride * stride * length + next % stride;
    ++next;
    std::vector<Datum> row(length);
    for (auto [i, value] : llvm::enumerate(row))
      value = input.elements[first + i * stride];
    return reduce(std::move(row));
  };
  return tabulate(frame, op.getOutput(), shape, reduceNext,
                  length * (1 + input.shape.size()));
}

template <typename Op>
static bool reduceWith(Op op, Frame &frame, Kernel kernel) {
  Combiner combine{kernel, ScalarType::of(op.getType())};
  if (combine.type != ScalarType::of(op.getInput().getType()))
    return frame.machine.unsupported("a TOSA reduction to another type");
  return reduceRows(op, frame, [&](std::vector<Datum> row) {
    // Spelled out, the start of a sum leaves the sign of a lone zero open.
    if (kernel == applyAdd)
      row.insert(row.begin(), Datum());
    return reduceTerms(frame.machine, combine, std::move(row), TermOrder::Open)
        .value_or(Datum());
  });
}

template <typename Op, Kernel Combine>
static bool runReduction(Op op, Frame &frame) {
  return reduceWith(op, frame, Combine);
}

template <typename Op, Kernel Combine>
static bool runLogicalReduction(Op op, Frame &frame) {
  if (ScalarType::of(op.getType()) != ScalarType{1})
    return frame.machine.unsupported("a logical reduction of what is no i1");
  return reduceWith(op, frame, Combine);
}

template <typename Op, Extreme Which>
static bool runExtreme(Op op, Frame &frame) {
  return reduceWith(
      op, frame,
      applyExtreme(Which, ScalarType::of(op.getType()),
                   op.getNanMode() == tosa::NanPropagationMode::IGNORE));
}

/// Whether `value` takes the place of an earlier `best`.
static bool exceeds(const Datum &value, const Datum &best, ScalarType type,
                    bool ignoresNaN) {
  if (!type.semantics)
    return value.integer(type.width).sgt(best.integer(type.width));
  double a = value.real(type), b = best.real(type);
  if (std::isnan(a) == std::isnan(b))
    return a > b;
  return std::isnan(b) == ignoresNaN;
}

static bool runArgMax(tosa::ArgMaxOp op, Frame &frame) {
  ScalarType type = ScalarType::of(op.getInput().getType());
  unsigned width = ScalarType::of(op.getType()).width;
  bool ignoresNaN = op.getNanMode() == tosa::NanPropagationMode::IGNORE;
  return reduceRows(op, frame, [&](const std::vector<Datum> &row) {
    size_t best = 0;
    uint8_t taint = 0;
    for (auto [i, value] : llvm::enumerate(row)) {
      taint |= value.taint & ~(Undef | OpenPayload);
      if (exceeds(value, row[best], type, ignoresNaN))
        best = i;
    }
    return Datum::ofInteger(APInt(64, best).trunc(width), taint);
  });
}

namespace {
/// A discrete Fourier transform over the last two of three dimensions.
struct Fourier {
  /// The real or the imaginary part of the result at `indices`.
  Datum partAt(ArrayRef<int64_t> indices, bool isImaginary) const;

  Machine &machine;
  ScalarType type;
  /// There is no `imaginary` if the input is real.
  const Aggregate *real, *imaginary;
  double sign;
};
} // namespace

Datum Fourier::partAt(ArrayRef<int64_t> indices, bool isImaginary) const {
  Roundings::OpenScope anyOrder(machine.roundings);
  auto apply = [&](Kernel kernel, std::initializer_list<Datum> operands) {
    return applyKernel(machine, kernel, type, operands);
  };
  int64_t height = real->shape[1], width = real->shape[2];
  auto turns = [](int64_t steps, int64_t size) {
    return static_cast<double>(steps % size) / static_cast<double>(size);
  };
  Datum sum;
  forEachIndex({height, width}, [&](ArrayRef<int64_t> from) {
    double share = turns(from[0] * indices[1], height) +
                   turns(from[1] * indices[2], width);
    Datum angle = Datum::ofFloat(sign * 2 * std::numbers::pi * share, type);
    Datum cos = apply(kernels::cos, {angle}),
          sin = apply(kernels::sin, {angle});
    auto addTerm = [&](const Aggregate &part, const Datum &factor) {
      const Datum &value = at(part, {indices[0], from[0], from[1]});
      sum = apply(applyAdd, {sum, apply(applyMul, {value, factor})});
    };
    addTerm(*real, isImaginary ? apply(kernels::negf, {sin}) : cos);
    if (imaginary)
      addTerm(*imaginary, isImaginary ? cos : sin);
    return true;
  });
  // Where symmetry makes it zero, a real transform need not compute it.
  bool isZeroBySymmetry = !imaginary && isImaginary &&
                          2 * indices[1] % height == 0 &&
                          2 * indices[2] % width == 0;
  if (isZeroBySymmetry && machine.roundings.choose(2))
    return {0, Inexact};
  return sum;
}

static bool giveTransformed(Operation *op, Frame &frame, const Fourier &fourier,
                            ArrayRef<int64_t> shape) {
  const Shape &sizes = fourier.real->shape;
  if (!fourier.type.semantics)
    return frame.machine.unsupported("a Fourier transform of integers");
  if (!expect(frame.machine,
              llvm::isPowerOf2_64(sizes[1]) && llvm::isPowerOf2_64(sizes[2]),
              "the sizes of a Fourier transform are powers of 2"))
    return false;
  constexpr uint64_t stepsOfTerm = 10;
  return llvm::all_of(op->getResults(), [&](OpResult part) {
    return tabulate(
        frame, part, shape,
        [&](ArrayRef<int64_t> indices) {
          return fourier.partAt(indices, part.getResultNumber() == 1);
        },
        stepsOfTerm * sizes[1] * sizes[2]);
  });
}

static bool runFft(tosa::FFT2dOp op, Frame &frame) {
  const Aggregate &real = frame[op.getInputReal()].aggregate();
  const Aggregate &imaginary = frame[op.getInputImag()].aggregate();
  if (real.shape != imaginary.shape)
    return shapesDisagree(frame.machine, real.shape, imaginary.shape);
  Fourier fourier{frame.machine, ScalarType::of(op.getType(0)), &real,
                  &imaginary, op.getInverse() ? -1.0 : 1.0};
  return expectRanks(op, frame, 3) &&
         giveTransformed(op, frame, fourier, real.shape);
}

static bool runRealFft(tosa::RFFT2dOp op, Frame &frame) {
  const Aggregate &real = frame[op.getInputReal()].aggregate();
  Fourier fourier{frame.machine, ScalarType::of(op.getType(0)), &real, nullptr,
                  1};
  return expectRanks(op, frame, 3) &&
         giveTransformed(op, frame, fourier,
                         {real.shape[0], real.shape[1], real.shape[2] / 2 + 1});
}

void addTosaReductionSemantics(Semantics &table) {
  using namespace tosa;
  Attributes axis{.modelled = "axis"}, nanMode{.modelled = "axis nan_mode"};
  addOperator(table, runLogicalReduction<ReduceAllOp, kernels::andi>, axis);
  addOperator(table, runLogicalReduction<ReduceAnyOp, kernels::ori>, axis);
  addOperator(table, runReduction<ReduceSumOp, applyAdd>, axis);
  addOperator(table, runReduction<ReduceProductOp, applyMul>, axis);
  addOperator(table, runExtreme<ReduceMaxOp, Extreme::Max>, nanMode);
  addOperator(table, runExtreme<ReduceMinOp, Extreme::Min>, nanMode);
  addOperator(table, runArgMax, nanMode);
  addOperator(table, runFft, {.modelled = "inverse", .ignored = "local_bound"});
  addOperator(table, runRealFft, {.ignored = "local_bound"});
}

} // namespace assay::dialects

// The operators of TOSA that sum products or slide a window: convolutions,
// pools and the product of matrices.

#include "assay/Dialects/Common/ElementAccess.h"
#include "assay/Dialects/Common/FloatKernels.h"
#include "assay/Dialects/Tosa/Operators.h"
#include "assay/Dialects/Tosa/Scalars.h"
#include "assay/Dialects/Tosa/Semantics.h"
#include "mlir/Dialect/Tosa/IR/TosaOps.h"

using namespace mlir;
using namespace assay::dialects::operators;

namespace assay::dialects {

/// What a product and its sum cost, as in the body of a `linalg` op.
static constexpr uint64_t stepsOfTerm = 4;

namespace {
/// How a kernel slides over an input whose dimensions are the batch, those of
/// space, and the channels.
struct Window {
  /// The shape of the result, if the run goes on.
  std::optional<Shape> outputShape(Machine &machine, int64_t channels) const;
  /// Visits the kernel's taps in order, for the output at `indices`. Each reads
  /// a pixel, which is a position in the input without its channels, or pads.
  void forEachTap(ArrayRef<int64_t> indices,
                  function_ref<void(std::optional<int64_t>)> visit) const;
  uint64_t taps() const { return elementCount(kernel).value_or(INT64_MAX); }

  ArrayRef<int64_t> input, kernel, stride, pad;
  /// Empty for none.
  ArrayRef<int64_t> dilation = {};
  /// If so, each input is spread over the output, which `pad` pads.
  bool isTransposed = false;

private:
  int64_t gap(size_t dim) const { return dilation.empty() ? 1 : dilation[dim]; }
  std::optional<int64_t> outputSize(size_t dim) const;
};
} // namespace

std::optional<int64_t> Window::outputSize(size_t dim) const {
  int64_t size = input[dim + 1], before = pad[2 * dim],
          after = pad[2 * dim + 1];
  for (int64_t number : {kernel[dim], stride[dim], gap(dim), before, after})
    if (!llvm::isInt<32>(number))
      return std::nullopt;
  if (std::min({kernel[dim], stride[dim], gap(dim)}) < 1 ||
      std::min(before, after) < (isTransposed ? 1 - kernel[dim] : 0))
    return std::nullopt;
  if (isTransposed)
    return (size - 1) * stride[dim] + before + after + kernel[dim];
  int64_t span = size - 1 + before + after - (kernel[dim] - 1) * gap(dim);
  if (span % stride[dim] != 0)
    return std::nullopt;
  return span / stride[dim] + 1;
}

std::optional<Shape> Window::outputShape(Machine &machine,
                                         int64_t channels) const {
  Shape shape = {input[0]};
  for (size_t dim = 0; dim < kernel.size(); ++dim) {
    std::optional<int64_t> size = outputSize(dim);
    if (!expect(machine, size.has_value(),
                "a window steps evenly over its padded input"))
      return std::nullopt;
    shape.push_back(*size);
  }
  shape.push_back(channels);
  return shape;
}

void Window::forEachTap(
    ArrayRef<int64_t> indices,
    function_ref<void(std::optional<int64_t>)> visit) const {
  Shape pixel(indices.drop_back());
  forEachIndex(kernel, [&](ArrayRef<int64_t> tap) {
    for (size_t dim = 0; dim < tap.size(); ++dim) {
      int64_t index = indices[dim + 1], &source = pixel[dim + 1];
      int64_t spread = index - pad[2 * dim] - tap[dim];
      if (!isTransposed)
        source = index * stride[dim] - pad[2 * dim] + tap[dim] * gap(dim);
      else
        source = spread % stride[dim] == 0 ? spread / stride[dim] : -1;
    }
    visit(linearize(pixel, input.drop_back()));
    return true;
  });
}

/// The elements of `tensor` in the accumulator's `type`, less their zero point.
static std::optional<Datum> centre(Frame &frame, Value tensor, Value zeroPoint,
                                   ScalarType type) {
  Machine &machine = frame.machine;
  ScalarType from = ScalarType::of(tensor.getType());
  const Datum &given = frame[zeroPoint].aggregate().elements[0];
  const Aggregate &source = frame[tensor].aggregate();
  std::optional<Datum> result = machine.makeAggregate(source.shape, {});
  if (!result || !expectZeroPoint(machine, given, from))
    return std::nullopt;
  Datum zero = convert(machine, given, from, type);
  for (auto [to, value] :
       llvm::zip(result->ownAggregate().elements, source.elements)) {
    to = convert(machine, value, from, type);
    if (!type.semantics)
      to = applyKernel(machine, applySub, type, {to, zero});
  }
  return result;
}

namespace {
/// A sum of products. That of floats may be formed in any order.
class DotProduct {
public:
  DotProduct(Machine &machine, ScalarType type)
      : machine(machine), type(type), anyOrder(machine.roundings) {}

  void add(const Datum &term) {
    sum = applyKernel(machine, applyAdd, type, {sum, term});
  }
  void add(const Datum &lhs, const Datum &rhs) {
    add(applyKernel(machine, applyMul, type, {lhs, rhs}));
  }
  Datum as(ScalarType to) const { return convert(machine, sum, type, to); }

private:
  Machine &machine;
  ScalarType type;
  Roundings::OpenScope anyOrder;
  Datum sum;
};

/// A convolution whose operands are centred.
struct Convolution {
  Datum outputAt(ArrayRef<int64_t> indices) const;

  Machine &machine;
  const Window &window;
  ArrayRef<Datum> input, weight, bias;
  ScalarType accType, biasType, outType;
  /// Of a depthwise one: the outputs for each input channel. Otherwise 0.
  int64_t multiplier;
  /// `tosa_extra_multiplies`: whether padding too is multiplied, which makes
  /// NaN of a weight that is not finite.
  bool multipliesPadding;
};
} // namespace

Datum Convolution::outputAt(ArrayRef<int64_t> indices) const {
  int64_t channels = window.input.back(), oc = indices.back(), tap = 0;
  const Datum &offset = bias[bias.size() == 1 ? 0 : oc];
  DotProduct acc(machine, accType);
  // The bound on the error lets a bias be the first term, where it costs most.
  if (accType.semantics)
    acc.add(convert(machine, offset, biasType, accType));
  window.forEachTap(indices, [&](std::optional<int64_t> pixel) {
    auto addTerm = [&](int64_t ic, int64_t position) {
      if (pixel || multipliesPadding)
        acc.add(pixel ? input[*pixel * channels + ic] : Datum(),
                weight[position]);
    };
    if (multiplier)
      addTerm(oc / multiplier, tap * channels * multiplier + oc);
    for (int64_t ic = 0; !multiplier && ic < channels; ++ic)
      addTerm(ic, (oc * window.taps() + tap) * channels + ic);
    ++tap;
  });
  if (accType.semantics)
    return acc.as(outType);
  return applyKernel(
      machine, applyAdd, outType,
      {acc.as(outType), convert(machine, offset, biasType, outType)});
}

template <typename Op>
static Window windowOf(Op op, ArrayRef<int64_t> input,
                       ArrayRef<int64_t> weight) {
  ArrayRef<int64_t> kernel = std::is_same_v<Op, tosa::DepthwiseConv2DOp>
                                 ? weight.drop_back(2)
                                 : weight.drop_front().drop_back();
  if constexpr (std::is_same_v<Op, tosa::TransposeConv2DOp>)
    return {input, kernel, op.getStride(), op.getOutPad(), {}, true};
  else
    return {input, kernel, op.getStride(), op.getPad(), op.getDilation()};
}

template <typename Op>
static bool runConvolution(Op op, Frame &frame) {
  constexpr bool isDepthwise = std::is_same_v<Op, tosa::DepthwiseConv2DOp>;
  Machine &machine = frame.machine;
  size_t rank = op.getStride().size() + 2;
  ScalarType accType = ScalarType::of(op.getAccType());
  auto input = centre(frame, op.getInput(), op.getInputZp(), accType);
  auto weight = centre(frame, op.getWeight(), op.getWeightZp(), accType);
  if (!input || !weight || !expectRanks(op, frame, {rank, rank, 1}))
    return false;
  const Shape &sizes = input->aggregate().shape;
  const Shape &filter = weight->aggregate().shape;
  ArrayRef<Datum> bias = frame[op.getBias()].aggregate().elements;
  int64_t outputs = isDepthwise ? filter[2] * filter[3] : filter[0];
  if (sizes.back() != (isDepthwise ? filter[2] : filter.back()) ||
      (bias.size() != 1 && std::ssize(bias) != outputs))
    return shapesDisagree(machine, sizes, filter);
  Window window = windowOf(op, sizes, filter);
  Convolution convolution{machine,
                          window,
                          input->aggregate().elements,
                          weight->aggregate().elements,
                          bias,
                          accType,
                          ScalarType::of(op.getBias().getType()),
                          ScalarType::of(op.getType()),
                          isDepthwise ? filter[3] : 0,
                          accType.semantics && machine.roundings.choose(2)};
  auto shape = window.outputShape(machine, outputs);
  return shape &&
         tabulate(
             frame, op.getOutput(), *shape,
             [&](ArrayRef<int64_t> at) { return convolution.outputAt(at); },
             stepsOfTerm * convolution.weight.size() / outputs);
}

static bool runMatMul(tosa::MatMulOp op, Frame &frame) {
  ScalarType type = ScalarType::of(op.getType());
  auto lhs = centre(frame, op.getA(), op.getAZp(), type);
  auto rhs = centre(frame, op.getB(), op.getBZp(), type);
  if (!lhs || !rhs || !expectRanks(op, frame, {3, 3}))
    return false;
  const Aggregate &a = lhs->aggregate(), &b = rhs->aggregate();
  if (a.shape[0] != b.shape[0] || a.shape[2] != b.shape[1])
    return shapesDisagree(frame.machine, a.shape, b.shape);
  return tabulate(
      frame, op.getOutput(), {a.shape[0], a.shape[1], b.shape[2]},
      [&](ArrayRef<int64_t> indices) {
        int64_t n = indices[0], h = indices[1], w = indices[2];
        DotProduct acc(frame.machine, type);
        for (int64_t c = 0; c < a.shape[2]; ++c)
          acc.add(at(a, {n, h, c}), at(b, {n, c, w}));
        return acc.as(type);
      },
      stepsOfTerm * a.shape[2]);
}

/// Gives what `combine` makes of the elements of `input` in each window.
template <typename Op>
static bool pool(Op op, Frame &frame, const Aggregate &input,
                 function_ref<Datum(ArrayRef<Datum>)> combine) {
  if (!expectRanks(op, frame, 4))
    return false;
  Window window{input.shape, op.getKernel(), op.getStride(), op.getPad()};
  for (auto [side, padding] : llvm::enumerate(window.pad))
    if (padding >= window.kernel[side / 2])
      return expect(frame.machine, false, "no window is all padding");
  int64_t channels = input.shape.back();
  auto shape = window.outputShape(frame.machine, channels);
  auto poolAt = [&](ArrayRef<int64_t> indices) {
    SmallVector<Datum, 16> values;
    window.forEachTap(indices, [&](std::optional<int64_t> pixel) {
      if (pixel)
        values.push_back(input.elements[*pixel * channels + indices.back()]);
    });
    return combine(values);
  };
  return shape &&
         tabulate(frame, op.getOutput(), *shape, poolAt,
                  llvm::SaturatingMultiply(stepsOfTerm, window.taps()));
}

static bool runMaxPool(tosa::MaxPool2dOp op, Frame &frame) {
  ScalarType type = ScalarType::of(op.getType());
  Kernel max = applyExtreme(
      Extreme::Max, type, op.getNanMode() == tosa::NanPropagationMode::IGNORE);
  return pool(op, frame, frame[op.getInput()].aggregate(),
              [&](ArrayRef<Datum> values) {
                Datum acc = values.front();
                for (const Datum &value : values.drop_front())
                  acc = applyKernel(frame.machine, max, type, {acc, value});
                return acc;
              });
}

/// Divides a sum by `mode`, by way of `reciprocal_scale`, and adds a zero
/// point.
static Datum averageIntegers(const Lane &lane) {
  int64_t k = llvm::Log2_32_Ceil(lane.mode);
  int64_t multiplier = (((int64_t(1) << 30) + 1) << k) / lane.mode;
  return giveClipped(lane,
                     applyScale32(signedOperand(lane, 0), multiplier, 30 + k),
                     signedOperand(lane, 1));
}

static bool runAvgPool(tosa::AvgPool2dOp op, Frame &frame) {
  Machine &machine = frame.machine;
  ScalarType accType = ScalarType::of(op.getAccType());
  const Datum &outputZp = frame[op.getOutputZp()].aggregate().elements[0];
  Lane lane{&machine};
  lane.resultType = ScalarType::of(op.getType());
  lane.addOperand(accType);
  lane.addOperand(lane.resultType);
  auto average = [&](ArrayRef<Datum> values) {
    DotProduct acc(machine, accType);
    for (const Datum &value : values)
      acc.add(value);
    Datum sum = acc.as(accType);
    if (accType.semantics) {
      Datum count = Datum::ofFloat(static_cast<double>(values.size()), accType);
      return convert(machine,
                     applyKernel(machine, kernels::divf, accType, {sum, count}),
                     accType, lane.resultType);
    }
    lane.taint = 0;
    lane.mode = values.size();
    lane.bind(0, sum);
    lane.bind(1, outputZp);
    return averageIntegers(lane);
  };
  auto input = centre(frame, op.getInput(), op.getInputZp(), accType);
  return input && expectZeroPoint(machine, outputZp, lane.resultType) &&
         pool(op, frame, input->aggregate(), average);
}

// Without `local_bound` a convolution may err as its largest input would, to
// allow for Winograd's method. Such errors are held to the local bound here.
void addTosaWindowSemantics(Semantics &table) {
  Attributes convolution{.modelled = "pad out_pad stride dilation acc_type",
                         .ignored = "local_bound"};
  addOperator(table, runConvolution<tosa::Conv2DOp>, convolution);
  addOperator(table, runConvolution<tosa::Conv3DOp>, convolution);
  addOperator(table, runConvolution<tosa::DepthwiseConv2DOp>, convolution);
  addOperator(table, runConvolution<tosa::TransposeConv2DOp>, convolution);
  addOperator(table, runMatMul);
  addOperator(table, runMaxPool, {.modelled = "kernel stride pad nan_mode"});
  addOperator(table, runAvgPool, {.modelled = "kernel stride pad acc_type"});
}

} // namespace assay::dialects

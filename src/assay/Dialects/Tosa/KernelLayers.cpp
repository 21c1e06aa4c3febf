// Convolutions, pools and the other layers of a network.

#include "assay/Dialects/Common/KernelElementwise.h"
#include "assay/Dialects/Common/Kernels.h"
#include "assay/Dialects/Tosa/KernelTensors.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace assay::gen {
namespace {
/// A window for each spatial dimension, which ends just where its input does.
struct Windows {
  Shape sizes, strides, dilations, pads;
};
} // namespace

static Windows drawWindows(KernelWriter &k, ArrayRef<int64_t> image,
                           bool isPool) {
  Windows windows;
  bool isPoint = k.chance(20);
  for (int64_t extent : image) {
    int64_t size = isPoint ? 1 : k.oneOf({2, 3, 1, 2});
    int64_t dilation = isPool ? 1 : k.oneOf({1, 1, 1, 2});
    auto drawPad = [&] {
      return k.chance(45) ? k.below(isPool ? size : 3) : 0;
    };
    int64_t before = drawPad(), after = drawPad();
    int64_t slack = extent + before + after - 1 - (size - 1) * dilation;
    after -= std::min<int64_t>(slack, 0);
    int64_t stride = k.oneOf({1, 2, 2, 3});
    windows.sizes.push_back(size);
    windows.strides.push_back(slack <= 0 || slack % stride == 0 ? stride : 1);
    windows.dilations.push_back(dilation);
    windows.pads.append({before, after});
  }
  return windows;
}

static Type drawAccumulator(KernelWriter &k, Type element, bool isProduct) {
  if (!isFloat(element))
    return k.builder().getIntegerType(isProduct && element.isInteger(16) ? 48
                                                                         : 32);
  return element.isF16() && k.chance(50) ? element : k.builder().getF32Type();
}

static Value pickImage(KernelWriter &k, unsigned rank) {
  return pickTosa(k, element::i8 | element::i16 | tosaFloats, rank, rank);
}

static void emitConvolution(KernelWriter &k) {
  Value input = pickImage(k, k.name() == "tosa.conv3d" ? 5 : 4);
  Type element = getElementTypeOrSelf(input),
       sum = drawAccumulator(k, element, true);
  Type weightElement = isFloat(element) ? element : k.builder().getI8Type();
  Type resultElement = isFloat(element) ? element : sum;
  Shape extents = k.extentsOf(input);
  Windows windows =
      drawWindows(k, ArrayRef(extents).drop_front().drop_back(), false);
  int64_t channels = k.oneOf({2, 1, 3});
  Shape filter = windows.sizes;
  filter.push_back(extents.back());
  bool isDepthwise = k.name() == "tosa.depthwise_conv2d";
  filter.insert(isDepthwise ? filter.end() : filter.begin(), channels);
  if (isDepthwise)
    channels *= extents.back();
  OpDraft draft = k.op();
  draft
      .with({input, k.pick(RankedTensorType::get(filter, weightElement)),
             k.pick(RankedTensorType::get(k.chance(20) ? 1 : channels,
                                          resultElement)),
             drawZeroPoint(k, element), drawZeroPoint(k, weightElement)})
      .array("stride", windows.strides)
      .set("acc_type", TypeAttr::get(sum));
  if (k.name() == "tosa.transpose_conv2d") {
    for (auto [side, pad] : llvm::enumerate(windows.pads))
      if (k.chance(25))
        pad = -int64_t(k.below(windows.sizes[side / 2]));
    draft.array("out_pad", windows.pads);
  } else {
    draft.array("pad", windows.pads).array("dilation", windows.dilations);
  }
  giveInferred(k, draft, resultElement);
}

static void emitPool(KernelWriter &k) {
  Value input = pickImage(k, 4);
  Type element = getElementTypeOrSelf(input);
  Windows windows =
      drawWindows(k, ArrayRef(k.extentsOf(input)).slice(1, 2), true);
  OpDraft draft = k.op();
  draft.with(input)
      .array("kernel", windows.sizes)
      .array("stride", windows.strides)
      .array("pad", windows.pads);
  if (k.name() == "tosa.avg_pool2d")
    draft.with({drawZeroPoint(k, element), drawZeroPoint(k, element)})
        .set("acc_type", TypeAttr::get(drawAccumulator(k, element, false)));
  giveInferred(k, draft, element);
}

static void emitMatmul(KernelWriter &k) {
  Value left = pickImage(k, 3);
  Type element = getElementTypeOrSelf(left);
  Shape extents = k.extentsOf(left);
  Value right = k.pickShaped(holder::tensor,
                             {extents[0], extents[2], k.drawSize()}, element);
  OpDraft draft = k.op();
  draft.with(
      {left, right, drawZeroPoint(k, element), drawZeroPoint(k, element)});
  giveInferred(k, draft, drawAccumulator(k, element, true));
}

static void emitFourier(KernelWriter &k) {
  Shape extents = {k.oneOf({1, 2}), k.oneOf({2, 1, 4}), k.oneOf({4, 2, 1, 8})};
  Type element = k.builder().getF32Type();
  OpDraft draft = k.op();
  Value real = k.pickShaped(holder::tensor, extents, element);
  draft.with(real);
  if (k.name() == "tosa.fft2d")
    draft.with(k.like(real)).boolean("inverse", 50);
  giveInferred(k, draft, element, 2);
}

static void emitResize(KernelWriter &k) {
  Value input = pickImage(k, 4);
  Type element = getElementTypeOrSelf(input);
  Shape scale, offsets, borders, extents = k.extentsOf(input);
  bool isSame = k.chance(12), isBilinear = k.chance(55);
  for (int64_t extent : {extents[1], extents[2]}) {
    int64_t up = k.oneOf({2, 4, 1, 3}),
            down = isSame ? up : k.oneOf({1, 2, 1, 3});
    int64_t offset = isSame || k.chance(40) ? 0 : k.choices().between(-up, up);
    int64_t border =
        isSame || k.chance(40) ? 0 : k.choices().between(-1, up - 1);
    border -= llvm::mod((extent - 1) * up - offset + border, down);
    scale.append({up, down});
    offsets.push_back(offset);
    borders.push_back(border);
  }
  OpDraft draft = k.op();
  draft
      .with({input, constantShape(k, scale), constantShape(k, offsets),
             constantShape(k, borders)})
      .set("mode", drawEnum(k, "resize_mode",
                            {isBilinear ? "BILINEAR" : "NEAREST_NEIGHBOR"}));
  giveInferred(k, draft,
               isBilinear && !isFloat(element)
                   ? drawAccumulator(k, element, true)
                   : element);
}

/// An unsigned i16 may have its zero in the middle.
static Value drawRescaleZero(KernelWriter &k, Type element, bool isUnsigned) {
  if (isUnsigned && element.isInteger(16) && k.chance(50))
    return constantList(k, 32768, 16);
  return drawZeroPoint(k, element);
}

static void emitRescale(KernelWriter &k) {
  Builder &b = k.builder();
  Value input = pickTosa(k, tosaIntegers);
  Type from = getElementTypeOrSelf(input),
       to = b.getIntegerType(k.oneOf({8, 8, 16, 32}));
  Shape extents = k.extentsOf(input), multipliers, shifts;
  bool isWide = k.chance(70),
       isPerChannel = !extents.empty() && extents.back() > 0 && k.chance(35);
  int64_t one = isWide ? 30 : 14;
  for (int64_t left = isPerChannel ? extents.back() : 1; left > 0; --left) {
    multipliers.push_back(
        k.oneOf({1LL << one, (2LL << one) - 1, (1LL << one) + 12345, 3, 0}));
    shifts.push_back(one + k.oneOf({0, 1, 2, 8, -1, -4, 20, 32}));
  }
  bool mayBeUnsigned = widthOf(from) < 32 && widthOf(to) < 32 && k.chance(45);
  bool isFromUnsigned = mayBeUnsigned && k.chance(50),
       isToUnsigned = mayBeUnsigned && !isFromUnsigned;
  OpDraft draft = k.op();
  draft
      .with({input, constantList(k, multipliers, isWide ? 32 : 16),
             constantList(k, shifts, 8),
             drawRescaleZero(k, from, isFromUnsigned),
             drawRescaleZero(k, to, isToUnsigned)})
      .set("scale32", b.getBoolAttr(isWide))
      .set("per_channel", b.getBoolAttr(isPerChannel))
      .set("input_unsigned", b.getBoolAttr(isFromUnsigned))
      .set("output_unsigned", b.getBoolAttr(isToUnsigned))
      .set("rounding_mode",
           drawEnum(k, "rounding_mode",
                    {"SINGLE_ROUND", isWide ? "DOUBLE_ROUND" : "SINGLE_ROUND",
                     "SINGLE_ROUND", isWide ? "DOUBLE_ROUND" : "SINGLE_ROUND",
                     "INEXACT_ROUND"}));
  giveAs(k, draft, input, to);
}

static Attribute drawLocalBound(KernelWriter &k) {
  return k.chance(25) ? k.builder().getBoolAttr(k.chance(60)) : nullptr;
}

void addTosaLayerKernels(KernelRules &rules) {
  rules.addAttribute("tosa", "local_bound", drawLocalBound);
  rules.add("tosa", "conv2d conv3d depthwise_conv2d transpose_conv2d",
            emitConvolution);
  rules.add("tosa", "avg_pool2d max_pool2d", emitPool);
  rules.add("tosa", "matmul", emitMatmul);
  rules.add("tosa", "fft2d rfft2d", emitFourier);
  rules.add("tosa", "resize", emitResize);
  rules.add("tosa", "rescale", emitRescale);
  for (StringRef name : {"tosa.conv2d", "tosa.depthwise_conv2d",
                         "tosa.avg_pool2d", "tosa.max_pool2d"})
    rules.addRelatives(name, "pad pad pad transpose rescale clamp");
}

} // namespace assay::gen

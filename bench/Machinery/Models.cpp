// A check of a model as compiled code, beside running both of its sides through
// the stock tools. Both are timed by the clock on the wall.

#include "bench/Machinery/Commands.h"
#include "llvm/Support/FormatVariadic.h"

namespace assay::bench {

static constexpr const char *subject =
    "linalg-fuse-elementwise-ops,canonicalize";

/// So many layers of a convolution, a bias and a ReLU, on an image of 56 by 56.
static std::string modelWorkload(int64_t layers) {
  std::string text = R"(
    !image = tensor<1x56x56x64xf32>
    #each = affine_map<(n, h, w, c) -> (n, h, w, c)>
    #channel = affine_map<(n, h, w, c) -> (c)>
    func.func @predict(%x0: !image) -> !image {
      %zero = arith.constant 0.0 : f32
      %filter = arith.constant dense<0.002> : tensor<3x3x64x64xf32>
      %bias = arith.constant dense<0.1> : tensor<64xf32>
      %empty = tensor.empty() : !image)";
  for (int64_t layer = 0; layer < layers; ++layer)
    text += llvm::formatv(R"(
      %p{0} = tensor.pad %x{0} low[0, 1, 1, 0] high[0, 1, 1, 0] {{
      ^bb0(%n: index, %h: index, %w: index, %c: index):
        tensor.yield %zero : f32
      } : !image to tensor<1x58x58x64xf32>
      %z{0} = linalg.fill ins(%zero : f32) outs(%empty : !image) -> !image
      %c{0} = linalg.conv_2d_nhwc_hwcf ins(%p{0}, %filter : tensor<1x58x58x64xf32>,
          tensor<3x3x64x64xf32>) outs(%z{0} : !image) -> !image
      %b{0} = linalg.generic {{indexing_maps = [#each, #channel, #each],
          iterator_types = ["parallel", "parallel", "parallel", "parallel"]}
          ins(%c{0}, %bias : !image, tensor<64xf32>) outs(%empty : !image) {{
      ^bb0(%in: f32, %b: f32, %out: f32):
        %sum = arith.addf %in, %b : f32
        linalg.yield %sum : f32
      } -> !image
      %x{1} = linalg.generic {{indexing_maps = [#each, #each],
          iterator_types = ["parallel", "parallel", "parallel", "parallel"]}
          ins(%b{0} : !image) outs(%empty : !image) {{
      ^bb0(%in: f32, %out: f32):
        %relu = arith.maximumf %in, %zero : f32
        linalg.yield %relu : f32
      } -> !image)",
                          layer, layer + 1);
  return text + "\nreturn %x" + std::to_string(layers) + " : !image }\n";
}

static void checkModel(Meter &meter) {
  timeCommand(meter,
              assayTool() + " check - --engine jit --draw-weights --pipeline " +
                  subject,
              modelWorkload(meter.size));
}

static void runBothSides(Meter &meter) {
  constexpr const char *main = R"(
    func.func @main() -> f32 {
      %c0 = arith.constant 0 : index
      %image = arith.constant dense<0.5> : !image
      %scores = call @predict(%image) : (!image) -> !image
      %first = tensor.extract %scores[%c0, %c0, %c0, %c0] : !image
      return %first : f32
    })";
  auto side = [](const std::string &passes) -> std::string {
    return llvm::formatv(
        "echo \"$model\" | {0} '--pass-pipeline=builtin.module({1}"
        "one-shot-bufferize{{bufferize-function-boundaries},"
        "convert-linalg-to-loops,expand-strided-metadata,lower-affine,"
        "convert-scf-to-cf,convert-to-llvm,reconcile-unrealized-casts)' | "
        "{2} -O2 -e main --shared-libs={3}",
        stockTool("mlir-opt"), passes, stockTool("mlir-runner"),
        shellQuote(std::string(mlirLibraryDir) + "/libmlir_c_runner_utils.so"));
  };
  timeCommand(meter,
              "model=$(cat) && " + side("") + " && " +
                  side(std::string(subject) + ","),
              modelWorkload(meter.size) + main);
}

static const Registration models([] {
  add("model/assay", checkModel, {16})->UseRealTime();
  add("model/mlir-runner", runBothSides, {16})->UseRealTime();
});

} // namespace assay::bench

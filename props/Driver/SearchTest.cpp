// Drawing a pass's options, and shrinking types and attributes.

#include "assay/Check/Pipeline.h"
#include "assay/Execute/VaryOptions.h"
#include "assay/Reduce/Shrink.h"
#include "assay/Registry/Registry.h"

#include "props/Support/Testing.h"
#include "llvm/Support/Regex.h"

using namespace assay;
using namespace mlir;

namespace {

/// Many variations of `pipeline`, one a line, each of which can be parsed.
std::string variationsOf(StringRef pipeline) {
  std::string all;
  for (uint64_t index = 0; index < 60; ++index) {
    std::vector<uint8_t> bytes = Choices::fromSeed(5, index);
    Choices choices(bytes);
    std::string text = varyOptions(pipeline, choices, test::registry().facts());
    INFO(text);
    REQUIRE_FALSE(
        llvm::errorToBool(Pipeline::parse(text, test::context()).takeError()));
    all += text + "\n";
  }
  return all;
}

struct Shrunk {
  std::string text;
  unsigned attempts = 0;
};

Shrunk shrinkKeeping(StringRef text, ArrayRef<StringRef> parts) {
  OwningOpRef<ModuleOp> module = test::parse(text);
  Shrunk shrunk;
  shrinkModule(module, [&](StringRef candidate) {
    ++shrunk.attempts;
    bool keeps = llvm::all_of(
        parts, [&](StringRef part) { return candidate.contains(part); });
    return keeps ? Tried::StillFails : Tried::Rejected;
  });
  shrunk.text = test::print(*module);
  return shrunk;
}

} // namespace

TEST_CASE("options of every type are drawn, but not those that are set") {
  std::string all =
      variationsOf("canonicalize,func.func(affine-loop-tile{cache-size=9}),"
                   "affine-loop-fusion,buffer-deallocation-pipeline");
  for (StringRef sign :
       {"top-down=false", "region-simplify=aggressive", "tile-size=4",
        "compute-tolerance=0.5", "private-function-dynamic-ownership=true"})
    CHECK(StringRef(all).contains(sign));
  CHECK(llvm::Regex("tile-sizes=[0-9]+,[0-9]").match(all));
  CHECK(StringRef(all).count("cache-size=") == StringRef(all).count('\n'));
}

TEST_CASE("options that change what a program means are not drawn") {
  std::string all = variationsOf(
      "convert-vector-to-llvm,convert-func-to-llvm,one-shot-bufferize");
  CHECK(StringRef(all).contains("vector-contract-lowering="));
  for (StringRef option : {"reassociate-fp", "force-32bit", "index-bitwidth",
                           "test-analysis-only", "check-parallel-regions"})
    CHECK_FALSE(StringRef(all).contains(option));
  Choices none({});
  CHECK(varyOptions("canonicalize,cse", none, test::registry().facts()) ==
        "canonicalize,cse");
}

TEST_CASE("sizes and element types shrink, in few attempts") {
  Shrunk shrunk = shrinkKeeping(R"(
    func.func @f(%a: tensor<32x128xf64>, %b: tensor<128x64xf64>) -> tensor<2048xf64> {
      %c = arith.constant dense<1.5> : tensor<32x64xf64>
      %r = linalg.matmul ins(%a, %b : tensor<32x128xf64>, tensor<128x64xf64>) outs(%c : tensor<32x64xf64>) -> tensor<32x64xf64>
      %l = tensor.collapse_shape %r [[0, 1]] : tensor<32x64xf64> into tensor<2048xf64>
      return %l : tensor<2048xf64>
    })",
                                {"linalg.matmul", "collapse_shape %0"});
  INFO(shrunk.text);
  CHECK(StringRef(shrunk.text).contains("tensor<1x1xf32> into tensor<f32>"));
  CHECK(shrunk.attempts < 100);
}

TEST_CASE("a script's sizes shrink with the payload's, and its flags stay") {
  Shrunk shrunk = shrinkKeeping(R"(
    func.func @f(%a: tensor<32x128xi32>) -> tensor<32x128xi32> {
      return %a : tensor<32x128xi32>
    }
    module attributes {transform.with_named_sequence} {
      transform.named_sequence @__transform_main(%root: !transform.any_op {transform.consumed}) {
        transform.structured.vectorize %root vector_sizes [32, 128] : !transform.any_op
        transform.yield
      }
    })",
                                {"tensor<", "vector_sizes [", ", "});
  INFO(shrunk.text);
  CHECK(StringRef(shrunk.text).contains("vector_sizes [0, 0]"));
}

TEST_CASE("ranks, operands, bounds and attributes shrink") {
  Shrunk shrunk = shrinkKeeping(R"(
    #all = affine_map<(i, j, k) -> (i, j, k)>
    func.func @f(%a: tensor<4x8x9xf32>, %b: tensor<4x8xf32>) -> tensor<4x8x9xf32> {
      %r = linalg.generic {indexing_maps = [#all, affine_map<(i, j, k) -> (i, j)>, #all], iterator_types = ["parallel", "parallel", "parallel"]}
          ins(%a, %b : tensor<4x8x9xf32>, tensor<4x8xf32>) outs(%a : tensor<4x8x9xf32>) {
      ^bb0(%x: f32, %y: f32, %z: f32):
        %e = math.exp %x fastmath<fast> : f32
        %s = arith.addf %e, %y : f32
        linalg.yield %s : f32
      } -> tensor<4x8x9xf32>
      return %r : tensor<4x8x9xf32>
    })",
                                {"linalg.generic", "math.exp", "yield %1"});
  INFO(shrunk.text);
  for (StringRef gone : {"xf32", "fastmath", "%in_0"})
    CHECK_FALSE(StringRef(shrunk.text).contains(gone));

  shrunk = shrinkKeeping(R"(
    func.func @f(%m: memref<32x128xi64, strided<[256, 1]>>, %x: i64) {
      affine.for %i = 0 to 128 step 16 {
        affine.store %x, %m[7, %i] : memref<32x128xi64, strided<[256, 1]>>
      }
      return
    })",
                         {"affine.for", "affine.store"});
  INFO(shrunk.text);
  CHECK(StringRef(shrunk.text).contains("memref<i32>"));
  CHECK_FALSE(StringRef(shrunk.text).contains("step"));
}

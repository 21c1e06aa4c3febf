#include "assay/Generator/Mutation/Mutation.h"
#include "assay/Registry/Registry.h"
#include "assay/Support/Crashes.h"
#include "assay/Support/Source.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/Verifier.h"
#include "props/Support/Testing.h"
#include "llvm/Support/Regex.h"

using namespace assay;
using namespace mlir;

namespace {

bool mutateWith(ModuleOp module, uint64_t index, ModuleOp donor = nullptr) {
  std::vector<uint8_t> bytes = Choices::fromSeed(11, index);
  Choices choices(bytes);
  return mutateFreely(module, choices, test::registry().facts(), donor);
}

/// Requires that for each of `signs`, a regular expression, some mutant of
/// `text` matches and `text` does not; and that nearly all mutants differ.
void checkMutants(StringRef text, std::vector<std::string> signs,
                  StringRef donorText = "") {
  OwningOpRef<ModuleOp> seed = test::parse(text), donor;
  if (!donorText.empty())
    donor = test::parse(donorText);
  std::string before = test::print(*seed);
  for (const std::string &sign : signs)
    REQUIRE_FALSE(llvm::Regex(sign).match(before));
  constexpr unsigned least = 100, most = 3000;
  unsigned tried = 0, differing = 0;
  for (; tried < least || (tried < most && !signs.empty()); ++tried) {
    OwningOpRef<ModuleOp> module = seed->clone();
    mutateWith(*module, tried, *donor);
    REQUIRE(succeeded(verify(*module)));
    std::string mutant = test::print(*module);
    differing += mutant != before;
    std::erase_if(signs, [&](const std::string &sign) {
      return llvm::Regex(sign).match(mutant);
    });
  }
  CAPTURE(signs);
  CHECK(signs.empty());
  CHECK(differing > tried * 9 / 10);
}

constexpr StringLiteral product = R"(
  func.func @f(%a: tensor<3x5xf32>, %b: tensor<5xf32>, %c: tensor<3xf32>) -> tensor<3xf32> {
    %r = linalg.generic {iterator_types = ["parallel", "reduction"], indexing_maps = [
        affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>]}
        ins(%a, %b : tensor<3x5xf32>, tensor<5xf32>) outs(%c : tensor<3xf32>) {
    ^bb0(%x: f32, %y: f32, %s: f32):
      %p = arith.mulf %x, %y : f32
      %t = arith.addf %s, %p : f32
      linalg.yield %t : f32
    } -> tensor<3xf32>
    return %r : tensor<3xf32>
  })";

constexpr StringLiteral vectors = R"(
  func.func @f(%v: vector<2x3x4xi32>, %acc: vector<3xi32>) -> vector<3xi32> {
    %t = vector.transpose %v, [1, 0, 2] : vector<2x3x4xi32> to vector<3x2x4xi32>
    %r = vector.multi_reduction <add>, %t, %acc [1, 2] : vector<3x2x4xi32> to vector<3xi32>
    return %r : vector<3xi32>
  })";

constexpr StringLiteral slice = R"(
  func.func @f(%t: tensor<6x8xi32>) -> tensor<2x4xi32> {
    %s = tensor.extract_slice %t[1, 0] [2, 4] [1, 1] : tensor<6x8xi32> to tensor<2x4xi32>
    return %s : tensor<2x4xi32>
  })";

constexpr StringLiteral loops = R"(
  func.func @f(%t: memref<4xi64>, %out: memref<4xi64>, %x: i64) {
    affine.for %i = 0 to 4 {
      affine.if affine_set<(i) : (i - 1 >= 0)>(%i) {
        affine.store %x, %t[%i] : memref<4xi64>
      }
    }
    affine.for %i = 0 to 4 {
      %v = affine.load %t[%i] : memref<4xi64>
      affine.store %v, %out[%i] : memref<4xi64>
    }
    return
  })";

} // namespace

TEST_CASE("maps, bodies and types of a structured op are mutated") {
  checkMutants(product,
               {"-> \\(d1, d0\\).*tensor<5x3xf32>", "floordiv", "math\\.",
                "arith.maximumf", "fastmath<", "3x7xf32", "3x5xf16",
                "arith.muli", "3x\\?xf32", "arith.constant dense<"});
}

TEST_CASE("result types follow a mutated attribute") {
  checkMutants(vectors,
               {"\\[2, 0, 1\\] : vector<2x3x4xi32> to vector<4x2x3xi32>",
                "<xor>", "\\[2\\] : vector<3x2x4xi32> to vector<3x2xi32>",
                "x\\[4\\]x"});
  checkMutants(slice, {"\\[3, 4\\] .* to tensor<3x4xi32>", "\\[%c1, 0\\]",
                       "tensor<8xi32> to tensor<4xi32>"});
}

TEST_CASE("what should stop a pass is put between loops") {
  checkMutants(
      loops,
      {"}\n +%cast = memref.cast[^}]*call @opaque\\(%cast\\).*affine.for",
       "%subview = [^}]*affine.for.*}\n +memref.copy %arg3, %subview",
       "memref.store [^\n]*%subview", "iter_args", "== 0",
       "= 0 to 7.*memref<7xi64>", "strided<\\[2\\]"});
}

TEST_CASE("a donor's op takes the types of the value that it is joined to") {
  checkMutants(slice, {"%0 = tosa.reverse %extracted_slice .*tensor<2x4xi32>"},
               R"(func.func @g(%t: tensor<7x9xi8>) -> tensor<7x9xi8> {
      %r = tosa.reverse %t {axis = 1 : i32} : (tensor<7x9xi8>) -> tensor<7x9xi8>
      return %r : tensor<7x9xi8>
    })");
}

TEST_CASE("the sizes of an embedded script are mutated") {
  checkMutants(product.str() + R"(
    module attributes {transform.with_named_sequence} {
      transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
        %op = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
        %t:2 = transform.structured.tile_using_for %op tile_sizes [2, 0] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
        transform.yield
      }
    })",
               {"tile_sizes \\[4, 0\\]", "tile_sizes \\[2, 1\\]"});
}

TEST_CASE("a long lineage stays small, and still computes something") {
  StringRef text = GENERATE(StringRef(product), StringRef(vectors));
  OwningOpRef<ModuleOp> module = test::parse(text), donor = test::parse(loops);
  constexpr unsigned generations = 400;
  uint64_t ops = 0, observable = 0;
  for (unsigned generation = 0; generation < generations; ++generation) {
    mutateWith(*module, generation, generation % 2 ? *donor : nullptr);
    ops += countOps(*module);
    module->walk([&](func::ReturnOp exit) {
      observable += llvm::any_of(exit.getOperands(), [](Value value) {
        return value.getDefiningOp() && value.getDefiningOp()->getNumOperands();
      });
    });
  }
  CHECK(ops / generations < 60);
  CHECK(observable > generations * 8 / 10);
}

// The sanitizer's own allocator knows no such limit.
#if !LLVM_ADDRESS_SANITIZER_BUILD
TEST_CASE("an edit for which MLIR asks for gigabytes is given up") {
  auto invert = [](unsigned dims) {
    GrowthLimit limit;
    return survives([&] {
      (void)inversePermutation(
          AffineMap::get(dims, 0, getAffineDimExpr(0, &test::context())));
    });
  };
  CHECK_FALSE(invert(1U << 30));
  CHECK(invert(1U << 10));
}
#endif

TEST_CASE("no mutant has an effect inside an op that has none") {
  OwningOpRef<ModuleOp> seed = test::parse(R"(
    func.func @f(%t: tensor<2xi8>, %x: i8) -> tensor<3xi8> {
      %r = tensor.pad %t low[1] high[0] {
      ^bb0(%i: index):
        %y = arith.addi %x, %x : i8
        tensor.yield %y : i8
      } : tensor<2xi8> to tensor<3xi8>
      return %r : tensor<3xi8>
    })");
  unsigned callsOutside = 0;
  for (uint64_t index = 0; index < 600; ++index) {
    OwningOpRef<ModuleOp> module = seed->clone();
    mutateWith(*module, index);
    module->walk([&](func::CallOp call) {
      ++callsOutside;
      CHECK(call->getParentOp()->getName().getStringRef() != "tensor.pad");
    });
  }
  CHECK(callsOutside > 0);
}

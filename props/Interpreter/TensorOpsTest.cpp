// The ops that tiling, packing and vectorizing make, and `complex`.

#include "props/Interpreter/Running.h"

using namespace assay;
using namespace assay::test;

static const std::string vectors = R"(
  %a = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : vector<2x3xi32>
  %x = arith.constant dense<[1, 10, -1]> : vector<3xi32>
  %y = arith.constant dense<[100, 200]> : vector<2xi32>
  %some = arith.constant dense<[[true, false, true], [false, false, false]]> : vector<2x3xi1>
  %ends = arith.constant dense<[true, false, true]> : vector<3xi1>
  %t = arith.constant dense<[7, 8, 9, 10]> : tensor<4xi32>
  %c1 = arith.constant 1 : index
  %pad = arith.constant -5 : i32
)";

static std::string matrixTimesVector(const std::string &operands,
                                     const std::string &types) {
  return R"(vector.contract {iterator_types = ["parallel", "reduction"],
      indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (k)>,
                       affine_map<(i, k) -> (i)>]} )" +
         operands + ", %y : " + types + " into vector<2xi32>";
}

TEST_CASE("contractions and reductions start from their accumulator") {
  CHECK(resultOf("vector<2xi32>",
                 vectors + "%r = " +
                     matrixTimesVector("%a, %x",
                                       "vector<2x3xi32>, vector<3xi32>")) ==
        "[118, 248]");
  CHECK(resultOf("vector<3xi32>",
                 vectors + R"(%r = vector.multi_reduction <mul>, %a, %x [0]
      : vector<2x3xi32> to vector<3xi32>)") == "[4, 100, -18]");
  CHECK(resultOf("vector<2x3xi32>", vectors +
                                        "%r = vector.outerproduct %y, %x, %a : "
                                        "vector<2xi32>, vector<3xi32>") ==
        "[[101, 1002, -97], [204, 2005, -194]]");
  CHECK(
      resultOf("vector<3xi32>",
               vectors +
                   "%r = vector.outerproduct %x, %pad : vector<3xi32>, i32") ==
      "[-5, -50, 5]");
}

TEST_CASE("a contraction extends its operands before it multiplies") {
  CHECK(resultOf("vector<2xi32>", vectors + R"(
      %m = arith.constant dense<-100> : vector<2x1xi8>
      %v = arith.constant dense<100> : vector<1xi8>
      %r = )" + matrixTimesVector("%m, %v", "vector<2x1xi8>, vector<1xi8>")) ==
        "[-9900, -9800]");
}

TEST_CASE("a mask leaves lanes out of the op within it") {
  auto masked = [](const std::string &mask, const std::string &op,
                   const std::string &type) {
    std::string maskType = mask == "%some" ? "vector<2x3xi1>" : "vector<3xi1>";
    return resultOf(type, vectors + "%r = vector.mask " + mask + " { " + op +
                              " } : " + maskType + " -> " + type);
  };
  CHECK(masked("%some",
               matrixTimesVector("%a, %x", "vector<2x3xi32>, vector<3xi32>"),
               "vector<2xi32>") == "[98, 200]");
  CHECK(masked("%some",
               "vector.multi_reduction <add>, %a, %y [1] : vector<2x3xi32> to "
               "vector<2xi32>",
               "vector<2xi32>") == "[104, 200]");
  CHECK(masked("%ends", "vector.reduction <maxsi>, %x : vector<3xi32> into i32",
               "i32") == "1");
  CHECK(masked(
            "%ends",
            "vector.transfer_read %t[%c1], %pad : tensor<4xi32>, vector<3xi32>",
            "vector<3xi32>") == "[8, -5, 10]");
  CHECK(
      masked("%ends",
             "vector.transfer_write %x, %t[%c1] : vector<3xi32>, tensor<4xi32>",
             "tensor<4xi32>") == "[7, 1, 9, -1]");
}

TEST_CASE("an empty mask with a pass-through of another shape has no meaning") {
  CHECK_THAT(resultOf("vector<2x3xi32>",
                      vectors +
                          "%r = vector.mask %ends, %a { vector.yield %a : "
                          "vector<2x3xi32> } : vector<3xi1> -> "
                          "vector<2x3xi32>"),
             contains("fits no mask"));
}

TEST_CASE("a gather and a scatter touch only the lanes that are on") {
  std::string types =
      " : tensor<4xi32>, vector<3xi32>, vector<3xi1>, vector<3xi32>";
  CHECK(resultOf("vector<3xi32>",
                 vectors + "%r = vector.gather %t[%c1] [%x], %ends, %x" +
                     types + " into vector<3xi32>") == "[9, 10, 7]");
  CHECK(resultOf("tensor<4xi32>",
                 vectors + "%r = vector.scatter %t[%c1] [%x], %ends, %x" +
                     types + " -> tensor<4xi32>") == "[-1, 8, 1, 10]");
  CHECK_THAT(resultOf("vector<3xi32>",
                      vectors +
                          "%all = arith.constant dense<true> : vector<3xi1>\n"
                          "%r = vector.gather %t[%c1] [%x], %all, %x" +
                          types + " into vector<3xi32>"),
             contains("out of bounds"));
}

TEST_CASE("only the last index of a gather goes on into the next row") {
  auto gatherAt = [](const std::string &row, const std::string &lane) {
    return resultOf(
        "vector<1xi8>",
        "%t = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi8>\n"
        "%c0 = arith.constant 0 : index\n"
        "%on = arith.constant dense<true> : vector<1xi1>\n"
        "%else = arith.constant dense<0> : vector<1xi8>\n"
        "%row = arith.constant " +
            row +
            " : index\n"
            "%at = arith.constant dense<" +
            lane +
            "> : vector<1xi8>\n"
            "%r = vector.gather %t[%row, %c0] [%at], %on, %else : "
            "tensor<2x2xi8>, "
            "vector<1xi8>, vector<1xi1>, vector<1xi8> into vector<1xi8>");
  };
  CHECK(gatherAt("0", "3") == "[4]");
  CHECK_THAT(gatherAt("2", "-1"), contains("out of bounds"));
}

TEST_CASE("packing pads and permutes, and unpacking undoes it") {
  std::string tiles =
      " outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [2] into ";
  std::string pack =
      R"(%t = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi8>
      %pad = arith.constant 0 : i8
      %e = tensor.empty() : tensor<2x2x2xi8>
      %p = linalg.pack %t padding_value(%pad : i8))" +
      tiles + "%e : tensor<2x3xi8> -> tensor<2x2x2xi8>\n";
  CHECK(resultOf(
            "tensor<2x2x2xi8>",
            pack +
                "%r = tensor.cast %p : tensor<2x2x2xi8> to tensor<2x2x2xi8>") ==
        "[[[1, 2], [4, 5]], [[3, 0], [6, 0]]]");
  CHECK(resultOf(
            "tensor<2x3xi8>",
            pack +
                "%o = tensor.empty() : tensor<2x3xi8>\n%r = linalg.unpack %p" +
                tiles + "%o : tensor<2x2x2xi8> -> tensor<2x3xi8>") ==
        "[[1, 2, 3], [4, 5, 6]]");
}

TEST_CASE("packing needs whole tiles, and just enough of them") {
  auto pack = [](const std::string &size, const std::string &tiles) {
    return resultOf("tensor<?x2xi8>", "%n = arith.constant " + size +
                                          " : index\n%m = arith.constant " +
                                          tiles + R"( : index
        %t = tensor.empty(%n) : tensor<?xi8>
        %e = tensor.empty(%m) : tensor<?x2xi8>
        %r = linalg.pack %t inner_dims_pos = [0] inner_tiles = [2] into %e : tensor<?xi8> -> tensor<?x2xi8>)");
  };
  CHECK_THAT(pack("3", "2"), contains("no padding"));
  CHECK_THAT(pack("4", "3"), contains("disagree"));
}

TEST_CASE("softmax works along its dimension, and does not overflow") {
  CHECK(resultOf("tensor<2x2xf32>", R"(
      %t = arith.constant dense<[[1000.0, 0.0], [1000.0, 500.0]]> : tensor<2x2xf32>
      %r = linalg.softmax dimension(0) ins(%t : tensor<2x2xf32>) outs(%t : tensor<2x2xf32>) -> tensor<2x2xf32>)") ==
        "[[0.5, 0], [0.5, 1]]");
}

/// The floats that `@main` returns, which are `f64`.
static std::vector<double> numbersOf(const std::string &module) {
  MainRun run = runMain(module);
  INFO(run.text);
  REQUIRE(!run.fault);
  std::vector<double> numbers;
  for (const Datum &result : run.results)
    numbers.push_back(result.real({64, &llvm::APFloat::IEEEdouble()}));
  return numbers;
}

TEST_CASE("complex ops agree with upstream's expansion of them") {
  std::string op =
      GENERATE(as<std::string>(), "add %z, %w", "sub %z, %w", "mul %z, %w",
               "div %z, %w", "pow %z, %w", "atan2 %z, %w", "neg %z", "conj %z",
               "sign %z", "sqrt %z", "rsqrt %z", "exp %z", "expm1 %z", "log %z",
               "log1p %z", "sin %z", "cos %z", "tan %z", "tanh %z");
  std::string operand =
      GENERATE(as<std::string>(), "[0.5, 1.25]", "[-2.0, -0.75]");
  std::string module = R"(func.func @main() -> (f64, f64, f64, f64) {
      %z = complex.constant )" +
                       operand + R"( : complex<f64>
      %w = complex.constant [1.5, -0.25] : complex<f64>
      %r = complex.)" + op +
                       R"( : complex<f64>
      %re = complex.re %r : complex<f64>
      %im = complex.im %r : complex<f64>
      %abs = complex.abs %z : complex<f64>
      %angle = complex.angle %z : complex<f64>
      return %re, %im, %abs, %angle : f64, f64, f64, f64
    })";
  INFO(op << " at " << operand);
  Transformed expanded = transform(module, "convert-complex-to-standard");
  REQUIRE(expanded.succeeded);
  std::vector<double> ours = numbersOf(module),
                      theirs = numbersOf(expanded.text);
  for (auto [one, other] : llvm::zip_equal(ours, theirs))
    CHECK(std::abs(one - other) < 1e-12);
}

TEST_CASE("complex numbers compare, reinterpret and take integer powers") {
  std::string z =
      "%z = complex.constant [2.0 : f32, 0.0 : f32] : complex<f32>\n";
  CHECK(resultOf("i1", z + "%c = complex.conj %z : complex<f32>\n%r = "
                           "complex.eq %z, %c : complex<f32>") == "1");
  CHECK(resultOf("i1", z + "%c = complex.neg %z : complex<f32>\n%r = "
                           "complex.neq %z, %c : complex<f32>") == "1");
  CHECK(resultOf("i64", z + "%r = complex.bitcast %z : complex<f32> to i64") ==
        "1073741824");
  CHECK(resultOf("f32", z + R"(%n = arith.constant -3 : i32
      %p = complex.powi %z, %n : complex<f32>, i32
      %r = complex.re %p : complex<f32>)") == "0.125");
}

#include "assay/Check/Check.h"
#include "props/Support/Testing.h"

using namespace assay;
using namespace assay::test;

/// The verdict, or for a finding its kind.
static std::string judge(const std::string &before, const std::string &after,
                         const RefinementOptions &options = {}) {
  Outcome outcome = checkRefinement(*parse(before), *parse(after), options);
  UNSCOPED_INFO(outcome.describe());
  return (outcome.isFinding() ? nameOf(outcome.kind) : nameOf(outcome.verdict))
      .str();
}

static std::string function(const std::string &type, const std::string &body) {
  return "func.func private @out(" + type + ") -> " + type +
         "\nfunc.func @f(%a: " + type + ", %b: " + type + ") -> " + type +
         " {\n" + body + "\nreturn %r : " + type + "\n}";
}

TEST_CASE("refinement goes one way") {
  std::string exact = function("i8", "%r = arith.addi %a, %b : i8");
  std::string poison = function("i8", "%r = ub.poison : i8");
  CHECK(judge(exact, function("i8", "%r = arith.addi %b, %a : i8")) == "pass");
  CHECK(judge(exact, function("i8", "%r = arith.ori %a, %b : i8")) ==
        "wrong-result");
  CHECK(judge(poison, exact) == "pass");
  CHECK(judge(exact, poison) == "wrong-result");
}

TEST_CASE("undefined behaviour may go, but not come") {
  std::string plain = function("i8", "%r = arith.addi %a, %b : i8");
  std::string divides = function("i8", R"(%z = arith.subi %a, %a : i8
      %q = arith.divui %a, %z : i8
      %r = arith.addi %a, %b : i8)");
  CHECK(judge(plain, divides) == "undefined-behavior");
  CHECK(judge(divides, plain) == "inconclusive");
}

TEST_CASE("floats are exact unless the original leaves them open") {
  std::string scaled = R"(%k = arith.constant 1.0000002 : f32
      %r = arith.mulf %e, %k : f32)";
  CHECK(judge(function("f32", "%r = arith.addf %a, %b : f32"),
              function("f32", "%e = arith.addf %a, %b : f32\n" + scaled)) ==
        "wrong-result");
  CHECK(judge(function("f32", "%r = math.tanh %a : f32"),
              function("f32", "%e = math.tanh %a : f32\n" + scaled)) == "pass");
  CHECK(judge(function("f32", "%r = math.tanh %a : f32"),
              function("f32", "%r = math.atan %a : f32")) == "wrong-result");
}

TEST_CASE("external calls are compared in order") {
  auto calls = [](const std::string &first, const std::string &second) {
    return function("i8", "%x = call @out(" + first +
                              ") : (i8) -> i8\n%r = call @out(" + second +
                              ") : (i8) -> i8");
  };
  CHECK(judge(calls("%a", "%b"), calls("%a", "%b")) == "pass");
  CHECK(judge(calls("%a", "%b"), calls("%b", "%a")) == "wrong-result");
}

TEST_CASE("a new leak is a finding unless leaks are off") {
  std::string start = "func.func @f() {\n%m = memref.alloc() : memref<4xi8>\n";
  std::string freed = start + "memref.dealloc %m : memref<4xi8>\nreturn }";
  std::string leaked = start + "return }";
  CHECK(judge(freed, leaked) == "leak");
  CHECK(judge(leaked, leaked) == "pass");
  RefinementOptions off;
  off.leaks = RefinementOptions::Leaks::Off;
  CHECK(judge(freed, leaked, off) == "pass");
}

TEST_CASE("lost entry points, endless loops and unknown ops") {
  std::string original = "func.func @f() { return }";
  CHECK(judge(original, "func.func @g() { return }") == "wrong-result");
  CHECK(judge(original, "func.func @f() { cf.br ^l\n^l: cf.br ^l }") == "hang");
  CHECK(judge(original, R"(func.func @f() { "odd.op"() : () -> ()
                           return })") == "inconclusive");
  CHECK(judge(original, "func.func @f(%new: i8) { return }") == "inconclusive");
}

TEST_CASE("a half-lowered return is not taken for a result") {
  CHECK(judge("func.func @f(%a: i8) -> (i8, i8) { return %a, %a : i8, i8 }",
              "func.func @f(%a: i8) -> (i8, i8) { llvm.return %a : i8 }") ==
        "inconclusive");
}

TEST_CASE("each bridge accepts the right program and rejects a wrong one") {
  auto [before, pipeline] = GENERATE(table<std::string, std::string>({
      {R"(func.func @f(%t: tensor<?xi32>) -> (tensor<?xi32>, i32) {
            %k = arith.constant 1 : i32
            %r = arith.addi %t, %t : tensor<?xi32>
            return %r, %k : tensor<?xi32>, i32 })",
       "convert-elementwise-to-linalg,one-shot-bufferize{bufferize-function-"
       "boundaries}"},
      {R"(func.func @f(%x: i32) -> memref<i32> {
            %m = memref.alloc() : memref<i32>
            %y = arith.addi %x, %x : i32
            memref.store %y, %m[] : memref<i32>
            return %m : memref<i32> })",
       "buffer-results-to-out-params{modify-public-functions}"},
      {R"(!tiled = memref<6xi32, affine_map<(i) -> (i floordiv 4, i mod 4)>>
          func.func @f(%m: !tiled) {
            %x = affine.load %m[5] : !tiled
            %y = arith.addi %x, %x : i32
            affine.store %y, %m[2] : !tiled
            return })",
       "normalize-memrefs"},
      {R"(func.func @f(%m: memref<?xi32>, %i: index) -> (memref<*xi32>, i32) {
            %x = memref.load %m[%i] : memref<?xi32>
            %y = arith.addi %x, %x : i32
            %u = memref.cast %m : memref<?xi32> to memref<*xi32>
            return %u, %y : memref<*xi32>, i32 })",
       "convert-to-llvm,reconcile-unrealized-casts"},
      {R"(func.func @f(%t: tuple<i32, tuple<>>) -> i32 {
            %x = stablehlo.get_tuple_element %t[0] : (tuple<i32, tuple<>>) -> i32
            %y = arith.addi %x, %x : i32
            return %y : i32 })",
       "assay-flatten-tuples"},
  }));
  INFO(pipeline);
  auto through = [&, &text = pipeline](const std::string &source) {
    auto module = parse(source);
    REQUIRE(
        llvm::cantFail(Pipeline::parse(text, context())).run(*module).status ==
        PipelineRun::Succeeded);
    return print(*module);
  };
  std::string wrong = before;
  wrong.replace(wrong.find("addi"), 4, "muli");
  CHECK(through(before) != reprint(before));
  CHECK(judge(before, through(before)) == "pass");
  CHECK(judge(before, through(wrong)) == "wrong-result");
}

TEST_CASE("a bare list nests itself") {
  auto stock = [](const char *text) {
    auto pipeline = Pipeline::parse(text, context());
    return pipeline ? pipeline->stockText() : toString(pipeline.takeError());
  };
  CHECK(stock("cse, affine-loop-tile{tile-sizes=2,3}") ==
        "builtin.module(cse,func.func(affine-loop-tile{tile-sizes=2,3}))");
  CHECK(stock("builtin.module(func.func(cse,sccp))") ==
        "builtin.module(func.func(cse),func.func(sccp))");
  CHECK_THAT(stock("cse,nonsense"), contains("unknown pass 'nonsense'"));
}

TEST_CASE("an affine map that overflows proves nothing") {
  std::string scaled =
      function("index", "%r = affine.apply affine_map<(d0) -> (d0 * 16)>(%a)");
  auto multiplied = [](const std::string &factor) {
    return function("index",
                    "%k = arith.constant " + factor +
                        " : index\n"
                        "%r = arith.muli %a, %k overflow<nsw> : index");
  };
  RefinementOptions options;
  options.entry = "f";
  options.inputs = "[4611686018427387904 : index, 0 : index]";
  CHECK(judge(scaled, multiplied("16"), options) == "pass");
  CHECK(judge(scaled, multiplied("17"), options) == "wrong-result");
}

TEST_CASE("a bad cast has no elements, even where its type is static") {
  auto reads = [](const std::string &body) {
    return "func.func @f() -> i8 {\n%n = arith.constant 1 : index\n" + body +
           "\nreturn %r : i8 }";
  };
  CHECK(judge(reads(R"(%t = tensor.empty(%n) : tensor<?xi8>
          %c = tensor.cast %t : tensor<?xi8> to tensor<4xi8>
          %r = tensor.extract %c[%n] : tensor<4xi8>)"),
              reads(R"(%m = memref.alloca(%n) : memref<?xi8>
          %c = memref.cast %m : memref<?xi8> to memref<4xi8>
          %r = memref.load %c[%n] : memref<4xi8>)")) == "inconclusive");
}

TEST_CASE("a clone keeps its elements apart, whatever its layout") {
  for (const char *layout :
       {"strided<[1, ?]>", "affine_map<(i, j)[s] -> (j * s + i)>"}) {
    auto returns = [&](const std::string &tail) {
      return "!t = memref<?x?xi8, " + std::string(layout) + R"(>
          func.func @f(%m: memref<?x?xi8>) -> !t {
          %t = memref.transpose %m (i, j) -> (j, i) : memref<?x?xi8> to !t
          )" +
             tail + " : !t }";
    };
    CHECK(judge(returns("return %t"),
                returns("%c = bufferization.clone %t : !t to !t\nreturn %c")) ==
          "pass");
  }
}

TEST_CASE("a number that equals an address hides no leak") {
  auto keeps = [](const std::string &kept) {
    return R"(memref.global "private" @g : memref<index> = dense<0>
        func.func @f() {
        %m = memref.alloc() : memref<4xi8>
        %g = memref.get_global @g : memref<index>
        )" +
           kept + "\nreturn }";
  };
  CHECK(judge(keeps("memref.dealloc %m : memref<4xi8>"), keeps(R"(
        %a = memref.extract_aligned_pointer_as_index %m : memref<4xi8> -> index
        memref.store %a, %g[] : memref<index>)")) == "leak");
}

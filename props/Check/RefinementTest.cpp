#include "assay/Check/Oracle.h"
#include "props/Support/Testing.h"

using namespace assay;
using namespace assay::test;

/// The verdict, or for a finding its kind.
static std::string judge(const std::string &before, const std::string &after,
                         const CheckOptions &options = {}) {
  Outcome outcome = oracle().compare(*parse(before), *parse(after), options);
  UNSCOPED_INFO(outcome.describe());
  return (outcome.isFinding() ? nameOf(outcome.kind) : nameOf(outcome.verdict))
      .str();
}

static std::string through(const std::string &source,
                           const std::string &pipeline) {
  auto module = parse(source);
  REQUIRE(llvm::cantFail(Pipeline::parse(pipeline, context()))
              .run(*module)
              .status == PipelineRun::Succeeded);
  return print(*module);
}

static std::string edited(std::string text, const std::string &from,
                          const std::string &to) {
  return text.replace(text.find(from), from.size(), to);
}

constexpr const char *toLlvm = "convert-to-llvm,reconcile-unrealized-casts";
constexpr const char *toBuffers =
    "one-shot-bufferize{bufferize-function-boundaries}";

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
  CHECK(judge(poison, exact) == "inconclusive");
  CHECK(judge(function("i8", "%r = arith.addi %a, %b overflow<nsw> : i8"),
              exact) == "pass");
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

TEST_CASE("an error of one shows at the constant that it is about") {
  auto tests = [](const std::string &type, const std::string &limit,
                  const std::string &comparison) {
    return "func.func @f(%other: i8, %x: " + type + ") -> i1 {\n" +
           "%limit = arith.constant " + limit + " : " + type +
           "\n%r = " + comparison + ", %x, %limit : " + type +
           "\nreturn %r : i1 }";
  };
  CHECK(judge(tests("i32", "1234", "arith.cmpi slt"),
              tests("i32", "1234", "arith.cmpi sle")) == "wrong-result");
  CHECK(judge(tests("i32", "1234", "arith.cmpi slt"),
              tests("i32", "1233", "arith.cmpi sle")) == "pass");
  CHECK(judge(tests("f32", "6.5", "arith.cmpf ogt"),
              tests("f32", "6.5", "arith.cmpf oge")) == "wrong-result");
}

TEST_CASE("a cheap function is sure to meet the least integer") {
  CheckOptions options;
  options.seed = GENERATE(range(0, 20));
  CHECK(judge(R"(func.func @f(%x: i32) -> i1 {
                   %zero = arith.subi %x, %x : i32
                   %size = math.absi %x : i32
                   %r = arith.cmpi sge, %size, %zero : i32
                   return %r : i1 })",
              R"(func.func @f(%x: i32) -> i1 {
                   %r = arith.constant true
                   return %r : i1 })",
              options) == "wrong-result");
}

TEST_CASE("a new leak is a finding unless leaks are off") {
  std::string start = "func.func @f() {\n%m = memref.alloc() : memref<4xi8>\n";
  std::string freed = start + "memref.dealloc %m : memref<4xi8>\nreturn }";
  std::string leaked = start + "return }";
  CHECK(judge(freed, leaked) == "leak");
  CHECK(judge(leaked, leaked) == "pass");
  std::string neverRuns = R"(func.func @f() {
      return
    ^dead:
      %m = memref.alloc() : memref<4xi8>
      return })";
  CHECK(judge(neverRuns, leaked) == "pass");
  CHECK(judge("func.func @f() { return }", leaked) == "leak");
  CHECK(judge(R"(func.func @f() -> memref<i8> {
                   %m = memref.alloc() : memref<i8>
                   return %m : memref<i8> })",
              R"(func.func @f() -> memref<i8> {
                   %true = arith.constant true
                   %false = arith.constant false
                   cf.br ^loop(%true : i1)
                 ^loop(%again: i1):
                   %m = memref.alloc() : memref<i8>
                   cf.cond_br %again, ^loop(%false : i1), ^exit
                 ^exit:
                   return %m : memref<i8> })") == "leak");
  CheckOptions off;
  off.leaks = CheckOptions::Leaks::Off;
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
       toLlvm},
      {R"(func.func private @out(memref<?xi8>, i32) -> memref<2xi8>
              attributes {llvm.emit_c_interface}
          func.func @f(%m: memref<?xi8>, %x: i32) -> memref<2xi8> {
            %y = arith.addi %x, %x : i32
            %r = call @out(%m, %y) : (memref<?xi8>, i32) -> memref<2xi8>
            return %r : memref<2xi8> })",
       toLlvm},
      {R"(func.func @f(%a: f8E5M2, %x: i32) -> (f8E5M2, i32) {
            %y = arith.addi %x, %x : i32
            return %a, %y : f8E5M2, i32 })",
       toLlvm},
      {R"(func.func @f(%t: tuple<i32, tuple<>>) -> i32 {
            %x = stablehlo.get_tuple_element %t[0] : (tuple<i32, tuple<>>) -> i32
            %y = arith.addi %x, %x : i32
            return %y : i32 })",
       "assay-flatten-tuples"},
  }));
  INFO(pipeline);
  std::string wrong = edited(before, "addi", "muli");
  CHECK(through(before, pipeline) != reprint(before));
  CHECK(judge(before, through(before, pipeline)) == "pass");
  CHECK(judge(before, through(wrong, pipeline)) == "wrong-result");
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
  CheckOptions options;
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

TEST_CASE("what a correct pass may change raises no alarm") {
  auto [before, pipeline] = GENERATE(table<std::string, std::string>({
      // Edge values: a divisor of 0, and a space that is both vast and empty.
      {R"(func.func @f(%a: index, %b: index) {
            %r = affine.apply affine_map<(d)[s] -> (d floordiv s)>(%a)[%b]
            return })",
       "lower-affine"},
      {R"(func.func @f(%n: index) {
            affine.parallel (%i, %j) = (0, 0) to (%n, 0) {}
            return })",
       "lower-affine,convert-scf-to-cf"},
      // Large tensors cost the original nothing to read.
      {R"(func.func @f(%t: tensor<300000xi8>, %i: index) -> i8 {
            %r = tensor.extract %t[%i] : tensor<300000xi8>
            return %r : i8 })",
       toBuffers},
      {function("index", R"(%t = arith.constant dense<1> : tensor<300000xindex>
            %r = tensor.extract %t[%a] : tensor<300000xindex>)"),
       toBuffers},
      {function("f32",
                R"(%t = arith.truncf %a fastmath<contract> : f32 to bf16
            %r = arith.extf %t fastmath<contract> : bf16 to f32)"),
       "canonicalize"},
      {function("i32", R"(%z = arith.constant 0.0 : f32
            %nan = arith.divf %z, %z : f32
            %bits = arith.bitcast %nan : f32 to i32
            %s = arith.shrui %bits, %a : i32
            %f = arith.bitcast %s : i32 to f32
            vector.print %f : f32
            %r = arith.addi %a, %b : i32)"),
       "canonicalize"},
      {function("index",
                "%r = affine.linearize_index [%a, %b] by (4, 1000) : index"),
       "affine-expand-index-ops"},
      {function("index",
                "%q, %r = affine.delinearize_index %a into (1, 2) : index, "
                "index"),
       "canonicalize"},
      {R"(!row = memref<1x6xi8, strided<[6, 1]>>
          func.func @f(%m: memref<4x5x6xi8>) -> index {
            %v = memref.subview %m[0, 0, 0] [1, 1, 6] [1, 1, 1]
                : memref<4x5x6xi8> to !row
            %b, %o, %n:2, %s:2 = memref.extract_strided_metadata %v
                : !row -> memref<i8>, index, index, index, index, index
            return %s#0 : index })",
       "canonicalize"},
  }));
  INFO(before);
  std::string after = through(before, pipeline);
  CHECK(after != reprint(before));
  CHECK(judge(before, after) == "pass");
}

TEST_CASE("no bridge leads to a buffer of narrowed indices") {
  std::string before = R"(func.func @f(%m: memref<4xindex>, %i: index) {
      memref.store %i, %m[%i] : memref<4xindex>
      return })";
  CHECK(judge(before,
              through(before, "finalize-memref-to-llvm{index-bitwidth=32},"
                              "convert-func-to-llvm{index-bitwidth=32},"
                              "reconcile-unrealized-casts")) == "inconclusive");
}

TEST_CASE("faults that need particular inputs are found") {
  auto [before, from, to] =
      GENERATE(table<std::string, std::string, std::string>({
          // An offset that is not 0.
          {R"(!t = memref<4xi32, strided<[?], offset: ?>>
          func.func @f(%m: !t) -> !t {
            %b, %o, %n, %s = memref.extract_strided_metadata %m
                : !t -> memref<i32>, index, index, index
            %v = memref.reinterpret_cast %b to offset: [%o], sizes: [4],
                strides: [%s] : memref<i32> to !t
            return %v : !t })",
           "%v = memref.reinterpret_cast %b to offset: [%o]",
           "%z = arith.constant 0 : index\n"
           "%v = memref.reinterpret_cast %b to offset: [%z]"},
          // A size that the slice fits in.
          {R"(func.func @f(%t: tensor<?xi32>) -> tensor<4xi32> {
            %r = tensor.extract_slice %t[4] [4] [1]
                : tensor<?xi32> to tensor<4xi32>
            return %r : tensor<4xi32> })",
           "%t[4]", "%t[3]"},
          // Size 0.
          {R"(func.func @f(%m: memref<?xi8>) -> index {
            %zero = arith.constant 0 : index
            %one = arith.constant 1 : index
            %n = memref.dim %m, %zero : memref<?xi8>
            %r = arith.maxsi %n, %zero : index
            return %r : index })",
           "%n, %zero", "%n, %one"},
      }));
  INFO(before);
  CHECK(judge(before, before) == "pass");
  CHECK(judge(before, edited(before, from, to)) == "wrong-result");
}

TEST_CASE("an original that is already lowered shows its results and globals") {
  std::string source = R"(memref.global @g : memref<i32> = dense<0>
      func.func @f(%a: i32, %b: i32) -> (i32, i32) {
        %g = memref.get_global @g : memref<i32>
        memref.store %a, %g[] : memref<i32>
        return %a, %b : i32, i32 })";
  auto judgeLowered = [&](const char *from, const char *to) {
    return judge(through(source, toLlvm),
                 through(edited(source, from, to), toLlvm));
  };
  CHECK(judgeLowered("%a", "%a") == "pass");
  CHECK(judgeLowered("return %a, %b", "return %b, %a") == "wrong-result");
  CHECK(judgeLowered("store %a", "store %b") == "wrong-result");
}

TEST_CASE("an argument may be freed only if the original frees it") {
  std::string keeps = "func.func @f(%m: memref<i8>) { return }";
  std::string frees =
      edited(keeps, "return", "memref.dealloc %m : memref<i8>\nreturn");
  CHECK(judge(frees, frees) == "pass");
  CHECK(judge(keeps, frees) == "undefined-behavior");
}

TEST_CASE("a float that is open is still compared where its error is small") {
  std::string sum = R"(func.func @f(%v: vector<4xf32>) -> f32 {
      %w = vector.shuffle %v, %v [0, 1, 2, 3] : vector<4xf32>, vector<4xf32>
      %r = vector.reduction <add>, %w : vector<4xf32> into f32
      return %r : f32 })";
  CHECK(judge(sum, edited(sum, "0, 1, 2, 3", "3, 1, 0, 2")) == "pass");
  CHECK(judge(sum, edited(sum, "0, 1, 2, 3", "0, 1, 2, 2")) == "wrong-result");

  std::string loop = function("f32", R"(%c1 = arith.constant 1 : index
      %n = arith.constant 5 : index
      %r = scf.parallel (%i) = (%c1) to (%n) step (%c1) init (%a) -> f32 {
        scf.reduce(%b : f32) {
        ^bb0(%x: f32, %y: f32):
          %z = arith.mulf %x, %y : f32
          scf.reduce.return %z : f32 } })");
  CHECK(judge(loop, edited(loop, "constant 5", "constant 4")) ==
        "wrong-result");

  std::string chain =
      function("f32", "%e = math.tanh %a : f32\n%r = math.exp %e : f32");
  CHECK(judge(chain, edited(chain, "exp", "cos")) == "wrong-result");
}

TEST_CASE("a signature may have very many arguments") {
  std::string wide = "func.func @f(%a: i8";
  for (unsigned i = 0; i < 40000; ++i)
    wide += ", %a" + std::to_string(i) + ": i8";
  wide += ") { return }";
  CHECK(judge(wide, wide) == "pass");
}

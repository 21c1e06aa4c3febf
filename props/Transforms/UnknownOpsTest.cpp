// Ops that a transform has no rule for: what it assumes of them, and how a
// user tells it more.

#include "assay/Transforms/Dps/Dps.h"
#include "mlir/IR/Verifier.h"
#include "props/Transforms/Outcomes.h"

using namespace mlir;
using namespace assay::test;

TEST_CASE("a buffer that may be written later stays a result") {
  auto around = [](const std::string &write) {
    return R"(func.func @f(%x: i8, %c: i1, %n: index, %other: memref<i8>) -> memref<i8> {
      %m = memref.alloc() : memref<i8>
      )" + write +
           "\nreturn %m : memref<i8> }";
  };
  std::string store = "memref.store %x, %m[] : memref<i8>\n";
  std::string pass = "assay-dps-wrap{memrefs=true}";
  CHECK_THAT(outputOf(around("scf.if %c {" + store + "}"), pass),
             contains("__dps_f"));
  for (const std::string &write :
       {"%token = async.execute {" + store + "async.yield }",
        "\"stablehlo.later\"() ({" + store +
            "\"stablehlo.end\"() : () -> () }) : () -> ()",
        std::string("affine.dma_start %other[], %m[], %other[], %n : "
                    "memref<i8>, memref<i8>, memref<i8>")})
    checkLeftAlone(around(write), pass, "stays a result");
}

TEST_CASE("no division is moved ahead of an op that may end the program") {
  auto [op, isHarmless] = GENERATE(table<std::string, bool>(
      {{"memref.store %c, %m[] : memref<i1>", true},
       {"scf.if %c { %b = memref.alloc() : memref<i1> }", true},
       {"%w = shape.cstr_require %c, \"zero\"", false},
       {"scf.if %c { llvm.intr.trap }", false},
       {"\"stablehlo.check\"(%c) : (i1) -> ()", false}}));
  std::string text = outputOf("func.func @f(%a: index, %n: index, %c: i1, %m: "
                              "memref<i1>) -> tensor<?xi1> {\n" +
                                  op + R"(
        %q = arith.divui %a, %n : index
        %t = tensor.splat %c[%q] : tensor<?xi1>
        return %t : tensor<?xi1>
      })",
                              "assay-dps-wrap");
  CAPTURE(text);
  CHECK(StringRef(text).contains("bufferize.result") == isHarmless);
}

TEST_CASE("a hook gives a tensor with an encoding its buffer") {
  std::string text = R"(
    !t = tensor<?xf32, 3>
    func.func @f(%t: !t, %u: tensor<*xf32>) -> (!t, tensor<*xf32>) {
      return %t, %u : !t, tensor<*xf32>
    }
    func.func @g(%t: !t, %u: tensor<*xf32>) {
      %r:2 = call @f(%t, %u) : (!t, tensor<*xf32>) -> (!t, tensor<*xf32>)
      return
    })";
  // As a pass, it also loads the dialects that the function needs.
  checkLeftAlone(text, "assay-dps-wrap", "encoding");
  IRRewriter rewriter(&context());
  OwningOpRef<ModuleOp> module = parse(text);
  assay::DpsOptions options;
  options.bufferType = [](TensorType tensor) -> BaseMemRefType {
    return MemRefType::get({7}, tensor.getElementType());
  };
  CHECK(assay::wrapInDps(rewriter, *module, options).declined == 1);
  options.bufferType = [&](TensorType tensor) -> BaseMemRefType {
    Attribute space = rewriter.getI64IntegerAttr(3);
    if (!tensor.hasRank())
      return UnrankedMemRefType::get(tensor.getElementType(), space);
    return MemRefType::get(tensor.getShape(), tensor.getElementType(),
                           AffineMap(), space);
  };
  CHECK(assay::wrapInDps(rewriter, *module, options).functions == 1);
  CHECK(succeeded(verify(*module)));
  CHECK_THAT(print(*module),
             contains("-> (memref<?xf32, 3>, memref<*xf32, 3>)"));
}

/// A loop, a conditional and a barrier of these names, which pass `!t` on.
static std::string passingThrough(const std::string &loop,
                                  const std::string &conditional,
                                  const std::string &barrier) {
  return R"(!t = tuple<tensor<i1>, tuple<tensor<f32>>>
    func.func @f(%t: !t, %i: tensor<i32>) -> !t {
      %a:2 = "stablehlo.)" +
         loop + R"("(%t, %i) <{kept = 1}> ({
      ^bb0(%x: !t, %j: tensor<i32>):
        %go = stablehlo.get_tuple_element %x[0] : (!t) -> tensor<i1>
        "stablehlo.return"(%go) : (tensor<i1>) -> ()
      }, {
      ^bb0(%x: !t, %j: tensor<i32>):
        "stablehlo.return"(%x, %i) : (!t, tensor<i32>) -> ()
      }) : (!t, tensor<i32>) -> (!t, tensor<i32>)
      %b = "stablehlo.)" +
         conditional + R"("(%a#1) ({
        "stablehlo.return"(%a#0) : (!t) -> ()
      }, {
        "stablehlo.return"(%t) : (!t) -> ()
      }) : (tensor<i32>) -> !t
      %c = "stablehlo.)" +
         barrier + R"("(%b) : (!t) -> !t
      return %c : !t
    })";
}

TEST_CASE("tuples go through the ops in the table") {
  std::string text =
      passingThrough("while", GENERATE("if", "case"), "optimization_barrier");
  std::string flat = outputOf(text, "assay-flatten-tuples");
  CHECK_THAT(flat, !contains("tuple") && contains("<{kept = 1"));
  CHECK_THAT(flat, contains("\"stablehlo.return\"(%arg3, %arg4, %arg2)"));
  std::string restored =
      outputOf(text, "assay-flatten-tuples{record=true},assay-retuple");
  CHECK_THAT(restored,
             !contains("assay.") && contains("%0:2 = \"stablehlo.while\""));
  CHECK(outputOf(restored, "assay-flatten-tuples") == flat);
}

TEST_CASE("a user adds to the table") {
  std::string text = passingThrough("repeat", "choose", "fence");
  CHECK_THAT(outputOf(text, "assay-flatten-tuples"), contains("tuple"));
  std::string table =
      "loop-op=stablehlo.repeat conditional-op=stablehlo.choose "
      "identity-op=stablehlo.fence}";
  CHECK_THAT(outputOf(text, "assay-flatten-tuples{" + table),
             !contains("tuple"));
  CHECK_THAT(outputOf(text, "assay-flatten-tuples{record=true " + table +
                                ",assay-retuple{" + table),
             !contains("assay."));
}

TEST_CASE("an op that does not fit its row keeps its tuples") {
  Transformed result =
      transform(passingThrough("case", "while", "if"), "assay-flatten-tuples");
  CHECK(result.succeeded);
  CHECK(StringRef(result.diagnostics).count("keeps its tuples") == 2);
  CHECK_THAT(result.text, contains("%1 = stablehlo.tuple"));
}

TEST_CASE("the tuple ops take the types that StableHLO finds compatible") {
  std::string text = reprint(R"(
    !t = tuple<tensor<?xf32>>
    func.func @f(%x: tensor<4xf32>) -> tensor<*xf32> {
      %t = "stablehlo.tuple"(%x) : (tensor<4xf32>) -> !t
      %y = stablehlo.get_tuple_element %t[0] : (!t) -> tensor<*xf32>
      return %y : tensor<*xf32>
    })");
  // To cancel the two would give the result another type.
  CHECK(outputOf(text, "assay-flatten-tuples") == text);
}

TEST_CASE("the edges of a switch change together") {
  std::string text = R"(
    func.func private @f(%n: i32, %x: tuple<i8, i16>, %dead: i64, %y: f32) -> f32 {
      cf.switch %n : i32, [default: ^a(%dead, %x : i64, tuple<i8, i16>), 1: ^c,
                           2: ^b(%y, %dead : f32, i64), 3: ^a(%dead, %x : i64, tuple<i8, i16>)]
    ^a(%d: i64, %t: tuple<i8, i16>):
      %v = stablehlo.get_tuple_element %t[1] : (tuple<i8, i16>) -> i16
      vector.print %v : i16
      cf.br ^c
    ^b(%z: f32, %e: i64):
      vector.print %z : f32
      cf.br ^c
    ^c:
      return %y : f32
    })";
  CHECK_THAT(
      outputOf(text, "assay-flatten-tuples,assay-dedup-args{unused=true}"),
      contains("default: ^bb1(%arg1 : i16)") && contains("1: ^bb3,") &&
          contains("2: ^bb2(%arg2 : f32)") && contains("3: ^bb1(%arg1 : i16)"));
}

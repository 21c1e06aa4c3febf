#include "assay/Transforms/Signature/Signature.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "props/Support/Testing.h"

using namespace mlir;
using namespace assay::test;

static constexpr const char *program = R"(
  func.func private @f(%a: i64 {x.a}, %b: i64, %c: i64, %d: f32, %e: i64)
      -> (i64, i64, i64 {x.r}) {
    %s = arith.addi %b, %c : i64
    return %s, %s, %a : i64, i64, i64
  }
  func.func @main(%x: i64, %y: i64, %z: f32) -> i64 {
    %r:3 = call @f(%x, %y, %y, %z, %x) {arg_attrs = [{x.s}, {}, {}, {}, {}]}
        : (i64, i64, i64, f32, i64) -> (i64, i64, i64)
    %s = arith.addi %r#0, %r#1 : i64
    return %s : i64
  })";

static std::string remap(const std::string &maps) {
  return "assay-remap-signature{function=f " + maps + "}";
}

static std::string run(const std::string &text, const std::string &pipeline) {
  Transformed result = transform(text, pipeline);
  INFO(result.diagnostics);
  REQUIRE(result.succeeded);
  return result.text;
}

/// Dedups, and checks that a second run changes nothing.
static std::string dedup(const std::string &text,
                         const std::string &options = "unused=true") {
  std::string pass = "assay-dedup-args{" + options + "}";
  std::string result = run(text, pass);
  CHECK(run(result, pass) == result);
  return result;
}

static void checkRefused(const std::string &text, const std::string &pipeline,
                         const std::string &reason, bool isError = true) {
  Transformed result = transform(text, pipeline);
  CHECK(result.succeeded != isError);
  CHECK(result.text == reprint(text));
  CHECK_THAT(result.diagnostics, contains(reason));
}

TEST_CASE("the manual's example") {
  checkExamplesIn("docs/transforms/signature.md");
}

TEST_CASE("a permutation moves attributes, and its inverse undoes it") {
  std::string moved = run(program, remap("args=1,2,3,4,0 results=1,2,0"));
  CHECK_THAT(moved, contains("%arg1: i64 {x.a}"));
  CHECK_THAT(moved, contains("-> (i64 {x.r}, i64, i64)"));
  CHECK_THAT(moved, contains("[{}, {x.s}, {}, {}, {}]"));
  CHECK(run(moved, remap("args=4,0,1,2,3 results=2,0,1")) == reprint(program));
}

TEST_CASE("two maps in turn equal their composition") {
  CHECK(run(program, remap("args=2,1,1,0,3") + "," +
                         remap("args=-1,0,1,2 results=0,0,1")) ==
        run(program, remap("args=1,0,0,-1,2 results=0,0,1")));
}

TEST_CASE("a wrong map is refused by position") {
  auto [maps, reason] = GENERATE(table<std::string, std::string>(
      {{"args=0,1", "argument 2 has no target"},
       {"results=0,1,2,3", "result 3 does not exist"},
       {"args=0,1,2,3,5", "argument 4 is mapped to 5"},
       {"args=0,1,2,3,-2", "argument 4 is mapped to -2"},
       {"args=0,1,1,3,4", "nothing becomes argument 2"},
       {"args=0,1,2,2,3", "argument 3 with argument 2: their types"},
       {"args=0,1,2,3,0", "argument 4 with argument 0: their attributes"},
       {"args=0,1,2,3,1", "argument 4 with argument 1: they are different"},
       {"args=-1,0,1,2,3", "cannot drop argument 0"},
       {"results=-1,0,1", "cannot drop result 0"}}));
  checkRefused(program, remap(maps), reason);
}

TEST_CASE("a dropped argument may feed a dropped result") {
  CHECK_THAT(run(program, remap("args=-1,0,1,2,3 results=0,1,-1")),
             !contains("x."));
}

TEST_CASE("functions that cannot change are refused") {
  std::string swap = remap("args=1,0");
  checkRefused("", swap, "no function named 'f'");
  checkRefused("", "assay-remap-signature", "needs function");
  checkRefused("func.func private @f(i1, i8)", swap, "body is elsewhere");
  checkRefused("llvm.func @f(%a: i1, %b: i8, ...) { llvm.return }", swap,
               "variadic");
  checkRefused(R"(func.func @f() -> (i1, i8) { "x.exit"() : () -> () })",
               remap("results=1,0"), "exit");
  std::string taken = std::string(program) + R"("x.use"() <{f = @f}> : ()->())";
  checkRefused(taken, remap("args=1,0,2,3,4"), "address is taken");
  checkRefused(taken, "assay-dedup-args", "address is taken", false);
  checkRefused(program, "assay-dedup-args{function=main}", "public");
  checkRefused(R"("x.scope"() ({
      func.func private @f(%unused: i8) { return }
    }) : () -> ())",
               "assay-dedup-args", "symbol table", false);
}

TEST_CASE("two noalias arguments stay apart") {
  std::string text = R"(
    func.func private @f(%a: memref<i8> {llvm.noalias},
                         %b: memref<i8> {llvm.noalias}) { return }
    func.func @main(%m: memref<i8>) {
      call @f(%m, %m) : (memref<i8>, memref<i8>) -> ()
      return
    })";
  checkRefused(text, remap("args=0,0"), "distinct");
  checkRefused(text, "assay-dedup-args", "argument 1 of @f", false);
}

TEST_CASE("dedup sees through mutual recursion") {
  std::string text = R"(
    func.func private @f(%a: i8, %b: i8, %c: i8, %n: i8) -> (i8, i8) {
      %m = arith.addi %n, %n : i8
      %r:2 = call @g(%b, %a, %c, %m) : (i8, i8, i8, i8) -> (i8, i8)
      return %r#1, %r#0 : i8, i8
    }
    func.func private @g(%a: i8, %b: i8, %c: i8, %n: i8) -> (i8, i8) {
      %k = arith.muli %c, %c : i8
      %r:2 = call @f(%a, %b, %k, %n) : (i8, i8, i8, i8) -> (i8, i8)
      return %a, %b : i8, i8
    }
    func.func @main(%x: i8, %y: i8) -> i8 {
      %r:2 = call @f(%x, %x, %x, %y) : (i8, i8, i8, i8) -> (i8, i8)
      return %r#1 : i8
    })";
  CHECK_THAT(dedup(text, "unused=false"),
             contains("@f(%arg0: i8, %arg1: i8, %arg2: i8) -> i8"));
  CHECK_THAT(dedup(text),
             contains("@f(%arg0: i8) -> i8") && !contains("arith"));
}

TEST_CASE("dedup merges only what all calls agree on") {
  CHECK_THAT(dedup(readProjectFile("corpus/signature/calls-disagree.mlir")),
             contains("@mix(%arg0: i64, %arg1: i64, %arg2: i64) ->"));
}

TEST_CASE("a dead argument takes dead block arguments with it") {
  CHECK_THAT(
      dedup(readProjectFile("corpus/signature/dead-block-arg-mixed.mlir")),
      contains("@route(%arg0: i1, %arg1: i64) ->"));
}

TEST_CASE("public functions of any dialect change only on request") {
  std::string text = R"(module @inner {
    llvm.func @f(%a: i8, %b: i8) -> i8 { llvm.return %a : i8 }
    llvm.func @main(%x: i8) -> i8 {
      %r = llvm.call @f(%x, %x) : (i8, i8) -> i8
      llvm.return %x : i8
    }
  }
  module {})";
  CHECK(dedup(text) == reprint(text));
  CHECK_THAT(dedup(text, "unused=true public=true"),
             contains("llvm.func @f() {") &&
                 contains("@main(%arg0: i8) -> i8"));
  CHECK_THAT(dedup(text, "function=inner::f public=true"),
             contains("@f(%arg0: i8) -> i8"));
}

TEST_CASE("a use in the body of an inner module keeps a result") {
  CHECK_THAT(dedup(R"(module { module @inner {
    func.func private @second(%a: i8, %b: i32) -> i32 { return %b : i32 }
    %a = "other.give"() : () -> i8
    %b = "other.give"() : () -> i32
    %r = func.call @second(%a, %b) : (i8, i32) -> i32
    "other.use"(%r) : (i32) -> ()
  } })"),
             contains("@second(%arg0: i32) -> i32"));
}

TEST_CASE("equal constants are merged, and unequal ones are not") {
  CHECK_THAT(dedup(readProjectFile("corpus/signature/equal-constants.mlir")),
             contains("@f(%arg0: f64, %arg1: f64) -> f64"));
}

TEST_CASE("results stay where a return cannot follow them") {
  std::string name =
      GENERATE("return-needs-its-operand.mlir", "return-inside-region.mlir");
  CHECK_THAT(dedup(readProjectFile("corpus/signature/" + name)),
             contains("@f(%arg0: i32) -> i32"));
}

TEST_CASE("the output keeps the rules that only LLVM checks") {
  std::string text =
      readProjectFile("corpus/signature/musttail-and-returned.mlir");
  CHECK(dedup(text) == reprint(text));
  checkRefused(text, "assay-dedup-args{function=first}", "musttail");
  checkRefused(text, "assay-dedup-args{function=forward}", "musttail");
  checkRefused(text, "assay-remap-signature{function=set results=-1}",
               "llvm.returned");
}

TEST_CASE("calls outside functions count, and tie their callees together") {
  std::string result = dedup(R"(
    func.func private @f(%a: i8, %b: i8, %c: i8) -> (i8, i8, i8) {
      return %a, %b, %c : i8, i8, i8
    }
    func.func private @g(%a: i8, %b: i8, %c: i8) -> i8 {
      %s = arith.addi %a, %b : i8
      return %s : i8
    }
    %x = arith.constant 1 : i8
    %y = arith.constant 2 : i8
    %r:3 = func.call @f(%x, %x, %y) : (i8, i8, i8) -> (i8, i8, i8)
    %s = func.call @g(%r#0, %r#1, %r#2) : (i8, i8, i8) -> i8
    "x.use"(%s) : (i8) -> ())");
  CHECK_THAT(result, contains("@f(%arg0: i8) -> i8") &&
                         contains("@g(%arg0: i8) -> i8"));
}

TEST_CASE("a function and its call can be remapped separately") {
  auto module = parse(program);
  auto function = module->lookupSymbol<func::FuncOp>("f");
  auto call = *module->lookupSymbol<func::FuncOp>("main")
                   .getOps<func::CallOp>()
                   .begin();
  IRRewriter rewriter(&context());
  assay::SignatureMap map{{1, 0, 0, -1, 2}, {0, 0, 1}};
  CHECK(succeeded(assay::remapFunction(rewriter, function, map)));
  CHECK(succeeded(assay::remapCall(rewriter, call, map)));
  CHECK(print(*module) == run(program, remap("args=1,0,0,-1,2 results=0,0,1")));
}

TEST_CASE("a call alone is refused a map that it contradicts") {
  auto module = parse(R"(
    func.func private @f(i8, i8) -> i8
    func.func @main(%x: i8, %y: i8) -> i8 {
      %r = call @f(%x, %y) : (i8, i8) -> i8
      return %r : i8
    })");
  std::string before = print(*module);
  auto call = *module->lookupSymbol<func::FuncOp>("main")
                   .getOps<func::CallOp>()
                   .begin();
  IRRewriter rewriter(&context());
  ScopedDiagnosticHandler quiet(&context(), [](Diagnostic &) {});
  for (const assay::SignatureMap &map :
       {assay::SignatureMap{{0, 0}, {}}, {{}, {-1}}, {{0}, {}}})
    CHECK(failed(assay::remapCall(rewriter, call, map)));
  CHECK(print(*module) == before);
}

TEST_CASE("a function outside the root is not remapped") {
  auto module = parse(program), other = parse("");
  std::string before = print(*module);
  ScopedDiagnosticHandler quiet(&context(), [](Diagnostic &) {});
  IRRewriter rewriter(&context());
  CHECK(failed(assay::remapSignature(rewriter, *other,
                                     module->lookupSymbol<func::FuncOp>("f"),
                                     {{4, 3, 2, 1, 0}, {}})));
  CHECK(print(*module) == before);
}

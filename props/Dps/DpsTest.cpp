#include "assay/Transforms/Dps/Dps.h"
#include "mlir/AsmParser/AsmParser.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/Verifier.h"
#include "props/Support/Testing.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace assay::test;

static constexpr const char *pass = "assay-dps-wrap{memrefs=true}";

/// Splits, and checks that a second run changes nothing.
static std::string wrap(const std::string &text) {
  Transformed result = transform(text, pass);
  INFO(text << result.diagnostics);
  REQUIRE(result.succeeded);
  CHECK(transform(result.text, pass).text == result.text);
  return result.text;
}

static void checkDeclined(const std::string &text, const std::string &reason) {
  Transformed result = transform(text, pass);
  CHECK(result.succeeded);
  CHECK(result.text == reprint(text));
  CHECK_THAT(result.diagnostics, contains(reason));
}

/// A function that returns `%r`, which `body` defines.
static std::string returning(const std::string &type, const std::string &body) {
  return "!t = " + type +
         "\nfunc.func @f(%n: index, %c: i1, %x: i64, %a: !t, "
         "%cell: memref<index>) -> !t {\n%c0 = arith.constant 0 : index\n" +
         body + "\nreturn %r : !t\n}\n";
}

TEST_CASE("the manual's example") { checkExamplesIn("docs/transforms/dps.md"); }

TEST_CASE("the wrapper computes a size that follows from the arguments") {
  std::string body = GENERATE(
      "%r = tensor.insert %x into %a[%n] : !t", "%r = arith.addi %a, %a : !t",
      "%r = bufferization.alloc_tensor() copy(%a) : !t",
      "%d = tensor.dim %a, %c0 : !t\n%s = arith.addi %d, %n : index\n"
      "%r = tensor.empty(%s) : !t",
      "%i = arith.index_cast %x : i64 to index\n"
      "%s = arith.select %c, %i, %n : index\n%r = tensor.empty(%s) : !t",
      "%e = tensor.empty() : tensor<3xi64>\n"
      "%r = tensor.cast %e : tensor<3xi64> to !t",
      "%r = tensor.extract_slice %a[0][%n][1] : !t to !t",
      "%r = tensor.concat dim(0) %a, %a : (!t, !t) -> !t",
      "%r = tensor.pad %a low[1] high[%n] { ^b(%i: index): "
      "tensor.yield %x : i64 } : !t to !t",
      "%r = tensor.generate %n { ^b(%i: index): tensor.yield %x : i64 } : !t",
      "%r = scf.for %i = %c0 to %n step %n iter_args(%t = %a) -> !t {\n"
      "%u = tensor.insert %x into %t[%i] : !t\nscf.yield %u : !t }",
      "cf.cond_br %c, ^done(%a : !t), ^more\n^more:\n"
      "%s = call @f(%n, %c, %x, %a, %cell) : "
      "(index, i1, i64, !t, memref<index>) -> !t\n"
      "cf.br ^done(%s : !t)\n^done(%r: !t):");
  std::string text = returning("tensor<?xi64>", body);
  CHECK_THAT(wrap(text), contains("memref<?xi64> {bufferize.result}"));
}

TEST_CASE("sizes are followed through calls") {
  std::string text =
      wrap(returning("tensor<?xi64>", "%r = call @g(%n) : (index) -> !t") + R"(
    func.func @g(%n: index) -> !t {
      %s = arith.muli %n, %n : index
      %r = tensor.empty(%s) : !t
      return %r : !t
    })");
  CHECK(StringRef(text).count("bufferize.result") == 2);
  CHECK(StringRef(text).count("arith.muli") == 3);
}

TEST_CASE("sizes are followed through reshapes") {
  std::string text =
      wrap(readProjectFile("corpus/dps/size-through-reshapes.mlir"));
  CHECK(StringRef(text).count("bufferize.result") == 3);
}

TEST_CASE("a size that may trap is not computed ahead of its guard") {
  for (std::string name :
       {"behind-assertion", "behind-exit", "of-affine-division"})
    CHECK_THAT(wrap(readProjectFile("corpus/dps/size-" + name + ".mlir")),
               !contains("bufferize.result"));
  auto divideBy = [](const std::string &divisor, const std::string &guard) {
    return wrap(returning("tensor<?xi64>",
                          guard + "\n%c2 = arith.constant 2 : index\n" +
                              "%s = arith.divui %n, " + divisor +
                              " : index\n%r = tensor.empty(%s) : !t"));
  };
  std::string guard = R"(cf.assert %c, "")";
  CHECK_THAT(divideBy("%n", guard), !contains("bufferize.result"));
  CHECK_THAT(divideBy("%c2", guard), contains("bufferize.result"));
  CHECK_THAT(divideBy("%n", ""), contains("bufferize.result"));
}

TEST_CASE("the core allocates what the wrapper cannot size") {
  std::string text = GENERATE(
      returning("tensor<?xi64>", "%s = memref.load %cell[] : memref<index>\n"
                                 "%r = tensor.empty(%s) : !t"),
      returning("tensor<?xi64>", "%e = tensor.empty(%n) : !t\n"
                                 "%r = arith.select %c, %e, %a : !t"),
      returning("tensor<?xi64>",
                "%r = scf.for %i = %c0 to %n step %n iter_args(%t = %a) -> !t {"
                "%u = tensor.concat dim(0) %t, %t : (!t, !t) -> !t\n"
                "scf.yield %u : !t }"),
      returning("tensor<*xi64>", "%r = arith.addi %a, %a : !t"));
  std::string result = wrap(text);
  CHECK_THAT(result, !contains("bufferize.result"));
  CHECK_THAT(result, contains("materialize_in_destination"));
}

TEST_CASE("restrict is used only where no empty tensor can be shared") {
  CHECK_THAT(wrap(R"(
    func.func @f(%x: i64) -> (tensor<i64>, tensor<i64>) {
      %e = tensor.empty() : tensor<i64>
      %r = tensor.insert %x into %e[] : tensor<i64>
      return %r, %e : tensor<i64>, tensor<i64>
    })"),
             !contains("restrict"));
  CHECK_THAT(wrap(returning(
                 "tensor<i64>",
                 "%r = scf.for %i = %c0 to %n step %n iter_args(%t = %a) -> !t "
                 "{ %e = tensor.empty() : !t\nscf.yield %e : !t }")),
             !contains("restrict"));
  CHECK_THAT(wrap(returning("tensor<i64>",
                            "cf.br ^again\n^again:\n%r = tensor.empty() : !t\n"
                            "cf.cond_br %c, ^again, ^done\n^done:")),
             !contains("restrict"));
  std::string merged = wrap(readProjectFile("corpus/dps/several-exits.mlir"));
  CHECK(StringRef(merged).count("materialize_in_destination") == 2);
}

TEST_CASE("taken names and called addresses are handled") {
  CHECK_THAT(
      wrap(readProjectFile("corpus/dps/name-taken-and-address-taken.mlir")),
      contains("func.func private @__dps_pair_0("));
  CHECK_THAT(wrap(readProjectFile("corpus/dps/suffix-is-anothers-name.mlir")),
             contains("@__dps_f_0(") && contains("@__dps_f_1("));
}

TEST_CASE("result attributes follow their values") {
  CHECK_THAT(wrap(R"(
    func.func @f(%t: tensor<i8> {x.a}, %k: i8) -> (tensor<i8> {x.b}, i8 {x.c}) {
      return %t, %k : tensor<i8>, i8
    })"),
             contains("@__dps_f(%arg0: tensor<i8> {x.a}, %arg1: i8, %arg2: "
                      "memref<i8> {bufferize.result, x.b}) -> (i8 {x.c})"));
}

TEST_CASE("functions that cannot be split are left alone") {
  std::string plain = returning("tensor<i64>", "%r = arith.addi %a, %a : !t");
  checkDeclined("func.func private @f() -> tensor<i8>", "body is elsewhere");
  checkDeclined(returning("tensor<2xi8, 1>", "%r = tensor.empty() : !t"),
                "encoding");
  checkDeclined(returning("tensor<2x!x.y>", "%r = tensor.empty() : !t"),
                "element type");
  checkDeclined(plain + R"("x.use"() {f = [@f]} : () -> ())", "address");
  checkDeclined(R"(func.func @f() -> tensor<i8> { "x.exit"() : () -> () })",
                "exit");
}

TEST_CASE("a sole allocation becomes the out-parameter") {
  std::string text = wrap(returning("memref<?xi64>", R"(
    %r = memref.alloc(%n) {alignment = 64} : !t
    %v = memref.subview %r[0][1][1] : !t to memref<1xi64, strided<[1]>>
    memref.store %x, %v[%c0] : memref<1xi64, strided<[1]>>
    call @read(%r) : (!t) -> ())") +
                          R"(
    func.func @read(%m: !t) {
      call @read(%m) : (!t) -> ()
      return
    })");
  CHECK_THAT(text, contains("bufferize.result"));
  CHECK_THAT(text, contains("alignment = 64"));
  CHECK_THAT(text, !contains("memref.copy"));
}

TEST_CASE("one of several allocations is copied and freed") {
  std::string text = readProjectFile("corpus/dps/hoist-two-exits.mlir");
  CHECK_THAT(wrap(text), contains("memref.copy") && contains("memref.dealloc"));
  CHECK_THAT(
      transform(text, "assay-dps-wrap{memrefs=true free-copied=false}").text,
      !contains("memref.dealloc"));
  CHECK(transform(text, "assay-dps-wrap").text == reprint(text));
}

TEST_CASE("a memref that something else may reach stays a result") {
  std::string body =
      GENERATE("%e = memref.alloc() : !t\n%r = arith.select %c, %e, %a : !t",
               "%r = memref.alloc() : !t\nmemref.dealloc %r : !t",
               "%r = memref.alloc() : !t\n\"x.keep\"(%r) : (!t) -> ()",
               "%r = memref.alloc() : !t\n%p = memref.alloca() : memref<!t>\n"
               "memref.store %r, %p[] : memref<!t>");
  checkDeclined(returning("memref<2xi64>", body), "not provably");
}

TEST_CASE("a memref that the wrapper cannot allocate stays a result") {
  checkDeclined(
      returning("memref<2xi64, strided<[2]>>", "%r = memref.alloc() : !t"),
      "layout");
  checkDeclined(returning("memref<?xi64>",
                          "%s = memref.load %cell[] : memref<index>\n"
                          "%r = memref.alloc(%s) : !t"),
                "shape");
}

TEST_CASE("the hooks allocate, copy and choose") {
  auto module = parse(returning("tensor<i64>", "%r = tensor.empty() : !t") +
                      "func.func @g(%t: !t) -> !t { return %t : !t }");
  context().getOrLoadDialect<memref::MemRefDialect>();
  assay::DpsOptions options;
  options.filter = [](func::FuncOp f) { return f.getName() == "f"; };
  options.allocate = [](OpBuilder &builder, Location loc, MemRefType type,
                        ValueRange sizes, IntegerAttr) -> Value {
    return builder.create(loc, builder.getStringAttr("x.new"), sizes, {type})
        ->getResult(0);
  };
  options.copy = [](OpBuilder &builder, Location loc, Value from, Value to,
                    bool) {
    builder.create(loc, builder.getStringAttr("x.copy"), {from, to});
  };
  IRRewriter rewriter(&context());
  CHECK(assay::wrapInDps(rewriter, *module, options).functions == 1);
  CHECK(succeeded(verify(*module)));
  CHECK_THAT(print(*module), contains("x.new") && contains("x.copy"));
}

TEST_CASE("a function whose results all stay counts as declined") {
  auto module = parse(
      "func.func @f(%m: memref<i8>) -> memref<i8> { return %m : memref<i8> }");
  assay::DpsOptions options;
  options.memrefs = true;
  ScopedDiagnosticHandler quiet(&context(), [](Diagnostic &) {});
  IRRewriter rewriter(&context());
  assay::DpsStatistics done = assay::wrapInDps(rewriter, *module, options);
  CHECK(done.functions == 0);
  CHECK(done.declined == 1);
}

TEST_CASE("a buffer stays fresh through a select") {
  CHECK_THAT(transform(R"(func.func @f(%c: i1) -> memref<i8> {
                           %a = memref.alloc() : memref<i8>
                           %b = memref.alloc() : memref<i8>
                           %m = arith.select %c, %a, %b : memref<i8>
                           return %m : memref<i8>
                         })",
                       "assay-dps-wrap{memrefs=true}")
                 .text,
             contains("bufferize.result"));
}

TEST_CASE("a buffer type that cannot hold its tensor is not used") {
  auto [type, isUsed] = GENERATE(table<std::string, bool>({
      {"memref<2xi8, 1>", true},
      {"", false},
      {"memref<2xi16>", false},
      {"memref<*xi8>", false},
      {"memref<2xi8, strided<[2]>>", false},
  }));
  auto module = parse(returning("tensor<2xi8>", "%r = tensor.empty() : !t"));
  context()
      .loadDialect<memref::MemRefDialect,
                   bufferization::BufferizationDialect>();
  assay::DpsOptions options;
  options.bufferType = [&type = type](TensorType) {
    return type.empty() ? nullptr
                        : cast<BaseMemRefType>(parseType(type, &context()));
  };
  ScopedDiagnosticHandler quiet(&context(), [](Diagnostic &) {});
  IRRewriter rewriter(&context());
  CAPTURE(type);
  CHECK(assay::wrapInDps(rewriter, *module, options).functions == isUsed);
}

TEST_CASE("a size behind a very long chain is left to the core") {
  constexpr int links = 50000;
  std::string text = "func.func @f(%n0: index) -> tensor<?xi8> {\n";
  for (int i = 0; i < links; ++i)
    text += llvm::formatv("%n{0} = arith.xori %n{1}, %n0 : index\n", i + 1, i);
  text += llvm::formatv("%t = tensor.empty(%n{0}) : tensor<?xi8>\n", links);
  Transformed run =
      transform(text + "return %t : tensor<?xi8> }", "assay-dps-wrap");
  REQUIRE(run.succeeded);
  CHECK(StringRef(run.text).contains("@__dps_f(%arg0: index) -> memref<?xi8>"));
}

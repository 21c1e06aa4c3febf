#include "assay/Transforms/Tuples/Tuples.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "props/Support/Testing.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace assay::test;

static std::string run(const std::string &text, const std::string &pipeline) {
  Transformed result = transform(text, pipeline);
  INFO(text << result.diagnostics);
  REQUIRE(result.succeeded);
  return result.text;
}

static std::vector<Type> getSignatureTypes(const std::string &text) {
  std::vector<Type> found;
  parse(text)->walk([&](Operation *op) {
    if (auto function = dyn_cast<FunctionOpInterface>(op))
      found.push_back(function.getFunctionType());
    for (Region &region : op->getRegions()) {
      llvm::append_range(found, op->getResultTypes());
      for (Block &block : region)
        llvm::append_range(found, block.getArgumentTypes());
    }
  });
  return found;
}

/// Flattens, and checks idempotence and the round trip.
static std::string flatten(const std::string &text,
                           const std::string &options = "signatures=true") {
  std::string pass = "assay-flatten-tuples{" + options + "}";
  std::string record = "assay-flatten-tuples{record=true " + options + "}";
  std::string flat = run(text, pass);
  CHECK(run(flat, pass) == flat);
  std::string restored = run(run(text, record), "assay-retuple");
  CHECK_THAT(restored, !contains("assay."));
  CHECK(getSignatureTypes(restored) == getSignatureTypes(text));
  CHECK(run(restored, pass) == flat);
  return flat;
}

static void checkKept(const std::string &text, const std::string &reason,
                      const std::string &pass = "assay-flatten-tuples") {
  Transformed result = transform(text, pass);
  CHECK(result.succeeded);
  CHECK(result.text == reprint(text));
  CHECK_THAT(result.diagnostics, contains(reason));
}

TEST_CASE("the manual's example") {
  checkExamplesIn("docs/transforms/tuples.md");
}

TEST_CASE("no tuple is left in the corpus") {
  std::string name = GENERATE("arg-result-attrs", "for-switch-region",
                              "public-result", "while-state");
  CHECK_THAT(flatten(readProjectFile("corpus/tuples/" + name + ".mlir")),
             !contains("tuple"));
}

TEST_CASE("branches, selects and affine loops are flattened") {
  std::string type =
      GENERATE("tuple<>", "tuple<i8>", "tuple<tuple<i8, tuple<>>, f32, i1>",
               "tuple<(tuple<i8, i8>) -> tuple<>, i8>", "(tuple<i8>) -> ()");
  CHECK_THAT(flatten("!t = " + type + R"(
    func.func private @outside(!t) -> !t
    func.func @f(%a: !t, %b: !t, %c: i1, %k: i32, %n: index) -> !t {
      cf.switch %k : i32, [default: ^x(%a, %k : !t, i32),
                           1: ^x(%b, %k : !t, i32), 2: ^y(%b : !t)]
    ^y(%u: !t):
      %s = arith.select %c, %u, %a : !t
      %l = affine.for %i = 0 to %n iter_args(%t = %s) -> !t {
        %v = func.call @outside(%t) : (!t) -> !t
        affine.yield %v : !t
      }
      return %l : !t
    ^x(%p: !t, %q: i32):
      cf.cond_br %c, ^y(%p : !t), ^x(%a, %q : !t, i32)
    })"),
             !contains("tuple"));
}

TEST_CASE("function-typed values follow their functions") {
  CHECK_THAT(flatten(R"(
    !t = tuple<i8, i16>
    func.func @id(%t: !t) -> !t { return %t : !t }
    func.func @main(%t: !t, %c: i1, %g: (!t) -> !t) -> !t {
      %f = func.constant @id : (!t) -> !t
      %h = arith.select %c, %f, %g : (!t) -> !t
      %r = func.call_indirect %h(%t) : (!t) -> !t
      return %r : !t
    })"),
             contains("(i8, i16) -> (i8, i16)") && !contains("tuple"));
}

TEST_CASE("attributes go to the leaves and come back") {
  std::string text = R"(
    func.func private @f(tuple<i8, i8> {x.a}, tuple<> {x.b}, i1 {x.c}))";
  CHECK_THAT(flatten(text), contains("(i8 {x.a}, i8 {x.a}, i1 {x.c})"));
  CHECK(run(text, "assay-flatten-tuples{record=true},assay-retuple") ==
        reprint(text));
}

TEST_CASE("an op that needs a tuple gets one of the module's family") {
  CHECK(flatten(R"(
    func.func @f(%t: tuple<tuple<i8>>) -> tuple<i8> {
      %e = mhlo.get_tuple_element %t[0] : (tuple<tuple<i8>>) -> tuple<i8>
      "x.first"() : () -> ()
      %r = "x.use"(%e) : (tuple<i8>) -> tuple<i8>
      return %r : tuple<i8>
    })") == reprint(R"(
    func.func @f(%a: i8) -> i8 {
      "x.first"() : () -> ()
      %e = mhlo.tuple %a : tuple<i8>
      %r = "x.use"(%e) : (tuple<i8>) -> tuple<i8>
      %b = mhlo.get_tuple_element %r[0] : (tuple<i8>) -> i8
      return %b : i8
    })"));
}

TEST_CASE("any pair of ops cancels, and signatures can be kept") {
  std::string text = R"(
    func.func @f(%t: tuple<i8>) -> tuple<i8> {
      %a = "x.get"(%t) <{at = 0}> : (tuple<i8>) -> i8
      %r = "x.make"(%a) : (i8) -> tuple<i8>
      return %r : tuple<i8>
    })";
  CHECK(
      flatten(text,
              "signatures=false tuple-op=x.make get-op=x.get index-attr=at") ==
      reprint("func.func @f(%t: tuple<i8>) -> tuple<i8> {"
              "return %t : tuple<i8> }"));
  CHECK_FALSE(transform(text, "assay-retuple{tuple-op=x.make}").succeeded);
}

TEST_CASE("what unknown ops hold on to is kept") {
  std::string function = "func.func private @f(tuple<i8>)\n";
  checkKept(function + R"("x.use"() {f = @f} : () -> ())", "its signature");
  checkKept(function + R"(func.func @g() {
      %f = func.constant @f : (tuple<i8>) -> ()
      "x.use"(%f) : ((tuple<i8>) -> ()) -> ()
      return
    })",
            "a function type keeps");
  checkKept(R"(func.func @g() {
      "x.jump"()[^b] : () -> ()
    ^b(%t: tuple<i8>):
      return
    })",
            "a block keeps");
  checkKept(R"(%t = "x.loop"() ({}) : () -> tuple<i8>)", "'x.loop' keeps");
}

TEST_CASE("a tuple that doubles forty times is kept whole") {
  std::string text = "!t0 = tuple<i8>\n";
  for (int i = 1; i <= 40; ++i)
    text += llvm::formatv("!t{0} = tuple<!t{1}, !t{1}>\n", i, i - 1);
  auto module = parse(text + "func.func @f(%t: !t40) { return }");
  IRRewriter rewriter(&context());
  CHECK(assay::flattenTuples(rewriter, *module) == 0);
}

TEST_CASE("ops that cannot be tuple ops are not built") {
  std::string options = GENERATE(
      "tuple-op=arith.addi get-op=arith.subi",
      "tuple-op=arith.none get-op=mhlo.get_tuple_element",
      "tuple-op=mhlo.get_tuple_element get-op=mhlo.tuple",
      "tuple-op=mhlo.tuple get-op=mhlo.get_tuple_element index-attr=position");
  checkKept(readProjectFile("corpus/tuples/wrong-op-names.mlir"),
            "registered as something else",
            "assay-flatten-tuples{" + options + "}");
}

TEST_CASE("a stale record is not trusted") {
  checkKept("func.func private @f(i8) attributes "
            "{assay.tuple_type = (tuple<i8, i8>) -> ()}",
            "no longer describes", "assay-retuple");
  checkKept(R"(
    func.func @f(%g: (i8) -> (), %x: i8)
        attributes {assay.tuple_type = ((tuple<i8>) -> (), i8) -> ()} {
      func.call_indirect %g(%x) : (i8) -> ()
      return
    })",
            "no tuples are restored", "assay-retuple");
}

TEST_CASE("a conditional that lost its else gets no results back") {
  checkKept(R"(
    func.func @f(%c: i1) {
      scf.if %c {} {assay.tuple_type = () -> tuple<>}
      return
    })",
            "no longer describes", "assay-retuple");
}

TEST_CASE("a leaf gets only the attributes that are valid for it") {
  CHECK_THAT(
      flatten("func.func private @f(tuple<!llvm.ptr, i8> {llvm.noalias})"),
      contains("(!llvm.ptr {llvm.noalias}, i8)"));
}

TEST_CASE("a tuple that is too deep is kept, with a remark") {
  std::string type = "i8";
  for (int depth = 0; depth < 65; ++depth)
    type.insert(0, "tuple<").push_back('>');
  std::string text = "func.func @f(%t: " + type + ") { return }";
  Transformed result = transform(text, "assay-flatten-tuples");
  CHECK(result.text == reprint(text));
  CHECK_THAT(result.diagnostics, contains("kept whole"));
}

TEST_CASE(
    "a function, a block and a loop count as changed, and a call does not") {
  auto module = parse(R"(
    !t = tuple<i8, i8>
    func.func @f(%t: !t, %n: index) {
      %r = scf.for %i = %n to %n step %n iter_args(%u = %t) -> !t { scf.yield %u : !t }
      cf.br ^next(%r : !t)
    ^next(%v: !t):
      call @f(%v, %n) : (!t, index) -> ()
      return
    })");
  IRRewriter rewriter(&context());
  CHECK(assay::flattenTuples(rewriter, *module, {.record = true}) == 3);
  CHECK(assay::retuple(rewriter, *module) == 3);
}

TEST_CASE("a function type inside a tuple that is kept whole stays as it is") {
  std::string text = "!f = (tuple<i8>) -> ()\n!t0 = tuple<!f>\n";
  for (int i = 1; i <= 70; ++i)
    text += llvm::formatv("!t{0} = tuple<!t{1}>\n", i, i - 1);
  std::string holder = GENERATE("func.func private @holds(!t70)",
                                "func.func @holds(%t: !t70) { return }");
  CHECK_THAT(run(text + holder + R"(
    func.func @calls(%f: !f, %t: tuple<i8>) {
      func.call_indirect %f(%t) : !f
      return
    })",
                 "assay-flatten-tuples"),
             contains("@calls(%arg0: (tuple<i8>) -> (), %arg1: i8)"));
}

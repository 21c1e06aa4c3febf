#include "assay/Transforms/MemRefUses/MemRefUses.h"
#include "mlir/AsmParser/AsmParser.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/IR/Verifier.h"
#include "props/MemRefUses/Expect.h"

using namespace mlir;
using namespace assay;
using namespace assay::test;

/// Replaces the result of the op marked `from` by that of the op marked `to`,
/// with those marked `extra` and `symbol`. Checks that a refusal is harmless.
static Transformed replace(const std::string &body, const std::string &map,
                           Deallocs deallocs = Deallocs::Keep) {
  context().loadDialect<affine::AffineDialect>();
  auto module = parse(inFunction("memref<8xi32>", body));
  auto marked = [&](StringRef mark) {
    SmallVector<Value> values;
    module->walk([&](Operation *op) {
      if (op->hasAttr(mark))
        values.push_back(op->getResult(0));
    });
    return values;
  };
  IndexRemap remap{.extraIndices = marked("extra"),
                   .symbols = marked("symbol")};
  if (!map.empty())
    remap.map = parseAffineMap(map, &context());
  std::string before = print(*module);
  Transformed result;
  ScopedDiagnosticHandler handler(&context(), [&](Diagnostic &diagnostic) {
    result.diagnostics += diagnostic.str();
  });
  IRRewriter rewriter(&context());
  DominanceInfo dominance;
  result.succeeded = succeeded(replaceAllMemRefUses(rewriter, marked("from")[0],
                                                    marked("to")[0], remap,
                                                    dominance, deallocs));
  result.text = print(*module);
  CHECK(succeeded(verify(*module)));
  CHECK((result.text != before) == result.succeeded);
  if (result.succeeded && deallocs == Deallocs::Replace)
    CHECK(marked("from")[0].use_empty());
  return result;
}

static const std::string from = "%a = memref.alloc() {from} : !t\n";
static const std::string to = "%b = memref.alloc() {to} : memref<2x16xi32>\n";
static const std::string extra = "%e = arith.constant {extra} 7 : index\n";
static const std::string load = "%r = affine.load %a[%n] : !t\n";

TEST_CASE("every kind of access is redirected, in every position") {
  Transformed result = replace(from + to + extra + R"(
    %s = arith.constant {symbol} 5 : index
    %0 = memref.load %a[%n] {nontemporal = true} : !t
    memref.store %v, %a[%n] : !t
    %1 = memref.atomic_rmw addi %v, %a[%n] : (i32, !t) -> i32
    %2 = memref.generic_atomic_rmw %a[%n] : !t {
    ^body(%old: i32):
      memref.atomic_yield %old : i32
    }
    memref.prefetch %a[%n], read, locality<1>, data : !t
    memref.dma_start %a[%c0], %a[%c4], %n, %a[%c1], %c4, %c1 : !t, !t, !t
    memref.dma_wait %a[%c1], %n : !t
    %3 = affine.load %a[%n + symbol(%c1)] : !t
    affine.store %v, %a[0] : !t
    %4 = affine.vector_load %a[0] : !t, vector<4xi32>
    affine.vector_store %4, %a[4] : !t, vector<4xi32>
    affine.prefetch %a[0], read, locality<1>, data : !t
    affine.dma_start %a[0], %a[%n], %a[1], %c4 : !t, !t, !t
    affine.dma_wait %a[1], %c4 : !t
    memref.dealloc %a : !t)",
                               "(i)[s] -> (i + s)", Deallocs::Replace);
  INFO(result.diagnostics);
  REQUIRE(result.succeeded);
  CHECK_THAT(result.text, contains("%alloc_0[%c7, %0] {nontemporal = true}"));
  CHECK_THAT(result.text, contains("[%c7, %arg1 + symbol(%c1) + symbol(%c5)]"));
  CHECK_THAT(result.text, contains("dma_start %alloc_0[%c7, symbol(%c5)], "
                                   "%alloc_0[%c7, %arg1 + symbol(%c5)], "
                                   "%alloc_0[%c7, symbol(%c5) + 1], %c4"));
}

TEST_CASE("a dealloc stays with the old memref by default") {
  CHECK_THAT(
      replace(from + to + extra + load + "memref.dealloc %a : !t", "").text,
      contains("dealloc %alloc : memref<8xi32>"));
}

TEST_CASE("a dealloc ahead of the new memref can stay, but cannot follow") {
  std::string early = from + "memref.dealloc %a : !t\n" +
                      "%b = memref.alloc() {to} : !t\n" + load;
  CHECK(replace(early, "").succeeded);
  CHECK_THAT(replace(early, "", Deallocs::Replace).diagnostics,
             contains("not dominated"));
}

TEST_CASE("a replacement that does not fit changes nothing") {
  auto reason = [](const std::string &body, const std::string &map = "") {
    Transformed result = replace(body, map);
    CHECK_FALSE(result.succeeded);
    return result.diagnostics;
  };
  const char *shift = "(i)[s] -> (0, i + s)";
  CHECK_THAT(reason(from + to + load), contains("ranks"));
  CHECK_THAT(reason(from + to + load, shift), contains("each symbol"));
  CHECK_THAT(reason(from + "%b = memref.alloc() {to} : memref<8xf32>\n" + load),
             contains("element types"));
  CHECK_THAT(reason(from + "%b = arith.constant {to} 0 : i8\n" + load),
             contains("ranked memrefs"));
  CHECK_THAT(reason(from + to + "%e = arith.constant {extra} 0 : i8\n" + load),
             contains("type index"));
  CHECK_THAT(reason(from + to + extra + load + "\"use\"(%a) : (!t) -> ()"),
             contains("escape"));
  CHECK_THAT(reason(from + to + load + extra), contains("by an extra index"));
  CHECK_THAT(reason(from + extra + load + to), contains("by the new memref"));
  CHECK_THAT(reason(from + to + load + "%s = arith.constant {symbol} 0 : index",
                    shift),
             contains("by a symbol"));

  CHECK_THAT(reason(R"(
    %b = memref.alloc() {to} : !t
    builtin.module {
      %a = memref.alloc() {from} : !t
      %r = affine.load %a[0] : !t
    })"),
             contains("by the new memref"));

  auto varying = [](const std::string &mark) {
    return from + to + "affine.for %i = 0 to 2 {\n %k = \"make\"() {" + mark +
           "} : () -> index\n" + load + "}";
  };
  CHECK_THAT(reason(varying("extra")), contains("affine dimension"));
  CHECK_THAT(reason(varying("symbol"), shift), contains("affine symbol"));
}

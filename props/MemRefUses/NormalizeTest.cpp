#include "props/MemRefUses/Expect.h"

using namespace assay::test;

static const char *const pass = "assay-normalize-memrefs";
static const std::string tiled =
    "!t = memref<10xi32, affine_map<(i) -> (i floordiv 4, i mod 4)>>\n";
static const std::string dynamic = "!t = memref<?x?xi32, affine_map<(i, j) -> "
                                   "(j, i floordiv 4, i mod 4)>>\n";

static void expectNoLayout(const std::string &text) {
  expectChanged(pass, text, {"memref<3x4xi32>"});
  CHECK_THAT(transform(text, pass).text, !contains("memref<10"));
}

TEST_CASE("normalising follows calls, recursion and nested modules") {
  expectNoLayout(tiled + R"(module { module @inner {
    func.func @top() -> (i1, !t) {
      %a = memref.alloc() : !t
      %c, %r = call @again(%a, %a) : (!t, !t) -> (i1, !t)
      return %c, %r : i1, !t
    }
    func.func private @again(%a: !t, %b: !t) -> (i1, !t) {
      %c, %r = call @again(%b, %a) : (!t, !t) -> (i1, !t)
      return %c, %r : i1, !t
    }
    func.func @forever() -> !t {
      cf.br ^again
    ^again:
      cf.br ^again
    }
  }})");
}

TEST_CASE("normalising follows loops and branches") {
  expectNoLayout(tiled + R"(func.func @f(%a: !t, %c: i1, %n: index) -> !t {
    %0 = affine.for %i = 0 to 0 iter_args(%x = %a) -> !t { affine.yield %x : !t }
    %1 = scf.for %i = %n to %n step %n iter_args(%x = %0) -> !t {
      scf.yield %a : !t
    }
    %2 = scf.while (%x = %1) : (!t) -> !t { scf.condition(%c) %x : !t } do {
    ^body(%y: !t):
      scf.yield %y : !t
    }
    %3 = scf.if %c -> !t { scf.yield %2 : !t } else { scf.yield %a : !t }
    %4 = arith.select %c, %3, %a : !t
    cf.cond_br %c, ^exit(%4 : !t), ^exit(%a : !t)
  ^exit(%r: !t):
    return %r : !t
  ^unreachable(%u: !t):
    return %u : !t
  })");
}

TEST_CASE("a strided layout becomes its footprint") {
  expectChanged(
      pass, inFunction("memref<2x2xi32, strided<[-4, 1], offset: 5>>", R"(
    %a = memref.reinterpret_cast %x to offset: [5], sizes: [2, 2], strides: [-4, 1] : !x to !t
    affine.store %v, %a[1, 1] : !t
    %w = affine.vector_load %a[0, 0] : !t, vector<2xi32>
    memref.dma_start %x[%c0], %a[%c0, %c0], %n, %x[%c1] : !x, !t, !x)"),
      {"offset: [0], sizes: [7], strides: [1]", "cast[2]", "cast[5]"});
}

TEST_CASE("a dynamic size is recovered or the layout is kept") {
  auto asking = [](const std::string &dim) {
    return dynamic + "func.func @f(%a: !t) -> index {\n %i = arith.constant " +
           dim + " : index\n %r = memref.dim %a, %i : !t\n return %r : index }";
  };
  expectChanged(pass, asking("1"),
                {"memref.dim %arg0, %c0 : memref<?x?x4xi32>"});
  expectDeclined(pass, asking("0"), "could not be recovered");
  expectDeclined(pass, dynamic + R"(func.func @f(%a: !t, %b: memref<?x?xi32>) {
    memref.copy %a, %b : !t to memref<?x?xi32>
    return
  })",
                 "could not be recovered");
}

TEST_CASE("a size that serves as an affine symbol stays one") {
  expectDeclined(pass, R"(!t = memref<2x3xi32, affine_map<(i, j) -> (j, i)>>
    func.func @f(%a: !t) {
      affine.for %i = 0 to 2 {
        %n = memref.dim %a, %i : !t
        affine.for %j = 0 to %n {}
      }
      return
    })",
                 "affine symbol");
}

TEST_CASE("signatures that others rely on are kept") {
  expectDeclined(pass, tiled + R"(func.func private @outside(!t)
    func.func @f() {
      %a = memref.alloc() : !t
      call @outside(%a) : (!t) -> ()
      return
    })",
                 "@outside is only declared");
  std::string function = "func.func @f(%a: !t) { return }\n";
  expectDeclined(pass, tiled + function + "%f = func.constant @f : (!t) -> ()",
                 "more than calls");
  expectDeclined(pass,
                 tiled + "module @m {" + function +
                     "}\n \"use\"() {of = [@m::@f]} : () -> ()",
                 "more than calls");
  for (const char *referrer :
       {"func.func private @g(i1 {my.hook = @f})",
        "%c = arith.constant {my.hook = @f} true",
        "func.func @g() { call @g() {res_attrs = [{my.hook = @f}]} : () -> () "
        "return }"})
    expectDeclined(pass, tiled + function + referrer, "more than calls");
  expectDeclined("assay-normalize-memrefs{public=false}", tiled + function,
                 "is public");
}

TEST_CASE("the address of a namesake in another module does not count") {
  expectChanged(
      pass,
      readProjectFile("corpus/memref-uses/namesake-in-nested-module.mlir"),
      {"memref<2x4xi64>"});
}

TEST_CASE("layouts that cannot be moved into the accesses are kept") {
  auto taking = [](const std::string &layout) {
    return "func.func @f(%a: memref<4xi32, " + layout + ">) { return }";
  };
  expectDeclined(pass, taking("strided<[?]>"), "run time");
  expectDeclined(pass, taking("strided<[-1]>"), "negative");
  expectDeclined(pass, taking("affine_map<(i) -> (i floordiv 0)>"), "negative");
  expectDeclined(pass, tiled + "%a = \"make\"() : () -> !t", "dictates");
  expectDeclined(pass, tiled + "%a = memref.alloc() {assay.remap} : !t",
                 "remap");
  expectDeclined(pass, tiled + R"(func.func @f() {
      "jump"()[^next] : () -> ()
    ^next(%a: !t):
      return
    })",
                 "dictates");
  expectDeclined(pass, tiled + R"(func.func @f(%a: !t, %box: memref<!t>) {
      memref.store %a, %box[] : memref<!t>
      return
    })",
                 "escape");
}

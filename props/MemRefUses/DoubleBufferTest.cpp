#include "props/MemRefUses/Expect.h"

using namespace assay::test;

static const char *const pass = "assay-double-buffer";
static const char *const carried = "earlier iteration";

static std::string inLoop(const std::string &body,
                          const std::string &after = "") {
  return inFunction("memref<4xi32>",
                    "%a = memref.alloc() {alignment = 128} : !t\n"
                    "affine.for %i = 1 to %n step 3 {\n" +
                        body + "\n}\n" + after);
}

static std::string fill(const std::string &bounds, const std::string &index) {
  return "affine.for %j = " + bounds + " { affine.store %v, %a[" + index +
         "] : !t }\n";
}

static const std::string readAny = "%r = memref.load %a[%n] : !t\n";

static void expectDoubled(const std::string &text) {
  expectChanged(
      pass, text,
      {"alignment = 128", "memref<2x4xi32>", "(d0 floordiv 3) mod 2"});
}

TEST_CASE("a buffer that each iteration rewrites is doubled") {
  expectDoubled(
      inLoop(fill("0 to 4", "%j") + readAny, "memref.dealloc %a : !t"));
  expectDoubled(inLoop(fill("0 to 4 step 2", "%j") +
                       fill("0 to 2", "3 - %j * 2") + readAny));
  // A second trip of the outer loop would be out of bounds.
  expectDoubled(inLoop("affine.for %k = 0 to 1 {" +
                       fill("0 to 4", "%k * 4 + %j") + "}\n" + readAny));
  expectDoubled(inLoop("affine.store %v, %a[%n] : !t\n" + readAny));
  expectDoubled(inLoop(fill("1 to 3", "%j") + R"(affine.for %j = 0 to 2 {
    %k = affine.apply affine_map<(j) -> (j + 1)>(%j)
    %r = memref.load %a[%k] : !t
  })"));
  expectDoubled(inLoop("%b = memref.alloca() : !t\n"
                       "memref.copy %b, %a : !t to !t\n" +
                       readAny));
  expectDoubled(inLoop(R"(
    affine.dma_start %x[%i], %a[0], %a[3], %c4 : !x, !t, !t
    affine.dma_wait %a[3], %c4 : !t
    %r = affine.vector_load %a[0] : !t, vector<4xi32>)"));
}

TEST_CASE("an unsigned loop fills a buffer unless a bound is negative") {
  auto fillFrom = [](const std::string &start) {
    return inLoop("%from = arith.constant " + start + R"( : index
      %one = arith.constant 1 : index
      scf.for unsigned %j = %from to %c4 step %one {
        memref.store %v, %a[%j] : !t
      }
    )" + readAny);
  };
  expectDoubled(fillFrom("0"));
  expectDeclined(pass, fillFrom("-1"), carried);
}

TEST_CASE("a buffer that may carry a value is not doubled") {
  for (const std::string &body :
       {readAny + fill("0 to 4", "%j"), fill("0 to 3", "%j") + readAny,
        fill("0 to 4 step 2", "%j") + readAny, fill("0 to %n", "%j") + readAny,
        fill("0 to 0", "%n") + readAny, fill("0 to 4", "%i") + readAny,
        "scf.if %c {" + fill("0 to 4", "%j") + "}\n" + readAny,
        "affine.for %j = 0 to 4 { affine.store %v, %a[%j] : !t\n" + readAny +
            "}",
        "affine.dma_start %x[0], %a[0], %x[9], %n : !x, !t, !x\n" + readAny,
        std::string(
            "%r = memref.atomic_rmw addi %v, %a[%n] : (i32, !t) -> i32")})
    expectDeclined(pass, inLoop(body), carried);
}

TEST_CASE("tiles, parallel loops and both arms of a conditional count") {
  std::string text = readProjectFile(
      "corpus/memref-uses/double-buffer-tile-in-both-arms.mlir");
  expectChanged(pass, text, {"memref<2x2x4xi64>"});
  for (auto [whole, part] : {std::pair("to (2, 2)", "to (2, 1)"),
                             {"%i = 0 to 4 {", "%i = 1 to 4 {"}}) {
    std::string less = text;
    expectDeclined(pass, less.replace(less.find(whole), strlen(whole), part),
                   carried);
  }
}

TEST_CASE("a nest with linear indices counts whatever its trips") {
  auto reading = [](const std::string &written, const std::string &read) {
    return inFunction("memref<300x302xi32>", R"(
      %a = memref.alloc() : !t
      affine.for %i = 0 to 8 {
        affine.for %j = 0 to 299 { affine.for %idle = 0 to 99999 {
          affine.for %k = 0 to 300 { affine.store %v, %a[)" +
                                                 written + R"(] : !t }
        } }
        %r = affine.load %a[)" + read + "] : !t\n}");
  };
  for (const char *written : {"%j, %k + 1", "298 - %j, 300 - %k"}) {
    for (const char *read : {"0, 1", "298, 300"})
      expectChanged(pass, reading(written, read), {"memref<2x300x302xi32>"});
    for (const char *read : {"0, 0", "7, 301", "299, 1"})
      expectDeclined(pass, reading(written, read), carried);
  }
}

TEST_CASE("an scf.for of any type alternates a buffer of dynamic size") {
  auto filling = [](const std::string &end) {
    return inFunction("memref<?xi32>", R"(%a = memref.alloca(%n) : !t
      %size = memref.dim %a, %c0 : !t
      scf.for %i = %v to %v step %v : i32 {
        scf.for %j = %c0 to )" + end + R"( step %c1 {
          memref.store %i, %a[%j] : !t
        }
        %r = memref.load %a[%c1] : !t
      })");
  };
  expectChanged(pass, filling("%size"),
                {"alloca(%arg1)", "memref<2x?xi32>", "arith.divui"});
  expectDeclined(pass, filling("%c1"), carried);
}

TEST_CASE("a run of elements covers no longer one from the same place") {
  auto reading = [](const std::string &lanes) {
    return inLoop(R"(%two = vector.broadcast %v : i32 to vector<2xi32>
      affine.vector_store %two, %a[%n] : !t, vector<2xi32>
      %r = affine.vector_load %a[%n] : !t, vector<)" +
                  lanes + "xi32>");
  };
  expectDoubled(reading("1"));
  expectDoubled(reading("2"));
  expectDeclined(pass, reading("3"), carried);
}

TEST_CASE("a transfer fills a buffer unless it is shorter or leaves gaps") {
  auto staging = [](const std::string &space, const std::string &counts) {
    return inFunction("memref<?xi32, " + space + ">",
                      R"(%a = memref.alloc(%n) : !t
      affine.for %i = 0 to 8 {
        affine.dma_start %x[%i], %a[0], %x[63], )" +
                          counts + R"( : !x, !t, !x
        %r = affine.load %a[1] : !t
      })");
  };
  expectChanged(pass, staging("0", "%n"), {"memref<2x?xi32>"});
  expectChanged(pass, staging("1", "%n, %c4, %c1"), {"memref<2x?xi32, 1>"});
  expectDeclined(pass, staging("0", "%c1"), carried);
  for (const char *space : {"0", "\"near\""})
    expectDeclined(pass, staging(space, "%n, %c4, %c1"), carried);
}

TEST_CASE("a buffer that cannot take turns is not doubled") {
  std::string body = fill("0 to 4", "%j") + readAny;
  expectDeclined(pass, inLoop(body, readAny), "outside the loop");
  expectDeclined(pass, inLoop(fill("0 to 4", "%j")), "never read");
  expectDeclined(pass, inLoop(body + "\"use\"(%a) : (!t) -> ()"), "escape");
  expectDeclined(pass, inLoop("\"later\"() ({" + body + "}) : () -> ()"),
                 "another time");
  auto allocating = [](const std::string &type) {
    return inFunction(type, R"(%a = memref.alloc() : !t
      scf.for %i = %c0 to %n step %c1 {
        affine.store %v, %a[0] : !t
        %r = affine.load %a[0] : !t
      })");
  };
  expectDeclined(pass, allocating("memref<4xi32>"), "scf.for");
  expectDeclined(pass, allocating("memref<4xi32, strided<[2]>>"), "layout");
  expectDeclined(pass, allocating("memref<72057594037927936xi32>"),
                 "too large");
}

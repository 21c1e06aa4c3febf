#include "props/MemRefUses/Expect.h"

using namespace assay::test;

static const char *const pass = "assay-remap-memref";

static std::string remapped(const std::string &type, const std::string &map,
                            const std::string &uses = "") {
  std::string sizes = type.find('?') == std::string::npos ? "" : "%n";
  return inFunction(type, "%a = memref.alloc(" + sizes +
                              ") {alignment = 32, assay.remap = affine_map<" +
                              map + ">} : !t\n" + uses);
}

static void expectRefused(const std::string &text, const char *reason) {
  expectDeclined(pass, text, reason, /*succeeds=*/false);
  expectDeclined("assay-remap-memref{best-effort=true}", text, reason);
}

TEST_CASE("the manual's examples of MemRefUses") {
  checkExamplesIn("docs/transforms/memref-uses.md");
}

TEST_CASE("a remap allocates the bounding box") {
  expectChanged(pass, remapped("memref<3x5xi32, 1>", "(i, j) -> (j, i)"),
                {"{alignment = 32 : i64} : memref<5x3xi32, 1>"});
  expectChanged(pass, remapped("memref<i32>", "() -> (2)"), {"memref<3xi32>"});
  expectChanged(pass, remapped("memref<1xi32>", "(i) -> ()"), {"memref<i32>"});
  expectChanged(pass, remapped("memref<0x2xi32>", "(i, j) -> (j, 5 - i)"),
                {"memref<2x0xi32>"});
  expectChanged(pass, remapped("memref<2x?xi32>", "(i, j) -> (j, i)"),
                {"alloc(%arg1)", "memref<?x2xi32>"});
  expectChanged(pass,
                remapped("memref<?xi32>", "(i) -> (i floordiv 4, i mod 4)"),
                {"affine.max", "memref<?x4xi32>"});
  expectChanged(pass, remapped("memref<4xi32, strided<[2]>>", "(i) -> (3 - i)"),
                {": memref<4xi32>"});
}

TEST_CASE("a remap keeps sizes, ranks and copies") {
  const char *swap = "(i, j) -> (j, 0, i)";
  auto with = [&](const std::string &query) {
    return remapped("memref<7x?xi32>", swap,
                    query + " : !t\n \"use\"(%r) : (index) -> ()");
  };
  expectChanged(pass, with("%r = memref.dim %a, %c0"), {"\"use\"(%c7)"});
  expectChanged(pass, with("%r = memref.dim %a, %c1"), {"\"use\"(%arg1)"});
  expectChanged(pass, with("%r = memref.dim %a, %n"), {"%arg1, %c7 : index"});
  expectChanged(pass, with("%r = memref.rank %a"), {"\"use\"(%c2)"});
  expectChanged(pass,
                remapped("memref<?xi32>", "(i) -> (0, i)",
                         "memref.copy %x, %a : !x to !t\n"
                         "memref.copy %a, %a : !t to !t"),
                {"to %c64 step", "to %arg1 step"});
}

TEST_CASE("a bad request for a remap is refused") {
  const char *type = "memref<4x4xi32>";
  expectRefused(remapped(type, "(i, j) -> (i * 3 + j)"), "one-to-one");
  expectRefused(remapped("memref<2x?xi32>", "(i, j) -> (i * 99 + j)"),
                "one-to-one");
  expectRefused(remapped(type, "(i) -> (i)"), "a dimension for each");
  expectRefused(remapped(type, "(i, j)[s] -> (i, j)"), "no symbols");
  expectRefused(remapped(type, "(i, j) -> (i - 1, j)"), "negative");
  expectRefused(remapped("memref<?xi32>", "(i) -> (9 - i)"), "negative");
  expectRefused(remapped(type, "(i, j) -> (i * 4000000000, j * 4000000000)"),
                "too large");
  expectRefused(
      remapped("memref<4xi32, affine_map<(i) -> (i mod 2)>>", "(i) -> (i + 1)"),
      "present layout");
  expectRefused(inFunction(type, "%a = memref.alloca() {assay.remap} : !t"),
                "not an affine map");
  expectRefused("func.func private @f() attributes {assay.remap}",
                "is not a memref.alloc");
}

TEST_CASE("one refused remap holds back the rest, unless best-effort") {
  std::string text = remapped("memref<4xi32>", "(i) -> (i + 1)",
                              "%b = memref.alloc() {assay.remap} : !t");
  expectDeclined(pass, text, "not an affine map", /*succeeds=*/false);
  CHECK_THAT(transform(text, "assay-remap-memref{best-effort=true}").text,
             contains("memref<5xi32>"));
}

TEST_CASE("a remap that the uses contradict is refused") {
  auto with = [](const char *uses) {
    return remapped("memref<4x4xi32>", "(i, j) -> (j, i)", uses);
  };
  expectRefused(with("\"use\"(%a) : (!t) -> ()"),
                "'use' lets the memref escape");
  expectRefused(with("%r = memref.load %a[%n, %n] {alignment = 16} : !t"),
                "alignment");
  expectRefused(with("%r = affine.vector_load %a[0, 0] : !t, vector<2xi32>"),
                "lanes");
  expectRefused(with(R"(%u = memref.cast %x : !x to memref<*xi32>
                        memref.copy %u, %a : memref<*xi32> to !t)"),
                "unranked");
}

TEST_CASE("a remap never tears a transfer apart") {
  auto with = [](const char *map, const std::string &start,
                 const std::string &length) {
    return remapped("memref<4x4xi32>", map,
                    "affine.dma_start %x[0], %a[" + start + "], %x[63], " +
                        length + " : !x, !t, !x");
  };
  const char *transpose = "(i, j) -> (j, i)";
  const char *padRows = "(i, j) -> (i, j + 2)";
  expectRefused(with(transpose, "0, 0", "%c4"), "consecutive");
  expectChanged(pass, with(transpose, "0, 2", "%c1"), {"%alloc[2, 0]"});
  expectChanged(pass, with("(i, j) -> (i * 4 + j + 3)", "1, 1", "%n"),
                {"%alloc[8]"});
  expectChanged(pass, with(padRows, "%n, 0", "%c4"), {"%alloc[%arg1, 2]"});
  expectRefused(with(padRows, "0, 1", "%c4"), "consecutive");
  expectRefused(with(padRows, "0, 0", "%c4, %c4, %c1"), "consecutive");
}

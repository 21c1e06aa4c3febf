// The form of vector code, where it decides the speed and not the result.

#include "assay/Execute/Target.h"
#include "props/Support/Testing.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace assay;
using namespace assay::test;

/// Lowers `text`, and checks that the output computes the same.
static std::string lowerAndCompare(const std::string &text) {
  INFO(text);
  Outcome outcome = check(registry(), *parse(text), "assay-lower-to-llvm", {});
  INFO(outcome.describe());
  CHECK(outcome.verdict == Verdict::Pass);
  CHECK(outcome.compared);
  return transform(text, "assay-lower-to-llvm").text;
}

static size_t countShufflesToTranspose(int rows, int columns) {
  std::string text = llvm::formatv(R"(
    !from = vector<2x{0}x{1}xi32>
    !to = vector<2x{1}x{0}xi32>
    func.func @f(%v: !from) -> !to {{
      %t = vector.transpose %v, [0, 2, 1] : !from to !to
      return %t : !to
    })",
                                   rows, columns);
  return StringRef(lowerAndCompare(text)).count("llvm.shufflevector");
}

TEST_CASE("a square of n rows is transposed in n log n shuffles") {
  for (int side : {4, 8, 16})
    CHECK(countShufflesToTranspose(side, side) ==
          size_t(2) * side * llvm::Log2_32(side));
}

TEST_CASE("other shapes are transposed too") {
  for (auto [rows, columns] : {std::pair(2, 2), {6, 6}, {4, 8}, {8, 4}})
    countShufflesToTranspose(rows, columns);
}

static std::string copyRow(StringRef memref, StringRef start,
                           StringRef attributes = "") {
  return lowerAndCompare(llvm::formatv(R"(
    func.func @f(%m: {0}, %any: index, %pad: i32) -> vector<4xi32> {{
      %one = arith.constant 1 : index
      %i = arith.andi %any, %one : index
      %v = vector.transfer_read %m[{1}], %pad {2} : {0}, vector<4xi32>
      %w = arith.addi %v, %v : vector<4xi32>
      vector.transfer_write %w, %m[{1}] {2} : vector<4xi32>, {0}
      return %v : vector<4xi32>
    })",
                                       memref, start, attributes));
}

TEST_CASE("a transfer that may overhang is masked only when it does") {
  CHECK_THAT(copyRow("memref<4xi32>", "%i"),
             contains("llvm.load") && contains("llvm.store") &&
                 contains("masked.load") && contains("masked.store"));
}

TEST_CASE("a transfer does not branch where that gains nothing") {
  for (const std::string &text :
       {copyRow("memref<8xi32>", "%i", "{in_bounds = [true]}"),
        copyRow("memref<4xi32>", "%one"), copyRow("memref<5xi32>", "%one"),
        copyRow("memref<4xi32, strided<[2]>>", "%i")})
    CHECK_THAT(text, !contains("llvm.cond_br"));
}

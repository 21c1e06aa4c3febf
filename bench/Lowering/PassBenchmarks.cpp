#include "bench/Harness.h"

namespace assay::bench {

/// Functions of allocations, static, dynamic and strided accesses, and an
/// unranked return.
static std::string makeFunctions(int64_t count) {
  std::string text = "!s = memref<?x?xi64, strided<[?, ?], offset: ?>>\n";
  for (int64_t i = 0; i < count; ++i)
    text += "func.func @l" + std::to_string(i) + R"(
        (%s: !s, %n: index, %i: index, %j: index) -> (memref<*xi64>, i64) {
      %c1 = arith.constant 1 : index
      %d = memref.alloc(%n) {alignment = 64} : memref<?x8xi64>
      %k = memref.alloca() : memref<4x8x2xi64>
      %w = memref.dim %s, %c1 : !s
      %v0 = memref.load %s[%i, %j] : !s
      memref.store %v0, %d[%i, %j] : memref<?x8xi64>
      %v1 = memref.load %s[%j, %w] : !s
      %v2 = arith.addi %v0, %v1 : i64
      memref.store %v2, %k[%i, %j, %c1] : memref<4x8x2xi64>
      %v3 = memref.load %k[%j, %i, %c1] : memref<4x8x2xi64>
      %v4 = memref.load %d[%j, %i] : memref<?x8xi64>
      %v5 = arith.muli %v3, %v4 : i64
      memref.store %v5, %s[%i, %c1] : !s
      %u = memref.cast %d : memref<?x8xi64> to memref<*xi64>
      return %u, %v5 : memref<*xi64>, i64
    }
)";
  return text;
}

/// One function of loops, one after the other.
static std::string makeLoops(int64_t count) {
  std::string text = "func.func @f(%m: memref<?xf32>, %x: f32, %n: index) {\n";
  for (int64_t i = 0; i < count; ++i)
    text +=
        "affine.for %i = 0 to %n { affine.store %x, %m[%i] : memref<?xf32> }\n";
  return text + "return }";
}

static const Registration registration([] {
  addPipeline("lowering-loops/assay", makeLoops, "assay-lower-to-llvm",
              {500, 5000});
  addPipeline("lowering-loops/convert-to-llvm", makeLoops,
              "lower-affine,convert-scf-to-cf,convert-to-llvm{allow-pattern-"
              "rollback=0},"
              "reconcile-unrealized-casts",
              {500});
  addPipeline("lowering/assay", makeFunctions, "assay-lower-to-llvm",
              {200, 2000, 20000});
  addPipeline("lowering/convert-to-llvm", makeFunctions,
              "convert-to-llvm{allow-pattern-rollback=0},"
              "reconcile-unrealized-casts",
              {200, 2000});
  addPipeline("lowering/separate-passes", makeFunctions,
              "finalize-memref-to-llvm,convert-arith-to-llvm,"
              "convert-func-to-llvm,reconcile-unrealized-casts",
              {200, 2000});
});

} // namespace assay::bench

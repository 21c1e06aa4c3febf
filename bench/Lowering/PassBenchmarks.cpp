#include "assay/Transforms/Lowering/Passes.h"
#include "bench/Harness.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Pass/PassManager.h"

#include <malloc.h>

using namespace mlir;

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

/// Functions of what a vectorizer leaves.
static std::string makeVectorFunctions(int64_t count) {
  std::string text = "!m = memref<?x?xf32>\n!v = vector<8xf32>\n";
  for (int64_t i = 0; i < count; ++i)
    text += "func.func @v" + std::to_string(i) + R"(
        (%m: !m, %i: index, %j: index, %x: f32) -> f32 {
      %a = vector.load %m[%i, %j] : !m, !v
      %b = vector.broadcast %x : f32 to !v
      %k = vector.create_mask %j : vector<8xi1>
      %c = vector.maskedload %m[%j, %i], %k, %b : !m, vector<8xi1>, !v into !v
      %d = vector.fma %a, %b, %c : !v
      %e = math.exp %d : !v
      %f = arith.addf %e, %a : !v
      %g = vector.shuffle %f, %c [0, 8, 1, 9, 2, 10, 3, 11] : !v, !v
      vector.store %g, %m[%i, %j] : !m, !v
      %s = vector.reduction <add>, %g : !v into f32
      %r = math.sqrt %s : f32
      return %r : f32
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

/// A lowering that decides nothing: it clones the output, and erases the input.
template <Workload Make>
static void timeFloor(Meter &meter) {
  auto context = makeContext();
  auto input = parseSourceString<ModuleOp>(Make(meter.size), context.get());
  if (!input)
    return meter.state.SkipWithError("the workload does not parse");
  OwningOpRef<ModuleOp> output = input->clone(), erased, made;
  PassManager passes(context.get());
  passes.addPass(createLowerToLLVMPass());
  if (failed(passes.run(*output)))
    return meter.state.SkipWithError("the pipeline failed");
  auto prepare = [&] {
    made = nullptr;
    malloc_trim(0);
    erased = input->clone();
  };
  auto work = [&] {
    made = output->clone();
    erased = nullptr;
  };
  for (auto iteration : meter.state)
    meter.time(work, prepare);
}

static const Registration registration([] {
  add("lowering/floor", timeFloor<makeFunctions>, {2000});
  add("lowering-vector/floor", timeFloor<makeVectorFunctions>, {2000});
  addPipeline("lowering-vector/assay", makeVectorFunctions,
              "assay-lower-to-llvm", {2000});
  addPipeline("lowering-vector/convert-to-llvm", makeVectorFunctions,
              "convert-vector-to-llvm,convert-to-llvm{allow-pattern-rollback=0}"
              ",reconcile-unrealized-casts",
              {2000});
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

#include "assay/Transforms/Dps/Dps.h"
#include "Expect.h"
#include "assay/Transforms/Dps/Passes.h"

using namespace assay;
using namespace mlir;

namespace released {

static constexpr const char *freshResults = R"(
  func.func @f(%x: f32) -> memref<4xf32> {
    %m = memref.alloc() : memref<4xf32>
    return %m : memref<4xf32>
  }
  func.func @g(%t: tensor<4xf32>) -> tensor<4xf32> {
    %r = arith.addf %t, %t : tensor<4xf32>
    return %r : tensor<4xf32>
  }
  func.func @skipped(%t: tensor<4xf32>) -> tensor<4xf32> {
    %r = arith.addf %t, %t : tensor<4xf32>
    return %r : tensor<4xf32>
  })";

static void useWrapInDps() {
  unsigned allocations = 0, copies = 0;
  DpsOptions options{
      true, false, [](func::FuncOp op) { return op.getName() != "skipped"; },
      [&](OpBuilder &builder, Location loc, MemRefType type, ValueRange sizes,
          IntegerAttr alignment) -> Value {
        ++allocations;
        return memref::AllocOp::create(builder, loc, type, sizes, alignment);
      },
      [&](OpBuilder &builder, Location loc, Value from, Value to, bool) {
        ++copies;
        builder.create(loc, builder.getStringAttr("my.copy"), {from, to});
      }};
  EXPECT(options.memrefs && !options.freeCopied && options.filter &&
         options.allocate && options.copy);
  Module module = parse(freshResults);
  IRRewriter rewriter(&context());
  DpsStatistics done = wrapInDps(rewriter, *module, options);
  EXPECT(done.functions == 2 && done.outParameters == 2 && done.declined == 0);
  EXPECT(function(module, "__dps_f") && !function(module, "__dps_skipped"));
  EXPECT(allocations == 2 && copies > 0 &&
         countNamed(*module, "my.copy") == copies);
  EXPECT(wrapInDps(rewriter, *parse(freshResults)).functions == 2);

  DpsStatistics listed{1, 2, 3};
  EXPECT(listed.functions == 1 && listed.outParameters == 2 &&
         listed.declined == 3);
}

static void runDpsProgram() {
  useWrapInDps();
  DpsWrapPassOptions options{true, false};
  EXPECT(options.memrefs && !options.freeCopied);
  Module module = parse(freshResults);
  EXPECT(runPass(createDpsWrapPass(), module) && !function(module, "__dps_f"));
  EXPECT(runPass(createDpsWrapPass(options), module) &&
         function(module, "__dps_f"));
  registerDpsWrapPass();
  registerDpsWrapPassPass();
  registerDpsPasses();
  EXPECT(isRegistered("assay-dps-wrap"));
}

static const Main mainOfDps(runDpsProgram);

} // namespace released

// A pass that changes nothing, so that only its coverage tells cases apart.

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Tools/Plugins/PassPlugin.h"

using namespace mlir;

namespace {
struct CountedPass : PassWrapper<CountedPass, OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(CountedPass)

  StringRef getArgument() const override { return "counted"; }
  void runOnOperation() override {
    getOperation()->walk(
        [](arith::MulIOp product) { product.emitRemark("a product"); });
  }
};
} // namespace

extern "C" PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "Counted", "1",
          [] { PassRegistration<CountedPass>(); }};
}

// Registers each planted fault as a pass.

#include "Corners/Corners.h"
#include "Fault.h"
#include "Rare/Rare.h"
#include "assay/Support/Config.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"
#include "mlir/Tools/Plugins/PassPlugin.h"

using namespace mlir;

namespace assay::planted {

bool hasEffects(Operation *op) { return !isMemoryEffectFree(op); }

namespace {
class PlantedPass : public PassWrapper<PlantedPass, OperationPass<ModuleOp>> {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(PlantedPass)

  explicit PlantedPass(const Fault &fault)
      : fault(fault), argument(std::string("planted-") + fault.name) {}
  PlantedPass(const PlantedPass &other)
      : PassWrapper(other), fault(other.fault), argument(other.argument) {}

  StringRef getArgument() const override { return argument; }
  StringRef getDescription() const override { return fault.mistake; }

  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<affine::AffineDialect, arith::ArithDialect,
                    memref::MemRefDialect, scf::SCFDialect>();
    if (fault.model)
      fault.model()->getDependentDialects(registry);
  }

  void runOnOperation() override {
    Editor editor(&getContext(), !sound);
    fault.rewrite(editor, getOperation());
    if (editor.declined)
      signalPassFailure();
  }

private:
  Fault fault;
  std::string argument;
  Option<bool> sound{*this, "sound", llvm::cl::desc("Leave the mistake out")};
};

/// Several faults under one name, as a real pass has them.
class SeveralPass : public PassWrapper<SeveralPass, OperationPass<ModuleOp>> {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(SeveralPass)

  SeveralPass() = default;
  SeveralPass(const SeveralPass &other) : PassWrapper(other) {}

  StringRef getArgument() const override { return "several-planted"; }

  void getDependentDialects(DialectRegistry &registry) const override {
    passes().getDependentDialects(registry);
  }

  void runOnOperation() override {
    OpPassManager all = passes();
    if (failed(runPipeline(all, getOperation())))
      signalPassFailure();
  }

private:
  OpPassManager passes() const {
    OpPassManager all(ModuleOp::getOperationName());
    for (const std::string &name : faults)
      if (failed(parsePassPipeline("planted-" + name, all)))
        llvm::reportFatalUsageError("there is no planted fault " + Twine(name));
    return all;
  }

  ListOption<std::string> faults{*this, "faults", llvm::cl::desc("In order")};
};
} // namespace

static void registerFaults() {
  PassRegistration<SeveralPass>();
  for (auto family :
       {scalarFaults, controlFaults, memoryFaults, callFaults, transformFaults,
        subtleFaults, affineCorners, linalgCorners, scfCorners, tensorCorners,
        tosaCorners, vectorCorners, rareIntegerFaults, rareFloatFaults})
    for (const Fault &fault : family())
      registerPass([fault] { return std::make_unique<PlantedPass>(fault); });
}

} // namespace assay::planted

extern "C" PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "AssayPlanted", assay::version,
          assay::planted::registerFaults};
}

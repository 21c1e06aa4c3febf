// Assay's passes and ops as a plugin for a stock mlir-opt.

#include "assay/Dialect/TupleDialects.h"
#include "assay/Support/Config.h"
#include "assay/Transforms/Passes.h"
#include "assay/Transforms/TransformOps.h"
#include "mlir/Tools/Plugins/DialectPlugin.h"
#include "mlir/Tools/Plugins/PassPlugin.h"

extern "C" mlir::PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "Assay", assay::version,
          assay::registerTransformPasses};
}

extern "C" mlir::DialectPluginLibraryInfo mlirGetDialectPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "Assay", assay::version,
          [](mlir::DialectRegistry *registry) {
            assay::registerTransformOps(*registry);
            assay::registerTupleDialects(*registry);
          }};
}

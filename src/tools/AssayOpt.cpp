// mlir-opt, with Assay's passes and the tuple ops.

#include "assay/Registration/Registration.h"
#include "mlir/IR/DialectRegistry.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"

int main(int argc, char **argv) {
  mlir::DialectRegistry registry;
  assay::registerDialects(registry);
  assay::registerPasses();
  return mlir::asMainReturnCode(mlir::MlirOptMain(
      argc, argv, "mlir-opt with Assay's transforms\n", registry));
}

#include "assay/Driver/Driver.h"
#include "assay/Targets/Targets.h"
#include "released/ProcessRegistry.h"

namespace assay {

int runAssay(int argc, char **argv, mlir::DialectRegistry &registry) {
  registerTargets();
  mlir::DialectRegistry &dialects = processRegistry().dialects();
  // The caller's come first, so that they win over any of the same name.
  dialects.appendTo(registry);
  std::swap(dialects, registry);
  int status = runAssay(argc, argv, processRegistry());
  std::swap(dialects, registry);
  return status;
}

} // namespace assay

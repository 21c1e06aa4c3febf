#ifndef ASSAY_DRIVER_DRIVER_H
#define ASSAY_DRIVER_DRIVER_H

#include "mlir/IR/DialectRegistry.h"

namespace assay {

/// The whole `assay` tool, for a driver of your own. Register your passes and
/// add your op semantics, emitters and targets first; `registry` holds your
/// dialects, and gets upstream's added. Returns the exit status.
int runAssay(int argc, char **argv, mlir::DialectRegistry &registry);

} // namespace assay

#endif // ASSAY_DRIVER_DRIVER_H

#ifndef ASSAY_DRIVER_DRIVER_H
#define ASSAY_DRIVER_DRIVER_H

#include "mlir/IR/DialectRegistry.h"

namespace assay {

class Registry;

/// The whole `assay` tool, for a driver of your own. Register your passes and
/// fill `registry` first, starting with `addBuiltIns`; it gets upstream's
/// dialects added. Returns the exit status.
int runAssay(int argc, char **argv, Registry &registry);

/// The same on the registry of the process, with the dialects of `registry`.
int runAssay(int argc, char **argv, mlir::DialectRegistry &registry);

} // namespace assay

#endif // ASSAY_DRIVER_DRIVER_H

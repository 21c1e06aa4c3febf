#ifndef ASSAY_CHECK_GLOBALS_H
#define ASSAY_CHECK_GLOBALS_H

#include "assay/Check/Leaves.h"
#include "mlir/IR/BuiltinOps.h"

namespace assay {

/// A global whose numbers other modules can read.
struct PublicGlobal {
  /// In the original.
  mlir::Operation *op;
  mlir::MemRefType type;
  bool isConstant;
};

bool isGlobal(mlir::Operation *op);
std::vector<PublicGlobal> findPublicGlobals(mlir::ModuleOp module);

/// What `actual`, which stands for `global` in the module that is being run,
/// holds now. It may be null, or no global: then `global` is gone.
std::optional<Datum> readGlobal(Machine &machine, const PublicGlobal &global,
                                mlir::Operation *actual);

/// What nested LLVM arrays hold. Appends their sizes to `shape`.
mlir::Type withoutArrays(mlir::Type type, Shape *shape = nullptr);

} // namespace assay

#endif // ASSAY_CHECK_GLOBALS_H

// Decides, without touching the IR, whether a module can be lowered and by
// whom.

#ifndef ASSAY_TRANSFORMS_LOWERING_SURVEY_H
#define ASSAY_TRANSFORMS_LOWERING_SURVEY_H

#include "mlir/Conversion/LLVMCommon/TypeConverter.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/BuiltinOps.h"
#include "llvm/ADT/DenseSet.h"

namespace assay::lowering {

struct Survey {
  /// The module's children that contain ops for upstream's patterns.
  llvm::SmallVector<mlir::Operation *> needUpstream;
  uint64_t upstreamOps = 0;
  /// Whether there are ops that may become calls of libm.
  bool usesMath = false;
  /// The highest rank of any memref.
  int64_t maxRank = 0;
  /// The names of the `func.func` ops with `func.varargs`.
  llvm::DenseSet<mlir::StringAttr> variadicFunctions;
  /// By name, the calling conventions of those that state one.
  llvm::DenseMap<mlir::StringAttr, mlir::LLVM::CConvAttr> conventions;
};

/// Whether the direct walk lowers `op` or keeps it as it is.
bool isDirect(mlir::Operation *op);

/// Surveys `module` without the modules nested in it, and reports the first op
/// that cannot be lowered. With `directOnly`, so is any op that needs upstream.
mlir::FailureOr<Survey> survey(mlir::ModuleOp module,
                               const mlir::LLVMTypeConverter &converter,
                               bool directOnly);

} // namespace assay::lowering

#endif // ASSAY_TRANSFORMS_LOWERING_SURVEY_H

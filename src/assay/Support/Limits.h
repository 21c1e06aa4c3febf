#ifndef ASSAY_SUPPORT_LIMITS_H
#define ASSAY_SUPPORT_LIMITS_H

#include "mlir/IR/BuiltinOps.h"
#include "llvm/Support/Error.h"

namespace assay {

/// The largest input that Assay reads. Past these, MLIR's own parser or
/// printer would overflow the stack or never finish.
struct Limits {
  uint64_t fileBytes = uint64_t(1) << 30;
  /// Of regions or brackets.
  uint64_t nesting = 512;
  uint64_t tupleDepth = 64;
  /// Of a type or attribute, once its aliases are expanded.
  uint64_t expandedNodes = 65536;
  uint64_t affineOperators = 256;
};

/// Checks text before it is parsed. Messages start with `file:line:`.
llvm::Error checkLimits(llvm::StringRef text, llvm::StringRef file,
                        unsigned firstLine, const Limits &limits);

/// Checks a module that has been parsed but not verified. This sees what
/// bytecode hides from the first check.
llvm::Error checkLimits(mlir::ModuleOp module, llvm::StringRef file,
                        const Limits &limits);

} // namespace assay

#endif // ASSAY_SUPPORT_LIMITS_H

// Which attributes an argument or a result may have, and which it must. Each
// array is an `arg_attrs` or a `res_attrs`, and may be null.

#ifndef ASSAY_TRANSFORMS_COMMON_VALUEATTRS_H
#define ASSAY_TRANSFORMS_COMMON_VALUEATTRS_H

#include "mlir/IR/PatternMatch.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

namespace assay {

/// `attrs` without any attribute called `name`.
mlir::ArrayAttr withoutAttr(mlir::ArrayAttr attrs, llvm::StringRef name);

/// Removes the attributes that are rejected where they now stand, such as one
/// for pointers on an integer leaf of a tuple.
void dropRejectedAttrs(mlir::RewriterBase &rewriter,
                       mlir::FunctionOpInterface function);

/// Likewise for a call that has, or is about to have, `type`.
void dropRejectedAttrs(mlir::RewriterBase &rewriter, mlir::Operation *call,
                       mlir::FunctionType type);

/// Those that decide how a value is passed, such as `llvm.byval`; null if there
/// are none. LLVM miscompiles a call that does not repeat its callee's.
mlir::ArrayAttr getPassingAttrs(mlir::ArrayAttr attrs);

/// A call's `own` and its callee's `passing` ones, which win where they clash.
mlir::ArrayAttr withPassingAttrs(mlir::ArrayAttr own, mlir::ArrayAttr passing);

/// Makes `call`, which is new and has no attributes, repeat those of `callee`.
void repeatPassingAttrs(mlir::Operation *call, mlir::Operation *callee);

} // namespace assay

#endif // ASSAY_TRANSFORMS_COMMON_VALUEATTRS_H

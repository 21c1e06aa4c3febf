// Calls and addresses of symbols, for `func` and `llvm`.

#ifndef ASSAY_DIALECTS_COMMON_CALLING_H
#define ASSAY_DIALECTS_COMMON_CALLING_H

#include "assay/Dialects/Common/Promises.h"

namespace assay::dialects {

/// A call, direct or not, that keeps the promises of its attributes.
Step decodeCall(mlir::Operation *op, Decoder &code);
Step decodeCallWithEffects(mlir::Operation *op, Decoder &code, Effects effects);

/// A step that gives the address of the symbol `name`.
Step decodeAddress(mlir::Operation *op, Decoder &code,
                   mlir::SymbolRefAttr name);

} // namespace assay::dialects

#endif // ASSAY_DIALECTS_COMMON_CALLING_H

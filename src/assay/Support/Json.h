// The one reader of JSON that comes from outside.

#ifndef ASSAY_SUPPORT_JSON_H
#define ASSAY_SUPPORT_JSON_H

#include "llvm/Support/Error.h"
#include "llvm/Support/JSON.h"

namespace assay {

/// Reads a file of JSON, or standard input for `-`. Nesting is bounded, so no
/// file can overflow the stack. A byte-order mark is skipped, and the `NaN` and
/// `Infinity` that Google Benchmark writes become null. An error starts with
/// the path, and with the line and column where there are any.
llvm::Expected<llvm::json::Value> readJson(llvm::StringRef path);

} // namespace assay

#endif // ASSAY_SUPPORT_JSON_H

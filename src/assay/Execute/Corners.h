#ifndef ASSAY_EXECUTE_CORNERS_H
#define ASSAY_EXECUTE_CORNERS_H

#include "assay/Execute/Feedback.h"

namespace assay {

/// A signal for each trait of the `ops` in `module` on which a rewrite might go
/// wrong: element types, ranks, odd sizes, enums, kinds of map, and producers.
Signals cornersOf(mlir::ModuleOp module, const std::set<std::string> &ops);
/// Those of all its ops.
Signals cornersOf(mlir::ModuleOp module);

} // namespace assay

#endif // ASSAY_EXECUTE_CORNERS_H

#ifndef ASSAY_DRIVER_OWNPIPELINE_H
#define ASSAY_DRIVER_OWNPIPELINE_H

#include "llvm/ADT/StringRef.h"

#include <string>

namespace assay {

/// The pipeline that a file names for itself: in a `// PIPELINE:` line, in the
/// resource of a crash reproducer, or as the flags of the first `opt` tool in
/// its `// RUN:` lines. Empty if it names none. Nothing in the file is run.
std::string ownPipeline(llvm::StringRef text);

} // namespace assay

#endif // ASSAY_DRIVER_OWNPIPELINE_H

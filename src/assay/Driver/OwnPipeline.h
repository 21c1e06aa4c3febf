#ifndef ASSAY_DRIVER_OWNPIPELINE_H
#define ASSAY_DRIVER_OWNPIPELINE_H

#include "llvm/ADT/StringRef.h"

#include <string>

namespace assay {

/// The pipeline that a file names for itself: in a `// PIPELINE:` line, in the
/// resource of a crash reproducer, or as the flags of the `opt` tools in a
/// `// RUN:` line, the first whose passes are all known if there is one. Empty
/// if it names none. Nothing in the file is run.
std::string ownPipeline(llvm::StringRef text);

} // namespace assay

#endif // ASSAY_DRIVER_OWNPIPELINE_H

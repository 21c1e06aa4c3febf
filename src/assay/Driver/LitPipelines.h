#ifndef ASSAY_DRIVER_LITPIPELINES_H
#define ASSAY_DRIVER_LITPIPELINES_H

#include "assay/Driver/OwnPipeline.h"

namespace assay {

/// For each `RUN` line of `text`, what its `opt` tools do to `file`. The file
/// is followed through pipes and temporary files, from line to line too, and
/// only the longest pipeline of each such chain is given.
std::vector<std::vector<OwnPipeline>> followRunLines(llvm::StringRef text,
                                                     llvm::StringRef file);

} // namespace assay

#endif // ASSAY_DRIVER_LITPIPELINES_H

#ifndef ASSAY_DRIVER_OWNPIPELINE_H
#define ASSAY_DRIVER_OWNPIPELINE_H

#include "assay/Support/Source.h"

#include <optional>

namespace assay {

/// A pipeline that a file names for itself.
struct OwnPipeline {
  /// The modules of `source` that it runs on.
  std::vector<Chunk> chunksOf(const Source &source) const;

  std::string pipeline;
  /// Of a `RUN` line: where its tool splits the file, which is nowhere if this
  /// is empty.
  std::optional<std::string> marker = {};
  /// Why it cannot be run as the file means it, if it cannot.
  std::string obstacle = {};
};

/// That of a `// PIPELINE:` line, or else of the resource of a crash
/// reproducer, or else all that the `opt` tools of `// RUN:` lines run on the
/// file. A line of which nothing can be run is left out, if another can be.
/// Never empty. Nothing is run.
std::vector<OwnPipeline> findOwnPipelines(llvm::StringRef text,
                                          llvm::StringRef file);

} // namespace assay

#endif // ASSAY_DRIVER_OWNPIPELINE_H

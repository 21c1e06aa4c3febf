// Finding the modules that a command is to work on.

#ifndef ASSAY_SUPPORT_MODULES_H
#define ASSAY_SUPPORT_MODULES_H

#include "assay/Support/Source.h"

namespace assay {

/// The chunks that are meant to be valid: those of a split file that expect no
/// error, or the only one.
std::vector<Chunk> validChunksOf(const Source &source);

/// The chunks of a text as `mlir-opt` makes them: it splits wherever `marker`
/// stands, or for no marker not at all.
std::vector<Chunk> splitAtMarker(const Source &source, llvm::StringRef marker);

/// `findMlirFiles`, for a command that has nothing to do without any.
llvm::Expected<std::vector<std::string>>
requireMlirFiles(llvm::ArrayRef<std::string> paths);

} // namespace assay

#endif // ASSAY_SUPPORT_MODULES_H

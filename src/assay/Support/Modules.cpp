#include "assay/Support/Modules.h"

#include "assay/Support/Files.h"

using namespace llvm;

namespace assay {

std::vector<Chunk> validChunksOf(const Source &source) {
  std::vector<Chunk> chunks = source.chunks;
  if (chunks.size() > 1)
    std::erase_if(chunks, std::mem_fn(&Chunk::expectsError));
  return chunks;
}

Expected<std::vector<std::string>>
requireMlirFiles(ArrayRef<std::string> paths) {
  std::vector<std::string> files = findMlirFiles(paths);
  if (files.empty())
    return makeError("there are no .mlir files in " + paths[0]);
  return files;
}

} // namespace assay

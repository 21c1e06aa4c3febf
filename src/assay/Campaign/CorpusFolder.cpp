#include "assay/Campaign/CorpusFolder.h"

#include "assay/Support/Files.h"
#include "assay/Support/Text.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace assay {

std::vector<Chunk> readCorpus(const std::string &folder,
                              const Environment &environment,
                              raw_ostream &log) {
  std::vector<Chunk> chunks;
  if (!sys::fs::is_directory(folder))
    return chunks;
  auto context = environment.makeContext();
  auto isRead = [&](Error error) {
    if (!error)
      return true;
    log << "warning: left out of the corpus: "
        << firstLine(toString(std::move(error))) << "\n";
    return false;
  };
  for (const std::string &file : findMlirFiles(folder))
    if (auto source = readSource(file, environment.limits);
        isRead(source.takeError()))
      for (const Chunk &chunk : source->chunks)
        if (isRead(parseChunk(chunk, *context, environment.limits).takeError()))
          chunks.push_back(chunk);
  return chunks;
}

Error addToCorpus(const std::string &folder,
                  ArrayRef<const Specimen *> specimens) {
  for (const Specimen *specimen : specimens) {
    std::string path =
        folder + "/" +
        utohexstr(xxh3_64bits(specimen->text), /*LowerCase=*/true, 16) +
        ".mlir";
    if (!sys::fs::exists(path))
      if (auto error = writeFileAtomically(path, specimen->text))
        return error;
  }
  return Error::success();
}

} // namespace assay

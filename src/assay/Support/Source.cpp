// From bytes to chunks.

#include "assay/Support/Source.h"

#include "assay/Support/Dumps.h"
#include "assay/Support/Files.h"
#include "assay/Support/Modules.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"

#include <fcntl.h>
#include <unistd.h>

using namespace mlir;

namespace assay {

/// The length of the terminal's colour code at the start of `text`, or 0.
static size_t colourCodeLength(StringRef text) {
  if (!text.starts_with("\x1B["))
    return 0;
  size_t end = text.find_first_not_of("0123456789;", 2);
  return end != StringRef::npos && StringRef("mK").contains(text[end]) ? end + 1
                                                                       : 0;
}

static llvm::Expected<std::string> decode(StringRef bytes, StringRef file) {
  std::string text;
  ArrayRef<char> all(bytes.data(), bytes.size());
  if (!llvm::hasUTF16ByteOrderMark(all))
    text = bytes.drop_front(bytes.starts_with("\xEF\xBB\xBF") ? 3 : 0);
  else if (!llvm::convertUTF16ToUTF8String(all, text))
    return makeError(file + ": error: starts as UTF-16, but is not");
  if (text.size() > 1 && (text[0] == 0) != (text[1] == 0))
    return makeError(file + ": error: looks like UTF-16 without a byte-order "
                            "mark; save it as UTF-8");
  size_t kept = 0;
  for (size_t i = 0; i < text.size(); ++i)
    if (size_t length = colourCodeLength(StringRef(text).drop_front(i)))
      i += length - 1;
    else if (text[i] != '\r' || text[i + 1] != '\n')
      text[kept++] = text[i] == '\r' ? '\n' : text[i];
  text.resize(kept);
  return text;
}

static bool hasCode(StringRef text) {
  for (StringRef line : llvm::split(text, '\n'))
    if (!line.trim().empty() && !line.ltrim().starts_with("//"))
      return true;
  return false;
}

static bool isWholeModule(StringRef dump) {
  for (StringRef line : llvm::split(dump, '\n'))
    if (hasCode(line) && line[0] != '#' && line[0] != '!')
      return line.starts_with("module") || line.starts_with("\"builtin.module");
  return true;
}

/// Whether `text` has a directive such as `expected-error @+1 {{...}}`.
static bool expectsError(StringRef text) {
  constexpr StringRef word = "expected-error";
  for (size_t at; (at = text.find(word)) != StringRef::npos;) {
    text = text.drop_front(at + word.size());
    text.consume_front("-re");
    if (text.ltrim(" \t").starts_with("@") ||
        text.ltrim(" \t").starts_with("{{"))
      return true;
  }
  return false;
}

static void addChunk(Chunk chunk, std::vector<Chunk> &chunks) {
  chunk.expectsError = expectsError(chunk.text);
  if (!chunk.heading.empty())
    chunk.text = trimDump(chunk.text);
  if (hasCode(chunk.text))
    chunks.push_back(std::move(chunk));
}

static void split(Source &source, StringRef file) {
  Chunk chunk{file.str()};
  unsigned number = 0;
  for (StringRef line : llvm::split(source.text, '\n')) {
    ++number;
    std::optional<DumpHeading> heading = DumpHeading::parse(line);
    // What precedes a log, such as a warning or the command, is no dump.
    if (heading && !source.isDumpLog && !isWholeModule(chunk.text))
      chunk.text.clear();
    source.isDumpLog |= heading.has_value();
    if (!heading && line.trim() != "// -----") {
      chunk.text.append(line.begin(), line.end()).push_back('\n');
      continue;
    }
    addChunk(std::exchange(chunk, {file.str(), "", number + 1}), source.chunks);
    if (heading) {
      chunk.heading = line;
      chunk.dumpedAfter = heading->isBefore ? "" : heading->pass;
    }
  }
  addChunk(std::move(chunk), source.chunks);
}

std::vector<Chunk> splitAtMarker(const Source &source, StringRef marker) {
  SmallVector<StringRef> parts = {source.text};
  if (!marker.empty())
    parts = llvm::to_vector(llvm::split(source.text, marker));
  std::vector<Chunk> chunks;
  unsigned line = 1;
  for (StringRef part : parts) {
    if (part.data() != source.text.data() && part.consume_front("\n"))
      ++line;
    addChunk({source.chunks[0].file, part.str(), line}, chunks);
    line += part.count('\n');
  }
  return chunks;
}

llvm::Expected<Source> splitSource(StringRef bytes, StringRef file) {
  Source source;
  if (bytes.starts_with("ML\xEFR")) {
    source.chunks.push_back({file.str(), bytes.str()});
    return source;
  }
  if (auto error = decode(bytes, file).moveInto(source.text))
    return error;
  split(source, file);
  if (source.chunks.empty())
    return makeError(
        file + ": error: the file is empty" +
        (StringRef(source.text).trim().empty() ? "" : " but for comments"));
  for (const Chunk &chunk : source.chunks)
    if (source.isDumpLog && !isWholeModule(chunk.text))
      return makeError(file + ":" + Twine(chunk.firstLine) +
                       ": error: this dump is not a whole module; print again "
                       "with --mlir-print-ir-module-scope "
                       "--mlir-disable-threading");
  return source;
}

/// Reads to the end, or to one byte past `most`: a pipe may never end.
static std::error_code readAtMost(int descriptor, uint64_t most,
                                  std::string &bytes) {
  std::vector<char> block(1 << 16);
  while (bytes.size() <= most) {
    ssize_t count = read(descriptor, block.data(), block.size());
    if (count == 0)
      break;
    if (count < 0 && errno != EINTR)
      return llvm::errnoAsErrorCode();
    bytes.append(block.data(), std::max<ssize_t>(count, 0));
  }
  return {};
}

llvm::Expected<Source> readSource(StringRef path, const Limits &limits) {
  bool isStdin = path == "-";
  StringRef file = isStdin ? "<stdin>" : path;
  int descriptor = isStdin ? STDIN_FILENO : open(path.str().c_str(), O_RDONLY);
  if (descriptor < 0)
    return makeError(file + ": error: cannot be read: " +
                     llvm::errnoAsErrorCode().message());
  llvm::sys::fs::file_status status;
  bool isTooLarge = !llvm::sys::fs::status(descriptor, status) &&
                    status.getSize() > limits.fileBytes;
  std::string bytes;
  std::error_code error;
  if (!isTooLarge)
    error = readAtMost(descriptor, limits.fileBytes, bytes);
  if (!isStdin)
    close(descriptor);
  if (error)
    return makeError(file + ": error: cannot be read: " + error.message());
  if (isTooLarge || bytes.size() > limits.fileBytes)
    return makeError(file + ": error: its size is over the limit of " +
                     Twine(limits.fileBytes) +
                     " bytes; --max-file-bytes raises it");
  return splitSource(bytes, file);
}

} // namespace assay

#include "assay/Support/Json.h"

#include "assay/Support/Files.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;

namespace assay {

/// LLVM's parser recurses. Our own files nest six deep.
constexpr int maxJsonDepth = 64;

/// An error at the place in `path` that `before` leads up to.
static Error makeJsonError(StringRef path, StringRef before,
                           const Twine &message) {
  size_t line = before.count('\n') + 1;
  size_t column = before.size() - before.rfind('\n');
  return makeError(path + ":" + Twine(line) + ":" + Twine(column) +
                   ": error: " + message);
}

static bool consumeNonFinite(StringRef &text) {
  return text.consume_front("NaN") || text.consume_front("-NaN") ||
         text.consume_front("Infinity") || text.consume_front("-Infinity");
}

/// `text` as LLVM's parser can safely take it.
static Expected<std::string> prepareJson(StringRef path, StringRef text) {
  std::string prepared;
  prepared.reserve(text.size());
  int depth = 0;
  bool inString = false;
  while (!text.empty()) {
    if (!inString && consumeNonFinite(text)) {
      prepared += "null";
      continue;
    }
    char c = text.front();
    inString ^= c == '"';
    if (!inString)
      depth += (c == '[' || c == '{') - (c == ']' || c == '}');
    if (depth > maxJsonDepth)
      return makeJsonError(path, prepared,
                           "JSON is nested more than " + Twine(maxJsonDepth) +
                               " deep");
    bool isEscape = inString && c == '\\';
    StringRef token = text.take_front(isEscape ? 2 : 1);
    prepared += token;
    text = text.drop_front(token.size());
  }
  return prepared;
}

Expected<json::Value> readJson(StringRef path) {
  auto file = MemoryBuffer::getFileOrSTDIN(path);
  if (!file)
    return makeError(path +
                     ": error: cannot be read: " + file.getError().message());
  StringRef text = (*file)->getBuffer();
  text.consume_front("\xEF\xBB\xBF");
  Expected<std::string> prepared = prepareJson(path, text);
  if (!prepared)
    return prepared.takeError();
  Expected<json::Value> value = json::parse(*prepared);
  if (value)
    return value;
  // LLVM gives the place only as text: "[1:2, byte=2]: Invalid JSON value".
  std::string complaint = toString(value.takeError());
  auto [place, message] = StringRef(complaint).split("]: ");
  size_t offset = 0;
  place.split("byte=").second.consumeInteger(10, offset);
  return makeJsonError(path, StringRef(*prepared).take_front(offset),
                       "not JSON: " + message);
}

} // namespace assay

#include "assay/Support/Dumps.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

#include <fstream>

using namespace llvm;

namespace assay {

std::optional<DumpHeading> DumpHeading::parse(StringRef line) {
  if (!line.consume_front("// -----// IR Dump "))
    return std::nullopt;
  DumpHeading heading;
  heading.isBefore = line.starts_with("Before");
  line = line.split(' ').second.rsplit("//-----").first.rtrim();
  if (size_t start = line.find(" ('"); start != StringRef::npos) {
    heading.anchor = line.drop_front(start);
    line = line.take_front(start);
  }
  // The class may have brackets too: `(anonymous namespace)::MyPass`.
  StringRef flag;
  if (line.consume_back(")"))
    std::tie(line, flag) = line.rsplit(" (");
  heading.hasFailed = line.consume_back(" Failed");
  heading.pass = flag.empty() ? line : flag;
  return heading;
}

std::string trimDump(StringRef dump) {
  size_t end = std::min(dump.find("\n}"), dump.size());
  auto takeLine = [&] {
    end = std::min(dump.find('\n', end + 1), dump.size());
  };
  auto nextLine = [&] { return dump.substr(end + 1).split('\n').first; };
  // The line that closes the module, and the aliases that locations need.
  do
    takeLine();
  while (nextLine().starts_with("#") || nextLine().starts_with("!"));
  if (size_t close = dump.find("\n#-}", end);
      dump.substr(end).ltrim().starts_with("{-#") && close != StringRef::npos) {
    end = close;
    takeLine();
  }
  return dump.take_front(end).str() + "\n";
}

bool isTreeDump(const std::string &file) {
  if (!Regex("^([0-9]+_)+.+\\.mlir$").match(sys::path::filename(file)))
    return false;
  std::string line;
  std::ifstream stream(file);
  return std::getline(stream, line) && DumpHeading::parse(line);
}

Expected<Source> readTreeDumps(ArrayRef<std::string> files,
                               const Limits &limits) {
  std::vector<StringRef> ordered(files.begin(), files.end());
  llvm::sort(ordered, [](StringRef one, StringRef other) {
    return one.compare_numeric(other) < 0;
  });
  Source log{.isDumpLog = true};
  for (StringRef file : ordered) {
    auto dump = readSource(file, limits);
    if (!dump)
      return dump.takeError();
    append_range(log.chunks, dump->chunks);
  }
  return log;
}

} // namespace assay

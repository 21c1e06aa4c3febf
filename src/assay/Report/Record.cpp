// Adding a run to a history.

#include "assay/Report/Commands.h"
#include "assay/Report/History.h"
#include "assay/Support/Files.h"
#include "assay/Support/Text.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace assay::report {

static Expected<int64_t> readInstructionCount(StringRef path) {
  auto file = MemoryBuffer::getFile(path);
  if (!file)
    return createFileError(path, file.getError());
  StringRef totals = (*file)->getBuffer().split("\ntotals:").second.ltrim();
  int64_t count = 0;
  if (totals.consumeInteger(10, count) || count <= 0)
    return createFileError(path,
                           createStringError("callgrind counted nothing here"));
  return count;
}

static Error addInstructions(json::Array &entries, StringRef assignment) {
  auto [name, path] = assignment.rsplit('=');
  if (path.empty())
    return createStringError("expected BENCHMARK=FILE: '" + assignment + "'");
  Expected<int64_t> count = readInstructionCount(path);
  if (!count)
    return count.takeError();
  bool found = false;
  for (json::Value &entry : entries) {
    if (entry.getAsObject()->getString("name") == name) {
      (*entry.getAsObject())["instructions"] = *count;
      found = true;
    }
  }
  if (!found)
    return createStringError("the run has no benchmark '" + name + "'");
  return Error::success();
}

int record(const RecordOptions &options, raw_ostream &out, raw_ostream &err) {
  if (options.history.empty() || options.commit.empty())
    return fail("a history folder and a commit are needed", err);
  Expected<json::Object> json = readJsonObject(options.results);
  Expected<Run> run = json ? parseRun(*json) : json.takeError();
  if (!run)
    return fail(createFileError(options.results, run.takeError()), err);
  for (const std::string &assignment : options.callgrind)
    if (Error error =
            addInstructions(*json->getArray("benchmarks"), assignment))
      return fail(std::move(error), err);
  json::Object &context = *json->getObject("context");
  context[formatKey] = formatVersion;
  context["commit"] = asUTF8(options.commit);
  if (!options.machine.empty())
    context["machine"] = asUTF8(options.machine);
  context.try_emplace("machine", describeThisMachine());

  // Named by contents: runs never collide, and recording twice adds one file.
  std::string text = formatv("{0}\n", json::Value(std::move(*json)));
  std::string stamp = run->date;
  erase_if(stamp, [](char c) { return !isAlnum(c); });
  SmallString<128> path(options.history);
  sys::path::append(path, stamp + "-" + utohexstr(xxh3_64bits(text), true, 16) +
                              ".json");
  if (Error error = writeFileAtomically(path, text))
    return fail(std::move(error), err);
  out << path << "\n";
  return 0;
}

} // namespace assay::report

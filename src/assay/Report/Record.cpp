// The commands that take one run into a history, or out of it.

#include "assay/Report/Commands.h"
#include "assay/Report/Compare.h"
#include "assay/Report/Statistics.h"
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

static Expected<Run> readLatestRun(const LatestRunOptions &options,
                                   raw_ostream &err) {
  Expected<Inputs> inputs = readInputs(options.paths, err);
  if (!inputs)
    return inputs.takeError();
  if (inputs->runs.empty())
    return createStringError("no run was found");
  return std::move(inputs->runs.back());
}

int ratios(const LatestRunOptions &options, raw_ostream &out,
           raw_ostream &err) {
  Expected<Run> run = readLatestRun(options, err);
  if (!run)
    return fail(run.takeError(), err);
  out << "Medians on " << run->machine << ", " << run->date << ".\n\n"
      << "| Benchmark | Size | Time | Peer | Peer's time | Times as fast |\n"
      << "|---|--:|--:|---|--:|--:|\n";
  for (const Pairing &pairing : pairWithPeers(*run))
    out << formatv(
        "| {0} | {1} | {2} | {3} | {4} | {5:F2} |\n", pairing.ours->subject,
        pairing.ours->size ? itostr(*pairing.ours->size) : "",
        formatSeconds(median(pairing.ours->seconds)), pairing.peer->variant,
        formatSeconds(median(pairing.peer->seconds)), pairing.getSpeedup());
  return 0;
}

static void printGrowth(const Series &small, const Series &large,
                        raw_ostream &out) {
  // Two sizes are timed at different moments, so plain times would show the
  // machine's slow spells.
  auto samples = small.yardsticks.empty() || large.yardsticks.empty()
                     ? &Series::seconds
                     : &Series::yardsticks;
  std::string memory;
  if (small.peakBytes > 0 && large.peakBytes)
    memory = formatv("{0:F1}", *large.peakBytes / *small.peakBytes);
  out << formatv("| {0} | {1} | {2} to {3} | {4:F1} | {5} |\n", small.subject,
                 small.variant, *small.size, *large.size,
                 median(large.*samples) / median(small.*samples), memory);
}

int growth(const LatestRunOptions &options, raw_ostream &out,
           raw_ostream &err) {
  Expected<Run> run = readLatestRun(options, err);
  if (!run)
    return fail(run.takeError(), err);
  out << "| Benchmark | Variant | Sizes | Times the time | Times the memory |\n"
      << "|---|---|--:|--:|--:|\n";
  auto timed = make_filter_range(
      make_second_range(run->benchmarks),
      [](const Series &one) { return one.size > 0 && !one.seconds.empty(); });
  for (const Series &small : timed)
    for (const Series &large : timed)
      if (large.subject == small.subject && large.variant == small.variant &&
          *large.size % 10 == 0 && *large.size / 10 == *small.size)
        printGrowth(small, large, out);
  return 0;
}

int lnt(const LatestRunOptions &options, raw_ostream &out, raw_ostream &err) {
  Expected<Run> run = readLatestRun(options, err);
  if (!run)
    return fail(run.takeError(), err);
  json::Array tests;
  for (const auto &[name, series] : run->benchmarks) {
    json::Object test{{"name", name}};
    if (series.seconds.empty())
      test["execution_status"] = 1;
    else
      test["execution_time"] = series.seconds;
    if (series.peakBytes)
      test["mem_bytes"] = *series.peakBytes;
    tests.push_back(std::move(test));
  }
  // LNT orders runs by their revision as a number, which a hash is not.
  std::string order = run->date;
  erase_if(order, [](char c) { return !isDigit(c); });
  std::string time = StringRef(run->date).drop_back().str();
  llvm::replace(time, 'T', ' ');
  json::Value document =
      json::Object{{"format_version", "2"},
                   {"machine", json::Object{{"name", run->machine}}},
                   {"run", json::Object{{"start_time", time},
                                        {"end_time", time},
                                        {"llvm_project_revision", order},
                                        {"commit", run->commit}}},
                   {"tests", std::move(tests)}};
  out << formatv("{0:2}\n", document);
  return 0;
}

} // namespace assay::report

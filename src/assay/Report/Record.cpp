// Adding a run, a campaign or scores to a history.

#include "assay/Report/Campaigns.h"
#include "assay/Report/Commands.h"
#include "assay/Report/Git.h"
#include "assay/Report/History.h"
#include "assay/Support/Text.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace assay::report {

static Expected<int64_t> readInstructionCount(StringRef path) {
  auto file = MemoryBuffer::getFile(path);
  if (!file)
    return makeFileError(path, file.getError().message());
  StringRef totals = (*file)->getBuffer().split("\ntotals:").second.ltrim();
  int64_t count = 0;
  if (totals.consumeInteger(10, count) || count <= 0)
    return makeFileError(path, "callgrind counted nothing here");
  return count;
}

/// Adds the counts of `assignments` to the entries of `run`, and gives the
/// names of all its benchmarks that have one.
static Expected<json::Array> addInstructions(ArrayRef<std::string> assignments,
                                             const Run &run,
                                             json::Array &entries) {
  json::Array counted;
  for (const auto &[name, series] : run.benchmarks)
    if (series.instructions)
      counted.push_back(name);
  for (StringRef assignment : assignments) {
    auto [name, path] = assignment.rsplit('=');
    if (path.empty())
      return createStringError("expected BENCHMARK=FILE: '" + assignment + "'");
    Expected<int64_t> count = readInstructionCount(path);
    if (!count)
      return count.takeError();
    if (!run.find(name.str()))
      return createStringError("the run has no benchmark '" + name + "'");
    for (json::Value &value : entries) {
      json::Object &entry = *value.getAsObject();
      if (entry.getString("name") == name ||
          entry.getString("run_name") == name)
        entry["instructions"] = *count;
    }
    counted.push_back(name.str());
  }
  return counted;
}

static Error stampCommit(const RecordOptions &options, json::Object &context) {
  context["commit"] = asUTF8(options.commit);
  context.erase("commit_date");
  context.erase("commit_depth");
  if (!options.commitDate.empty()) {
    std::optional<time_t> date = parseDate(options.commitDate);
    if (!date)
      return createStringError("expected a date like 2026-01-31T23:59:59Z: '" +
                               options.commitDate + "'");
    context["commit_date"] = formatDate(*date);
  } else if (std::optional<CommitPlace> place = findCommit(options.commit)) {
    context["commit_date"] = formatDate(place->date);
    context["commit_depth"] = place->depth;
  }
  return Error::success();
}

static Expected<std::string> recordRun(const RecordOptions &options) {
  StringRef pattern = options.filter;
  pattern.consume_front("-");
  if (std::string why; !options.filter.empty() && !Regex(pattern).isValid(why))
    return createStringError("the filter is no regular expression: " + why);
  Expected<json::Object> json = readJsonObject(options.results);
  Expected<Run> run =
      json ? parseRun(*json, options.results) : json.takeError();
  if (!run)
    return run.takeError();
  Expected<json::Array> counted =
      addInstructions(options.callgrind, *run, *json->getArray("benchmarks"));
  if (!counted)
    return counted.takeError();

  json::Object &context = *json->getObject("context");
  if (Error error = stampCommit(options, context))
    return error;
  context[formatKey] = formatVersion;
  context[countedKey] = std::move(*counted);
  if (!options.filter.empty())
    context[filterKey] = asUTF8(options.filter);
  if (!options.machine.empty())
    context["machine"] = asUTF8(options.machine);
  context.try_emplace("machine", describeThisMachine());
  return store(options.history, run->date, std::move(*json));
}

static Expected<Score> parseScore(StringRef text, StringRef commit) {
  auto [name, fraction] = text.rsplit('=');
  auto [found, total] = fraction.split('/');
  Score score{name.str(), commit.str(), currentDate()};
  if (name.empty() || !to_integer(found, score.found, 10) ||
      !to_integer(total, score.total, 10) || !score.isValid())
    return createStringError("expected NAME=FOUND/TOTAL: '" + text + "'");
  return score;
}

/// Nothing is stored unless the scores are sound.
static Error recordAll(const RecordOptions &options, raw_ostream &out) {
  auto print = [&](Expected<std::string> path) {
    if (path)
      out << *path << "\n";
    return path.takeError();
  };
  std::vector<Score> scores(options.scores.size());
  for (auto [text, score] : zip(options.scores, scores))
    if (Error error = parseScore(text, options.commit).moveInto(score))
      return error;
  bool isCampaign = sys::fs::is_directory(options.results);
  if (!isCampaign && !options.fixed.empty())
    return createStringError("fixed findings are recorded with a campaign");
  if (!options.results.empty())
    if (Error error =
            print(isCampaign ? recordCampaign(options) : recordRun(options)))
      return error;
  for (const Score &score : scores)
    if (Error error = print(store(options.history, score.date, score.toJson())))
      return error;
  return Error::success();
}

int record(const RecordOptions &options, raw_ostream &out, raw_ostream &err) {
  if (options.history.empty() || options.commit.empty())
    return fail("a history folder and a commit are needed", err);
  if (options.results.empty() && options.scores.empty())
    return fail("a run, a campaign or a score is needed", err);
  if (Error error = recordAll(options, out))
    return fail(std::move(error), err);
  return 0;
}

} // namespace assay::report

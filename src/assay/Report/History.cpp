#include "assay/Report/History.h"

#include "assay/Support/Text.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace assay::report {

/// Says what a file of a history is, if it is not a run.
constexpr StringLiteral kindKey = "assay_kind";
constexpr StringLiteral errorMark = ": error: ";

int fail(const Twine &message, raw_ostream &err) {
  std::string text = message.str();
  err << (StringRef(text).contains(errorMark) ? "" : "error: ") << text << "\n";
  return 2;
}

int fail(Error error, raw_ostream &err) {
  return fail(toString(std::move(error)), err);
}

json::Object Acceptance::toJson() const {
  return json::Object{{formatKey, formatVersion},
                      {kindKey, "acceptance"},
                      {"machine", machine},
                      {"commit", commit},
                      {"date", date},
                      {"accepted", benchmarks}};
}

static bool fromJSON(const json::Value &value, Acceptance &acceptance,
                     json::Path path) {
  json::ObjectMapper fields(value, path);
  return fields && fields.map("machine", acceptance.machine) &&
         fields.map("commit", acceptance.commit) &&
         fields.map("date", acceptance.date) &&
         fields.map("accepted", acceptance.benchmarks);
}

json::Object Score::toJson() const {
  return json::Object{{formatKey, formatVersion},
                      {kindKey, "score"},
                      {"name", asUTF8(name)},
                      {"commit", asUTF8(commit)},
                      {"date", date},
                      {"found", found},
                      {"total", total}};
}

static bool fromJSON(const json::Value &value, Score &score, json::Path path) {
  json::ObjectMapper fields(value, path);
  if (!fields || !fields.map("name", score.name) ||
      !fields.map("commit", score.commit) || !fields.map("date", score.date) ||
      !fields.map("found", score.found) || !fields.map("total", score.total))
    return false;
  if (score.isValid())
    return true;
  path.field("found").report("expected a part of the total");
  return false;
}

Error Inputs::skip(Error error, raw_ostream &err) {
  if (error.isA<LaterFormatError>())
    return error;
  skipped.push_back(
      asUTF8(join(split(toString(std::move(error)), errorMark), ": ")));
  err << "warning: skipped " << skipped.back() << "\n";
  return Error::success();
}

namespace {
/// Gathers the files below some paths, each once however it is linked.
class InputReader {
public:
  explicit InputReader(raw_ostream &err) : err(err) {}

  Error add(const std::string &path);
  Inputs finish();

private:
  Error addFolder(const std::string &path);
  Error addFile(const std::string &path);

  raw_ostream &err;
  Inputs inputs;
  std::vector<Acceptance> acceptances;
  std::set<sys::fs::UniqueID> seen;
};
} // namespace

Error InputReader::add(const std::string &path) {
  sys::fs::file_status status;
  if (std::error_code code = sys::fs::status(path, status))
    return makeFileError(path, code.message());
  if (!seen.insert(status.getUniqueID()).second)
    return Error::success();
  if (sys::fs::is_directory(status))
    return addFolder(path);
  if (Error error = addFile(path))
    return inputs.skip(std::move(error), err);
  return Error::success();
}

Error InputReader::addFolder(const std::string &path) {
  std::set<std::string> entries;
  std::error_code code;
  for (sys::fs::directory_iterator entry(path, code), end;
       entry != end && !code; entry.increment(code)) {
    bool isJson = sys::path::extension(entry->path()) == ".json" &&
                  sys::fs::is_regular_file(entry->path());
    if (isJson || sys::fs::is_directory(entry->path()))
      entries.insert(entry->path());
  }
  if (code)
    return makeFileError(path, code.message());
  for (const std::string &entry : entries)
    if (Error error = add(entry))
      return error;
  return Error::success();
}

template <typename Item>
static Error appendStored(StringRef path, json::Object json,
                          std::vector<Item> &items) {
  if (Error error = checkFormat(path, json.get(formatKey), formatVersion))
    return error;
  json::Path::Root root;
  Item item;
  if (!fromJSON(json::Value(std::move(json)), item, root))
    return makeFileError(path, toString(root.getError()));
  items.push_back(std::move(item));
  return Error::success();
}

Error InputReader::addFile(const std::string &path) {
  StringRef name = sys::path::filename(path);
  if (Regex(R"(^summary(\.[0-9]+)?\.json$)").match(name)) {
    inputs.summaryFiles.push_back(path);
    return Error::success();
  }
  if (name == "planted.json") {
    inputs.plantedFiles.push_back(path);
    return Error::success();
  }
  Expected<json::Object> json = readJsonObject(path);
  if (!json)
    return json.takeError();
  if (json->getString(kindKey) == "acceptance")
    return appendStored(path, std::move(*json), acceptances);
  if (json->getString(kindKey) == "score")
    return appendStored(path, std::move(*json), inputs.scores);
  Expected<Run> run = parseRun(*json, path);
  if (!run)
    return run.takeError();
  inputs.runs.push_back(std::move(*run));
  return Error::success();
}

/// Whether every run under this name measured the same code.
static bool isFixedCommit(StringRef commit) {
  return !commit.empty() && commit != "unknown" && !commit.ends_with("-dirty");
}

/// By when the commit was made, or else by when it was first measured, so that
/// measuring an old commit again does not make it the latest.
static void sortByCommit(std::vector<Run> &runs) {
  using Place = std::tuple<std::string, int64_t, std::string>;
  llvm::sort(
      runs, [](const Run &lhs, const Run &rhs) { return lhs.date < rhs.date; });
  std::map<std::string, Place> commits;
  for (const Run &run : runs) {
    Place &place =
        commits.try_emplace(run.commit, run.date, 0, run.date).first->second;
    if (!run.commitDate.empty())
      place = {run.commitDate, run.commitDepth, std::get<2>(place)};
  }
  auto getPlace = [&](const Run &run) {
    if (!isFixedCommit(run.commit))
      return Place{run.date, 0, run.date};
    Place place = commits.at(run.commit);
    // A branch's name stands for one commit after another.
    if (!run.commitDate.empty())
      place = {run.commitDate, run.commitDepth, std::get<2>(place)};
    return place;
  };
  llvm::sort(runs, [&](const Run &lhs, const Run &rhs) {
    return std::tuple(getPlace(lhs), lhs.date, lhs.path) <
           std::tuple(getPlace(rhs), rhs.date, rhs.path);
  });
}

Inputs InputReader::finish() {
  sortByCommit(inputs.runs);
  for (const Acceptance &acceptance : acceptances)
    for (Run &run : inputs.runs)
      if (std::tie(run.machine, run.commit, run.date) ==
          std::tie(acceptance.machine, acceptance.commit, acceptance.date))
        run.accepted.insert(acceptance.benchmarks.begin(),
                            acceptance.benchmarks.end());
  llvm::sort(inputs.scores, [](const Score &lhs, const Score &rhs) {
    return std::tie(lhs.date, lhs.commit) < std::tie(rhs.date, rhs.commit);
  });
  return std::move(inputs);
}

Expected<Inputs> readInputs(ArrayRef<std::string> paths, raw_ostream &err) {
  InputReader reader(err);
  for (const std::string &path : paths)
    if (Error error = reader.add(path))
      return error;
  return reader.finish();
}

std::vector<Runs> groupByMachine(ArrayRef<Run> runs) {
  std::map<std::string, Runs> byMachine;
  for (const Run &run : runs)
    byMachine[run.machine].push_back(&run);
  std::vector<Runs> machines;
  for (const Run &run : reverse(runs))
    if (byMachine[run.machine].back() == &run)
      machines.push_back(byMachine[run.machine]);
  return machines;
}

Run getLatestState(ArrayRef<const Run *> runs) {
  size_t first = runs.size() - 1;
  while (first > 0 && !runs[first]->filter.empty())
    --first;
  Run state;
  for (const Run *run : runs.drop_front(first)) {
    Run earlier = std::exchange(state, *run);
    for (auto &entry : earlier.benchmarks)
      if (!run->covers(entry.first))
        state.benchmarks.insert(std::move(entry));
  }
  return state;
}

} // namespace assay::report

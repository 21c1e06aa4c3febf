#include "assay/Report/History.h"

#include "assay/Report/Measure.h"
#include "assay/Support/Text.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"
#include "llvm/TargetParser/Host.h"

#include <cmath>
#include <ctime>
#include <set>
#include <thread>

using namespace llvm;

namespace assay::report {

char LaterFormatError::ID;

LaterFormatError::LaterFormatError(int64_t version)
    : ErrorInfo("format " + Twine(version) + " needs a later release of assay",
                inconvertibleErrorCode()) {}

int fail(const Twine &message, raw_ostream &err) {
  err << "error: " << message << "\n";
  return 2;
}

int fail(Error error, raw_ostream &err) {
  return fail(toString(std::move(error)), err);
}

static std::string formatDate(time_t time) {
  tm parts{};
  gmtime_r(&time, &parts);
  char text[32];
  return {text, strftime(text, sizeof text, "%Y-%m-%dT%H:%M:%SZ", &parts)};
}

std::string currentDate() { return formatDate(std::time(nullptr)); }

static std::optional<std::string> parseDate(const std::string &text) {
  tm parts{};
  if (!strptime(text.c_str(), "%Y-%m-%dT%H:%M:%S%z", &parts) &&
      !strptime(text.c_str(), "%Y-%m-%d %H:%M:%S", &parts))
    return std::nullopt;
  time_t offset = parts.tm_gmtoff;
  return formatDate(timegm(&parts) - offset);
}

std::string describeThisMachine() {
  StringRef processor;
  auto info = MemoryBuffer::getFileAsStream("/proc/cpuinfo");
  if (info) {
    StringRef line = (*info)->getBuffer().split("model name").second;
    processor = line.split('\n').first.split(':').second.trim();
  }
  return ((processor.empty() ? sys::getHostCPUName() : processor) + ", " +
          Twine(std::thread::hardware_concurrency()) + " threads")
      .str();
}

/// LLVM's parser recurses, and knows none of the words that Google Benchmark
/// writes for numbers that are not finite. Those become null.
static Expected<std::string> prepareJson(StringRef text) {
  constexpr int maxDepth = 64;
  std::string prepared;
  prepared.reserve(text.size());
  int depth = 0;
  bool inString = false;
  while (!text.empty()) {
    char c = text.front();
    if (!inString && (c == 'N' || c == 'I' || c == '-') &&
        (text.consume_front("NaN") || text.consume_front("Infinity") ||
         text.consume_front("-Infinity") || text.consume_front("-NaN"))) {
      prepared += "null";
      continue;
    }
    inString ^= c == '"';
    if (!inString)
      depth += (c == '[' || c == '{') - (c == ']' || c == '}');
    if (depth > maxDepth)
      return createStringError("nested too deeply");
    StringRef token = text.take_front(inString && c == '\\' ? 2 : 1);
    prepared += token;
    text = text.drop_front(token.size());
  }
  return prepared;
}

Expected<json::Object> readJsonObject(StringRef path) {
  auto file = MemoryBuffer::getFileOrSTDIN(path);
  if (!file)
    return errorCodeToError(file.getError());
  StringRef text = (*file)->getBuffer();
  text.consume_front("\xEF\xBB\xBF");
  Expected<std::string> prepared = prepareJson(text);
  if (!prepared)
    return prepared.takeError();
  Expected<json::Value> value = json::parse(*prepared);
  if (!value)
    return createStringError("not JSON: " + toString(value.takeError()));
  if (!value->getAsObject())
    return createStringError("not a JSON object");
  return std::move(*value->getAsObject());
}

/// Splits a name, less the settings that Google Benchmark appends to it.
static void parseName(StringRef name, Series &series) {
  SmallVector<StringRef> parts;
  name.split(parts, '/');
  while (parts.size() > 1 &&
         (parts.back().ends_with("_time") || parts.back().contains(':')))
    parts.pop_back();
  if (int64_t size; parts.size() > 1 && to_integer(parts.back(), size, 10)) {
    series.size = size;
    parts.pop_back();
  }
  if (parts.size() > 1)
    series.variant = parts.pop_back_val();
  series.subject = join(parts, "/");
}

static std::optional<double> getAmount(const json::Object &entry,
                                       StringRef key) {
  std::optional<double> value = entry.getNumber(key);
  return value && std::isfinite(*value) && *value >= 0 ? value : std::nullopt;
}

static Error addRepetition(const json::Object *entry, Run &run) {
  std::optional<StringRef> name =
      entry ? entry->getString("name") : std::nullopt;
  if (!name)
    return createStringError("a benchmark has no name");
  if (entry->getString("run_type") == "aggregate" ||
      entry->getBoolean("skipped") == true)
    return Error::success();
  auto [found, isNew] = run.benchmarks.try_emplace(name->str());
  Series &series = found->second;
  if (isNew)
    parseName(*name, series);
  if (entry->getBoolean("error_occurred") == true) {
    series.error = entry->getString("error_message").value_or("");
    series.seconds.clear();
  }
  if (entry->getBoolean("error_occurred") == true ||
      (!isNew && series.seconds.empty()))
    return Error::success();

  // Processor time is the steadier, unless the benchmark says it is wrong.
  bool wallClock =
      name->contains("/real_time") || name->contains("/manual_time");
  std::optional<double> time =
      getAmount(*entry, wallClock ? "real_time" : "cpu_time");
  double unit =
      StringSwitch<double>(entry->getString("time_unit").value_or("ns"))
          .Case("ns", 1e-9)
          .Case("us", 1e-6)
          .Case("ms", 1e-3)
          .Case("s", 1)
          .Default(0);
  if (!time || unit == 0)
    return createStringError("'" + *name + "' has no valid time");
  // Kept above 0, so that times can be divided.
  series.seconds.push_back(std::max(*time * unit, 1e-15));
  if (std::optional<double> calibrated =
          getAmount(*entry, Calibration::counter))
    series.calibrated.push_back(std::max(*calibrated, 1e-15));
  series.instructions = getAmount(*entry, "instructions");
  series.opsPerSecond = getAmount(*entry, "ops/s");
  series.peakBytes = getAmount(*entry, "peak_bytes");
  return Error::success();
}

Expected<Run> parseRun(const json::Object &json) {
  const json::Object *context = json.getObject("context");
  if (context && context->get(formatKey)) {
    int64_t version = context->getInteger(formatKey).value_or(0);
    if (version > formatVersion)
      return make_error<LaterFormatError>(version);
    if (version < 1)
      return createStringError("not a format version: '" + formatKey + "'");
  }
  const json::Array *entries = json.getArray("benchmarks");
  if (!context || !entries)
    return createStringError("not Google Benchmark's JSON");
  auto date = parseDate(context->getString("date").value_or("").str());
  if (!date)
    return createStringError("the run has no valid date");
  StringRef host = context->getString("host_name").value_or("unknown machine");
  Run run{.commit = context->getString("commit").value_or("").str(),
          .machine = context->getString("machine").value_or(host).str(),
          .date = *date};
  for (const json::Value &entry : *entries)
    if (Error error = addRepetition(entry.getAsObject(), run))
      return error;
  if (run.benchmarks.empty())
    return createStringError("the run has no repetitions of any benchmark");
  return run;
}

Expected<Run> readRun(StringRef path) {
  Expected<json::Object> json = readJsonObject(path);
  if (!json)
    return json.takeError();
  Expected<Run> run = parseRun(*json);
  if (run)
    run->path = path;
  return run;
}

Error Inputs::skip(StringRef path, Error error, raw_ostream &err) {
  if (error.isA<LaterFormatError>())
    return createFileError(path, std::move(error));
  skipped.push_back(asUTF8(toString(createFileError(path, std::move(error)))));
  err << "warning: skipped " << skipped.back() << "\n";
  return Error::success();
}

static Error listJsonFiles(const std::string &path,
                           std::vector<std::string> &files) {
  sys::fs::file_status status;
  if (std::error_code code = sys::fs::status(path, status))
    return createFileError(path, code);
  if (!sys::fs::is_directory(status)) {
    files.push_back(path);
    return Error::success();
  }
  size_t first = files.size();
  std::error_code code;
  for (sys::fs::recursive_directory_iterator entry(path, code, false), end;
       entry != end && !code; entry.increment(code))
    if (sys::path::extension(entry->path()) == ".json" &&
        sys::fs::is_regular_file(entry->path()))
      files.push_back(entry->path());
  std::sort(files.begin() + first, files.end());
  return code ? createFileError(path, code) : Error::success();
}

Expected<Inputs> readInputs(ArrayRef<std::string> paths, raw_ostream &err) {
  std::vector<std::string> files;
  for (const std::string &path : paths)
    if (Error error = listJsonFiles(path, files))
      return error;
  Inputs inputs;
  std::set<sys::fs::UniqueID> seen;
  for (const std::string &file : files) {
    sys::fs::UniqueID id;
    if (!sys::fs::getUniqueID(file, id) && !seen.insert(id).second)
      continue;
    StringRef name = sys::path::filename(file);
    if (name == "summary.json" || name == "planted.json")
      inputs.campaignFiles.push_back(file);
    else if (Regex(R"(^summary\.[0-9]+\.json$)").match(name))
      err << "note: " << file
          << " is left out: its folder has a later campaign\n";
    else if (Expected<Run> run = readRun(file))
      inputs.runs.push_back(std::move(*run));
    else if (Error error = inputs.skip(file, run.takeError(), err))
      return error;
  }
  llvm::sort(inputs.runs, [](const Run &lhs, const Run &rhs) {
    return std::tie(lhs.date, lhs.path) < std::tie(rhs.date, rhs.path);
  });
  return inputs;
}

} // namespace assay::report

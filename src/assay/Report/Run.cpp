#include "assay/Report/Run.h"

#include "assay/Report/Measure.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Regex.h"
#include "llvm/TargetParser/Host.h"

#include <cmath>
#include <thread>

using namespace llvm;

namespace assay::report {

/// Times are kept above 0, so that they can be divided.
constexpr double leastTime = 1e-15;

std::vector<double> Series::getRepetitions() const {
  if (numAggregated < 2)
    return seconds;
  // A hundred are as significant as any test needs.
  int count = std::min<int64_t>(numAggregated, 100);
  double step = deviation * std::sqrt(12.0 / (count * (count + 1)));
  std::vector<double> times(count);
  for (int i = 0; i < count; ++i)
    times[i] = std::max(seconds[0] + step * (i - (count - 1) / 2.0), leastTime);
  return times;
}

const Series *Run::find(const std::string &name) const {
  auto found = benchmarks.find(name);
  return found == benchmarks.end() ? nullptr : &found->second;
}

bool Run::covers(StringRef name) const {
  StringRef pattern = filter;
  bool isNegated = pattern.consume_front("-");
  return filter.empty() || find(name.str()) ||
         Regex(pattern).match(name) != isNegated;
}

std::string abbreviateCommit(StringRef commit) {
  StringRef hash = commit.take_while(isHexDigit);
  // A date such as 202601312359 is no hash.
  if (hash.size() < 20)
    return commit.str();
  return (hash.take_front(8) + commit.drop_front(hash.size())).str();
}

std::string Run::getLabel() const {
  return commit.empty() ? date : abbreviateCommit(commit);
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

/// Whether Google Benchmark appends `part` to a name to say how it was timed.
static bool isSetting(StringRef part) {
  return is_contained({"min_time", "min_warmup_time", "iterations", "repeats",
                       "process_time", "real_time", "manual_time"},
                      part.split(':').first);
}

/// The value of an argument, which is `10` or `n:10`.
static std::optional<int64_t> parseArgument(StringRef part) {
  int64_t value = 0;
  if (!to_integer(part.substr(part.rfind(':') + 1), value, 10))
    return std::nullopt;
  return value;
}

/// The last argument is the size, and the part before the arguments the
/// variant.
static Series parseName(StringRef name) {
  SmallVector<StringRef> parts, qualifiers;
  name.split(parts, '/');
  Series series;
  for (; parts.size() > 1; parts.pop_back()) {
    StringRef part = parts.back();
    if (isSetting(part))
      continue;
    if (!parseArgument(part))
      break;
    if (series.size || part.starts_with("threads:"))
      qualifiers.push_back(part);
    else
      series.size = parseArgument(part);
  }
  if (parts.size() > 1)
    series.variant = parts.pop_back_val();
  append_range(parts, reverse(qualifiers));
  series.subject = join(parts, "/");
  return series;
}

static std::optional<double> getAmount(const json::Object &entry,
                                       StringRef key) {
  std::optional<double> value = entry.getNumber(key);
  return value && std::isfinite(*value) && *value >= 0 ? value : std::nullopt;
}

/// Processor time is the steadier, unless the benchmark says it is wrong.
static std::optional<double> getSeconds(const json::Object &entry,
                                        StringRef name) {
  bool wallClock = name.contains("/real_time") || name.contains("/manual_time");
  std::optional<double> time =
      getAmount(entry, wallClock ? "real_time" : "cpu_time");
  double unit =
      StringSwitch<double>(entry.getString("time_unit").value_or("ns"))
          .Case("ns", 1e-9)
          .Case("us", 1e-6)
          .Case("ms", 1e-3)
          .Case("s", 1)
          .Default(0);
  if (!time || unit == 0)
    return std::nullopt;
  return std::max(*time * unit, leastTime);
}

static void readCounters(const json::Object &entry, Series &series) {
  series.instructions = getAmount(entry, "instructions");
  series.opsPerSecond = getAmount(entry, "ops/s");
  series.peakBytes = getAmount(entry, "peak_bytes");
  series.exponent = entry.getNumber("exponent");
}

static Error addRepetition(const json::Object &entry, StringRef name,
                           Run &run) {
  auto [found, isNew] = run.benchmarks.try_emplace(name.str(), parseName(name));
  Series &series = found->second;
  if (entry.getBoolean("error_occurred") == true) {
    series.error = entry.getString("error_message").value_or("");
    series.seconds.clear();
    return Error::success();
  }
  if (!isNew && series.hasFailed())
    return Error::success();
  std::optional<double> seconds = getSeconds(entry, name);
  if (!seconds)
    return makeFileError(run.path, "'" + name + "' has no valid time");
  series.seconds.push_back(*seconds);
  if (std::optional<double> calibrated = getAmount(entry, Calibration::counter))
    series.calibrated.push_back(std::max(*calibrated, leastTime));
  readCounters(entry, series);
  return Error::success();
}

/// Notes what the aggregate named BENCHMARK_STATISTIC says.
static void addAggregate(const json::Object &entry, StringRef fullName,
                         std::map<std::string, Series> &aggregated) {
  auto [name, statistic] = fullName.rsplit('_');
  std::optional<double> seconds = getSeconds(entry, name);
  if (!seconds || !is_contained({"mean", "median", "stddev"}, statistic))
    return;
  Series &series =
      aggregated.try_emplace(name.str(), parseName(name)).first->second;
  if (statistic == "stddev") {
    series.deviation = *seconds;
    series.numAggregated = entry.getInteger("repetitions").value_or(0);
  } else if (statistic == "median" || series.seconds.empty()) {
    series.seconds = {*seconds};
    readCounters(entry, series);
  }
}

static Error addBenchmarks(const json::Array &entries, Run &run) {
  std::map<std::string, Series> aggregated;
  for (const json::Value &value : entries) {
    const json::Object *entry = value.getAsObject();
    std::optional<StringRef> name =
        entry ? entry->getString("name") : std::nullopt;
    if (!name)
      return makeFileError(run.path, "a benchmark has no name");
    if (entry->getString("run_type") == "aggregate")
      addAggregate(*entry, *name, aggregated);
    else if (entry->getBoolean("skipped") != true)
      if (Error error = addRepetition(*entry, *name, run))
        return error;
  }
  // Repetitions say more than their aggregates, and so are not replaced.
  for (auto &[name, series] : aggregated)
    if (!series.seconds.empty())
      run.benchmarks.try_emplace(name, std::move(series));
  if (run.benchmarks.empty())
    return makeFileError(run.path, "the run has no time of any benchmark");
  return Error::success();
}

static void markPeers(Run &run) {
  std::set<StringRef> ours;
  for (const auto &[name, series] : run.benchmarks)
    if (series.variant == ourVariant)
      ours.insert(series.subject);
  for (auto &[name, series] : run.benchmarks)
    series.isPeer =
        series.variant != ourVariant && ours.contains(series.subject);
}

/// Forgets the `instructions` that are a counter of the user's own.
static void keepCallgrindCounts(const json::Object &context, Run &run) {
  const json::Array *counted = context.getArray(countedKey);
  bool wasRecordedWithoutList = context.get(formatKey) && !counted;
  if (wasRecordedWithoutList)
    return;
  for (auto &[name, series] : run.benchmarks)
    if (!counted || !is_contained(*counted, json::Value(name)))
      series.instructions.reset();
}

Expected<Run> parseRun(const json::Object &json, StringRef path) {
  const json::Object *context = json.getObject("context");
  if (context && context->get(formatKey))
    if (Error error = checkFormat(path, context->get(formatKey), formatVersion))
      return error;
  const json::Array *entries = json.getArray("benchmarks");
  if (!context || !entries)
    return makeFileError(path, "not Google Benchmark's JSON");
  auto getText = [&](StringRef key, StringRef otherwise = "") {
    return context->getString(key).value_or(otherwise).str();
  };
  std::optional<time_t> date = parseDate(getText("date"));
  if (!date)
    return makeFileError(path, "the run has no valid date");
  Run run{.path = path.str(),
          .commit = getText("commit"),
          .machine =
              getText("machine", getText("host_name", "unknown machine")),
          .date = formatDate(*date),
          .commitDepth = context->getInteger("commit_depth").value_or(0),
          .filter = getText(filterKey)};
  if (std::optional<time_t> made = parseDate(getText("commit_date")))
    run.commitDate = formatDate(*made);
  if (Error error = addBenchmarks(*entries, run))
    return error;
  markPeers(run);
  keepCallgrindCounts(*context, run);
  return run;
}

Expected<Run> readRun(StringRef path) {
  Expected<json::Object> json = readJsonObject(path);
  if (!json)
    return json.takeError();
  return parseRun(*json, path);
}

} // namespace assay::report
